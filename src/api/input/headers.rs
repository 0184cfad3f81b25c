//! The request headers that carry meaning.

use std::ops::RangeInclusive;

use axum::http::header::{AUTHORIZATION, IF_MATCH};
use axum::http::{HeaderMap, HeaderName};

use crate::api::Problem;
use crate::service::Versions;

pub const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
pub const LAST_EVENT_ID: HeaderName = HeaderName::from_static("last-event-id");
const KEY_LENGTHS: RangeInclusive<usize> = 16..=128;

/// `None` for another scheme, or an empty token.
pub fn bearer(headers: &HeaderMap) -> Option<String> {
    headers.get_all(AUTHORIZATION).iter().find_map(|line| {
        let line = String::from_utf8_lossy(line.as_bytes());
        let (scheme, token) = line.trim().split_once([' ', '\t'])?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().into())
    })
}

pub fn idempotency_key(headers: &HeaderMap) -> Result<Option<&str>, Problem> {
    let invalid = |detail| Problem::invalid("Idempotency-Key", detail);
    let mut keys = headers.get_all(IDEMPOTENCY_KEY).into_iter();
    let Some(key) = keys.next() else { return Ok(None) };
    if keys.next().is_some() {
        return Err(invalid("Is given more than once."));
    }
    let is_valid = |key: &&str| KEY_LENGTHS.contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_graphic());
    let key = key.to_str().ok().filter(is_valid);
    key.map(Some).ok_or_else(|| invalid("Must be 16 to 128 visible ASCII characters, such as a random UUID."))
}

/// The versions in `If-Match` or `If-None-Match`. Weak tags count, because compressing proxies weaken them.
pub fn versions(headers: &HeaderMap, name: HeaderName) -> Result<Option<Versions>, Problem> {
    let invalid = || {
        let name = if name == IF_MATCH { "If-Match" } else { "If-None-Match" };
        Problem::invalid(name, r#"Must be a version in double quotes, such as "3", as the ETag gave it."#)
    };
    if !headers.contains_key(&name) {
        return Ok(None);
    }
    let mut versions = Vec::new();
    for line in headers.get_all(&name) {
        for tag in line.to_str().map_err(|_| invalid())?.split(',').map(str::trim).filter(|tag| !tag.is_empty()) {
            let tag = tag.strip_prefix("W/").unwrap_or(tag);
            match tag.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                // A well-formed tag that is no version matches nothing.
                Some(quoted) => versions.extend(quoted.parse::<u64>()),
                None if tag == "*" => return Ok(Some(Versions::Any)),
                // A shell easily eats the quotes.
                None => versions.push(tag.parse().map_err(|_| invalid())?),
            }
        }
    }
    Ok(Some(Versions::OneOf(versions)))
}

pub fn last_event_id(headers: &HeaderMap) -> Result<Option<u64>, Problem> {
    let Some(id) = headers.get(LAST_EVENT_ID).filter(|id| !id.is_empty()) else { return Ok(None) };
    let version = id.to_str().ok().and_then(|id| id.parse().ok());
    version.map(Some).ok_or_else(|| Problem::invalid("Last-Event-ID", "Must be the id of an event: a game's version."))
}
