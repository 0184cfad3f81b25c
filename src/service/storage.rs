//! The store, with the cache and the watchers that must follow what it saves.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::cache::Cache;
use super::finish::FinishAnyway;
use super::health::Health;
use super::locks::GameLock;
use super::patience::Patience;
use super::watchers::Watchers;
use super::{Error, Record, tally};
use crate::game::Moment;
use crate::metrics::Metrics;
use crate::store::{Residence, Saved, Store, StoreError, Write};

pub struct Storage {
    pub store: Box<dyn Store>,
    pub watchers: Watchers,
    pub health: Health,
    /// Watched games whose last save has an unknown result.
    pub doubtful: Mutex<HashSet<Uuid>>,
    cache: Option<Cache>,
    abandoned_saves: TaskTracker,
    metrics: Arc<Metrics>,
}

impl Storage {
    pub fn new(store: Box<dyn Store>, cache_size: usize, metrics: Arc<Metrics>) -> Storage {
        let needs_cache = store.residence() != Residence::Memory;
        Storage {
            store,
            watchers: Watchers::new(metrics.watchers.clone()),
            doubtful: Mutex::default(),
            cache: needs_cache.then(|| Cache::new(cache_size, metrics.games_in_memory.clone())),
            abandoned_saves: TaskTracker::new(),
            health: Health::new(metrics.storage_errors.clone()),
            metrics,
        }
    }

    pub fn now(&self) -> Moment {
        self.store.now()
    }

    pub fn residence(&self) -> Residence {
        self.store.residence()
    }

    pub fn cached(&self, id: Uuid) -> Option<Arc<Record>> {
        self.cache.as_ref()?.get(id)
    }

    /// The game as it certainly is, without its lock and so without filling the cache.
    pub async fn latest(&self, id: Uuid, patience: Patience) -> Result<Arc<Record>, Error> {
        match self.cached(id).filter(|_| self.residence() == Residence::Exclusive) {
            Some(record) => Ok(record),
            None => self.ask(patience, |store| store.load(id)).await?.ok_or(Error::NotFound),
        }
    }

    /// The game, from the cache if it is there, and whether that is certainly its newest version.
    pub async fn recall(&self, lock: &GameLock, patience: Patience) -> Result<(Arc<Record>, bool), Error> {
        match self.cached(lock.id()) {
            Some(record) => Ok((record, self.residence() == Residence::Exclusive)),
            None => Ok((self.reload(lock, patience).await?, true)),
        }
    }

    pub async fn reload(&self, lock: &GameLock, patience: Patience) -> Result<Arc<Record>, Error> {
        let record = self.ask(patience, |store| store.load(lock.id())).await?;
        if self.cache.is_some() {
            self.publish(lock, record.as_ref());
        }
        record.ok_or(Error::NotFound)
    }

    /// Saves and then publishes, both under the lock and even if the caller goes. `false` means that
    /// another write came first.
    pub async fn commit(self: &Arc<Self>, lock: &GameLock, write: Write, patience: Patience) -> Result<bool, Error> {
        let (storage, lock) = (self.clone(), lock.clone());
        let save = FinishAnyway::new(&self.abandoned_saves, async move { storage.save(&lock, &write).await });
        match self.health.watch(patience, save).await? {
            Saved::Done => Ok(true),
            Saved::Lost => Ok(false),
            Saved::AtCapacity => Err(Error::AtCapacity),
        }
    }

    async fn save(&self, lock: &GameLock, write: &Write) -> Result<Saved, StoreError> {
        let saved = self.store.save(write).await.inspect_err(|_| self.doubt(lock))?;
        self.health.note_write();
        if saved == Saved::Done {
            match write {
                Write::Insert(new) | Write::Replace { new, .. } => self.publish(lock, Some(new)),
                Write::Delete(_) => self.publish(lock, None),
            }
            tally::count(&self.metrics, write);
        }
        Ok(saved)
    }

    fn publish(&self, lock: &GameLock, record: Option<&Arc<Record>>) {
        match (&self.cache, record) {
            (Some(cache), Some(record)) => cache.put(record.clone()),
            (Some(cache), None) => cache.remove(lock.id()),
            (None, _) => {}
        }
        self.watchers.publish(lock.id(), record);
    }

    /// The write is never tried again. The store will say what became of it.
    fn doubt(&self, lock: &GameLock) {
        if let Some(cache) = &self.cache {
            cache.remove(lock.id());
        }
        if self.watchers.version(lock.id()).is_some() {
            self.doubtful.lock().insert(lock.id());
        }
    }

    /// A query, bounded in time.
    pub async fn ask<'a, T, F>(&'a self, patience: Patience, call: impl FnOnce(&'a dyn Store) -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<T, StoreError>>,
    {
        self.health.watch(patience, call(&*self.store)).await
    }

    pub async fn check(&self) -> Result<(), Error> {
        self.health.check(self.store.check()).await
    }

    pub async fn close(&self) {
        self.abandoned_saves.close();
        self.abandoned_saves.wait().await;
        self.store.close().await;
    }
}
