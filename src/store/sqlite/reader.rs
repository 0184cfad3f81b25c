//! The queries.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, ToSql, params};
use uuid::Uuid;

use crate::game::Moment;
use crate::store::{Cursor, KeyHash, Listing, Page, Record, StoreError, document};

pub const DUE: &str = "SELECT id FROM games WHERE deadline <= ?1 ORDER BY deadline LIMIT ?2";
pub const UNCHANGED: &str = "SELECT id FROM games WHERE updated_at <= ?1 ORDER BY updated_at LIMIT ?2";
const BY_ID: &str = "SELECT id, document FROM games WHERE id = ?1";
const BY_CREATION_KEY: &str = "SELECT id, document FROM games WHERE creation_key = ?1";
const SECTION: &str = "SELECT created_at, id FROM games
    WHERE shelf = ?1 AND created_at >= ?2 AND (created_at, id) < (?3, ?4)
    ORDER BY created_at DESC, id DESC LIMIT ?5";

pub fn load(connection: &Connection, id: Uuid) -> Result<Option<Arc<Record>>, StoreError> {
    find(connection, BY_ID, id)?.map(|(id, text)| document::decode(id, &text)).transpose()
}

pub fn find_by_creation_key(connection: &Connection, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError> {
    find(connection, BY_CREATION_KEY, key.0)?.map(|(id, text)| document::decode(id, &text)).transpose()
}

fn find(connection: &Connection, query: &str, value: impl ToSql) -> rusqlite::Result<Option<(Uuid, String)>> {
    connection.prepare_cached(query)?.query_row([value], |row| row.try_into()).optional()
}

pub fn list(connection: &mut Connection, listing: &Listing) -> Result<Page, StoreError> {
    // One snapshot, so that a game changing shelves is seen exactly once.
    let snapshot = connection.transaction()?;
    let (before, mut found) = (listing.before, Vec::new());
    for section in &listing.sections {
        let values =
            params![section.shelf.0, section.since.0, before.created_at.0, before.id, listing.lookahead() as i64];
        let mut query = snapshot.prepare_cached(SECTION)?;
        for cursor in query.query_map(values, |row| Ok(Cursor { created_at: Moment(row.get(0)?), id: row.get(1)? }))? {
            found.push((cursor?, ()));
        }
    }
    listing.page(found, |id, ()| {
        Ok(find(&snapshot, BY_ID, id)?.and_then(|(id, text)| document::decode_among_many(id, &text)))
    })
}

pub fn ids_up_to(connection: &Connection, query: &str, end: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
    let mut query = connection.prepare_cached(query)?;
    Ok(query.query_map([end.0, limit as i64], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_query_searches_an_index_and_sorts_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let opened = crate::store::sqlite::file::open(&folder.path().join("games.db"), true).unwrap();
        for query in [DUE, UNCHANGED, BY_ID, BY_CREATION_KEY, SECTION] {
            let mut explain = opened.reading.prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
            let plan: Vec<String> = explain.raw_query().mapped(|row| row.get(3)).map(Result::unwrap).collect();
            assert!(matches!(&plan[..], [step] if step.starts_with("SEARCH games USING")), "{query}: {plan:?}");
        }
    }
}
