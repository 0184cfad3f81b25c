//! Running the shared statements on SQLite.

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};

use crate::store::StoreError;
use crate::store::db::{Row, Statement, Value};

pub fn query(connection: &Connection, statement: &Statement) -> rusqlite::Result<Vec<Row>> {
    let mut prepared = connection.prepare_cached(statement.sql)?;
    let columns = prepared.column_count();
    let read = |row: &rusqlite::Row| Ok(Row::new((0..columns).map(|index| value(row.get_ref_unwrap(index))).collect()));
    prepared.query_map(params_from_iter(&statement.values), read)?.collect()
}

/// `false` as soon as a guard fails, and then the caller rolls back.
pub fn run_all(connection: &Connection, statements: &[Statement]) -> rusqlite::Result<bool> {
    for statement in statements {
        if query(connection, statement)?.is_empty() && statement.is_guard {
            return Ok(false);
        }
    }
    Ok(true)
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
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Unavailable(format!("SQLite: {error}"))
    }
}
