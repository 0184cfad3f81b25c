use std::convert::Infallible;
use std::future::ready;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use futures_util::{StreamExt, stream};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use super::Reply;
use crate::api::input::{game_id, last_event_id};
use crate::api::view::GameView;
use crate::api::{App, reply};
use crate::json;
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
    let mut comments = interval_at(Instant::now() + COMMENT_EVERY, COMMENT_EVERY);
    comments.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let following = Following { watcher, sent: record.version, comments };
    let chunks = stream::once(ready(first)).chain(stream::unfold(Some(following), next_chunk));
    let body = Body::from_stream(chunks.map(Ok::<_, Infallible>));
    let mut response = reply::respond(HeaderValue::from_static("text/event-stream"), body);
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

struct Following {
    watcher: Watcher,
    /// The last version sent.
    sent: u64,
    comments: Interval,
}

/// Gives back `None` to follow when the chunk is the last.
async fn next_chunk(following: Option<Following>) -> Option<(Bytes, Option<Following>)> {
    let mut following = following?;
    tokio::select! {
        biased;
        news = following.watcher.after(following.sent) => match news {
            News::Changed(record) => Some((event(&record), Some(Following { sent: record.version, ..following }))),
            News::Gone => Some((GONE, None)),
            News::Stopping => None,
        },
        _ = following.comments.tick() => Some((COMMENT, Some(following))),
    }
}

/// JSON escapes line breaks, so the game is always one `data` line.
fn event(record: &Record) -> Bytes {
    let mut event = Vec::with_capacity(1000);
    event.extend(b"id: ");
    json::write(&mut event, &record.version);
    event.extend(b"\ndata: ");
    json::write(&mut event, &GameView::of(record));
    event.extend(b"\n\n");
    event.into()
}
