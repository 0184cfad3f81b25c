//! The write transaction.

use std::sync::Arc;

use uuid::Uuid;

use super::hints::{self, Hints};
use crate::store::StoreError;
use crate::store::db::postgres::{Postgres, ToSql};
use crate::store::queue::Committer;
use crate::store::row::{Row, RowWrite};

/// One transaction, so nobody ever sees the row.
const TRIAL_WRITE: &str = "DO $$ DECLARE trial uuid := gen_random_uuid(); BEGIN
    INSERT INTO noughts_games (id, version, shelf, created_at, updated_at, document) VALUES (trial, 0, 0, 0, 0, '');
    DELETE FROM noughts_games WHERE id = trial;
END $$";

pub struct Writer(pub Arc<Postgres>);

/// One row of the statement's `batch`.
struct Entry<'a> {
    place: i32,
    id: Uuid,
    expected: Option<i64>,
    is_rematch: bool,
    row: Option<&'a Row>,
}

impl Committer for Writer {
    async fn commit(&mut self, writes: Vec<RowWrite>, failed: bool) -> Result<Vec<bool>, StoreError> {
        if failed && writes.is_empty() {
            self.0.write(TRIAL_WRITE, &[]).await?;
        }
        let mut won = vec![false; writes.len()];
        let columns = columns(&writes);
        let params: Vec<_> = columns.iter().map(|column| &**column as _).collect();
        for row in self.0.write(include_str!("commit.sql"), &params).await? {
            won[row.try_get::<_, i32>(0)? as usize] = true;
        }
        let hints: Hints =
            writes.iter().zip(&won).filter(|(_, won)| **won).filter_map(|(write, _)| hint(write)).collect();
        self.0.notify(hints::payloads(&hints));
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

fn columns(writes: &[RowWrite]) -> [Column<'_>; 11] {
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
    [
        column(&entries, |entry| Some(entry.place)),
        column(&entries, |entry| Some(entry.id)),
        column(&entries, |entry| entry.expected),
        column(&entries, |entry| Some(entry.is_rematch)),
        column(&entries, |entry| Some(entry.row?.version)),
        column(&entries, |entry| Some(entry.row?.shelf)),
        column(&entries, |entry| Some(entry.row?.created_at)),
        column(&entries, |entry| Some(entry.row?.updated_at)),
        column(&entries, |entry| entry.row?.deadline),
        column(&entries, |entry| entry.row?.creation_key.as_ref().map(|key| &key[..])),
        column(&entries, |entry| Some(entry.row?.document.as_str())),
    ]
}

impl<'a> Entry<'a> {
    fn saving(row: &'a Row, place: i32, expected: Option<i64>, is_rematch: bool) -> Entry<'a> {
        Entry { place, id: row.id, expected, is_rematch, row: Some(row) }
    }
}

type Column<'a> = Box<dyn ToSql + Send + Sync + 'a>;

fn column<'a, T: ToSql + Send + Sync + 'a>(
    entries: &[Entry<'a>],
    value: impl Fn(&Entry<'a>) -> Option<T>,
) -> Column<'a> {
    Box::new(entries.iter().map(value).collect::<Vec<_>>())
}
