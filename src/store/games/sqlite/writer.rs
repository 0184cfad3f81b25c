//! The write transaction.

use std::fs::File;

use rusqlite::{Connection, TransactionBehavior, params};

use crate::store::StoreError;
use crate::store::db::sqlite::file::APPLICATION_ID;
use crate::store::db::sqlite::{Worker, run_all};
use crate::store::games::queue::Committer;
use crate::store::games::row::{Filing, GameRow, Progress, RowSwap, RowWrite};

const INSERT: &str = "INSERT INTO games (id, version, created_at, updated_at, document, deadline, stage, active_at,
        shelf, account_1, account_2, creation_key, board, tournament)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14) ON CONFLICT DO NOTHING";
/// SQLite rewrites the index entries of every column named, changed or not, so most moves name fewer.
const REPLACE: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5 WHERE id = ?1 AND version = ?2";
const REPLACE_WITH_PROGRESS: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5,
    deadline = ?6, stage = ?7, active_at = ?8 WHERE id = ?1 AND version = ?2";
const REPLACE_AND_REFILE: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5,
    deadline = ?6, stage = ?7, active_at = ?8, shelf = ?9, account_1 = ?10, account_2 = ?11
    WHERE id = ?1 AND version = ?2";
const DELETE: &str = "DELETE FROM games WHERE id = ?1 AND version = ?2";

pub struct Writer {
    worker: Worker,
    /// Held for as long as this process may write.
    _lock: File,
}

impl Writer {
    pub fn new(worker: Worker, lock: File) -> Writer {
        Writer { worker, _lock: lock }
    }
}

impl Committer for Writer {
    async fn commit(&mut self, writes: Vec<RowWrite>, failed: bool) -> Result<Vec<bool>, StoreError> {
        self.worker.run(move |connection| Ok(commit(connection, &writes, failed)?)).await
    }

    async fn close(self) {
        self.worker.stop().await;
    }
}

fn commit(connection: &mut Connection, writes: &[RowWrite], failed: bool) -> rusqlite::Result<Vec<bool>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let won = writes.iter().map(|write| apply(&transaction, write)).collect::<Result<_, _>>()?;
    if failed {
        // Writes a page, and changes nothing.
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    transaction.commit()?;
    Ok(won)
}

fn apply(connection: &Connection, write: &RowWrite) -> rusqlite::Result<bool> {
    // Without statements, only the first step can lose, and then there is nothing to take back.
    if write.statements.is_empty() {
        return save_games(connection, write);
    }
    let run = |sql| connection.prepare_cached(sql)?.execute([]);
    run("SAVEPOINT write")?;
    let won = save_games(connection, write)? && run_all(connection, &write.statements)?;
    if !won {
        run("ROLLBACK TO write")?;
    }
    run("RELEASE write")?;
    Ok(won)
}

fn save_games(connection: &Connection, write: &RowWrite) -> rusqlite::Result<bool> {
    let mut won = write.swap.as_ref().map_or(Ok(true), |swap| replace(connection, swap))?;
    for row in &write.created {
        won = won && insert(connection, row)?;
    }
    Ok(won)
}

fn replace(connection: &Connection, RowSwap { id, expected, old, new }: &RowSwap) -> rusqlite::Result<bool> {
    let Some(GameRow { version, updated_at, document, filing, progress, .. }) = new else {
        return Ok(connection.prepare_cached(DELETE)?.execute(params![id, expected])? == 1);
    };
    let (Filing { shelf, accounts: [one, two] }, Progress { deadline, stage, active_at }) = (filing, progress);
    let values = params![id, expected, version, updated_at, document, deadline, stage, active_at, shelf, one, two];
    let (statement, values) = if *filing != old.0 {
        (REPLACE_AND_REFILE, values)
    } else if *progress != old.1 {
        (REPLACE_WITH_PROGRESS, &values[..8])
    } else {
        (REPLACE, &values[..5])
    };
    Ok(connection.prepare_cached(statement)?.execute(values)? == 1)
}

fn insert(connection: &Connection, row: &GameRow) -> rusqlite::Result<bool> {
    let GameRow { id, version, created_at, updated_at, creation_key: key, board, tournament, document, .. } = row;
    let (Filing { shelf, accounts: [one, two] }, Progress { deadline, stage, active_at }) = (row.filing, row.progress);
    let values = params![
        id, version, created_at, updated_at, document, deadline, stage, active_at, shelf, one, two, key, board,
        tournament
    ];
    Ok(connection.prepare_cached(INSERT)?.execute(values)? == 1)
}
