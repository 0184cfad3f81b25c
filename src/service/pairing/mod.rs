//! Seeking a game. A seek is a row that every replica can see, and counts only while its request is held open.

mod matchmaker;
mod reporter;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::sync::{Notify, watch};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::reporter::Reporter;
use super::games::{Changed, Games, introduce};
use super::lists::Lists;
use super::registry::{Lease, Registry};
use super::storage::Storage;
use super::time_limit::TimeLimit;
use super::{Caller, Error, Token};
use crate::game::{Moment, Name};
use crate::model::{Conditions, Digest, KeyHash, Seek};
use crate::store::accounts;
use crate::store::seeks::{self, Report, SeekState, Seeker};

const MOST_SEEKS: usize = 5000;
const MOST_LISTED: usize = 100;

pub struct Pairing {
    storage: Arc<Storage>,
    games: Arc<Games>,
    lists: Arc<Lists>,
    replica: Uuid,
    reporter: Reporter,
    /// The seeks whose requests are open here. Each is signalled when its row is no longer waiting.
    held: Registry<watch::Sender<()>>,
    /// Tells the matchmaker that a seek has come or gone.
    changed: Notify,
    stopping: CancellationToken,
}

pub struct Wish {
    pub conditions: Conditions,
    pub name: Option<Name>,
    pub wait: Duration,
}

/// An open request's hold on its seek.
struct Hold<'a> {
    lease: Option<Lease<watch::Sender<()>>>,
    signal: watch::Receiver<()>,
    changed: &'a Notify,
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.lease = None;
        self.changed.notify_one();
    }
}

/// What one request knows of its seek.
struct Ticket {
    id: Uuid,
    request: KeyHash,
    came_at: Moment,
    /// For one without an account.
    token: Option<Token>,
}

impl Pairing {
    pub(super) fn start(
        storage: Arc<Storage>,
        games: Arc<Games>,
        lists: Arc<Lists>,
        stopping: CancellationToken,
    ) -> Pairing {
        let replica = Uuid::new_v4();
        let reporter = Reporter::start(storage.clone(), replica);
        Pairing {
            storage,
            games,
            lists,
            replica,
            reporter,
            held: Registry::default(),
            changed: Notify::new(),
            stopping,
        }
    }

    /// `None` if nobody came in time, or before shutdown, the end of its key, or its account's pairing through another.
    pub async fn seek(&self, wish: &Wish, caller: &Caller) -> Result<Option<Changed>, Error> {
        if wish.conditions.rated {
            caller.identity.signed_in()?;
        }
        let receipt = caller.keyed.as_ref().map(|keyed| keyed.receipt(None));
        let ticket = Ticket {
            id: receipt.map_or_else(Uuid::new_v4, |receipt| receipt.key.as_id()),
            request: receipt.map_or(Digest([0; 16]), |receipt| receipt.request),
            came_at: self.storage.now(),
            token: caller.identity.account().is_none().then(|| Token::for_seek(caller.keyed.as_ref())),
        };
        let earlier = if receipt.is_some() { self.state(&ticket).await? } else { None };
        let (game, replayed) = match earlier {
            Some(SeekState::Paired(game)) => (Some(game), true),
            _ => (self.wait_for_pair(&ticket, wish, caller).await?, false),
        };
        let Some(game) = game else { return Ok(None) };
        let record = self.games.read(game).await?;
        self.storage.confirm_durable(TimeLimit::start()).await?;
        let token = ticket.token.and_then(|token| Some((record.seat_with_token(token.hash())?, token)));
        Ok(Some(Changed { record, tokens: Vec::from_iter(token), replayed, news: None }))
    }

    /// What people are waiting for, with how many, the most wanted first.
    pub async fn wanted(&self, caller: &Caller) -> Result<Vec<(Conditions, u32)>, Error> {
        let (_turn, since) =
            (self.lists.turn(caller.address).await?, self.storage.now().minus(matchmaker::VOUCH_HOLDS_FOR));
        self.storage.ask(TimeLimit::start(), |store| seeks::wanted(store, self.replica, since, MOST_LISTED)).await
    }

    async fn wait_for_pair(&self, ticket: &Ticket, wish: &Wish, caller: &Caller) -> Result<Option<Uuid>, Error> {
        if self.held.len() >= MOST_SEEKS {
            return Err(Error::Crowded("seeks"));
        }
        let (lease, signal) = self.held.lease(ticket.id);
        let mut hold = Hold { lease: Some(lease), signal: signal.subscribe(), changed: &self.changed };
        let account = caller.identity.signed_in().ok();
        let key_watch = account.map(|account| account.subscribe(&self.storage, &[]));
        if let Some(account) = account
            && account.confirm(&self.storage).await?.is_suspended
        {
            return Err(Error::Suspended);
        }
        let (until, mut state) = (Instant::now() + wish.wait, None);
        loop {
            match state {
                Some(SeekState::Paired(game)) => return Ok(Some(game)),
                Some(SeekState::Ended) => break,
                Some(SeekState::Waiting) => {}
                None => self.place(ticket, wish, caller).await?,
            }
            tokio::select! {
                _ = hold.signal.changed() => state = self.state(ticket).await?,
                // Even with no time to wait, the matchmaker gets to see it.
                () = tokio::time::sleep_until(until.max(Instant::now() + self.least_wait(wish))) => break,
                Some(_) = OptionFuture::from(key_watch.as_ref().map(|watch| watch.mailbox.take())) => break,
                () = self.stopping.cancelled() => break,
            }
        }
        // Whichever of this and a pairing is saved first stands.
        let report =
            if account.is_some() { Report::Paused(ticket.id, self.storage.now()) } else { Report::Left(ticket.id) };
        self.reporter.send(vec![report]).await?;
        drop(hold);
        Ok(if let Some(SeekState::Paired(game)) = self.state(ticket).await? { Some(game) } else { None })
    }

    fn least_wait(&self, wish: &Wish) -> Duration {
        if wish.wait.is_zero() {
            matchmaker::LOOK_EVERY * if self.storage.is_shared() { 4 } else { 1 }
        } else {
            Duration::ZERO
        }
    }

    /// If the seek is there already, the matchmaker's signal leads to what became of it.
    async fn place(&self, ticket: &Ticket, wish: &Wish, caller: &Caller) -> Result<(), Error> {
        let (limit, conditions, account) = (TimeLimit::start(), wish.conditions, caller.identity.account());
        let rating = match account {
            Some(account) => {
                let found =
                    self.storage.ask(limit, |store| accounts::introduce(store, vec![account], conditions.rules));
                introduce::own(&found.await?, account, wish.name.as_ref())?.1
            }
            None => 0,
        };
        let seeker = Seeker {
            seek: Seek { id: ticket.id, conditions, account, rating, since: ticket.came_at, began: ticket.came_at },
            name: wish.name.clone().filter(|_| account.is_none()),
            token: ticket.token.as_ref().map(Token::hash),
        };
        self.reporter.send(vec![Report::Came(seeker.into(), ticket.request)]).await?;
        self.changed.notify_one();
        Ok(())
    }

    async fn state(&self, ticket: &Ticket) -> Result<Option<SeekState>, Error> {
        match self.storage.ask(TimeLimit::start(), |store| seeks::state(store, ticket.id)).await? {
            Some((request, _)) if request != ticket.request => Err(Error::KeyReused),
            found => Ok(found.map(|(_, state)| state)),
        }
    }
}
