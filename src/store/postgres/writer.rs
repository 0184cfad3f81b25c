//! The write transaction.

use std::sync::Arc;

use sqlx::Row as _;
use tokio::sync::mpsc;
use uuid::Uuid;

use super::hints::Hints;
use super::pool::{Pool, Query};
use crate::store::StoreError;
use crate::store::queue::Committer;
use crate::store::row::{Row, RowWrite};

/// One transaction, so nobody ever sees the row.
const TRIAL_WRITE: &str = "DO $$ DECLARE trial uuid := gen_random_uuid(); BEGIN
    INSERT INTO noughts_games (id, version, shelf, created_at, updated_at, document) VALUES (trial, 0, 0, 0, 0, '');
    DELETE FROM noughts_games WHERE id = trial;
END $$";

pub struct Writer {
    pool: Arc<Pool>,
    announcer: mpsc::Sender<Hints>,
}

/// One row of the statement's `batch`.
struct Entry<'a> {
    place: i32,
    id: Uuid,
    expected: Option<i64>,
    is_rematch: bool,
    row: Option<&'a Row>,
}

impl Writer {
    pub fn new(pool: Arc<Pool>, announcer: mpsc::Sender<Hints>) -> Writer {
        Writer { pool, announcer }
    }
}

impl Committer for Writer {
    async fn commit(&mut self, writes: Vec<RowWrite>, failed: bool) -> Result<Vec<bool>, StoreError> {
        if failed && writes.is_empty() {
            self.pool.run(sqlx::query(TRIAL_WRITE)).await?;
        }
        let mut won = vec![false; writes.len()];
        for row in self.pool.run(statement(&writes)).await? {
            won[row.try_get::<i32, _>(0)? as usize] = true;
        }
        let hints: Hints =
            writes.iter().zip(&won).filter(|(_, won)| **won).filter_map(|(write, _)| hint(write)).collect();
        if !hints.is_empty() {
            _ = self.announcer.try_send(hints);
        }
        Ok(won)
    }

    async fn close(self) {}
}

/// Nobody can be watching a game that has only just been inserted.
fn hint(write: &RowWrite) -> Option<(Uuid, u64)> {
    match write {
        RowWrite::Insert(_) => None,
        RowWrite::Replace { row, .. } => Some((row.id, row.version as u64)),
        RowWrite::Delete { id, expected } => Some((*id, *expected as u64 + 1)),
    }
}

fn statement(writes: &[RowWrite]) -> Query {
    let mut entries = Vec::with_capacity(writes.len());
    for (place, write) in (0..).zip(writes) {
        let saving = |row, expected, is_rematch| Entry::saving(row, place, expected, is_rematch);
        match write {
            RowWrite::Insert(row) => entries.push(saving(row, None, false)),
            RowWrite::Replace { expected, row, rematch, .. } => {
                entries.push(saving(row, Some(*expected), false));
                entries.extend(rematch.as_deref().map(|row| saving(row, None, true)));
            }
            &RowWrite::Delete { id, expected } => {
                entries.push(Entry { place, id, expected: Some(expected), is_rematch: false, row: None });
            }
        }
    }
    sqlx::query(include_str!("commit.sql"))
        .bind(column(&entries, |entry| Some(entry.place)))
        .bind(column(&entries, |entry| Some(entry.id)))
        .bind(column(&entries, |entry| entry.expected))
        .bind(column(&entries, |entry| Some(entry.is_rematch)))
        .bind(column(&entries, |entry| Some(entry.row?.version)))
        .bind(column(&entries, |entry| Some(entry.row?.shelf)))
        .bind(column(&entries, |entry| Some(entry.row?.created_at)))
        .bind(column(&entries, |entry| Some(entry.row?.updated_at)))
        .bind(column(&entries, |entry| entry.row?.deadline))
        .bind(column(&entries, |entry| entry.row?.creation_key))
        .bind(column(&entries, |entry| Some(entry.row?.document.as_str())))
}

impl<'a> Entry<'a> {
    fn saving(row: &'a Row, place: i32, expected: Option<i64>, is_rematch: bool) -> Entry<'a> {
        Entry { place, id: row.id, expected, is_rematch, row: Some(row) }
    }
}

fn column<'a, T>(entries: &[Entry<'a>], value: impl Fn(&Entry<'a>) -> Option<T>) -> Vec<Option<T>> {
    entries.iter().map(value).collect()
}
