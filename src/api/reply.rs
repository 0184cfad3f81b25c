//! Successful responses.

use std::fmt::Write;

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::accept::Format;
use super::view::GameView;
use crate::json;
use crate::service::{Changed, Record};

pub const REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");
pub const TEXT: HeaderValue = HeaderValue::from_static("text/plain; charset=utf-8");
pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");
pub const JSON: HeaderValue = HeaderValue::from_static("application/json");

/// Ends in a newline, so that curl leaves the prompt on a line of its own.
pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let mut body = Vec::with_capacity(1000);
        json::write(&mut body, &self.0);
        body.push(b'\n');
        respond(JSON, body)
    }
}

pub fn respond(content_type: HeaderValue, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // Room for the headers that every response gains, so that the map never grows.
    *response.headers_mut() = HeaderMap::with_capacity(12);
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}

pub fn game(changed: impl Into<Changed>, format: Format) -> Response {
    game_reply(&changed.into(), format, false)
}

/// The answer to a create or a join, whose text also gives the id and any tokens.
pub fn seated(changed: &Changed, format: Format) -> Response {
    game_reply(changed, format, true)
}

pub fn not_modified(record: &Record) -> Response {
    (StatusCode::NOT_MODIFIED, [(ETAG, entity_tag(record))]).into_response()
}

pub fn entity_tag(record: &Record) -> HeaderValue {
    let mut tag = Vec::with_capacity(22);
    tag.push(b'"');
    json::write(&mut tag, &record.version);
    tag.push(b'"');
    HeaderValue::from_bytes(&tag).expect("digits are a valid header")
}

fn game_reply(changed: &Changed, format: Format, with_id: bool) -> Response {
    let Changed { record, tokens, replayed } = changed;
    let mut response = match format {
        Format::Text => respond(TEXT, drawing(changed, with_id)),
        Format::Json => Json(GameView::of(record).with_tokens(tokens)).into_response(),
    };
    let headers = response.headers_mut();
    if format == Format::Json {
        headers.insert(ETAG, entity_tag(record));
    }
    if !tokens.is_empty() {
        headers.insert(CACHE_CONTROL, NO_STORE);
    }
    if *replayed {
        headers.insert(REPLAYED, HeaderValue::from_static("true"));
    }
    response
}

fn drawing(Changed { record, tokens, .. }: &Changed, with_id: bool) -> String {
    let mut text = record.game.draw_board();
    _ = writeln!(text, "{}", record.game.describe());
    if with_id {
        _ = writeln!(text, "id: {}", record.id);
    }
    for (seat, token) in tokens {
        _ = writeln!(text, "token {}: {}", seat.number(), token.reveal());
    }
    if let Some(id) = record.rematch_id {
        _ = writeln!(text, "rematch: {id}");
    }
    text
}
