//! The one writer. Games' changes and transactions share its commits.

use std::fs::File;

use rusqlite::{Connection, TransactionBehavior, params};

use crate::store::db::sqlite::file::APPLICATION_ID;
use crate::store::db::sqlite::{Worker, query};
use crate::store::games::queue::Committer;
use crate::store::games::row::{Filing, GameRow, Progress, RowSwap, RowWrite};
use crate::store::{Found, Saved, Steps, StoreError, Writes, accounts};

/// SQLite rewrites the index entries of every column named, changed or not, so most moves name fewer.
const REPLACE: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5 WHERE id = ?1 AND version = ?2";
const REPLACE_WITH_PROGRESS: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5,
    deadline = ?6, stage = ?7, active_at = ?8, ending = ?9 WHERE id = ?1 AND version = ?2";
const REPLACE_AND_REFILE: &str = "UPDATE games SET version = ?3, updated_at = ?4, document = ?5,
    deadline = ?6, stage = ?7, active_at = ?8, ending = ?9, shelf = ?10, account_1 = ?11, account_2 = ?12
    WHERE id = ?1 AND version = ?2";
const DELETE: &str = "DELETE FROM games WHERE id = ?1 AND version = ?2";

pub enum Job {
    Write(Box<RowWrite>),
    Transaction(Steps),
}

pub struct Writer {
    pub worker: Worker,
    /// Held for as long as this process may write.
    pub _lock: File,
}

impl Committer for Writer {
    type Job = Job;

    async fn commit(&self, jobs: Vec<Job>, failed: bool) -> Found<Vec<Found<Saved>>> {
        self.worker.run(move |connection| commit(connection, jobs, failed)).await
    }

    async fn close(&self) {
        self.worker.stop().await;
    }
}

fn commit(connection: &mut Connection, jobs: Vec<Job>, failed: bool) -> Found<Vec<Found<Saved>>> {
    let batch = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let results = jobs.into_iter().map(|job| match job {
        Job::Write(write) => save(&batch, &write).map(Ok),
        Job::Transaction(steps) => transact_in(&batch, steps),
    });
    let results = results.collect::<Found<_>>()?;
    if failed {
        // Writes a page, and changes nothing.
        batch.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    batch.commit()?;
    Ok(results)
}

/// A fault of its own rows fails it alone. Any other fails the batch.
fn transact_in(batch: &Connection, steps: Steps) -> Found<Found<Saved>> {
    let run = |sql| batch.prepare_cached(sql)?.execute([]);
    run("SAVEPOINT one")?;
    let result = transact(batch, steps).and_then(|writes| {
        writes.changes.new_games.iter().try_for_each(|game| query(batch, &GameRow::new(game).insertion()).map(drop))
    });
    match &result {
        Err(error @ StoreError::Unavailable(_)) => return Err(error.clone()),
        Err(_) => _ = run("ROLLBACK TO one")?,
        Ok(()) => {}
    }
    run("RELEASE one")?;
    Ok(result.map(|()| Saved::Done))
}

/// All of it but the new games.
pub fn transact(connection: &Connection, Steps { reads, decide }: Steps) -> Found<Writes> {
    let writes = decide(reads.iter().map(|read| query(connection, read)).collect::<Found<_>>()?)?;
    writes.statements.iter().try_for_each(|statement| query(connection, statement).map(drop))?;
    Ok(writes)
}

pub fn are_present(connection: &Connection, accounts: &[uuid::Uuid]) -> Found<bool> {
    Ok(accounts.is_empty() || query(connection, &accounts::lock(accounts.into()))?.0.len() == accounts.len())
}

/// Each way to fail comes before anything is written, so there is nothing to take back.
fn save(connection: &Connection, write: &RowWrite) -> Found<Saved> {
    if !are_present(connection, &write.newcomers)? {
        return Ok(Saved::AccountRemoved);
    }
    if !write.swap.as_ref().map_or(Ok(true), |swap| replace(connection, swap))? {
        return Ok(Saved::Lost);
    }
    match write.created.as_ref().map(|row| query(connection, &row.insertion())).transpose() {
        Err(StoreError::Duplicate) if write.swap.is_none() => return Ok(Saved::KeyTaken),
        inserted => inserted?,
    };
    write.effects.iter().try_for_each(|effect| query(connection, effect).map(drop))?;
    Ok(Saved::Done)
}

fn replace(connection: &Connection, RowSwap { id, expected, old, new }: &RowSwap) -> rusqlite::Result<bool> {
    let Some(GameRow { version, updated_at, document, ending, filing, progress, .. }) = new else {
        return Ok(connection.prepare_cached(DELETE)?.execute(params![id, expected])? == 1);
    };
    let (Filing { shelf, accounts: [one, two] }, Progress { deadline, stage, active_at }) = (filing, progress);
    let values =
        params![id, expected, version, updated_at, document, deadline, stage, active_at, ending, shelf, one, two];
    let (statement, values) = if *filing != old.0 {
        (REPLACE_AND_REFILE, values)
    } else if *progress != old.1 || ending.is_some() {
        (REPLACE_WITH_PROGRESS, &values[..9])
    } else {
        (REPLACE, &values[..5])
    };
    Ok(connection.prepare_cached(statement)?.execute(values)? == 1)
}
