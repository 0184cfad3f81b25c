//! What happens to games with nobody asking: timeouts, time given back after an outage, and retention.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::{Chore, Games};
use crate::game::{Moment, Outage};
use crate::service::Error;
use crate::service::jobs::Forever;
use crate::service::time_limit::TimeLimit;
use crate::store::{Deadlines, Entry, tournaments};

const DEADLINES_EVERY: Duration = Duration::from_millis(200);
const RETENTION_EVERY: Duration = Duration::from_secs(1);
const PASSED_OVER_FOR: Duration = Duration::from_secs(10);
const BATCH: usize = 256;
/// Entries are cheap to read: it is changing their games that takes the time.
const ENTRIES_IN_A_PAGE: usize = 4096;

/// Games that a sweep leaves alone for a while, so that they hold up no others.
#[derive(Default)]
struct PassedOver {
    until: HashMap<Uuid, Instant>,
    logged: HashSet<Uuid>,
}

impl PassedOver {
    /// How many entries to ask for, so as to get a batch of others.
    fn limit(&mut self) -> usize {
        let now = Instant::now();
        self.until.retain(|_, until| *until > now);
        BATCH + self.until.len()
    }

    fn add(&mut self, id: Uuid) {
        self.until.insert(id, Instant::now() + PASSED_OVER_FOR);
    }
}

impl Games {
    pub(in crate::service) async fn keep_timing_out(self: Arc<Self>) -> Forever {
        let (mut passed_over, mut watched_until) = (PassedOver::default(), Moment::EPOCH);
        loop {
            let now = self.storage.now();
            let due = self.deadlines(Deadlines::until(now, passed_over.limit())).await?;
            if self.sweep(due, Chore::Settle, &mut passed_over).await < BATCH / 2 {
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
        let (mut known, mut given, mut passed_over) = (self.outages.subscribe(), None, PassedOver::default());
        loop {
            let found = known
                .wait_for(|known| known.outages.last() != given.as_ref())
                .await
                .map(|known| known.outages.last().copied());
            given = found.map_err(|_| Error::Stopping)?;
            let Some(Outage { began, ended }) = given else { continue };
            let mut wanted =
                Deadlines { after: began, until: ended.plus(Outage::HORIZON), changed_before: ended, limit: BATCH };
            loop {
                let running = self.deadlines(wanted).await?;
                let Some(last) = running.last() else { break };
                wanted.after = last.cursor.time;
                self.sweep(running, Chore::Settle, &mut passed_over).await;
            }
        }
    }

    pub(in crate::service) async fn keep_expiring(self: Arc<Self>, kept_for: Duration) -> Forever {
        let mut passed_over = PassedOver::default();
        loop {
            let (cutoff, limit) = (self.storage.now().minus(kept_for), passed_over.limit());
            let old = self.storage.ask(TimeLimit::start(), |store| store.unchanged_since(cutoff, limit)).await?;
            let spared = self.spare_running_tournaments(&old, &mut passed_over).await?;
            // A backlog is worked off without pauses.
            if spared + self.sweep(old, Chore::Expire(cutoff), &mut passed_over).await < BATCH / 2 {
                sleep(RETENTION_EVERY).await;
            }
        }
    }

    async fn spare_running_tournaments(&self, old: &[Entry], passed_over: &mut PassedOver) -> Result<usize, Error> {
        let before = passed_over.until.len();
        let unseen = Vec::from_iter(old.iter().filter(|entry| !passed_over.until.contains_key(&entry.id())));
        for id in HashSet::<Uuid>::from_iter(unseen.iter().filter_map(|entry| entry.tournament)) {
            let state = self.storage.ask(TimeLimit::start(), |store| tournaments::state(store, id)).await?;
            if state.is_some_and(|(_, is_running)| is_running) {
                unseen
                    .iter()
                    .filter(|entry| entry.tournament == Some(id))
                    .for_each(|entry| passed_over.add(entry.id()));
            }
        }
        Ok(passed_over.until.len() - before)
    }

    async fn deadlines(&self, wanted: Deadlines) -> Result<Vec<Entry>, Error> {
        self.storage.ask(TimeLimit::start(), |store| store.deadlines(wanted)).await
    }

    /// Returns how many games were dealt with. One that is in use is left for the next sweep.
    async fn sweep(&self, entries: Vec<Entry>, chore: Chore, passed_over: &mut PassedOver) -> usize {
        let ids = Vec::from_iter(entries.iter().map(Entry::id).filter(|id| !passed_over.until.contains_key(id)));
        let results = join_all(ids.iter().map(|&id| self.do_chore_if_free(id, chore, TimeLimit::start()))).await;
        for (&id, result) in ids.iter().zip(&results) {
            if let Err(Error::Internal(cause)) = result {
                passed_over.add(id);
                if passed_over.logged.insert(id) {
                    tracing::error!(cause, "skipped a game");
                }
            }
        }
        results.iter().filter(|result| result.is_ok()).count()
    }
}
