//! Telling other replicas what has changed: by `NOTIFY`, and by rows that they poll in case that is lost.

use std::time::Duration;

use uuid::Uuid;

use crate::game::Moment;
use crate::store::db::{Row, Statement, sql};
use crate::store::games::row::RowWrite;
use crate::store::{Hint, StoreError};

/// A hint takes at most 120 bytes, and a payload must stay under 8,000.
const HINTS_PER_PAYLOAD: usize = 66;
const REMOVALS_KEPT_FOR: Duration = Duration::from_secs(600);

pub fn of(write: &RowWrite) -> impl Iterator<Item = Hint> {
    let swapped = write.swap.iter().map(|swap| {
        let ([one, two], new) = (swap.old.0.accounts, swap.new.as_ref().map_or([None; 2], |row| row.filing.accounts));
        Hint::Game { id: swap.id, version: swap.expected as u64 + 1, accounts: [new[0].or(one), new[1].or(two)] }
    });
    // Only an account can be waiting for a game that has just been made.
    let created = write.created.iter().filter(|row| row.filing.accounts != [None; 2]);
    swapped.chain(created.map(|row| Hint::Game { id: row.id, version: 1, accounts: row.filing.accounts }))
}

/// Rows for what a write takes away, which no poll of the games could find.
pub fn removals(write: &RowWrite, now: Moment) -> Vec<Statement> {
    let removal = |id: Uuid, account: Option<Uuid>| {
        sql!("INSERT INTO noughts_removals VALUES (?1, ?2, ?3)", id, account, now.plus(REMOVALS_KEPT_FOR))
    };
    let mut removals = Vec::from_iter(write.ended_key.map(|key| removal(key, None)));
    if let Some(swap) = &write.swap {
        let has_left =
            |account: &Uuid| swap.new.as_ref().is_none_or(|row| !row.filing.accounts.contains(&Some(*account)));
        removals
            .extend(swap.old.0.accounts.into_iter().flatten().filter(has_left).map(|id| removal(swap.id, Some(id))));
    }
    removals
}

pub fn since(since: Moment) -> Statement {
    let sql = "SELECT id, version, account_1, account_2 FROM noughts_games WHERE active_at + 0 > ?1
        UNION ALL SELECT id, NULL, account, NULL FROM noughts_removals WHERE expires_at > ?2";
    sql!(sql, since, since.plus(REMOVALS_KEPT_FOR))
}

pub fn from_row(mut row: Row) -> Result<Hint, StoreError> {
    Ok(match (row.take()?, row.take::<Option<u64>>()?, [row.take()?, row.take()?]) {
        (id, None, [None, None]) => Hint::KeyEnded(id),
        (id, version, accounts) => Hint::Game { id, version: version.unwrap_or(u64::MAX), accounts },
    })
}

pub fn payloads(hints: &[Hint]) -> Vec<String> {
    hints.chunks(HINTS_PER_PAYLOAD).map(|hints| hints.iter().filter_map(encode).collect()).collect()
}

/// A game without accounts is `id:version`, which the release before this one reads too.
fn encode(hint: &Hint) -> Option<String> {
    let Hint::Game { id, version, accounts } = hint else { return None };
    let accounts: String = accounts.iter().flatten().map(|account| format!(":{}", account.simple())).collect();
    Some(format!("{}:{version}{accounts} ", id.simple()))
}

pub fn decode(payload: &str) -> impl Iterator<Item = Hint> {
    payload.split(' ').filter_map(|text| {
        let mut parts = text.split(':');
        let (id, version) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Hint::Game { id, version, accounts: [(); 2].map(|()| parts.next()?.parse().ok()) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_payload_fits_and_reads_back() {
        let longest = Hint::Game { id: Uuid::new_v4(), version: u64::MAX, accounts: [Some(Uuid::new_v4()); 2] };
        let hints = vec![longest; HINTS_PER_PAYLOAD];
        let [payload] = &payloads(&hints)[..] else { panic!("not one payload") };
        assert!(payload.len() < 8000);
        assert_eq!(Vec::from_iter(decode(payload)), hints);
    }
}
