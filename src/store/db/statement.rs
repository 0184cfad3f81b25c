//! SQL that is written once for SQLite and PostgreSQL, with parameters as `?1`. It is in
//! PostgreSQL's spelling, and a list of ids is always `= ANY (?1)`, or of numbers `= ANY (?1::bigint[])`.

use uuid::Uuid;

use crate::game::{Moment, Name};
use crate::model::{Digest, ExternalId};
use crate::store::{Found, StoreError};

#[derive(Clone, Debug)]
pub struct Statement {
    pub(in crate::store) sql: &'static str,
    pub(in crate::store) values: Vec<Value>,
}

/// A statement and its parameters.
macro_rules! sql {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        $crate::store::db::Statement { sql: $sql, values: vec![$($crate::store::db::Value::from($value)),*] }
    };
}
pub(in crate::store) use sql;

/// A null keeps its type, which PostgreSQL checks.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
    Id(Option<Uuid>),
    Ids(Vec<Uuid>),
    Integers(Vec<i64>),
    /// A parameter's value in each row: see [`Statement::together`].
    Column(Vec<Value>),
}

impl Statement {
    /// One statement in place of many with the same text, which spares PostgreSQL a message for each. All their
    /// parameters must be in one `VALUES (?1, …)`, and no two may change the same row. It returns no rows.
    pub(in crate::store) fn together(statements: impl IntoIterator<Item = Statement>) -> Option<Statement> {
        let mut statements = statements.into_iter().peekable();
        let (sql, width) = statements.peek().map(|first| (first.sql, first.values.len()))?;
        let mut columns = vec![Vec::new(); width];
        for Statement { values, .. } in statements {
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
        }
        Some(Statement { sql, values: columns.into_iter().map(Value::Column).collect() })
    }

    /// Each parameter's values, if it stands for many.
    pub(in crate::store) fn columns(&self) -> Option<Vec<&[Value]>> {
        let columns =
            self.values.iter().map(|value| if let Value::Column(all) = value { Some(&all[..]) } else { None });
        columns.collect::<Option<Vec<_>>>().filter(|columns| !columns.is_empty())
    }
}

pub struct Rows(pub(in crate::store) Vec<Row>);

/// A row of a result, whose columns are taken in order.
pub struct Row(std::vec::IntoIter<Value>);

pub trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;
}

impl Rows {
    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn all<T>(mut self, read: impl FnMut(&mut Row) -> Found<T>) -> Found<Vec<T>> {
        self.0.iter_mut().map(read).collect()
    }

    pub fn one<T>(mut self, read: impl FnOnce(&mut Row) -> Found<T>) -> Found<Option<T>> {
        self.0.first_mut().map(read).transpose()
    }
}

impl Row {
    pub fn new(values: Vec<Value>) -> Row {
        Row(values.into_iter())
    }

    pub fn take<T: FromValue>(&mut self) -> Found<T> {
        let kind = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().trim_end_matches('>');
        let wrong = || StoreError::BadRow(format!("a column holds no valid {}", kind().to_lowercase()));
        self.0.next().and_then(T::from_value).ok_or_else(wrong)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        use Value::{Bytes, Id, Integer, Real, Text};
        match value {
            Integer(None) | Real(None) | Text(None) | Bytes(None) | Id(None) => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// Makes a type a column: its kind of value, the way there, and the way back, which may fail. `or` gives
/// another kind in which it may come back.
macro_rules! column {
    ($type:ty: $kind:ident, $to:expr, $from:expr $(, or $other:ident $from_other:expr)? $(, for $($generics:tt)*)?) => {
        impl$(<$($generics)*>)? From<Option<$type>> for Value {
            fn from(value: Option<$type>) -> Value {
                Value::$kind(value.map($to))
            }
        }

        impl$(<$($generics)*>)? From<$type> for Value {
            fn from(value: $type) -> Value {
                Some(value).into()
            }
        }

        impl$(<$($generics)*>)? FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$kind(value) => value.and_then($from),
                    $(Value::$other(value) => value.and_then($from_other),)?
                    _ => None,
                }
            }
        }
    };
}

column!(i64: Integer, |number| number, Some);
column!(i32: Integer, i64::from, |number| number.try_into().ok());
column!(u32: Integer, i64::from, |number| number.try_into().ok());
column!(u64: Integer, |number| number as i64, |number| number.try_into().ok());
column!(usize: Integer, |number| number as i64, |number| number.try_into().ok());
column!(bool: Integer, i64::from, |number| Some(number != 0));
column!(Moment: Integer, |moment| moment.0, |micros| Some(Moment(micros)));
column!(f64: Real, |number| number, Some);
column!(String: Text, |text| text, Some);
column!(Name: Text, |name| name.as_str().into(), |text| Name::restore(&text).ok());
column!(ExternalId: Text, |id| id.as_str().into(), |text| ExternalId::new(&text).ok());
column!(Digest<N>: Bytes, |digest| digest.0.into(), |bytes| bytes.try_into().ok().map(Digest), for const N: usize);
// SQLite keeps an id as bytes.
column!(Uuid: Id, |id| id, Some, or Bytes |bytes| Uuid::from_slice(&bytes).ok());

impl From<Vec<Uuid>> for Value {
    fn from(ids: Vec<Uuid>) -> Value {
        Value::Ids(ids)
    }
}

impl From<Vec<i64>> for Value {
    fn from(numbers: Vec<i64>) -> Value {
        Value::Integers(numbers)
    }
}
