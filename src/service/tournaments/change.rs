//! Every change to a tournament: a compare-and-swap, with the games of any round that it begins.

use std::sync::Arc;

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::{Saved, Tournaments, unless_deleted};
use crate::game::Seat;
use crate::model::{Phase, Record, Tournament};
use crate::service::bus::Topic;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error, Forbidden, Identity};
use crate::store::tournaments::{self, GameResult, Part};
use crate::store::{Write, accounts};

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Enter,
    Withdraw,
    Start,
    Delete,
    /// By the server, for an account that is being removed.
    Forget(Uuid),
    /// By the server.
    TakeIn(&'a [GameResult]),
}

impl Tournaments {
    pub async fn change(&self, id: Uuid, step: Step<'_>, caller: &Caller) -> Result<Saved, Error> {
        let (limit, is_chore) = (TimeLimit::start(), matches!(step, Step::Forget(_) | Step::TakeIn(_)));
        if !is_chore && !matches!((step, caller.identity), (Step::Delete, Identity::Admin)) {
            caller.identity.signed_in()?;
        }
        let lock = self.storage.lock(id, limit).await?;
        while !limit.is_spent() {
            let old = self.load(id, limit).await?;
            let old = if is_chore { old } else { unless_deleted(old)? };
            let replayed = is_repeat(&old, caller)?;
            let mut new = old.clone();
            let created = if replayed { Vec::new() } else { self.apply(&mut new, step, caller, limit).await? };
            if new == old {
                drop(lock);
                self.storage.confirm_durable(limit).await?;
                return Ok(Saved { tournament: old, replayed });
            }
            new.version += 1;
            caller.keyed.as_ref().inspect(|keyed| new.remember(keyed.receipt(None)));
            if self.storage.commit(Some(&lock), Write { created, ..tournaments::save(Some(&old), &new) }, limit).await?
            {
                self.storage.bus.poke(Topic::Tournament(id));
                return Ok(Saved { tournament: new, replayed: false });
            }
            if let (Step::Enter, Some(account)) = (step, caller.identity.account()) {
                self.check_room(Part { account, is_owner: false }, limit).await?;
            }
        }
        Err(Error::Busy)
    }

    /// Returns the games that are to be made.
    async fn apply(
        &self,
        tournament: &mut Tournament,
        step: Step<'_>,
        caller: &Caller,
        limit: TimeLimit,
    ) -> Result<Vec<Arc<Record>>, Error> {
        let account = || caller.identity.signed_in().map(|account| account.id);
        match step {
            Step::Enter => {
                let id = account()?;
                let entrant =
                    self.storage.ask(limit, |store| accounts::by_id(store, id)).await?.ok_or(Error::InvalidKey)?;
                tournament.enter(id, entrant.name)?;
            }
            Step::Withdraw => tournament.withdraw(account()?),
            Step::Start | Step::Delete
                if caller.identity != Identity::Admin && tournament.owner != Some(account()?) =>
            {
                return Err(Forbidden::NotOwner.into());
            }
            Step::Start => return self.begin_round(tournament, limit).await,
            Step::Delete => tournament.is_deleted = true,
            Step::Forget(account) => tournament.forget(account),
            Step::TakeIn(results) => {
                let was_playing = !tournament.playing.is_empty();
                results.iter().for_each(|result| tournament.record(result.game, result.score));
                if was_playing && tournament.playing.is_empty() && tournament.phase() == Phase::InProgress {
                    return self.begin_round(tournament, limit).await;
                }
            }
        }
        Ok(Vec::new())
    }

    /// Players come with their names and ratings as they are now. One whose account has gone forfeits.
    async fn begin_round(&self, tournament: &mut Tournament, limit: TimeLimit) -> Result<Vec<Arc<Record>>, Error> {
        let (conditions, now) = (tournament.conditions, self.storage.now());
        let accounts = Vec::from_iter(
            tournament.entrants.iter().filter(|entrant| !entrant.has_withdrawn).filter_map(|entrant| entrant.account),
        );
        let found =
            try_join_all(accounts.iter().map(|&account| self.games.name_and_rating(account, conditions.rules, limit)))
                .await?;
        let mut players = std::collections::HashMap::new();
        for (account, found) in accounts.into_iter().zip(found) {
            match found {
                Some(player) => _ = players.insert(account, player),
                None => tournament.forget(account),
            }
        }
        for entrant in &mut tournament.entrants {
            entrant.account.and_then(|account| players.get(&account)).inspect(|(name, _)| entrant.name = name.clone());
        }
        let fixtures = match tournament.playing.is_empty() && tournament.phase() == Phase::InProgress {
            true => tournament.advance(Uuid::new_v4),
            false => tournament.start(Uuid::new_v4)?,
        };
        let records = fixtures.into_iter().map(|fixture| {
            let mut game = conditions.game(Seat::One, tournament.access, Some(tournament.id), now);
            for (seat, place) in Seat::BOTH.into_iter().zip(fixture.players) {
                let account = tournament.entrants[place].account.expect("only accounts are given games");
                let (name, rating) = players[&account].clone();
                game.seat_account(seat, account);
                game.introduce(seat, name, rating);
            }
            Arc::new(Record { id: fixture.game, ..Record::new(game, now) })
        });
        Ok(records.collect())
    }
}

fn is_repeat(tournament: &Tournament, caller: &Caller) -> Result<bool, Error> {
    let Some(keyed) = &caller.keyed else { return Ok(false) };
    keyed.is_repeat(
        tournament.creation.iter().chain(&tournament.receipts).find(|receipt| receipt.key == keyed.key_hash),
        None,
    )
}
