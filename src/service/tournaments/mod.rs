//! Tournaments: making, reading and deleting them.

mod change;
mod rounds;
mod step;

pub use step::Step;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::Instant;
use uuid::Uuid;

use super::audit::{self, Subject};
use super::bus::{Mail, Topic};
use super::games::Games;
use super::lists::{Lists, Page, PageRequest};
use super::storage::Storage;
use super::time_limit::TimeLimit;
use super::{Caller, Cursor, Error, Forbidden, Identity, Keyed, TooMany, work};
use crate::game::{Access, Metadata, Name};
use crate::model::{Conditions, Phase, Programme, Record, Tournament};
use crate::store::claims::Work;
use crate::store::tournaments::{self, Created, Whose};

const FURTHEST_START: Duration = Duration::from_secs(90 * 86_400);
/// For a client's clock, and for a repeat of its request.
const EARLIEST_START: Duration = Duration::from_secs(300);

pub struct Tournaments {
    storage: Arc<Storage>,
    games: Arc<Games>,
    lists: Arc<Lists>,
    /// One Swiss round is paired at a time, which leaves the other cores to requests.
    pairing: Semaphore,
}

pub struct Plan {
    pub name: Name,
    pub conditions: Conditions,
    pub programme: Programme,
    pub access: Access,
    pub metadata: Metadata,
}

pub struct TournamentList {
    pub phases: Vec<Phase>,
    pub after: Option<Cursor>,
    pub limit: usize,
}

pub struct Saved {
    pub tournament: Tournament,
    pub replayed: bool,
}

impl Tournaments {
    pub(super) fn new(storage: Arc<Storage>, games: Arc<Games>, lists: Arc<Lists>) -> Tournaments {
        Tournaments { storage, games, lists, pairing: Semaphore::new(1) }
    }

    pub async fn create(&self, plan: Plan, caller: &Caller) -> Result<Saved, Error> {
        let owner = if caller.identity == Identity::Admin { None } else { Some(caller.identity.signed_in()?.id) };
        let (now, limit) = (self.storage.now(), TimeLimit::start());
        let allowed = now.minus(EARLIEST_START)..=now.plus(FURTHEST_START);
        if plan.programme.starts_at.is_some_and(|time| !allowed.contains(&time)) {
            // It may be a repeat of one that was in time.
            let key = caller.keyed.as_ref().map(Keyed::key_hash);
            let earlier = self.storage.ask(limit, |store| tournaments::by_creation_key(store, key)).await?;
            return self.replay(earlier.ok_or(Error::StartOutOfRange)?, caller, limit).await;
        }
        let mut tournament = Tournament::new(plan.name, owner, plan.conditions, plan.access, now);
        (tournament.programme, tournament.metadata) = (plan.programme, plan.metadata);
        tournament.creation = caller.keyed.as_ref().map(|keyed| keyed.receipt(None));
        match self.storage.transact(caller.address, tournaments::create(tournament.clone()), limit).await? {
            Created::Done => {
                audit::log(caller, "create_tournament", Subject::Tournament(tournament.id));
                Ok(Saved { tournament, replayed: false })
            }
            Created::KeyTaken => Err(Error::Busy),
            Created::OwnerGone => Err(Error::InvalidKey),
            Created::TooMany => Err(TooMany::TournamentsOwned.into()),
            Created::Earlier(earlier) => self.replay(*earlier, caller, limit).await,
        }
    }

    async fn replay(&self, earlier: Tournament, caller: &Caller, limit: TimeLimit) -> Result<Saved, Error> {
        caller.keyed.as_ref().map(|keyed| keyed.is_repeat(earlier.creation.as_ref(), None)).transpose()?;
        self.storage.confirm_durable(limit).await?;
        unless_deleted(&earlier).map(|()| Saved { tournament: earlier, replayed: true })
    }

    pub async fn read(&self, id: Uuid) -> Result<Tournament, Error> {
        let tournament = self.load(id, TimeLimit::start()).await?;
        unless_deleted(&tournament).map(|()| tournament)
    }

    /// The tournament once its version passes `version`, or as it is after `wait` or at shutdown.
    pub async fn read_after(
        &self,
        id: Uuid,
        version: u64,
        wait: Duration,
        viewer: Identity,
    ) -> Result<Tournament, Error> {
        let (watch, until) = (viewer.subscribe(&self.storage, [Topic::Tournament(id)]), Instant::now() + wait);
        let mut is_last_look = wait.is_zero();
        loop {
            match self.read(id).await? {
                tournament if is_last_look || tournament.version > version => return Ok(tournament),
                _ => {}
            }
            is_last_look = !matches!(tokio::time::timeout_at(until, watch.mailbox.take()).await, Ok(Mail::Poke));
        }
    }

    /// The caller's own, or else all that it may see. Returns a page, and where the next begins.
    pub async fn list(
        &self,
        request: &TournamentList,
        only_own: bool,
        caller: &Caller,
    ) -> Result<(Vec<Tournament>, Option<Cursor>), Error> {
        let whose = match caller.identity {
            identity if only_own => Whose::Account(identity.signed_in()?.id),
            identity if identity.is_operator() => Whose::All,
            _ => Whose::Public,
        };
        let (TournamentList { phases, after, limit }, _turn) = (request, self.lists.turn(caller.address).await?);
        let mut found = self
            .storage
            .ask(TimeLimit::start(), |store| tournaments::list(store, whose, phases, *after, limit + 1))
            .await?;
        let has_more = found.len() > *limit;
        found.truncate(*limit);
        let next = found.last().filter(|_| has_more).map(|last| Cursor { time: last.created_at, id: last.id });
        Ok((found, next))
    }

    /// Gives `take` each of its games, newest first, a page at a time.
    pub async fn each_game(
        &self,
        id: Uuid,
        caller: &Caller,
        mut take: impl FnMut(&Record) + Send,
    ) -> Result<(), Error> {
        let mut request = PageRequest { limit: 100, ..PageRequest::default() };
        let mut page = self.games(id, &request, caller).await?;
        loop {
            page.games.iter().for_each(|record| take(record));
            request.after = if page.next.is_some() { page.next } else { return Ok(()) };
            page = self.lists.of_tournament(id, &request, caller.address).await?;
        }
    }

    pub async fn games(&self, id: Uuid, request: &PageRequest, caller: &Caller) -> Result<Page, Error> {
        let tournament = self.read(id).await?;
        if tournament.access == Access::Private && !caller.identity.is_operator() {
            let account = caller.identity.signed_in()?.id;
            if tournament.owner != Some(account) && !tournament.has_entrant(account) {
                return Err(Forbidden::NotEntered.into());
            }
        }
        self.lists.of_tournament(id, request, caller.address).await
    }

    pub async fn delete(&self, id: Uuid, caller: &Caller) -> Result<(), Error> {
        self.change(id, Step::Delete, caller).await?;
        let remains = || async { self.load(id, TimeLimit::start()).await.map(|_| true) };
        work::wait_for(&self.storage, Work::TournamentRemoval, remains).await;
        Ok(())
    }

    async fn load(&self, id: Uuid, limit: TimeLimit) -> Result<Tournament, Error> {
        self.storage.ask(limit, |store| tournaments::by_id(store, id)).await?.ok_or(Error::TournamentNotFound)
    }
}

fn unless_deleted(tournament: &Tournament) -> Result<(), Error> {
    if tournament.is_deleted { Err(Error::TournamentNotFound) } else { Ok(()) }
}
