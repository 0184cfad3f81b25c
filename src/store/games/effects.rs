//! What a game's change means for the other tables. It is saved with the change, or not at all.

use crate::model::Record;
use crate::store::db::Statement;
use crate::store::{Write, accounts, challenges, finishes, tournaments};

/// The effects of a write's games, and then its own statements.
pub fn statements(write: &Write) -> Vec<Statement> {
    let mut statements = Vec::new();
    for (old, new) in write.games() {
        add_effects(old.map(|old| &**old), new.map(|new| &**new), &mut statements);
    }
    statements.extend_from_slice(&write.statements);
    statements
}

fn add_effects(old: Option<&Record>, new: Option<&Record>, statements: &mut Vec<Statement>) {
    let accounts_of = |record: Option<&Record>| record.map_or([None; 2], |record| record.game.accounts());
    let newcomers = accounts_of(new).into_iter().flatten().filter(|&id| !accounts_of(old).contains(&Some(id)));
    statements.extend(newcomers.map(accounts::must_exist));

    match (old.and_then(challenges::Challenge::of), new.and_then(challenges::Challenge::of)) {
        (None, Some(challenge)) => statements.extend(challenge.open()),
        (Some(challenge), None) => statements.push(challenge.close()),
        _ => {}
    }

    let Some(old) = old.filter(|old| !old.game.is_over()) else { return };
    if new.is_none_or(|new| new.game.is_over()) {
        statements.extend(new.and_then(finishes::record));
        statements.extend(tournaments::record_result(new.unwrap_or(old)));
    }
}
