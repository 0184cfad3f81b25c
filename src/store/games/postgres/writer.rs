//! Both ways to write: the group commit in one round trip, and a transaction in two.

use std::sync::Arc;
use std::time::Duration;

use tokio_postgres::error::SqlState;

use super::values::{self, borrowed};
use super::{batch, notices};
use crate::store::db::Value;
use crate::store::db::postgres::{DbError, Params, Postgres, ToSql};
use crate::store::games::queue::Committer;
use crate::store::games::row::{GameRow, RowWrite};
use crate::store::{Found, Saved, Steps, StoreError};

const FAR: Duration = Duration::from_millis(2);
const BATCHES_WHEN_FAR: usize = 3;

/// One transaction, so nobody ever sees the row.
const TRIAL_WRITE: &str = "DO $$ DECLARE trial uuid := gen_random_uuid(); BEGIN
    INSERT INTO noughts_games (id, version, shelf, created_at, updated_at, document) VALUES (trial, 0, 0, 0, 0, '');
    DELETE FROM noughts_games WHERE id = trial;
END $$";

/// Replicas on schema 2 lock no rows, and count under this lock, whose number spells "noguards". Sharing it keeps
/// them right, and makes none of ours wait for another. One that hangs with locks held is cut off before the
/// others' statements time out.
const SHARE_LOCK: (&str, Params) = (
    "SELECT set_config('idle_in_transaction_session_timeout', '2000', true),
        pg_advisory_xact_lock_shared(x'6e6f677561726473'::bigint)",
    &[],
);

/// `commit.sql` leaves the places of the writes that it saved in this setting.
const SAVED: &str = "ANY (current_setting('noughts.saved')::bigint[])";

pub struct Writer(pub Arc<Postgres>);

impl Committer for Writer {
    type Job = RowWrite;

    async fn commit(&self, mut writes: Vec<RowWrite>, failed: bool) -> Found<Vec<Found<Saved>>> {
        if failed && writes.is_empty() {
            self.0.write(&[(TRIAL_WRITE, &[])]).await?;
        }
        for (place, write) in writes.iter_mut().enumerate() {
            write.effects.iter_mut().for_each(|effect| effect.values.push(Value::from(place)));
        }
        let effects = writes.iter().flat_map(|write| &write.effects).map(values::translate);
        let effects = Vec::from_iter(effects.map(|(sql, all)| (format!("{sql} AND ${} = {SAVED}", all.len()), all)));
        let (commit, columns) = batch::statement(&writes);
        let games = Vec::from_iter(columns.iter().map(|column| &**column as &(dyn ToSql + Sync)));
        let has_other_tables = !effects.is_empty() || writes.iter().any(|write| !write.newcomers.is_empty());
        let first = has_other_tables.then_some(SHARE_LOCK).into_iter().chain([(commit, &games[..])]);

        let results = self.0.write(&Vec::from_iter(first.chain(borrowed(&effects)))).await?;
        let outcome = &results[usize::from(has_other_tables)][0];
        let mut saved = Vec::from_iter(writes.iter().map(RowWrite::if_unsaved));
        for (column, result) in [Saved::Done, Saved::AccountRemoved].into_iter().enumerate() {
            outcome.try_get::<_, Vec<i32>>(column)?.into_iter().for_each(|place| saved[place as usize] = result);
        }
        let done = writes.iter().zip(&saved).filter(|(_, saved)| **saved == Saved::Done);
        self.0.notify(notices::payloads(done.flat_map(|(write, _)| notices::of(write))));
        Ok(saved.into_iter().map(Ok).collect())
    }

    /// With a database close by, a batch's time is CPU, and smaller batches would only take more of it.
    fn overlap(&self) -> (usize, Duration) {
        let round_trip = self.0.round_trip();
        if round_trip < FAR { (1, Duration::ZERO) } else { (BATCHES_WHEN_FAR, round_trip / BATCHES_WHEN_FAR as u32) }
    }
}

pub async fn transact(database: &Postgres, Steps { reads, decide }: Steps) -> Found<()> {
    let mut transaction = database.begin().await?;
    let (mut lock, mut found) = (Some(SHARE_LOCK), Vec::new());
    if !reads.is_empty() {
        let reads = Vec::from_iter(reads.iter().map(values::translate));
        let statements = Vec::from_iter(lock.take().into_iter().chain(borrowed(&reads)));
        (transaction, found) = transaction.send(&statements).await.map_err(explain)?;
    }
    let writes = match found.iter().skip(1).map(|rows| values::rows(rows)).collect::<Found<_>>().and_then(decide) {
        Ok(writes) => writes,
        Err(error) => return transaction.roll_back().await.map_err(explain).and(Err(error)),
    };
    let games = Vec::from_iter(writes.changes.new_games.iter().map(|record| GameRow::new(record)));
    let insertions = Vec::from_iter(games.iter().map(GameRow::insertion));
    let statements = Vec::from_iter(insertions.iter().chain(&writes.statements).map(values::translate));
    transaction.commit(&Vec::from_iter(lock.into_iter().chain(borrowed(&statements)))).await.map_err(explain)?;
    database.notify(notices::payloads(games.iter().filter_map(notices::of_new_game)));
    Ok(())
}

/// Bad data, a constraint or a trigger is a fault of the rows, and no outage.
fn explain(error: DbError) -> StoreError {
    match error.code() {
        Some(&SqlState::UNIQUE_VIOLATION) => StoreError::Duplicate,
        Some(code) if matches!(&code.code()[..2], "22" | "23" | "P0") => StoreError::BadRow(error.to_string()),
        _ => error.into(),
    }
}
