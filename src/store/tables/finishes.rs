//! Rated games that have ended. Each is counted once, then shown in its game, and then forgotten. A row holds the
//! result, since the game may be removed first.

use std::collections::HashMap;

use uuid::Uuid;

use super::leaderboards;
use super::ratings::{self, rating};
use crate::game::{Moment, Rules, Seat};
use crate::model::{Rating, Record, Score, Tally};
use crate::store::db::{ReadKind, Row, Statement, sql};
use crate::store::{Found, Store, Transaction};

const NOTE_CHANGES: &str = "UPDATE noughts_finishes SET change_1 = column2, change_2 = column3
    FROM (VALUES (?1, ?2, ?3)) AS counted WHERE game = column1";

#[derive(Clone, Copy)]
pub struct Finish {
    pub game: Uuid,
    accounts: [Uuid; 2],
}

/// `None` unless the game counts for rating.
pub(in crate::store) fn record(Record { id, game, updated_at, .. }: &Record) -> Option<Statement> {
    let [Some(one), Some(two)] = game.accounts() else { return None };
    let score = Score::of(game, Seat::One).filter(|_| game.counts_for_rating())?;
    let sql = "INSERT INTO noughts_finishes SELECT ?1, ?2, ?3, ?4, ?5, ?6, NULL, NULL, ?7
        WHERE NOT EXISTS (SELECT 1 FROM noughts_finishes WHERE game = ?1)";
    Some(sql!(
        sql,
        *id,
        *updated_at,
        game.position().rules(),
        one,
        two,
        score.half_points(),
        // Starting is no advantage after a balanced opening.
        game.opening().is_none().then_some(i64::from(game.position().first().number()))
    ))
}

/// Those games' finishes in order, with the uncounted ones before them that have not failed. Another replica may
/// have claimed those, but counting them here keeps the order.
pub async fn up_to(store: &dyn Store, games: Vec<Uuid>) -> Found<Vec<Finish>> {
    let sql = "SELECT finished_at, game, account_1, account_2 FROM noughts_finishes WHERE game = ANY (?1)
        UNION SELECT * FROM (SELECT finished_at, game, account_1, account_2 FROM noughts_finishes
            WHERE change_1 IS NULL
                AND finished_at <= (SELECT max(finished_at + 0) FROM noughts_finishes WHERE game = ANY (?1))
                AND NOT EXISTS (SELECT 1 FROM noughts_claims WHERE work = 'rating' AND subject = game AND failures > 0)
            ORDER BY finished_at, game LIMIT 1024) AS earlier
        ORDER BY 1, 2";
    store.query(ReadKind::Background, sql!(sql, games)).await?.all(|row| {
        row.take::<Moment>()?;
        // One that is spoilt fails later, by itself.
        Ok(Finish { game: row.take()?, accounts: [(); 2].map(|()| row.take().unwrap_or_default()) })
    })
}

/// Counts those that have not been, in order, each from the ratings that the ones before it left. Returns every
/// game's changes of rating.
pub fn count(finishes: &[Finish], now: Moment) -> Transaction<HashMap<Uuid, [i32; 2]>> {
    let read = "SELECT game, change_1, change_2, finish.rules, account_1, account_2, half_points, starter, finished_at,
            one.rating, one.deviation, one.volatility, one.won, one.drawn, one.lost, one.played_at, one.idle_since,
            two.rating, two.deviation, two.volatility, two.won, two.drawn, two.lost, two.played_at, two.idle_since
        FROM noughts_finishes AS finish
        LEFT JOIN noughts_ratings AS one ON one.account = account_1 AND one.rules = finish.rules
        LEFT JOIN noughts_ratings AS two ON two.account = account_2 AND two.rules = finish.rules
        WHERE game = ANY (?1) ORDER BY finished_at, game";
    let accounts = Vec::from_iter(finishes.iter().flat_map(|finish| finish.accounts));
    let games = Vec::from_iter(finishes.iter().map(|finish| finish.game));
    let reads = [ratings::lock(accounts), leaderboards::lock_for(games.clone()), sql!(read, games)];
    Transaction::new(reads, move |[_, boards, found], writes| {
        let boards = boards.all(|row| Ok((row.take::<Rules>()?, (0, leaderboards::starts(row)?))))?;
        let (mut boards, mut newest) = (HashMap::<_, _>::from_iter(boards), HashMap::<(Uuid, Rules), Rating>::new());
        let (mut noted, mut tallies) = (Vec::new(), HashMap::new());
        let changes = found.all(|row: &mut Row| {
            let game: Uuid = row.take()?;
            if let (Some(one), Some(two)) = (row.take()?, row.take()?) {
                return Ok((game, [one, two]));
            }
            let (rules, accounts, score) = (row.take()?, [row.take()?, row.take()?], row.take()?);
            // A replica on schema 2 never says who started.
            let (starter, finished_at) = (row.take::<Option<i64>>()?.and_then(Seat::from_number), row.take()?);
            let (stored, (counted, starts)) = ([rating(row)?, rating(row)?], boards.entry(rules).or_default());
            let before = [0, 1].map(|side| newest.get(&(accounts[side], rules)).copied().unwrap_or(stored[side]));
            let after = starts.rate(before, score, starter, finished_at);
            *counted += 1;
            newest.extend([0, 1].map(|side| ((accounts[side], rules), after[side])));
            let [one, two] = [0, 1].map(|side| after[side].points().saturating_sub(before[side].points()));
            noted.push(sql!(NOTE_CHANGES, game, one, two));
            let (couple, score) = if accounts[0] < accounts[1] {
                (accounts, score)
            } else {
                ([accounts[1], accounts[0]], score.opposite())
            };
            let tally: &mut Tally = tallies.entry(couple).or_default();
            *tally = tally.with(score);
            Ok((game, [one, two]))
        })?;
        writes.push_alike(noted);
        writes.push_alike(tallies.into_iter().map(|(couple, tally)| ratings::add_to_versus(couple, tally)));
        writes.push_alike(newest.into_iter().map(|((account, rules), new)| ratings::set(account, rules, new, now)));
        boards
            .into_iter()
            .for_each(|(rules, (counted, starts))| writes.push(leaderboards::update(rules, counted, starts)));
        Ok(changes.into_iter().collect())
    })
}

pub fn forget(games: Vec<Uuid>) -> Transaction<()> {
    Transaction::of([sql!("DELETE FROM noughts_finishes WHERE game = ANY (?1)", games)])
}
