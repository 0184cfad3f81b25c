//! The write transaction.

use std::fs::File;

use rusqlite::{Connection, TransactionBehavior, params};

use super::file::APPLICATION_ID;
use super::worker::Worker;
use crate::store::StoreError;
use crate::store::queue::Committer;
use crate::store::row::{Row, RowWrite};

const INSERT: &str = "INSERT INTO games (id, version, shelf, created_at, updated_at, deadline, creation_key, document)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO NOTHING";
/// SQLite rewrites the index entries of every column named, changed or not, so most moves name fewer.
const REPLACE: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5 WHERE id = ?1 AND version = ?2";
const REPLACE_AND_REFILE: &str =
    "UPDATE games SET version = ?3, updated_at = ?4, document = ?5, shelf = ?6, deadline = ?7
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
    match write {
        RowWrite::Insert(row) => insert(connection, row),
        RowWrite::Replace { expected, row, refiled, rematch } => {
            let values = params![row.id, expected, row.version, row.updated_at, row.document, row.shelf, row.deadline];
            let (statement, values) = if *refiled { (REPLACE_AND_REFILE, values) } else { (REPLACE, &values[..5]) };
            let won = connection.prepare_cached(statement)?.execute(values)? == 1;
            if let (true, Some(rematch)) = (won, rematch) {
                insert(connection, rematch)?;
            }
            Ok(won)
        }
        RowWrite::Delete { id, expected } => {
            Ok(connection.prepare_cached(DELETE)?.execute(params![id, expected])? == 1)
        }
    }
}

fn insert(connection: &Connection, row: &Row) -> rusqlite::Result<bool> {
    let Row { id, version, shelf, created_at, updated_at, deadline, creation_key, document } = row;
    let values = params![id, version, shelf, created_at, updated_at, deadline, creation_key, document];
    Ok(connection.prepare_cached(INSERT)?.execute(values)? == 1)
}
