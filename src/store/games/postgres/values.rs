//! Running the shared statements on PostgreSQL.

use tokio_postgres::types::Type;

use crate::store::StoreError;
use crate::store::db::postgres::{self, DbError, ToSql};
use crate::store::db::{Row, Statement, Value};

/// The statement in PostgreSQL's spelling, and its parameters.
pub fn translate(statement: &Statement) -> (String, Vec<&(dyn ToSql + Sync)>) {
    (statement.sql.replace('?', "$"), statement.values.iter().map(parameter).collect())
}

fn parameter(value: &Value) -> &(dyn ToSql + Sync) {
    match value {
        Value::Integer(number) => number,
        Value::Real(number) => number,
        Value::Text(text) => text,
        Value::Bytes(bytes) => bytes,
        Value::Id(id) => id,
    }
}

pub fn row(row: &postgres::Row) -> Result<Row, StoreError> {
    let values = row.columns().iter().enumerate().map(|(index, column)| match *column.type_() {
        Type::INT2 => row.try_get(index).map(|number: Option<i16>| Value::Integer(number.map(i64::from))),
        Type::INT4 => row.try_get(index).map(|number: Option<i32>| Value::Integer(number.map(i64::from))),
        Type::INT8 => row.try_get(index).map(Value::Integer),
        Type::FLOAT8 => row.try_get(index).map(Value::Real),
        Type::BYTEA => row.try_get(index).map(Value::Bytes),
        Type::UUID => row.try_get(index).map(Value::Id),
        _ => row.try_get(index).map(Value::Text),
    });
    Ok(Row::new(values.collect::<Result<_, _>>()?))
}

impl From<DbError> for StoreError {
    fn from(error: DbError) -> StoreError {
        StoreError::Unavailable(format!("PostgreSQL: {error}"))
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> StoreError {
        DbError::from(error).into()
    }
}
