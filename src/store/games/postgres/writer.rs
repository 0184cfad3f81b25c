//! The write transaction.

use std::sync::Arc;

use super::batch::{self, COMMIT};
use super::{hints, values};
use crate::store::StoreError;
use crate::store::db::postgres::{self, Params, Postgres, ToSql};
use crate::store::games::queue::Committer;
use crate::store::games::row::RowWrite;

/// One transaction, so nobody ever sees the row.
const TRIAL_WRITE: &str = "DO $$ DECLARE trial uuid := gen_random_uuid(); BEGIN
    INSERT INTO noughts_games (id, version, shelf, created_at, updated_at, document) VALUES (trial, 0, 0, 0, 0, '');
    DELETE FROM noughts_games WHERE id = trial;
END $$";

/// Batches with statements take turns, so that guards can count and rows can be locked in any order. A replica
/// that hangs in its turn is cut off before the others' statements time out. The lock's number spells "noguards".
const TAKE_TURN: &str = "SELECT set_config('idle_in_transaction_session_timeout', '2000', true),
    pg_advisory_xact_lock(x'6e6f677561726473'::bigint)";

pub struct Writer(pub Arc<Postgres>);

/// Writes, each with its place in the batch.
type Placed<'a> = [(usize, &'a RowWrite)];

impl Committer for Writer {
    async fn commit(&mut self, mut writes: Vec<RowWrite>, failed: bool) -> Result<Vec<bool>, StoreError> {
        if failed && writes.is_empty() {
            self.0.write(TRIAL_WRITE, &[]).await?;
        }
        let now = self.0.now();
        writes.iter_mut().for_each(|write| write.statements.extend(hints::removals(write, now)));
        let mut placed = Vec::from_iter(writes.iter().enumerate());
        let won = loop {
            if placed.iter().all(|(_, write)| write.statements.is_empty()) {
                break self.commit_games(&placed, writes.len()).await?;
            }
            match self.try_commit_all(&placed, writes.len()).await? {
                Ok(won) => break won,
                Err(won) => placed.retain(|&(place, _)| won[place]),
            }
        };
        let winners = writes.iter().zip(&won).filter(|(_, won)| **won);
        self.0.notify(hints::payloads(&Vec::from_iter(winners.flat_map(|(write, _)| hints::of(write)))));
        Ok(won)
    }

    async fn close(self) {}
}

impl Writer {
    /// One statement, which is its own transaction.
    async fn commit_games(&self, writes: &Placed<'_>, length: usize) -> Result<Vec<bool>, StoreError> {
        let columns = batch::columns(writes);
        winners(writes, &self.0.write(COMMIT, &parameters(&columns)).await?, length)
    }

    /// Sends everything at once, as losing is rare. If a write with statements has lost, nothing is saved, and
    /// the inner error says which are worth another try.
    async fn try_commit_all(
        &self,
        writes: &Placed<'_>,
        length: usize,
    ) -> Result<Result<Vec<bool>, Vec<bool>>, StoreError> {
        let columns = batch::columns(writes);
        let statements =
            || writes.iter().flat_map(|&(place, write)| write.statements.iter().map(move |one| (place, one)));
        let translated = Vec::from_iter(statements().map(|(_, statement)| values::translate(statement)));
        let games = parameters(&columns);
        let mut pipeline: Vec<(&str, Params)> = vec![(TAKE_TURN, &[]), (COMMIT, &games)];
        pipeline.extend(translated.iter().map(|(sql, parameters)| (&sql[..], &parameters[..])));

        let transaction = self.0.begin().await?;
        let results = transaction.pipeline(&pipeline).await?;
        let mut won = winners(writes, &results[1], length)?;
        for ((place, statement), rows) in statements().zip(&results[2..]) {
            won[place] &= !statement.is_guard || !rows.is_empty();
        }
        if statements().all(|(place, _)| won[place]) {
            transaction.commit().await?;
            return Ok(Ok(won));
        }
        transaction.rollback().await?;
        Ok(Err(won))
    }
}

fn parameters<'a>(columns: &'a [batch::Column<'_>]) -> Vec<&'a (dyn ToSql + Sync)> {
    columns.iter().map(|column| &**column as _).collect()
}

/// By place, whether a write's games were saved. One that has none cannot lose by them.
fn winners(writes: &Placed<'_>, rows: &[postgres::Row], length: usize) -> Result<Vec<bool>, StoreError> {
    let mut won = vec![false; length];
    for &(place, write) in writes {
        won[place] = write.swap.is_none() && write.created.is_empty();
    }
    for row in rows {
        won[row.try_get::<_, i32>(0)? as usize] = true;
    }
    Ok(won)
}
