//! A game's first version. It is saved and published like any other.

use std::sync::Arc;

use uuid::Uuid;

use super::{Changed, Games, introduce};
use crate::game::{Access, Game, Seat, Setup};
use crate::model::{Record, WhichAccount};
use crate::service::audit::{self, Subject};
use crate::service::credentials::issue_token;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error, TooMany};
use crate::store::challenges::{Challenge, Obstacle};
use crate::store::{Saved, Write, accounts};

impl Games {
    /// Only the admin may have `named` both accounts. A repeat is rare, so it is looked for only once the game could not be made.
    pub async fn create(
        &self,
        named: Option<[WhichAccount; 2]>,
        setup: Setup,
        caller: &Caller,
    ) -> Result<Changed, Error> {
        let mut limit = TimeLimit::start();
        match self.try_create(named, setup, caller, &mut limit).await {
            Err(refusal) if !matches!(refusal, Error::StorageUnavailable | Error::InvalidSetup(_)) => {
                Box::pin(self.replay_creation(caller, limit)).await?.ok_or(refusal)
            }
            answer => answer,
        }
    }

    /// `Busy` if its idempotency key has made a game already.
    async fn try_create(
        &self,
        named: Option<[WhichAccount; 2]>,
        setup: Setup,
        caller: &Caller,
        limit: &mut TimeLimit,
    ) -> Result<Changed, Error> {
        let mut now = self.storage.now();
        let has_account = setup.access != Access::Link && caller.identity.account().is_some();
        let mut game = match &named {
            Some(named) => Box::pin(self.game_between(named, setup, *limit)).await?,
            None if has_account || setup.terms.needs_account() => {
                Box::pin(self.game_of_account(setup, caller, *limit)).await?
            }
            None => Game::new(setup, now)?,
        };
        self.let_computer_move(&mut game, None, caller.address, &mut now, limit).await?;

        let (people, keyed) = (Vec::from_iter(game.people()), caller.keyed.as_ref());
        let mut record = Record::new(game, now);
        let tokens = people.into_iter().filter_map(|seat| issue_token(&mut record, seat, keyed)).collect();
        if let Some(keyed) = keyed {
            record.secrets_mut().creation = Some(keyed.receipt(None));
        }
        let record = Arc::new(record);
        // The lobby shows a game once it is saved. The lock keeps a joiner back until it is published too.
        let lock = self.storage.lock(record.id, *limit).await?;
        if let Some(challenge) = Challenge::of(&record) {
            Box::pin(self.storage.transact(caller.address, challenge.open(record.clone()), *limit)).await??;
        } else {
            match self.storage.save(&lock, Write::create(record.clone()), *limit).await?.0 {
                Saved::Done => {}
                Saved::AccountRemoved if named.is_some() => return Err(Error::AccountNotFound),
                Saved::AccountRemoved => return Err(Error::InvalidKey),
                Saved::KeyTaken | Saved::Lost => return Err(Error::Busy),
            }
        }
        audit::log(caller, "create_game", Subject::Game(record.id));
        Ok(Changed { record, tokens, replayed: false, news: None })
    }

    async fn game_of_account(&self, setup: Setup, caller: &Caller, limit: TimeLimit) -> Result<Game, Error> {
        let (account, opponent) = (caller.identity.signed_in()?.id, setup.terms.opponent);
        let (seat, asked) = match (&setup.host, &setup.guest) {
            (host, Some(guest)) if host.computer.is_some() => (Seat::Two, guest),
            (_, Some(guest)) if guest.computer.is_none() => return Err(Error::SecondPerson),
            (host, _) => (Seat::One, host),
        };
        let ids = opponent.into_iter().chain([account]).collect();
        let accounts = self.storage.ask(limit, |store| accounts::introduce(store, ids, setup.rules)).await?;
        introduce::own(&accounts, account, asked.name.as_ref())?;
        match opponent {
            Some(opponent) if opponent == account => return Err(Error::OwnOpponent),
            Some(opponent) if !accounts.contains_key(&opponent) => return Err(Error::AccountNotFound),
            _ => {}
        }
        let mut game = Game::new(setup, self.storage.now())?;
        introduce::seat(&mut game, seat, account, &accounts).ok_or(Error::InvalidKey).map(|()| game)
    }

    async fn game_between(
        &self,
        [one, two]: &[WhichAccount; 2],
        setup: Setup,
        limit: TimeLimit,
    ) -> Result<Game, Error> {
        let ids = [self.id_of(one, Seat::One, limit).await?, self.id_of(two, Seat::Two, limit).await?];
        if ids[0] == ids[1] {
            return Err(Error::SameAccount);
        }
        let accounts = self.storage.ask(limit, |store| accounts::introduce(store, ids.into(), setup.rules)).await?;
        let mut game = Game::new(setup, self.storage.now())?;
        for (seat, id) in Seat::BOTH.into_iter().zip(ids) {
            introduce::seat(&mut game, seat, id, &accounts).ok_or(Error::PlayerNotFound(seat))?;
        }
        Ok(game)
    }

    async fn id_of(&self, which: &WhichAccount, seat: Seat, limit: TimeLimit) -> Result<Uuid, Error> {
        let found = match which {
            WhichAccount::Id(id) => self.storage.ask(limit, |store| accounts::by_id(store, *id)).await?,
            WhichAccount::External(id) => self.storage.ask(limit, |store| accounts::by_external_id(store, id)).await?,
        };
        let account = found.ok_or(Error::PlayerNotFound(seat))?;
        if account.is_suspended { Err(Error::PlayerSuspended(seat)) } else { Ok(account.id) }
    }

    async fn replay_creation(&self, caller: &Caller, limit: TimeLimit) -> Result<Option<Changed>, Error> {
        let Some(keyed) = &caller.keyed else { return Ok(None) };
        let found = self.storage.ask(limit, |store| store.find_by_creation_key(keyed.key_hash())).await?;
        let Some(record) = found else { return Ok(None) };
        keyed.is_repeat(record.receipt(keyed.key_hash()), None)?;
        self.storage.confirm_durable(limit).await?;
        Ok(Some(Changed::replay(record, caller)))
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Error {
        match obstacle {
            Obstacle::SenderGone => Error::InvalidKey,
            Obstacle::RecipientGone => Error::AccountNotFound,
            Obstacle::Blocked => Error::Blocked,
            Obstacle::OneStands => TooMany::ChallengeStands.into(),
            Obstacle::Declined => TooMany::ChallengeDeclined.into(),
            Obstacle::TooManySent => TooMany::ChallengesSent.into(),
            Obstacle::TooManyReceived => TooMany::ChallengesReceived.into(),
            Obstacle::KeyTaken => Error::Busy,
        }
    }
}
