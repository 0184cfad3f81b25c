//! Running the shared statements on SQLite.

use std::cell::RefCell;

use foldhash::HashMap;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql, ffi, params_from_iter};

use crate::store::db::{Row, Rows, Statement, Value};
use crate::store::{Found, StoreError};

/// PostgreSQL's spelling, and ours. With one writer, no row needs a lock.
const SPELLINGS: [(&str, &str); 9] = [
    ("noughts_games", "games"),
    ("shelf + 0", "shelf"),
    ("= ANY (?1)", "IN (SELECT unhex(value, '-') FROM json_each(?1))"),
    ("= ANY (?1::bigint[])", "IN (SELECT value FROM json_each(?1))"),
    (" FROM pg_advisory_xact_lock(?1)", " WHERE ?1"),
    (" FOR UPDATE", ""),
    (" FOR NO KEY UPDATE", ""),
    (" FOR KEY SHARE", ""),
    (" SKIP LOCKED", ""),
];

pub fn translate(sql: &str) -> String {
    SPELLINGS.iter().fold(sql.into(), |sql: String, (theirs, ours)| sql.replace(theirs, ours))
}

pub fn query(connection: &Connection, statement: &Statement) -> Found<Rows> {
    thread_local!(static TRANSLATED: RefCell<HashMap<*const str, String>> = RefCell::default());
    let mut prepared = TRANSLATED.with_borrow_mut(|translated| {
        connection.prepare_cached(translated.entry(statement.sql).or_insert_with(|| translate(statement.sql)))
    })?;
    if let Some(columns) = statement.columns() {
        for row in 0..columns[0].len() {
            prepared.execute(params_from_iter(columns.iter().map(|column| &column[row])))?;
        }
        return Ok(Rows(Vec::new()));
    }
    let columns = prepared.column_count();
    let read = |row: &rusqlite::Row| Ok(Row::new((0..columns).map(|index| value(row.get_ref_unwrap(index))).collect()));
    Ok(Rows(prepared.query_map(params_from_iter(&statement.values), read)?.collect::<Result<_, _>>()?))
}

fn value(stored: ValueRef) -> Value {
    match stored {
        ValueRef::Null => Value::Integer(None),
        ValueRef::Integer(number) => Value::Integer(Some(number)),
        ValueRef::Real(number) => Value::Real(Some(number)),
        ValueRef::Text(text) => Value::Text(Some(String::from_utf8_lossy(text).into())),
        ValueRef::Blob(bytes) => Value::Bytes(Some(bytes.into())),
    }
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Value::Integer(number) => number.to_sql(),
            Value::Real(number) => number.to_sql(),
            Value::Text(text) => text.to_sql(),
            Value::Bytes(bytes) => bytes.to_sql(),
            Value::Id(id) => id.to_sql(),
            Value::Ids(ids) => Ok(serde_json::to_string(ids).expect("ids are plain data").into()),
            Value::Integers(numbers) => Ok(serde_json::to_string(numbers).expect("numbers are plain data").into()),
            Value::Column(_) => unreachable!("its statement is run a row at a time"),
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error() {
            Some(found) if found.extended_code == ffi::SQLITE_CONSTRAINT_UNIQUE => StoreError::Duplicate,
            Some(found) if found.code == ErrorCode::ConstraintViolation => StoreError::BadRow(error.to_string()),
            _ => StoreError::Unavailable(format!("SQLite: {error}")),
        }
    }
}
