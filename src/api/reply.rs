//! Successful responses.

use std::convert::Infallible;
use std::slice;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, LOCATION, REFERRER_POLICY};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use compact_str::{CompactStringExt, ToCompactString};
use futures_util::{Stream, StreamExt};
use serde::Serialize;

use super::app::App;
use super::format::Format;
use super::limits::StreamSlot;
use super::problem::Problem;
use super::view::{GameView, drawing};
use crate::model::{ExternalIds, Record};
use crate::service::{Changed, Identity, News};

pub const REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");
pub const TEXT: HeaderValue = HeaderValue::from_static("text/plain; charset=utf-8");
pub const JSON: HeaderValue = HeaderValue::from_static("application/json");
/// Room for a 3×3 game.
const USUAL_BYTES: usize = 2048;
const COMMENT_EVERY: Duration = Duration::from_secs(15);

pub type Reply = Result<Response, Problem>;

/// Ends in a newline, so that curl leaves the prompt on a line of its own.
pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let mut body = json_bytes(&self.0);
        body.push(b'\n');
        respond(JSON, body)
    }
}

fn json_bytes(view: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut bytes, view).expect("a view is plain data");
    bytes
}

/// The game in the `news`. It is encoded once, for the answer and for every watcher.
pub fn shared_json<'a>(news: &'a News, record: &Record) -> &'a str {
    news.encoded(|| {
        let view = GameView::of(record).with_external_ids(news.external_ids.as_deref());
        String::from_utf8(json_bytes(&view)).expect("JSON is UTF-8")
    })
}

pub fn json_text(view: &impl Serialize) -> String {
    serde_json::to_string(view).expect("a view is plain data")
}

pub fn respond(content_type: HeaderValue, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // Room for the headers that every response gains, so that the map never grows.
    *response.headers_mut() = HeaderMap::with_capacity(12);
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}

/// The view as JSON, or else what `text` makes of it.
pub fn negotiated<V: Serialize>(format: Format, view: V, text: impl FnOnce(&V) -> String) -> Response {
    match format {
        Format::Json => Json(view).into_response(),
        Format::Text(_) => respond(TEXT, text(&view)),
    }
}

pub fn created(path: String, response: Response) -> Response {
    (StatusCode::CREATED, [(LOCATION, path)], response).into_response()
}

/// For what holds a secret, or ids that admit whoever reads them.
pub fn private(mut response: Response) -> Response {
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// Says so if the request had been carried out before.
pub fn repeated(is_replay: bool, mut response: Response) -> Response {
    if is_replay {
        response.headers_mut().insert(REPLAYED, HeaderValue::from_static("true"));
    }
    response
}

/// Adds a Content-Security-Policy, and keeps the URL, which may hold a game's id, from other sites.
pub fn confined(mut response: Response, policy: &'static str) -> Response {
    let headers = [(CONTENT_SECURITY_POLICY, policy), (REFERRER_POLICY, "no-referrer")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Server-sent events, with a comment whenever there has been none for a while. Something should be ready at
/// once, if only a [`comment`], or a proxy might sit on the headers.
pub fn events(slot: StreamSlot, events: impl Stream<Item = Event> + Send + 'static) -> Response {
    let events = events.map(move |event| {
        let _held_while_open = &slot;
        Ok::<_, Infallible>(event)
    });
    let headers = [
        // Without the charset, Python's requests reads Latin-1.
        (CONTENT_TYPE, "text/event-stream; charset=utf-8"),
        // These three keep proxies from holding events back, to compress or to buffer them.
        (CACHE_CONTROL, "no-cache, no-transform"),
        (HeaderName::from_static("content-encoding"), "identity"), // Caddy 2.6 heeds only this.
        (HeaderName::from_static("x-accel-buffering"), "no"),
    ];
    let comments = KeepAlive::new().interval(COMMENT_EVERY).event(comment());
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    (headers, Sse::new(events).keep_alive(comments)).into_response()
}

pub fn comment() -> Event {
    Event::default().comment("still here")
}

/// For one who is playing.
pub fn game(changed: impl Into<Changed>, format: Format) -> Response {
    game_reply(&changed.into(), format, false, None)
}

/// For one who may be the operator.
pub async fn game_for(app: &App, viewer: Identity, changed: impl Into<Changed>, format: Format) -> Reply {
    let changed = changed.into();
    let ids = app.service.external_ids(slice::from_ref(&changed.record), viewer).await?;
    Ok(game_reply(&changed, format, false, ids.as_ref()))
}

/// The answer to a create or a join, whose text also gives the id and any tokens.
pub async fn seated(app: &App, viewer: Identity, changed: &Changed, format: Format) -> Reply {
    let ids = app.service.external_ids(slice::from_ref(&changed.record), viewer).await?;
    Ok(game_reply(changed, format, true, ids.as_ref()))
}

pub fn not_modified(record: &Record) -> Response {
    (StatusCode::NOT_MODIFIED, [(ETAG, entity_tag(record))]).into_response()
}

pub fn entity_tag(record: &Record) -> HeaderValue {
    let tag = ["\"", &record.version.to_compact_string(), "\""].concat_compact();
    HeaderValue::from_str(&tag).expect("digits are a valid header")
}

fn game_reply(changed: &Changed, format: Format, with_id: bool, ids: Option<&ExternalIds>) -> Response {
    let Changed { record, tokens, replayed, news } = changed;
    let is_for_anybody = tokens.is_empty() && ids.is_none();
    let mut response = match (format, news) {
        (Format::Text(labels), _) => respond(TEXT, drawing(changed, labels, with_id)),
        (Format::Json, Some(news)) if is_for_anybody => respond(JSON, [shared_json(news, record), "\n"].concat()),
        (Format::Json, _) => Json(GameView::of(record).with_tokens(tokens).with_external_ids(ids)).into_response(),
    };
    if format == Format::Json {
        response.headers_mut().insert(ETAG, entity_tag(record));
    }
    repeated(*replayed, if is_for_anybody { response } else { private(response) })
}
