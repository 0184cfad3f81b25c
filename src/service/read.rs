//! Reading a game, waiting for it to change, and analysing it.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::patience::Patience;
use super::{Caller, Command, Error, News, Record, Service, Watcher};
use crate::engine::Analysis;
use crate::game::Position;
use crate::store::Residence;

impl Service {
    pub async fn read(&self, id: Uuid) -> Result<Arc<Record>, Error> {
        let patience = Patience::start();
        let seen = match self.storage.residence() {
            Residence::Exclusive => self.storage.cached(id),
            Residence::Memory | Residence::Shared => Some(self.storage.latest(id, patience).await?),
        };
        let lock = match seen {
            None => self.wait_for_lock(id, patience).await?,
            Some(record) if !record.game.is_overdue(self.storage.now()) => return Ok(record),
            // Whoever holds the lock is saving either the timeout or a move made in time.
            Some(record) => match self.locks.try_lock(id) {
                Some(lock) => lock,
                None => return Ok(record),
            },
        };
        Ok(Box::pin(self.change_locked(&lock, &Command::Settle, &Caller::default(), patience)).await?.record)
    }

    /// The game now, and a watcher that misses nothing after it.
    pub async fn watch(&self, id: Uuid) -> Result<(Arc<Record>, Watcher), Error> {
        let watcher = self.storage.watchers.subscribe(id, self.stopping.child_token());
        let record = self.read(id).await?;
        self.storage.watchers.publish(id, Some(&record));
        Ok((record, watcher))
    }

    /// The game once its version passes `version`, or as it is after `wait` or at shutdown.
    pub async fn read_after(&self, id: Uuid, version: u64, wait: Duration) -> Result<Arc<Record>, Error> {
        let (record, mut watcher) = self.watch(id).await?;
        if record.version > version {
            return Ok(record);
        }
        match tokio::time::timeout(wait, watcher.after(version)).await {
            Ok(News::Changed(record)) => Ok(record),
            Ok(News::Gone) => Err(Error::NotFound),
            Ok(News::Stopping) | Err(_) => self.read(id).await,
        }
    }

    /// The position after `ply` moves, by default all of them, and the value of each move from it.
    pub async fn analyse(&self, id: Uuid, ply: Option<usize>) -> Result<(Position, Analysis), Error> {
        let mut position = self.read(id).await?.game.position().clone();
        let played = position.moves().len();
        match ply {
            Some(ply) if ply > played => return Err(Error::NoSuchPly(played)),
            Some(ply) => position.rewind(ply),
            None => {}
        }
        if position.outcome().is_some() {
            return Err(Error::NothingToAnalyse);
        }
        let analysis = self.thinker.analyse(position.clone()).await?;
        Ok((position, analysis))
    }
}
