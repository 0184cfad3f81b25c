//! The request headers that carry meaning.

use std::ops::RangeInclusive;

use axum::http::header::{IF_MATCH, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderName};
use serde_json::json;

use super::extractor;
use crate::api::fault::Fault;
use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::service::Versions;

pub const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
pub const LAST_EVENT_ID: HeaderName = HeaderName::from_static("last-event-id");
pub const KEY_LENGTHS: RangeInclusive<usize> = 16..=128;

/// The versions of which the client has the JSON.
pub struct IfNoneMatch(Option<Versions>);

/// The version at which a stream broke off.
pub struct LastEventId(pub Option<u64>);

impl IfNoneMatch {
    pub fn includes(&self, version: u64) -> bool {
        self.0.as_ref().is_some_and(|held| held.includes(version))
    }
}

extractor!(
    IfNoneMatch,
    |parts, _| {
        let held = versions(&parts.headers, IF_NONE_MATCH)?;
        Ok(IfNoneMatch(held.filter(|_| Format::wanted(&parts.headers) == Format::Json)))
    },
    |operation| operation.header("If-None-Match", "An `ETag`, to get 304 if current.", json!({"type": "string"}))
);

extractor!(
    LastEventId,
    |parts, _| {
        let invalid =
            || Problem::invalid("Last-Event-ID", Fault::Value, "Must be the id of an event: a game's version.");
        let id = parts.headers.get(LAST_EVENT_ID).filter(|id| !id.is_empty());
        id.map(|id| id.to_str().ok().and_then(|id| id.parse().ok()).ok_or_else(invalid)).transpose().map(LastEventId)
    },
    |operation| {
        let schema = json!({"type": "integer", "format": "int64", "minimum": 0});
        operation.header("Last-Event-ID", "Skips the first event if current.", schema)
    }
);

/// The header's draft standard puts the key in double quotes, and most clients do not.
pub(super) fn idempotency_key(headers: &HeaderMap) -> Result<Option<&str>, Problem> {
    let invalid = |fault, detail| Problem::invalid("Idempotency-Key", fault, detail);
    let mut keys = headers.get_all(IDEMPOTENCY_KEY).into_iter();
    let Some(key) = keys.next() else { return Ok(None) };
    if keys.next().is_some() {
        return Err(invalid(Fault::Repeated, "Is given more than once."));
    }
    let unfit = |fault| invalid(fault, "Must be 16 to 128 visible ASCII characters, such as a random UUID.");
    let sent = key.to_str().ok().filter(|sent| sent.bytes().all(|byte| byte.is_ascii_graphic()));
    let sent = sent.ok_or_else(|| unfit(Fault::Value))?;
    let key = unquoted(sent).into_iter().chain([sent]).find(|key| KEY_LENGTHS.contains(&key.len()));
    key.map(Some).ok_or_else(|| unfit(Fault::Range))
}

/// The versions in `If-Match` or `If-None-Match`. Weak tags count, because compressing proxies weaken them.
pub(super) fn versions(headers: &HeaderMap, name: HeaderName) -> Result<Option<Versions>, Problem> {
    let invalid = || {
        let name = if name == IF_MATCH { "If-Match" } else { "If-None-Match" };
        Problem::invalid(name, Fault::Value, r#"Must be a version in double quotes, such as "3", as the ETag gave it."#)
    };
    if !headers.contains_key(&name) {
        return Ok(None);
    }
    let mut versions = Vec::new();
    for line in headers.get_all(&name) {
        for tag in line.to_str().map_err(|_| invalid())?.split(',').map(str::trim).filter(|tag| !tag.is_empty()) {
            // Each proxy on the way may weaken it again, and some add their word outside the quotes.
            let tag = tag.trim_start_matches("W/");
            match tag.strip_prefix('"').and_then(|rest| rest.split_once('"')).map(|(quoted, _)| quoted) {
                // A well-formed tag that is no version matches nothing.
                Some(tag) => versions.extend(version_in(tag)),
                None if tag == "*" => return Ok(Some(Versions::Any)),
                // A shell easily eats the quotes.
                None => versions.push(version_in(tag).ok_or_else(invalid)?),
            }
        }
    }
    Ok(Some(Versions::OneOf(versions)))
}

/// Proxies that compress or rewrite a body add a word to its tag: `4-gzip`, `4--br`, `4;gzip`, `4+gzip`, `4:agent`.
fn version_in(tag: &str) -> Option<u64> {
    const SEPARATORS: [char; 5] = ['-', ';', '+', ':', '_'];
    let is_word = |added: &str| added.trim_start_matches(SEPARATORS).starts_with(char::is_alphabetic);
    tag.parse().ok().or_else(|| tag.split_once(SEPARATORS).filter(|(_, added)| is_word(added))?.0.parse().ok())
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}
