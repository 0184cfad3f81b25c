//! Making the pairs. Every replica finds the same ones, and each is made by the replica that holds its newer seek.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use uuid::Uuid;

use super::Pairing;
use crate::game::{Access, Moment, Seat};
use crate::model::{Conditions, Record, pair};
use crate::service::Error;
use crate::service::jobs::Forever;
use crate::service::time_limit::TimeLimit;
use crate::store::Write;
use crate::store::seeks::{self, Seeker, Waiting};

pub const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A replica that has not vouched for its seeks for this long is taken for dead, and they for gone.
const VOUCH_HOLDS_FOR: Duration = Duration::from_secs(1);

impl Pairing {
    pub(in crate::service) async fn keep_pairing(self: Arc<Self>) -> Forever {
        loop {
            self.pair_waiting().await?;
            if self.held.len() == 0 {
                self.changed.notified().await;
            } else {
                _ = tokio::time::timeout(LOOK_EVERY, self.changed.notified()).await;
            }
        }
    }

    async fn pair_waiting(&self) -> Result<(), Error> {
        let (now, held_before) = (self.storage.now(), self.held.ids());
        let rows = self.storage.ask(TimeLimit::start(), seeks::waiting).await?;
        let listed = HashSet::<Uuid>::from_iter(rows.iter().map(|row| row.seeker.seek.id));
        held_before.iter().filter(|id| !listed.contains(id)).for_each(|&id| self.signal(id));

        let is_left = |row: &Waiting| row.replica == self.replica && self.held.get(row.seeker.seek.id).is_none();
        let (left, waiting): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_left);
        let withdrawals = left.iter().map(|row| seeks::withdraw(row.seeker.seek.id, self.replica));
        let vouch = (self.storage.is_shared() && !held_before.is_empty()).then(|| seeks::vouch(self.replica, now));
        let upkeep = Write::of(withdrawals.chain(vouch));
        let keep_up = async {
            if upkeep.statements.is_empty() {
                Ok(true)
            } else {
                self.storage.commit(None, upkeep, TimeLimit::start()).await
            }
        };
        let pairs = join_all(self.own_pairs(&waiting, now).into_iter().map(|pair| self.make_game(pair)));
        let (kept_up, made) = tokio::join!(keep_up, pairs);
        made.into_iter().chain([kept_up.map(drop)]).collect()
    }

    /// A pool is paired as of the last time for which all its replicas have vouched, so each of two seeks was
    /// still open after the other had come.
    fn own_pairs<'a>(&self, waiting: &'a [Waiting], now: Moment) -> Vec<[&'a Seeker; 2]> {
        let mut pools = HashMap::<Conditions, (Moment, Vec<_>)>::new();
        for row in waiting {
            let vouched = if row.replica == self.replica { Some(Moment::LATEST) } else { row.seen_at };
            if let Some(vouched) = vouched.filter(|vouched| vouched.until(now) < VOUCH_HOLDS_FOR) {
                let (as_of, seeks) =
                    pools.entry(row.seeker.seek.conditions).or_insert((self.storage.now(), Vec::new()));
                *as_of = vouched.min(*as_of);
                seeks.push(row.seeker.seek);
            }
        }
        let by_id = HashMap::<Uuid, &Waiting>::from_iter(waiting.iter().map(|row| (row.seeker.seek.id, row)));
        let pairs = pools
            .into_values()
            .flat_map(|(as_of, seeks)| pair(seeks, as_of))
            .map(|pair| pair.map(|seek| by_id[&seek.id]));
        pairs.filter(|[_, newer]| newer.replica == self.replica).map(|pair| pair.map(|row| &row.seeker)).collect()
    }

    /// One write marks both seeks and makes the game, or does nothing.
    async fn make_game(&self, pair: [&Seeker; 2]) -> Result<(), Error> {
        let (limit, conditions) = (TimeLimit::start(), pair[0].seek.conditions);
        let (first, now) = (Seat::BOTH[fastrand::usize(..2)], self.storage.now());
        let mut record = Record::new(conditions.game(first, Access::Public, None, now), now);
        for (seat, Seeker { seek, name, token }) in Seat::BOTH.into_iter().zip(pair) {
            let Some(account) = seek.account else {
                name.as_ref().inspect(|&name| _ = record.game.rename(seat, name.clone()));
                record.secrets_mut().tokens[seat.index()] = *token;
                continue;
            };
            // The seeks of an account that has gone are deleted with it.
            let Some((name, rating)) = self.games.name_and_rating(account, conditions.rules, limit).await? else {
                return Ok(());
            };
            record.game.seat_account(seat, account);
            record.game.introduce(seat, name, rating);
        }
        let statements = Vec::from(pair.map(|seeker| seeks::mark_paired(&seeker.seek, record.id, now)));
        if self.storage.commit(None, Write { statements, ..Write::create(record.into()) }, limit).await? {
            pair.iter().for_each(|seeker| self.signal(seeker.seek.id));
        }
        Ok(())
    }

    fn signal(&self, seek: Uuid) {
        self.held.get(seek).inspect(|signal| signal.send_replace(()));
    }
}
