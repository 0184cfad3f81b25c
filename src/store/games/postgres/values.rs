//! Running the shared statements on PostgreSQL.

use std::error::Error;

use tokio_postgres::types::{IsNull, Type, to_sql_checked};
use tokio_util::bytes::BytesMut;

use crate::store::db::postgres::{self, DbError, Params, ToSql};
use crate::store::db::{Row, Rows, Statement, Value};
use crate::store::{Found, StoreError};

/// A statement with its parameters as `$1`, and their values.
pub type Translated<'a> = (String, Vec<&'a (dyn ToSql + Sync)>);

pub fn translate(statement: &Statement) -> Translated<'_> {
    let sql = statement.sql.replace('?', "$");
    let sql = statement.columns().and_then(|columns| from_arrays(&sql, &columns)).unwrap_or(sql);
    (sql, statement.values.iter().map(|value| value as _).collect())
}

/// Turns the one row of its `VALUES` into a row for each place in the arrays.
fn from_arrays(sql: &str, columns: &[&[Value]]) -> Option<String> {
    let (before, rest) = sql.split_once("VALUES (")?;
    let (_, after) = rest.split_once(')')?;
    let arrays = columns.iter().zip(1..).map(|(column, number)| {
        let kind = match column[0] {
            Value::Real(_) => "float8",
            Value::Text(_) => "text",
            Value::Bytes(_) => "bytea",
            Value::Id(_) => "uuid",
            _ => "bigint",
        };
        format!("unnest(${number}::{kind}[]) AS column{number}")
    });
    Some(format!("{before}SELECT {}{after}", Vec::from_iter(arrays).join(", ")))
}

pub fn borrowed<'a>(statements: &'a [Translated<'a>]) -> impl Iterator<Item = (&'a str, Params<'a>)> {
    statements.iter().map(|(sql, parameters)| (&sql[..], &parameters[..]))
}

impl ToSql for Value {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        let value: &dyn ToSql = match self {
            Value::Integer(number) => number,
            Value::Real(number) => number,
            Value::Text(text) => text,
            Value::Bytes(bytes) => bytes,
            Value::Id(id) => id,
            Value::Ids(ids) => ids,
            Value::Integers(numbers) => numbers,
            Value::Column(values) => values,
        };
        value.to_sql_checked(kind, out)
    }

    /// The value inside checks the type.
    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

pub fn rows(rows: &[postgres::Row]) -> Found<Rows> {
    rows.iter().map(row).collect::<Found<_>>().map(Rows)
}

fn row(row: &postgres::Row) -> Found<Row> {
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
