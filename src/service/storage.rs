//! The store, with the cache and the watchers that must follow what it saves.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::cache::Cache;
use super::finish::FinishAnyway;
use super::locks::GameLock;
use super::patience::Patience;
use super::watchers::Watchers;
use super::{Error, Record};
use crate::game::{Moment, Word};
use crate::metrics::Metrics;
use crate::store::{Residence, Saved, Store, StoreError, Write};

/// Probes are never rate-limited, so they share one answer for this long.
const CHECK_HOLDS_FOR: Duration = Duration::from_millis(250);

pub struct Storage {
    pub store: Box<dyn Store>,
    pub watchers: Watchers,
    /// Watched games whose last save has an unknown result.
    pub doubtful: Mutex<HashSet<Uuid>>,
    cache: Option<Cache>,
    abandoned_saves: TaskTracker,
    failing: AtomicBool,
    last_check: tokio::sync::Mutex<Option<(Instant, Result<(), Error>)>>,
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
            failing: false.into(),
            last_check: None.into(),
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
        match self.ask(patience, |_| save).await? {
            Saved::Done => Ok(true),
            Saved::Lost => Ok(false),
            Saved::AtCapacity => Err(Error::AtCapacity),
        }
    }

    async fn save(&self, lock: &GameLock, write: &Write) -> Result<Saved, StoreError> {
        let saved = self.store.save(write).await.inspect_err(|_| self.doubt(lock))?;
        self.note_success();
        if saved == Saved::Done {
            match write {
                Write::Insert(new) | Write::Replace { new, .. } => self.publish(lock, Some(new)),
                Write::Delete(_) => self.publish(lock, None),
            }
            count(&self.metrics, write);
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

    /// Every call to the store goes through here, to be bounded in time and have its failure noted.
    pub async fn ask<'a, T, F>(&'a self, patience: Patience, call: impl FnOnce(&'a dyn Store) -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<T, StoreError>>,
    {
        let cause = match patience.within(call(&*self.store)).await {
            Some(Ok(answer)) => return Ok(answer),
            Some(Err(unreadable @ StoreError::Unreadable { .. })) => {
                return Err(Error::Internal(unreadable.to_string()));
            }
            Some(Err(StoreError::Unavailable(cause))) => cause,
            None => "no answer in time".into(),
        };
        self.metrics.storage_errors.inc();
        if !self.failing.swap(true, Relaxed) {
            tracing::error!(cause, "storage is unavailable");
        }
        Err(Error::StorageUnavailable)
    }

    fn note_success(&self) {
        if self.is_failing() && self.failing.swap(false, Relaxed) {
            tracing::info!("storage is back");
        }
    }

    pub fn is_failing(&self) -> bool {
        self.failing.load(Relaxed)
    }

    pub async fn check(&self) -> Result<(), Error> {
        let patience = Patience::start();
        let mut last = patience.within(self.last_check.lock()).await.ok_or(Error::StorageUnavailable)?;
        if let Some((_, result)) = last.as_ref().filter(|(checked, _)| checked.elapsed() < CHECK_HOLDS_FOR) {
            return result.clone();
        }
        let result = self.ask(patience, |store| store.check()).await.inspect(|()| self.note_success());
        *last = Some((Instant::now(), result.clone()));
        result
    }

    pub async fn close(&self) {
        self.abandoned_saves.close();
        self.abandoned_saves.wait().await;
        self.store.close().await;
    }
}

fn count(metrics: &Metrics, write: &Write) {
    let (old, new) = match write {
        Write::Insert(new) => (None, &new.game),
        Write::Replace { old, new, rematch } => {
            if let Some(rematch) = rematch {
                count(metrics, &Write::Insert(rematch.clone()));
            }
            (Some(&old.game), &new.game)
        }
        Write::Delete(_) => return,
    };
    if old.is_none() {
        metrics.games_created.inc();
    }
    let played_before = old.map_or(0, |old| old.position().moves().len());
    metrics.moves.inc_by(new.position().moves().len().saturating_sub(played_before) as u64);
    if let (None, Some(reason)) = (old.and_then(|old| old.end_reason()), new.end_reason()) {
        metrics.games_finished.with_label_values(&[reason.word()]).inc();
    }
}
