use std::convert::Infallible;
use std::future::ready;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use futures_util::{StreamExt, stream};

use super::Reply;
use crate::api::input::{game_id, last_event_id};
use crate::api::view::GameView;
use crate::api::{App, reply};
use crate::service::{News, Record, Watcher};

const COMMENT_EVERY: Duration = Duration::from_secs(15);
const COMMENT: Bytes = Bytes::from_static(b": still here\n\n");
const GONE: Bytes = Bytes::from_static(b"event: gone\ndata: {}\n\n");

/// Follow a game
///
/// Server-sent events. Each unnamed event's `data` is the whole `Game`, and its `id` is the version: one at
/// the start, then one after each change. A slow reader may skip versions, but ends on the newest. A comment
/// goes out every 15 seconds. The stream outlasts the game's end; an event named `gone` closes it when the
/// game is removed. Ignore events with other names.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "watch",
    params(("Last-Event-ID" = Option<u64>, Header, nullable = false, description = "Skips the first event if current.")),
    responses((status = 200, description = "A stream of these events.", content_type = "text/event-stream",
        body = ref("#/components/schemas/GameEvent"))),
)]
pub async fn watch_game(State(app): State<App>, request: Request) -> Reply {
    let last_seen = last_event_id(request.headers())?;
    let (record, watcher) = app.service().watch(game_id(request.uri())).await?;
    // Something always goes out at once, or a proxy might sit on the headers.
    let first = if last_seen == Some(record.version) { COMMENT } else { event(&record) };
    let chunks = stream::once(ready(first)).chain(stream::unfold(Some((watcher, record.version)), next_chunk));
    let body = Body::from_stream(chunks.map(Ok::<_, Infallible>));
    let mut response = reply::respond(HeaderValue::from_static("text/event-stream"), body);
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

/// A watcher and the last version sent, until the stream is to end.
type Following = Option<(Watcher, u64)>;

async fn next_chunk(following: Following) -> Option<(Bytes, Following)> {
    let (mut watcher, sent) = following?;
    match tokio::time::timeout(COMMENT_EVERY, watcher.after(sent)).await {
        Ok(News::Changed(record)) => Some((event(&record), Some((watcher, record.version)))),
        Ok(News::Gone) => Some((GONE, None)),
        Ok(News::Stopping) => None,
        Err(_quiet) => Some((COMMENT, Some((watcher, sent)))),
    }
}

/// JSON escapes line breaks, so the game is always one `data` line.
fn event(record: &Record) -> Bytes {
    let mut event = Vec::with_capacity(1000);
    event.extend(b"id: ");
    reply::write_json(&mut event, &record.version);
    event.extend(b"\ndata: ");
    reply::write_json(&mut event, &GameView::of(record));
    event.extend(b"\n\n");
    event.into()
}
