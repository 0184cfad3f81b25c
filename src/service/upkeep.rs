//! What happens with nobody asking: timeouts, retention, and hearing of other replicas' changes.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{MissedTickBehavior, interval, sleep};
use uuid::Uuid;

use super::patience::Patience;
use super::{Caller, Command, Error, Service};
use crate::store::Residence;

const DEADLINES_EVERY: Duration = Duration::from_millis(200);
const RETENTION_EVERY: Duration = Duration::from_secs(1);
const RECHECK_EVERY: Duration = Duration::from_millis(500);
const SWEEP_BATCH: usize = 256;

#[derive(Clone, Copy)]
enum Chore {
    Deadlines,
    Retention(Duration),
}

impl Service {
    pub(super) async fn keep_up(self: Arc<Self>) {
        let retention = async {
            if let Some(kept_for) = self.retention {
                self.sweep(Chore::Retention(kept_for), RETENTION_EVERY).await;
            }
        };
        tokio::join!(self.sweep(Chore::Deadlines, DEADLINES_EVERY), retention, self.follow());
    }

    async fn sweep(&self, chore: Chore, pause: Duration) {
        let mut unreadable = HashSet::new();
        loop {
            // A backlog is worked off without pauses.
            if self.sweep_once(chore, &mut unreadable).await.unwrap_or(0) < SWEEP_BATCH / 2 {
                sleep(pause).await;
            }
        }
    }

    /// Returns how many games were dealt with. Those in `unreadable` are passed over, and logged once.
    async fn sweep_once(&self, chore: Chore, unreadable: &mut HashSet<Uuid>) -> Result<usize, Error> {
        let (storage, now, limit) = (&self.storage, self.storage.now(), SWEEP_BATCH + unreadable.len());
        let (mut ids, command) = match chore {
            Chore::Deadlines => (storage.ask(Patience::start(), |store| store.due(now, limit)).await?, Command::Settle),
            Chore::Retention(kept_for) => {
                let cutoff = now.minus(kept_for);
                let ids = storage.ask(Patience::start(), |store| store.unchanged_since(cutoff, limit)).await?;
                (ids, Command::Expire(cutoff))
            }
        };
        ids.retain(|id| !unreadable.contains(id));
        let results = join_all(ids.iter().map(|&id| self.change_if_free(id, &command))).await;
        for (&id, result) in ids.iter().zip(&results) {
            if let Err(Error::Internal(cause)) = result {
                tracing::error!(cause, "skipped a game");
                unreadable.insert(id);
            }
        }
        Ok(results.iter().filter(|result| result.is_ok()).count())
    }

    /// A game that is in use is left for the next sweep, so that it holds up no others.
    async fn change_if_free(&self, id: Uuid, command: &Command) -> Result<(), Error> {
        let lock = self.locks.try_lock(id).ok_or(Error::GameBusy)?;
        self.change_locked(&lock, command, &Caller::default(), Patience::start()).await.map(drop)
    }

    /// Keeps watchers current with changes that this process did not see being saved.
    async fn follow(&self) {
        let (storage, watchers) = (&self.storage, &self.storage.watchers);
        let mut recheck = interval(RECHECK_EVERY);
        recheck.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let ids: Vec<Uuid> = tokio::select! {
                _ = recheck.tick() => {
                    let doubtful = std::mem::take(&mut *storage.doubtful.lock());
                    if storage.residence() == Residence::Shared { watchers.ids() } else { Vec::from_iter(doubtful) }
                }
                hints = storage.store.hints() => {
                    let is_news = |&(id, version): &(Uuid, u64)| watchers.version(id).is_some_and(|seen| seen < version);
                    hints.into_iter().filter(is_news).map(|(id, _)| id).collect()
                }
            };
            let known: Vec<_> = ids.into_iter().filter_map(|id| Some((id, watchers.version(id)?))).collect();
            if known.is_empty() {
                continue;
            }
            match storage.ask(Patience::start(), |store| store.changes(&known)).await {
                Ok(changes) => changes.iter().for_each(|change| watchers.publish(change.id, change.record.as_ref())),
                Err(_) => storage.doubtful.lock().extend(known.iter().map(|&(id, _)| id)),
            }
        }
    }
}
