//! What happens to games with nobody asking: timeouts, time given back after an outage, and retention.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::{Chore, Games};
use crate::game::{Moment, Outage};
use crate::service::jobs::Forever;
use crate::service::time_limit::TimeLimit;
use crate::service::{Error, work};
use crate::store::claims::Work;
use crate::store::{Deadlines, Entry, boards, tournaments};

const DEADLINES_EVERY: Duration = Duration::from_millis(200);
const RETENTION_EVERY: Duration = Duration::from_secs(1);
const PASSED_OVER_FOR: Duration = Duration::from_secs(10);
const BATCH: usize = 256;
/// Entries are cheap to read: it is changing their games that takes the time.
const ENTRIES_IN_A_PAGE: usize = 4096;
const FIRST: Moment = Moment(i64::MIN);

/// Games that cannot be read, each with when it is next to be tried.
type PassedOver = HashMap<Uuid, Instant>;

/// The last time in a page that may have more after it.
fn end_if_full(page: &[Entry]) -> Option<Moment> {
    page.last().filter(|_| page.len() == BATCH).map(|last| last.cursor.time)
}

/// Where the next page begins. More games may tie with this one's last, so that time is read again for as long as it
/// leads to a change.
fn next_page(end: Option<Moment>, has_changed_any: bool) -> Option<Moment> {
    end.map(|end| if has_changed_any { end.minus(Duration::from_micros(1)) } else { end })
}

impl Games {
    pub(in crate::service) async fn keep_timing_out(self: Arc<Self>) -> Forever {
        let (mut passed_over, mut watched_until, mut after) = (PassedOver::new(), Moment::EPOCH, None);
        loop {
            let now = self.storage.now();
            let due =
                self.deadlines(Deadlines { after: after.unwrap_or(FIRST), ..Deadlines::until(now, BATCH) }).await?;
            after = next_page(end_if_full(&due), self.sweep(due, Chore::Settle, &mut passed_over).await);
            if after.is_none() {
                watched_until = now;
                sleep(DEADLINES_EVERY).await;
            } else if watched_until.until(self.storage.now()) >= DEADLINES_EVERY {
                let after = std::mem::replace(&mut watched_until, self.storage.now());
                self.time_out_watched(after, watched_until, &mut passed_over).await?;
            }
        }
    }

    /// While there is a backlog, games that somebody is watching go first.
    async fn time_out_watched(
        &self,
        mut after: Moment,
        until: Moment,
        passed_over: &mut PassedOver,
    ) -> Result<(), Error> {
        loop {
            let mut due = self.deadlines(Deadlines { after, ..Deadlines::until(until, ENTRIES_IN_A_PAGE) }).await?;
            let Some(last) = due.last() else { return Ok(()) };
            after = last.cursor.time;
            due.retain(|entry| self.storage.bus.is_watched(entry.id(), entry.accounts));
            self.sweep(due, Chore::Settle, passed_over).await;
        }
    }

    /// A game that this misses gets its time when it is next read, changed or due.
    pub(in crate::service) async fn keep_giving_time_back(self: Arc<Self>) -> Forever {
        let (mut known, mut given, mut passed_over) = (self.outages.subscribe(), None, PassedOver::new());
        loop {
            let found = known
                .wait_for(|known| known.outages.last() != given.as_ref())
                .await
                .map(|known| known.outages.last().copied());
            given = found.map_err(|_| Error::Stopping)?;
            let Some(Outage { began, ended }) = given else { continue };
            let (mut next, until) = (Some(began), ended.plus(Outage::HORIZON));
            while let Some(after) = next {
                let running = self.deadlines(Deadlines { after, until, changed_before: ended, limit: BATCH }).await?;
                next = next_page(end_if_full(&running), self.sweep(running, Chore::Settle, &mut passed_over).await);
            }
        }
    }

    /// A running tournament's games are spared.
    pub(in crate::service) async fn keep_expiring(self: Arc<Self>, kept_for: Duration) -> Forever {
        let (storage, mut passed_over) = (&self.storage, PassedOver::new());
        loop {
            let (cutoff, mut next) = (storage.now().minus(kept_for), Some(FIRST));
            while let Some(after) = next {
                let mut old = storage.ask(TimeLimit::start(), |store| store.last_changed(after, cutoff, BATCH)).await?;
                let end = end_if_full(&old);
                let ids = Vec::from_iter(old.iter().filter_map(|entry| entry.tournament));
                if !ids.is_empty() {
                    let states = storage.ask(TimeLimit::start(), |store| tournaments::states(store, ids)).await?;
                    old.retain(|entry| !states.iter().any(|&(id, _, runs)| runs && entry.tournament == Some(id)));
                }
                next = next_page(end, self.sweep(old, Chore::Expire(cutoff), &mut passed_over).await);
            }
            sleep(RETENTION_EVERY).await;
        }
    }

    pub(in crate::service) async fn keep_filling_in_boards(self: Arc<Self>) -> Forever {
        let storage = &self.storage;
        let fill_in = |id| async move {
            let Some(record) = storage.ask(TimeLimit::start(), |store| store.load(id)).await? else { return Ok(()) };
            storage.transact_for(crate::service::storage::Job::Work, boards::fill_in(&record)).await
        };
        work::keep_working(storage, Work::Board, |games| work::each(games, fill_in)).await
    }

    async fn deadlines(&self, wanted: Deadlines) -> Result<Vec<Entry>, Error> {
        self.storage.ask(TimeLimit::start(), |store| store.deadlines(wanted)).await
    }

    /// Whether any has been changed or removed. A game that is in use is left for the next sweep.
    async fn sweep(&self, mut entries: Vec<Entry>, chore: Chore, passed_over: &mut PassedOver) -> bool {
        entries.retain(|entry| passed_over.get(&entry.id()).is_none_or(|&next_try| next_try <= Instant::now()));
        let chores = entries.iter().map(|entry| self.do_chore_if_free(entry.id(), chore, TimeLimit::start()));
        let mut has_changed_any = false;
        for (entry, result) in entries.iter().zip(join_all(chores).await) {
            match result {
                Ok(record) => has_changed_any |= record.version > entry.version || matches!(chore, Chore::Expire(_)),
                Err(Error::Internal(cause))
                    if passed_over.insert(entry.id(), Instant::now() + PASSED_OVER_FOR).is_none() =>
                {
                    tracing::error!(cause, "skipped a game");
                }
                Err(_) => {}
            }
        }
        has_changed_any
    }
}
