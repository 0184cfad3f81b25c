//! Counting finished rated games, and reading the leaderboard.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;

use super::Error;
use super::games::{Chore, Games};
use super::jobs::Forever;
use super::lists::Lists;
use super::storage::Storage;
use super::time_limit::TimeLimit;
use crate::game::Rules;
use crate::model::{Rating, Tally};
use crate::store::Write;
use crate::store::finishes::{self, Finish};
use crate::store::ratings::{self, Leader, Place};

const BATCH: usize = 256;
/// For games that ended on a replica which then died.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Lets the games that end meanwhile share a transaction.
const LEAST_PAUSE: Duration = Duration::from_millis(20);

pub struct Ratings {
    storage: Arc<Storage>,
    games: Arc<Games>,
    lists: Arc<Lists>,
}

impl Ratings {
    pub(super) fn new(storage: Arc<Storage>, games: Arc<Games>, lists: Arc<Lists>) -> Ratings {
        Ratings { storage, games, lists }
    }

    /// Those after a place, and the place that the next page follows, if there is one.
    pub async fn leaders(
        &self,
        rules: Rules,
        after: Place,
        count: usize,
        client: IpAddr,
    ) -> Result<(Vec<Leader>, Option<Place>), Error> {
        let _turn = self.lists.turn(client).await?;
        let mut leaders =
            self.storage.ask(TimeLimit::start(), |store| ratings::leaders(store, rules, after, count + 1)).await?;
        let has_more = leaders.len() > count;
        leaders.truncate(count);
        let next = leaders.last().filter(|_| has_more).map(|last| Place::of(last.account, last.rating));
        Ok((leaders, next))
    }

    pub(super) async fn keep_counting(self: Arc<Self>) -> Forever {
        let mut endings = self.storage.endings();
        loop {
            if self.count().await?.max(self.show().await?) < BATCH {
                tokio::time::sleep(LEAST_PAUSE).await;
                _ = tokio::time::timeout(LOOK_EVERY, endings.changed()).await;
            }
        }
    }

    /// Any replica may try: the write is lost unless every game in it is still uncounted.
    async fn count(&self) -> Result<usize, Error> {
        loop {
            let finishes = self.storage.ask(TimeLimit::start(), |store| finishes::to_count(store, BATCH)).await?;
            if finishes.is_empty() || self.storage.commit(None, counting(&finishes), TimeLimit::start()).await? {
                return Ok(finishes.len());
            }
        }
    }

    /// Returns how many games were dealt with.
    async fn show(&self) -> Result<usize, Error> {
        let counted = self.storage.ask(TimeLimit::start(), |store| finishes::to_show(store, BATCH)).await?;
        let shown = counted.iter().map(|&(game, changes)| self.games.do_chore(game, Chore::ShowRatingChanges(changes)));
        // A game that cannot be read never will show them.
        let done = counted
            .iter()
            .zip(join_all(shown).await)
            .filter(|(_, shown)| matches!(shown, Ok(()) | Err(Error::Internal(_))));
        let write = Write::of(done.map(|(&(game, _), _)| finishes::forget(game)));
        let count = write.statements.len();
        if count > 0 {
            self.storage.commit(None, write, TimeLimit::start()).await?;
        }
        Ok(count)
    }
}

/// Counts the games in order, each from the ratings that those before it left.
fn counting(finishes: &[Finish]) -> Write {
    let (mut stored_and_new, mut statements) = (HashMap::new(), Vec::new());
    for &Finish { game, rules, accounts, score, ratings: stored } in finishes {
        let before = [0, 1].map(|side| stored_and_new.entry((accounts[side], rules)).or_insert([stored[side]; 2])[1]);
        let after = Rating::after_game(before, score);
        for side in [0, 1] {
            stored_and_new.insert((accounts[side], rules), [stored[side], after[side]]);
        }
        statements.push(finishes::mark_counted(game, [0, 1].map(|side| after[side].points() - before[side].points())));
        statements.push(ratings::add_to_versus(accounts, Tally::default().with(score)));
    }
    let replacements = stored_and_new
        .into_iter()
        .map(|((account, rules), [stored, new])| ratings::replace(account, rules, stored, new));
    Write::of(statements.into_iter().chain(replacements))
}
