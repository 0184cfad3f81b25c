//! The store, with the caches in front of it. Only this module knows how far they can be trusted.

mod cache;
mod finish;
mod follow;
mod health;
mod heard;
mod keys;
mod locks;
mod save;
mod show;
mod silences;
mod tally;

pub use locks::Lock;

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use self::cache::Cache;
use self::health::Health;
use self::heard::Heard;
use self::keys::Keys;
use self::locks::Locks;
use self::silences::Silences;
use super::Error;
use super::bus::Bus;
use super::time_limit::TimeLimit;
use crate::game::Moment;
use crate::metrics::Metrics;
use crate::model::{Record, TokenHash};
use crate::store::{Hint, Sharing, Store, StoreError, accounts};

/// The cache of shown games is this many times smaller than the other.
const SHOWN_SHARE: usize = 16;

pub struct Storage {
    store: Box<dyn Store>,
    pub bus: Arc<Bus>,
    pub locks: Locks,
    pub silences: Silences,
    health: Health,
    cache: Option<Cache>,
    /// Games read only to be shown. It is filled without their locks, so it may hold any old version.
    shown: Option<Cache>,
    keys: Keys,
    heard: Heard,
    /// Watched games whose last save has an unknown result.
    unconfirmed: Mutex<Vec<Hint>>,
    /// Changes when a rated game or a tournament's game ends here.
    endings: watch::Sender<()>,
    abandoned_saves: TaskTracker,
    metrics: Arc<Metrics>,
}

/// A game as the holder of its lock has it.
pub struct Loaded {
    pub record: Arc<Record>,
    /// Otherwise another replica may have saved a newer version, which a save would find out.
    is_newest: bool,
}

impl Loaded {
    pub fn just_saved(record: Arc<Record>) -> Loaded {
        Loaded { record, is_newest: true }
    }
}

impl Storage {
    pub fn new(
        store: Box<dyn Store>,
        cached_games: usize,
        cached_bytes: usize,
        bus: Arc<Bus>,
        metrics: Arc<Metrics>,
    ) -> Storage {
        let sharing = store.sharing();
        let cache_of = |games, bytes| (sharing != Sharing::Memory).then(|| cache::new(games, bytes));
        Storage {
            store,
            bus,
            locks: Locks::default(),
            silences: Silences::new(),
            health: Health::new(metrics.storage_errors.clone()),
            cache: cache_of(cached_games, cached_bytes),
            shown: cache_of(cached_games / SHOWN_SHARE, cached_bytes / SHOWN_SHARE),
            keys: Keys::new(sharing == Sharing::Shared),
            heard: Heard::default(),
            unconfirmed: Mutex::default(),
            endings: watch::Sender::new(()),
            abandoned_saves: TaskTracker::new(),
            metrics,
        }
    }

    pub fn now(&self) -> Moment {
        self.store.now()
    }

    /// Whether other replicas work on the same games.
    pub fn is_shared(&self) -> bool {
        self.store.sharing() == Sharing::Shared
    }

    pub fn endings(&self) -> watch::Receiver<()> {
        self.endings.subscribe()
    }

    /// A query, bounded in time.
    pub async fn ask<'a, T, F>(&'a self, limit: TimeLimit, call: impl FnOnce(&'a dyn Store) -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<T, StoreError>>,
    {
        self.health.watch(limit, call(&*self.store)).await
    }

    pub async fn lock(&self, id: Uuid, limit: TimeLimit) -> Result<Lock, Error> {
        limit.within(self.locks.lock(id)).await.filter(|_| !limit.is_spent()).ok_or_else(|| self.reason_for_delay())
    }

    /// Why a request has run out of time.
    pub fn reason_for_delay(&self) -> Error {
        if self.health.is_failing() { Error::StorageUnavailable } else { Error::Busy }
    }

    /// The game as it certainly is. A miss fills the cache, unless somebody has the game's lock.
    pub async fn read(&self, id: Uuid, limit: TimeLimit) -> Result<Arc<Record>, Error> {
        if self.store.sharing() == Sharing::Exclusive {
            return match self.cached(id) {
                Some(record) => Ok(record),
                None => Box::pin(self.read_into_cache(id, limit)).await,
            };
        }
        self.ask(limit, |store| store.load(id)).await?.ok_or(Error::NotFound)
    }

    async fn read_into_cache(&self, id: Uuid, limit: TimeLimit) -> Result<Arc<Record>, Error> {
        match self.locks.try_lock(id) {
            Some(lock) => Ok(self.load(&lock, limit).await?.record),
            None => self.ask(limit, |store| store.load(id)).await?.ok_or(Error::NotFound),
        }
    }

    /// The game, from the cache if it is there.
    pub async fn load(&self, lock: &Lock, limit: TimeLimit) -> Result<Loaded, Error> {
        match self.cached(lock.id()) {
            Some(record) => Ok(Loaded { record, is_newest: !self.is_shared() }),
            None => self.reload(lock, limit).await,
        }
    }

    pub async fn reload(&self, lock: &Lock, limit: TimeLimit) -> Result<Loaded, Error> {
        let record = self.ask(limit, |store| store.load(lock.id())).await?;
        self.keep(lock, record.as_ref());
        Ok(Loaded { record: record.ok_or(Error::NotFound)?, is_newest: true })
    }

    /// For an answer that saves nothing, and so must not rest on a cache that may be behind.
    pub async fn newer_than(&self, lock: &Lock, loaded: &Loaded, limit: TimeLimit) -> Result<Option<Loaded>, Error> {
        if loaded.is_newest {
            return Ok(None);
        }
        Ok(Some(self.reload(lock, limit).await?).filter(|fresh| fresh.record != loaded.record))
    }

    pub async fn account_with_key(&self, hash: TokenHash) -> Result<Uuid, Error> {
        if let Some(account) = self.keys.get(hash) {
            return Ok(account);
        }
        let endings = self.keys.endings();
        let found = Box::pin(self.ask(TimeLimit::start(), |store| accounts::by_key(store, hash))).await?;
        let account = found.ok_or(Error::InvalidKey)?.id;
        self.keys.put(hash, account, endings);
        Ok(account)
    }

    /// Before success is reported on the strength of a read, which can show what is not yet safe.
    pub async fn confirm_durable(&self, limit: TimeLimit) -> Result<(), Error> {
        self.ask(limit, |store| store.confirm_durable()).await
    }

    pub fn update_gauges(&self) {
        if let Some(cache) = &self.cache {
            self.metrics.games_in_memory.set(cache.len() as i64);
        }
    }

    fn cached(&self, id: Uuid) -> Option<Arc<Record>> {
        self.cache.as_ref()?.get(&id)
    }

    /// Filling the cache takes the game's lock, so an old version never replaces a newer one.
    fn keep(&self, lock: &Lock, record: Option<&Arc<Record>>) {
        match (&self.cache, record) {
            (Some(cache), Some(record)) => cache.insert(record.id, record.clone()),
            (Some(cache), None) => _ = cache.remove(&lock.id()),
            (None, _) => {}
        }
    }
}
