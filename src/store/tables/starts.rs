//! Who has started their paired games, which evens out who starts the next. Each game has a row for each account.
//! It counts once both have moved, and is added to the account's sum when that is next paired.

use std::collections::HashMap;

use uuid::Uuid;

use crate::game::{Access, Game, Moment, Seat};
use crate::model::Record;
use crate::store::db::{Rows, Statement, sql};
use crate::store::{Found, Writes};

#[derive(Default)]
pub struct History {
    /// Starts less seconds.
    pub balance: i64,
    pub paired_at: Option<Moment>,
    /// The rows that make up the balance.
    counted: Vec<Uuid>,
}

/// For [`histories`]. The accounts must be locked.
pub(super) fn read(accounts: Vec<Uuid>) -> Statement {
    sql!("SELECT account, game, balance, has_begun, paired_at FROM noughts_starts WHERE account = ANY (?1)", accounts)
}

pub(super) fn histories(mut rows: Rows) -> Found<HashMap<Uuid, History>> {
    let mut histories = HashMap::<Uuid, History>::new();
    for row in &mut rows.0 {
        let (history, game, balance) = (histories.entry(row.take()?).or_default(), row.take()?, row.take::<i64>()?);
        if row.take()? {
            history.balance += balance;
            history.counted.push(game);
        }
        history.paired_at = history.paired_at.max(row.take()?);
    }
    Ok(histories)
}

pub(super) fn add(
    Record { id, game, created_at, .. }: &Record,
    histories: &mut HashMap<Uuid, History>,
    writes: &mut Writes,
) {
    for seat in Seat::BOTH {
        let Some(account) = game.member(seat).account else { continue };
        let history = histories.entry(account).or_default();
        history.paired_at = Some(*created_at);
        let (counted, balance) = (history.counted.clone(), if game.position().first() == seat { 1 } else { -1 });
        writes.push(sql!("DELETE FROM noughts_starts WHERE game = ANY (?1) AND account = ?2", counted, account));
        let sql = "INSERT INTO noughts_starts VALUES (?1, ?2, ?3, 1, ?6), (?1, ?4, ?5, 0, ?6)";
        writes.push(sql!(sql, account, Uuid::nil(), history.balance, *id, balance, *created_at));
    }
}

/// What a game's change means here, if it may be a paired one.
pub(in crate::store) fn effect(old: &Record, new: Option<&Game>) -> Option<Statement> {
    let (game, [one, two]) = (&old.game, old.game.accounts());
    let was_joined = old.secrets.as_ref().is_some_and(|secrets| secrets.join.is_some());
    let may_be_paired = game.access() == Access::Public && game.is_first_move() && !game.terms().hints && !was_joined;
    let sql = match new {
        _ if !may_be_paired || game.is_over() || one.or(two).is_none() => return None,
        Some(new) if new.have_both_moved() => {
            "UPDATE noughts_starts SET has_begun = 1 WHERE account IN (?1, ?2) AND game = ?3 AND has_begun = 0"
        }
        Some(new) if !new.is_over() => return None,
        _ => "DELETE FROM noughts_starts WHERE account IN (?1, ?2) AND game = ?3 AND has_begun = 0",
    };
    Some(sql!(sql, one, two, old.id))
}
