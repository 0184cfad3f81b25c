//! Tournaments: making, reading and deleting them.

mod change;
mod rounds;

pub use change::Step;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use uuid::Uuid;

use super::bus::{Mail, Topic};
use super::games::Games;
use super::lists::{Lists, Page, PageRequest};
use super::storage::Storage;
use super::time_limit::TimeLimit;
use super::{Caller, Error, Forbidden, Identity, TooMany};
use crate::game::{Access, Name};
use crate::model::{Conditions, ShortId, Tournament};
use crate::store::accounts;
use crate::store::tournaments::{self, Part};

/// How often a wait looks for another replica's change.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Tournaments {
    storage: Arc<Storage>,
    games: Arc<Games>,
    lists: Arc<Lists>,
}

pub struct Plan {
    pub name: Name,
    pub conditions: Conditions,
    pub access: Access,
}

pub struct Saved {
    pub tournament: Tournament,
    pub replayed: bool,
}

impl Tournaments {
    pub(super) fn new(storage: Arc<Storage>, games: Arc<Games>, lists: Arc<Lists>) -> Tournaments {
        Tournaments { storage, games, lists }
    }

    pub async fn create(&self, Plan { name, conditions, access }: Plan, caller: &Caller) -> Result<Saved, Error> {
        let (owner, limit) = (caller.identity.signed_in()?.id, TimeLimit::start());
        let mut tournament = Tournament::new(name, owner, conditions, access, self.storage.now());
        tournament.creation = caller.keyed.as_ref().map(|keyed| keyed.receipt(None));
        while !self.storage.commit(None, tournaments::save(None, &tournament), limit).await? {
            if let Some(keyed) = &caller.keyed
                && let Some(earlier) =
                    self.storage.ask(limit, |store| tournaments::by_creation_key(store, keyed.key_hash)).await?
            {
                keyed.is_repeat(earlier.creation.as_ref(), None)?;
                self.storage.confirm_durable(limit).await?;
                return unless_deleted(earlier).map(|tournament| Saved { tournament, replayed: true });
            }
            self.check_room(Part { account: owner, is_owner: true }, limit).await?;
        }
        Ok(Saved { tournament, replayed: false })
    }

    pub async fn read(&self, id: Uuid) -> Result<Tournament, Error> {
        self.load(id, TimeLimit::start()).await.and_then(unless_deleted)
    }

    /// The tournament once its version passes `version`, or as it is after `wait` or at shutdown.
    pub async fn read_after(&self, id: Uuid, version: u64, wait: Duration) -> Result<Tournament, Error> {
        let (watch, until) = (self.storage.bus.subscribe([Topic::Tournament(id)]), Instant::now() + wait);
        while Instant::now() < until {
            let state = self.storage.ask(TimeLimit::start(), |store| tournaments::state(store, id)).await?;
            let next_look = if self.storage.is_shared() { until.min(Instant::now() + LOOK_EVERY) } else { until };
            if state.is_none_or(|(stored, _)| stored > version)
                || matches!(tokio::time::timeout_at(next_look, watch.mailbox.take()).await, Ok(Mail::End))
            {
                break;
            }
        }
        self.read(id).await
    }

    pub async fn games(&self, id: Uuid, request: &PageRequest, caller: &Caller) -> Result<Page, Error> {
        let tournament = self.read(id).await?;
        if tournament.access == Access::Private && caller.identity != Identity::Admin {
            let account = caller.identity.signed_in()?.id;
            if tournament.owner != Some(account) && !tournament.has_entrant(account) {
                return Err(Forbidden::NotEntered.into());
            }
        }
        self.lists.of_tournament(id, request, caller.address).await
    }

    pub async fn delete(&self, id: Uuid, caller: &Caller) -> Result<(), Error> {
        let deleted = self.change(id, Step::Delete, caller).await?.tournament;
        if caller.identity == Identity::Admin {
            tracing::info!(change = "delete_tournament", tournament = %ShortId(id), "the admin made a change");
        }
        // It is gone for its users already, and a job finishes whatever fails here.
        _ = self.finish_deletion(&deleted).await;
        Ok(())
    }

    async fn load(&self, id: Uuid, limit: TimeLimit) -> Result<Tournament, Error> {
        self.storage.ask(limit, |store| tournaments::by_id(store, id)).await?.ok_or(Error::TournamentNotFound)
    }

    /// Says why a write that gives the account this part was lost, unless it is worth another try.
    async fn check_room(&self, part: Part, limit: TimeLimit) -> Result<(), Error> {
        self.storage.ask(limit, |store| accounts::by_id(store, part.account)).await?.ok_or(Error::InvalidKey)?;
        match self.storage.ask(limit, |store| part.has_room(store)).await? {
            true if limit.is_spent() => Err(Error::Busy),
            true => Ok(()),
            false if part.is_owner => Err(TooMany::TournamentsOwned.into()),
            false => Err(TooMany::TournamentsEntered.into()),
        }
    }
}

fn unless_deleted(tournament: Tournament) -> Result<Tournament, Error> {
    if tournament.is_deleted { Err(Error::TournamentNotFound) } else { Ok(tournament) }
}
