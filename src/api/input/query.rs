//! Query parameters. Unknown names are ignored.

use axum::http::Uri;

use super::form;
use super::value::parse_integer;
use crate::api::Problem;

pub struct Query<'a>(&'a str);

/// Whether `GET /games/{id}` with this query may wait.
pub fn is_long_poll(uri: &Uri) -> bool {
    Query::of(uri).values("after").next().is_some()
}

impl<'a> Query<'a> {
    pub fn of(uri: &'a Uri) -> Query<'a> {
        Query(uri.query().unwrap_or_default())
    }

    /// `wanted` completes "Must be …", for when `read` gives `None`.
    pub fn get<T>(&self, name: &str, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, Problem> {
        let mut values = self.values(name);
        let Some(value) = values.next() else { return Ok(None) };
        if values.next().is_some() {
            return Err(Problem::invalid(name, "Is given more than once."));
        }
        let value = form::decode(value).and_then(|value| read(value.trim()));
        value.map(Some).ok_or_else(|| Problem::invalid(name, format!("Must be {wanted}.")))
    }

    pub fn count(&self, name: &str) -> Result<Option<u64>, Problem> {
        self.get(name, "a whole number, 0 or more", |text| parse_integer(text)?.try_into().ok())
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        form::pairs(self.0)
            .filter(move |(given, _)| form::decode(given).as_deref() == Some(name))
            .map(|(_, value)| value)
    }
}
