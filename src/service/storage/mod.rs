//! The store, with the caches in front of it. Only this module knows how far they can be trusted.

mod cache;
mod clock;
mod finish;
mod follow;
mod gaps;
mod health;
mod keys;
mod locks;
mod recording;
mod save;
mod seen;
mod show;
mod tally;

pub use locks::Lock;
pub use save::Job;

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use self::cache::Cache;
use self::clock::Clock;
use self::gaps::WriteGaps;
use self::health::Health;
use self::keys::Keys;
use self::locks::Locks;
use self::recording::Recording;
use self::seen::SeenVersions;
use super::Error;
use super::attendance::Attendance;
use super::bus::Bus;
use super::fair::FairQueue;
use super::jobs::Forever;
use super::time_limit::TimeLimit;
use crate::game::{Moment, Word};
use crate::metrics::Metrics;
use crate::model::{Account, Record, TokenHash};
use crate::store::claims::Work;
use crate::store::{Found, Notice, Sharing, Store};

/// The cache of shown games is this many times smaller than the other.
const SHOWN_SHARE: usize = 16;

/// Whose a key is.
pub struct Holder {
    pub account: Uuid,
    pub is_suspended: bool,
}

impl From<&Account> for Holder {
    fn from(account: &Account) -> Holder {
        Holder { account: account.id, is_suspended: account.is_suspended }
    }
}

pub struct Storage {
    store: Box<dyn Store>,
    pub bus: Arc<Bus>,
    pub attendance: Arc<Attendance>,
    pub clock: Clock,
    pub locks: Locks,
    pub recording: Recording,
    pub write_gaps: WriteGaps,
    health: Health,
    cache: Option<Cache>,
    /// Games read only to be shown. It is filled without their locks, so it may hold any old version.
    shown: Option<Cache>,
    keys: Keys,
    seen: SeenVersions,
    /// Watched games whose last save has an unknown result.
    unconfirmed: Mutex<Vec<Notice>>,
    transactions: FairQueue,
    /// Those whose callers have gone.
    saves: TaskTracker,
    /// By kind of work, on this replica.
    pub work_added: [Notify; Work::WORDS.len()],
    pub work_done: watch::Sender<()>,
    pub metrics: Arc<Metrics>,
}

impl Storage {
    pub fn new(
        store: Box<dyn Store>,
        cached_games: usize,
        cached_bytes: usize,
        has_feed: bool,
        bus: Arc<Bus>,
        metrics: Arc<Metrics>,
    ) -> Storage {
        let sharing = store.sharing();
        let cache_of = |games, bytes| (sharing != Sharing::Memory).then(|| cache::new(games, bytes));
        Storage {
            transactions: FairQueue::new(store.transactions_at_once()),
            clock: Clock::new(store.now()),
            store,
            bus,
            attendance: Arc::default(),
            locks: Locks::default(),
            recording: Recording::new(has_feed),
            write_gaps: WriteGaps::new(),
            health: Health::new(metrics.storage_errors.clone()),
            cache: cache_of(cached_games, cached_bytes),
            shown: cache_of(cached_games / SHOWN_SHARE, cached_bytes / SHOWN_SHARE),
            keys: Keys::new(sharing == Sharing::Shared),
            seen: SeenVersions::default(),
            unconfirmed: Mutex::default(),
            saves: TaskTracker::new(),
            work_added: Default::default(),
            work_done: watch::Sender::new(()),
            metrics,
        }
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// For what other replicas poll by time: none of them has passed it, even if this one has yet to follow a step.
    pub fn latest_time(&self) -> Moment {
        self.now().max(self.store.now())
    }

    /// For a time that some replica has reached, so that no two disagree and a restart does not go back. One that
    /// is further ahead is from a clock that has since been set back.
    pub fn catch_up(&self, reached: Moment, most_ahead: Duration) {
        if reached > self.now() && reached <= self.latest_time().plus(most_ahead) {
            self.clock.advance_to(reached);
        }
    }

    pub async fn keep_time(self: Arc<Self>) -> Forever {
        loop {
            self.clock.compare_with(self.store.now());
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    /// Whether other replicas work on the same games.
    pub fn is_shared(&self) -> bool {
        self.store.sharing() == Sharing::Shared
    }

    pub fn is_in_memory(&self) -> bool {
        self.store.sharing() == Sharing::Memory
    }

    /// A query, bounded in time.
    pub fn ask<'a, T: Send + 'a, F>(
        &'a self,
        limit: TimeLimit,
        call: impl FnOnce(&'a dyn Store) -> F,
    ) -> BoxFuture<'a, Result<T, Error>>
    where
        F: Future<Output = Found<T>> + Send + 'a,
    {
        self.health.watch(limit, call(&*self.store).boxed()).boxed()
    }

    /// As `ask` would, without its boxes: on `memory` every move comes this way.
    async fn load_stored(&self, id: Uuid, limit: TimeLimit) -> Result<Arc<Record>, Error> {
        self.health.watch(limit, self.store.load(id)).await?.ok_or(Error::NotFound)
    }

    pub async fn lock(&self, id: Uuid, limit: TimeLimit) -> Result<Lock, Error> {
        limit.within(self.locks.lock(id)).await.filter(|_| !limit.is_spent()).ok_or_else(|| self.reason_for_delay())
    }

    /// Why a request has run out of time.
    pub fn reason_for_delay(&self) -> Error {
        if self.health.is_failing() { Error::StorageUnavailable } else { Error::Busy }
    }

    /// For the operator, to whom a client's advice is of no use.
    pub fn cause_of(&self, error: &Error) -> String {
        self.health.last_cause().filter(|_| *error == Error::StorageUnavailable).unwrap_or_else(|| error.to_string())
    }

    /// The game as it certainly is. A miss fills the cache, unless somebody has the game's lock.
    pub async fn read(&self, id: Uuid, limit: TimeLimit) -> Result<Arc<Record>, Error> {
        match (self.store.sharing(), self.cached(id)) {
            (Sharing::Exclusive, Some(record)) => Ok(record),
            (Sharing::Memory, _) => self.load_stored(id, limit).await,
            _ => Box::pin(self.read_stored(id, limit)).await,
        }
    }

    async fn read_stored(&self, id: Uuid, limit: TimeLimit) -> Result<Arc<Record>, Error> {
        match (!self.is_shared()).then(|| self.locks.try_lock(id)).flatten() {
            Some(lock) => self.load(&lock, &mut None, limit).await,
            None => self.load_stored(id, limit).await,
        }
    }

    /// The game from the cache, which another replica may have left behind. If it has to be read, that is noted
    /// as the `newest`.
    pub async fn load(
        &self,
        lock: &Lock,
        newest: &mut Option<Arc<Record>>,
        limit: TimeLimit,
    ) -> Result<Arc<Record>, Error> {
        if let Some(record) = self.cached(lock.id()) {
            return Ok(record);
        }
        let record = self.load_stored(lock.id(), limit).await?;
        self.keep(record.id, Some(&record));
        Ok(if self.is_shared() { newest.insert(record).clone() } else { record })
    }

    /// Whether an answer that saves nothing may rest on this `loaded` game. If not, the cache now has a newer one.
    pub async fn is_newest(
        &self,
        loaded: &Arc<Record>,
        newest: &mut Option<Arc<Record>>,
        limit: TimeLimit,
    ) -> Result<bool, Error> {
        if !self.is_shared() || newest.as_ref() == Some(loaded) {
            return Ok(true);
        }
        *newest = self.ask(limit, |store| store.load(loaded.id)).await?;
        let is_newest = newest.as_ref() == Some(loaded);
        // This needs no lock, since a replica never trusts its cache.
        if !is_newest && self.cached(loaded.id).is_none_or(|cached| cached == *loaded) {
            self.keep(loaded.id, newest.as_ref());
        }
        Ok(is_newest)
    }

    /// The account that answers to the hash of a key or of an external id. If that is not known, `find` reads it.
    pub async fn holder<'a, F>(
        &'a self,
        hash: TokenHash,
        find: impl FnOnce(&'a dyn Store) -> F,
    ) -> Result<Option<Holder>, Error>
    where
        F: Future<Output = Found<Option<Account>>> + Send + 'a,
    {
        if let Some(account) = self.keys.get(hash) {
            return Ok(Some(Holder { account, is_suspended: false }));
        }
        let endings = self.keys.endings();
        let found = self.ask(TimeLimit::start(), find).await?.filter(|account| account.answers_to(hash));
        // A suspended one is not kept, so that its restoring needs no word.
        if let Some(account) = found.as_ref().filter(|account| !account.is_suspended) {
            self.keys.put(hash, account.id, endings);
        }
        Ok(found.as_ref().map(Holder::from))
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

    /// Where the cache is trusted, this needs the game's lock, so that an old version never replaces a newer one.
    fn keep(&self, id: Uuid, record: Option<&Arc<Record>>) {
        match (&self.cache, record) {
            (Some(cache), Some(record)) => cache.insert(record.id, record.clone()),
            (Some(cache), None) => _ = cache.remove(&id),
            (None, _) => {}
        }
    }
}
