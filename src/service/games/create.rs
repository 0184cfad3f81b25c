//! A game's first version. It is saved and published like any other.

use std::sync::Arc;

use super::plan::replay;
use super::{Changed, Games};
use crate::game::{Access, Game, Seat, Setup};
use crate::model::Record;
use crate::service::credentials::issue_token;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error, TooMany};
use crate::store::challenges::{Challenge, Obstacle};
use crate::store::{Write, accounts};

impl Games {
    /// A repeat is rare, so it is looked for only once the game could not be made.
    pub async fn create(&self, setup: Setup, caller: &Caller) -> Result<Changed, Error> {
        let mut limit = TimeLimit::start();
        loop {
            let refusal = match self.try_create(setup.clone(), caller, &mut limit).await {
                Ok(Some(created)) => return Ok(created),
                Ok(None) => limit.is_spent().then_some(Error::Busy),
                Err(error @ (Error::StorageUnavailable | Error::InvalidSetup(_))) => return Err(error),
                Err(refusal) => Some(refusal),
            };
            if let Some(earlier) = Box::pin(self.replay_creation(caller, limit)).await? {
                return Ok(earlier);
            }
            refusal.map_or(Ok(()), Err)?;
        }
    }

    /// `None` if another write came first.
    async fn try_create(&self, setup: Setup, caller: &Caller, limit: &mut TimeLimit) -> Result<Option<Changed>, Error> {
        let mut now = self.storage.now();
        let has_account = setup.access != Access::Link && caller.identity.account().is_some();
        let mut game = match has_account || setup.terms.rated || setup.terms.opponent.is_some() {
            true => Box::pin(self.game_of_account(setup, caller, *limit)).await?,
            false => Game::new(setup, now)?,
        };
        self.let_computer_move(&mut game, None, caller.address, &mut now, limit).await?;

        let (people, keyed) = (Vec::from_iter(game.people()), caller.keyed.as_ref());
        let mut record = Record::new(game, now);
        let tokens = people.into_iter().filter_map(|seat| issue_token(&mut record, seat, keyed)).collect();
        if let Some(keyed) = keyed {
            record.secrets_mut().creation = Some(keyed.receipt(None));
        }
        if let Some(challenge) = Challenge::of(&record) {
            Box::pin(self.check_room_for(challenge, *limit)).await?;
        }
        let record = Arc::new(record);
        // The lobby shows a game once it is saved. The lock keeps a joiner back until it is published too.
        let lock = self.storage.lock(record.id, *limit).await?;
        let is_made = self.storage.commit(Some(&lock), Write::create(record.clone()), *limit).await?;
        Ok(is_made.then_some(Changed { record, tokens, replayed: false }))
    }

    async fn game_of_account(&self, setup: Setup, caller: &Caller, limit: TimeLimit) -> Result<Game, Error> {
        let account = caller.identity.signed_in()?.id;
        let (seat, asked) = match (&setup.host, &setup.guest) {
            (host, Some(guest)) if host.computer.is_some() => (Seat::Two, guest),
            (_, Some(guest)) if guest.computer.is_none() => return Err(Error::SecondPerson),
            (host, _) => (Seat::One, host),
        };
        let (name, rating) = self.own_name_and_rating(account, asked.name.as_ref(), setup.rules, limit).await?;
        match setup.terms.opponent {
            Some(opponent) if opponent == account => return Err(Error::OwnOpponent),
            Some(opponent) => {
                self.storage
                    .ask(limit, |store| accounts::by_id(store, opponent))
                    .await?
                    .ok_or(Error::AccountNotFound)?;
            }
            None => {}
        }
        let mut game = Game::new(setup, self.storage.now())?;
        game.seat_account(seat, account);
        game.introduce(seat, name, rating);
        Ok(game)
    }

    async fn check_room_for(&self, challenge: Challenge, limit: TimeLimit) -> Result<(), Error> {
        Err(Error::TooMany(match self.storage.ask(limit, |store| challenge.obstacle(store)).await? {
            None => return Ok(()),
            Some(Obstacle::OneStands) => TooMany::ChallengeStands,
            Some(Obstacle::Declined) => TooMany::ChallengeDeclined,
            Some(Obstacle::TooManySent) => TooMany::ChallengesSent,
            Some(Obstacle::TooManyReceived) => TooMany::ChallengesReceived,
        }))
    }

    async fn replay_creation(&self, caller: &Caller, limit: TimeLimit) -> Result<Option<Changed>, Error> {
        let Some(keyed) = &caller.keyed else { return Ok(None) };
        let found = self.storage.ask(limit, |store| store.find_by_creation_key(keyed.key_hash)).await?;
        let Some(record) = found else { return Ok(None) };
        keyed.is_repeat(record.receipt(keyed.key_hash), None)?;
        self.storage.confirm_durable(limit).await?;
        Ok(Some(replay(record, caller)))
    }
}
