//! What the server does to tournaments by itself. Any replica may, and doing it twice changes nothing more.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use uuid::Uuid;

use super::{Step, Tournaments};
use crate::model::Tournament;
use crate::service::games::Chore;
use crate::service::jobs::Forever;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error};
use crate::store::Write;
use crate::store::tournaments::{self, GameResult};

const BATCH: usize = 1024;
/// For games that ended on a replica which then died.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Lets the games that end meanwhile share a transaction.
const LEAST_PAUSE: Duration = Duration::from_millis(20);

impl Tournaments {
    pub(in crate::service) async fn keep_playing_rounds(self: Arc<Self>) -> Forever {
        let mut endings = self.storage.endings();
        loop {
            let mut by_tournament = HashMap::<Uuid, Vec<GameResult>>::new();
            for result in self.storage.ask(TimeLimit::start(), |store| tournaments::results(store, BATCH)).await? {
                by_tournament.entry(result.tournament).or_default().push(result);
            }
            let taken_in = join_all(by_tournament.iter().map(|(&id, results)| self.take_in(id, results))).await;
            taken_in.into_iter().collect::<Result<(), _>>()?;
            tokio::time::sleep(LEAST_PAUSE).await;
            _ = tokio::time::timeout(LOOK_EVERY, endings.changed()).await;
        }
    }

    /// A result counts only while its game is among those being played, and so only once.
    async fn take_in(&self, id: Uuid, results: &[GameResult]) -> Result<(), Error> {
        self.do_chore(id, Step::TakeIn(results)).await?;
        let write = Write::of(results.iter().map(|result| tournaments::forget_result(result.game)));
        self.storage.commit(None, write, TimeLimit::start()).await.map(drop)
    }

    pub(in crate::service) async fn forget(&self, id: Uuid, account: Uuid) -> Result<(), Error> {
        self.do_chore(id, Step::Forget(account)).await
    }

    async fn do_chore(&self, id: Uuid, step: Step<'_>) -> Result<(), Error> {
        match self.change(id, step, &Caller::SERVER).await {
            Ok(_) | Err(Error::TournamentNotFound) => Ok(()),
            Err(error) => Err(error),
        }
    }

    pub(in crate::service) async fn keep_deleting(self: Arc<Self>) -> Forever {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            for id in self.storage.ask(TimeLimit::start(), |store| tournaments::being_deleted(store, BATCH)).await? {
                self.finish_deletion(&self.load(id, TimeLimit::start()).await?).await?;
            }
        }
    }

    pub(super) async fn finish_deletion(&self, tournament: &Tournament) -> Result<(), Error> {
        try_join_all(tournament.playing.iter().map(|fixture| self.games.do_chore(fixture.game, Chore::CallOff)))
            .await?;
        self.storage.commit(None, tournaments::finish_deletion(tournament.id), TimeLimit::start()).await.map(drop)
    }
}
