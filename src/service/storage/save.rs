//! Both ways to write, and bringing the caches and the watchers into line afterwards, even if the caller has gone.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use uuid::Uuid;

use super::finish::FinishAnyway;
use super::{Lock, Storage, tally};
use crate::model::Record;
use crate::service::Error;
use crate::service::bus::{News, Topic};
use crate::service::jobs::Forever;
use crate::service::time_limit::TimeLimit;
use crate::store::claims::Work;
use crate::store::{Changes, Found, Notice, Saved, Steps, Transaction, Write, expiry};

const EXPIRY_EVERY: Duration = Duration::from_secs(60);

/// Each queues for its transactions as a client of its own, so that none waits behind another's backlog.
#[derive(Clone, Copy)]
pub enum Job {
    Claims,
    Rating,
    Work,
    Pairing,
    Uptime,
    Feed,
    Webhook,
    Presence,
}

impl Storage {
    /// Saves a game's change and publishes it, both under the game's lock. Also returns what its watchers were told.
    pub async fn save(
        self: &Arc<Self>,
        lock: &Lock,
        mut write: Write,
        limit: TimeLimit,
    ) -> Result<(Saved, Option<Arc<News>>), Error> {
        self.recording.add_to(&mut write);
        let (storage, lock) = (self.clone(), lock.clone());
        let save = async move { storage.save_and_publish(&lock, &write).await };
        self.health.watch(limit, FinishAnyway::new(&self.saves, save)).await
    }

    async fn save_and_publish(&self, lock: &Lock, write: &Write) -> Found<(Saved, Option<Arc<News>>)> {
        let saved = self.store.save(write).await;
        let is_done = matches!(saved, Ok(Saved::Done));
        let newest = write.swap.as_ref().map_or(write.created.as_ref(), |swap| swap.new.as_ref());
        self.keep(lock.id(), newest.filter(|_| is_done));
        match saved {
            Ok(_) => {
                self.health.note_write();
                self.write_gaps.note_write(self.now());
            }
            Err(_) => write.games().filter_map(|(old, new)| new.or(old)).for_each(|game| self.note_unknown(game)),
        }
        let told = write.games().filter(|_| is_done).map(|(old, new)| self.publish_saved(old, new));
        let news = told.reduce(|first, _rematch| first).flatten();
        if !write.events.is_empty() {
            self.recording.added.notify_one();
        }
        Ok((saved?, news))
    }

    /// Clients take turns, so one that sends many slows only itself.
    pub async fn transact<T: Send + 'static>(
        self: &Arc<Self>,
        client: IpAddr,
        transaction: Transaction<T>,
        limit: TimeLimit,
    ) -> Result<T, Error> {
        let was_saved = self.run_steps(client, transaction.steps, limit).boxed().await?;
        transaction.verdict.given(was_saved).map_err(|duplicate| Error::Internal(duplicate.to_string()))
    }

    async fn run_steps(self: &Arc<Self>, client: IpAddr, steps: Steps, limit: TimeLimit) -> Result<bool, Error> {
        let turn = self.transactions.turn(client, limit.spare()).await.ok_or_else(|| self.reason_for_delay())?;
        let storage = self.clone();
        let run = async move {
            let events_of = storage.recording.for_transaction(storage.now());
            let (result, changes) = steps.run(&*storage.store, events_of).await;
            drop(turn);
            if !events_of(&changes).is_empty() {
                storage.recording.added.notify_one();
            }
            let Changes { new_games, ended_keys, tournament, .. } = changes;
            ended_keys.into_iter().for_each(|key| storage.end_key(key));
            tournament.inspect(|both| storage.bus.poke(Topic::Tournament(both[0].id)));
            for game in &new_games {
                if result.is_ok() { _ = storage.publish_saved(None, Some(game)) } else { storage.note_unknown(game) }
            }
            result
        };
        self.health.watch(limit, FinishAnyway::new(&self.saves, run)).await
    }

    pub async fn transact_for<T: Send + 'static>(
        self: &Arc<Self>,
        job: Job,
        steps: Transaction<T>,
    ) -> Result<T, Error> {
        // No client has such an address.
        self.transact(Ipv4Addr::from_bits(job as u32).into(), steps, TimeLimit::start()).await
    }

    fn publish_saved(&self, old: Option<&Arc<Record>>, new: Option<&Arc<Record>>) -> Option<Arc<News>> {
        let either = new.or(old)?;
        let news = self.publish(either.id, new, old.map_or([None; 2], |old| old.game.accounts()));
        if let Some(new) = new {
            tally::count(&self.metrics, old.map(|old| &old.game), &new.game);
        }
        if old.is_some_and(|old| !old.game.is_over()) && new.is_none_or(|new| new.game.is_over()) {
            let terms = either.game.terms();
            let added = [terms.rated.then_some(Work::Rating), terms.tournament.map(|_| Work::Rounds)];
            added.into_iter().flatten().for_each(|work| self.work_added[work as usize].notify_one());
        }
        news
    }

    /// Tells a game's watchers and accounts, and the accounts that it had `before`.
    pub(super) fn publish(
        &self,
        id: Uuid,
        record: Option<&Arc<Record>>,
        before: [Option<Uuid>; 2],
    ) -> Option<Arc<News>> {
        let now = record.map_or([None; 2], |record| record.game.accounts());
        let left = before.into_iter().filter(|account| !now.contains(account)).flatten();
        if self.is_shared() && (now, before) != ([None; 2], [None; 2]) {
            record.inspect(|record| self.seen.note(id, record.version));
            left.clone().next().inspect(|_| self.seen.note(id, News::GONE));
        }
        self.bus.publish(id, record, now.into_iter().flatten().chain(left))
    }

    pub(super) fn end_key(&self, key: Uuid) {
        self.keys.end(key);
        self.bus.end(Topic::Key(key));
    }

    /// A write with an unknown result is never tried again: the store will say what became of its games. On a
    /// shared store, the checks for other replicas' changes find that.
    fn note_unknown(&self, record: &Record) {
        let accounts = record.game.accounts();
        let (notice, mut unconfirmed) =
            (Notice::Game { id: record.id, version: News::GONE, accounts }, self.unconfirmed.lock());
        if !self.is_shared() && self.bus.is_watched(record.id, accounts) && !unconfirmed.contains(&notice) {
            unconfirmed.push(notice);
        }
    }

    /// Whether the store could save a game now.
    pub async fn probe(&self, limit: TimeLimit) -> Result<(), Error> {
        self.ask(limit, |store| store.check()).await.inspect(|()| self.health.note_write())
    }

    pub async fn check_ready(&self) -> Result<(), Error> {
        self.health.writing.share(self.probe(TimeLimit::start())).await
    }

    pub async fn check_readable(&self) -> Result<(), Error> {
        let read = async { self.ask(TimeLimit::start(), |store| store.load(Uuid::nil())).await.map(drop) };
        self.health.reading.share(read).await
    }

    pub async fn keep_deleting_expired_rows(self: Arc<Self>) -> Forever {
        loop {
            tokio::time::sleep(EXPIRY_EVERY).await;
            while let Some(next) =
                self.ask(TimeLimit::start(), |store| expiry::next_deletion(store, self.now())).await?
            {
                self.transact_for(Job::Work, next).await?;
            }
        }
    }

    /// Waits for the saves under way, then closes the store.
    pub async fn close(&self) {
        self.saves.close();
        self.saves.wait().await;
        self.store.close().await;
    }
}
