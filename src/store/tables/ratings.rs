//! Ratings, and the results between two accounts.

use std::collections::HashMap;

use uuid::Uuid;

use super::leaderboards::Place;
use crate::game::{Moment, Rules};
use crate::model::{Rating, Tally};
use crate::store::db::{ReadKind, Row, Statement, sql};
use crate::store::{Found, Store, Transaction};

const OF_ACCOUNT: &str = "SELECT rules, rating, deviation, volatility, won, drawn, lost, played_at, idle_since
    FROM noughts_ratings WHERE account = ?1 ORDER BY rules";

/// Takes eight columns, which are null for an account that has no rating yet.
pub(super) fn rating(row: &mut Row) -> Found<Rating> {
    let numbers: [Option<f64>; 3] = [row.take()?, row.take()?, row.take()?];
    let counts: [Option<u32>; 3] = [row.take()?, row.take()?, row.take()?];
    let (played_at, idle_since) = (row.take()?, row.take()?);
    let ([Some(rating), Some(deviation), Some(volatility)], [Some(won), Some(drawn), Some(lost)]) = (numbers, counts)
    else {
        return Ok(Rating::default());
    };
    Ok(Rating { rating, deviation, volatility, tally: Tally { won, drawn, lost }, played_at, idle_since })
}

fn on_board(row: &mut Row) -> Found<(Rules, Rating)> {
    Ok((row.take()?, rating(row)?))
}

pub async fn of_account(store: &dyn Store, account: Uuid) -> Found<Vec<(Rules, Rating)>> {
    store.query(ReadKind::Single, sql!(OF_ACCOUNT, account)).await?.all(on_board)
}

pub async fn of_accounts(store: &dyn Store, accounts: Vec<Uuid>) -> Found<HashMap<Uuid, Vec<(Rules, Rating)>>> {
    let sql = "SELECT account, rules, rating, deviation, volatility, won, drawn, lost, played_at, idle_since
        FROM noughts_ratings WHERE account = ANY (?1) ORDER BY account, rules";
    let mut ratings = HashMap::<Uuid, Vec<_>>::new();
    for mut row in store.query(ReadKind::Single, sql!(sql, accounts)).await?.0 {
        ratings.entry(row.take()?).or_default().push(on_board(&mut row)?);
    }
    Ok(ratings)
}

/// For changing their ratings, whose own rows may not exist yet. One that is being removed is still rated.
pub(super) fn lock(accounts: Vec<Uuid>) -> Statement {
    sql!("SELECT 1 FROM noughts_accounts WHERE id = ANY (?1) ORDER BY id FOR NO KEY UPDATE", accounts)
}

/// Its place holds until `review_at`.
pub(super) fn set(account: Uuid, rules: Rules, new: Rating, now: Moment) -> Statement {
    let sql = "INSERT INTO noughts_ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
        ON CONFLICT (account, rules) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
            volatility = excluded.volatility, won = excluded.won, drawn = excluded.drawn, lost = excluded.lost,
            place = excluded.place, played_at = excluded.played_at, idle_since = excluded.idle_since,
            review_at = excluded.review_at";
    let Rating { rating, deviation, volatility, tally: Tally { won, drawn, lost }, played_at, idle_since } = new;
    let (place, review_at) = (Place::of(account, new, now).order, new.established_until().filter(|&end| end > now));
    sql!(sql, account, rules, rating, deviation, volatility, won, drawn, lost, place, played_at, idle_since, review_at)
}

/// Puts an account's ratings in their present places. One from an earlier release is idle from now.
pub fn review(account: Uuid, now: Moment) -> Transaction<()> {
    Transaction::new([lock(vec![account]), sql!(OF_ACCOUNT, account)], move |[_, ratings], writes| {
        for (rules, rating) in ratings.all(on_board)? {
            writes.push(set(account, rules, Rating { idle_since: rating.idle_since.or(Some(now)), ..rating }, now));
        }
        Ok(())
    })
}

/// For the first of the two.
pub async fn versus(store: &dyn Store, [one_account, other]: [Uuid; 2]) -> Found<Tally> {
    let sql = "SELECT won, drawn, lost FROM noughts_versus WHERE account = ?1 AND opponent = ?2";
    let read = |row: &mut Row| Ok(Tally { won: row.take()?, drawn: row.take()?, lost: row.take()? });
    let found = store.query(ReadKind::Single, sql!(sql, one_account.min(other), one_account.max(other))).await?;
    let tally = found.one(read)?.unwrap_or_default();
    Ok(if one_account < other { tally } else { tally.opposite() })
}

/// The `tally` is for the first of the two.
pub(super) fn add_to_versus([one, other]: [Uuid; 2], tally: Tally) -> Statement {
    let sql = "INSERT INTO noughts_versus AS old VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (account, opponent)
        DO UPDATE SET won = old.won + excluded.won, drawn = old.drawn + excluded.drawn, lost = old.lost + excluded.lost";
    let Tally { won, drawn, lost } = if one < other { tally } else { tally.opposite() };
    sql!(sql, one.min(other), one.max(other), won, drawn, lost)
}

pub(super) fn take_from_versus(accounts: [Uuid; 2], tally: Tally) -> Statement {
    let sql = "UPDATE noughts_versus SET won = won - ?3, drawn = drawn - ?4, lost = lost - ?5
        WHERE account = ?1 AND opponent = ?2 AND won >= ?3 AND drawn >= ?4 AND lost >= ?5";
    Statement { sql, ..add_to_versus(accounts, tally) }
}
