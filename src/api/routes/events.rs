use std::future::ready;

use axum::extract::State;
use axum::response::sse::Event;
use futures_util::{StreamExt, stream};

use crate::api::app::App;
use crate::api::extract::{GameId, LastEventId};
use crate::api::limits::StreamSlot;
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::service::{News, Record, Watcher};

/// Follow a game
///
/// Server-sent events. Each unnamed event's `data` is the whole `Game`, and its `id` is the version: one at
/// the start, then one after each change. A slow reader may skip versions, but ends on the newest. A comment
/// goes out after 15 quiet seconds. The stream outlasts the game's end; an event named `gone` closes it when the
/// game is removed. Ignore events with other names.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "watch",
    responses((status = 200, description = "A stream of these events.", content_type = "text/event-stream",
        body = ref("#/components/schemas/GameEvent"))),
)]
pub async fn watch_game(
    State(app): State<App>,
    GameId(id): GameId,
    slot: StreamSlot,
    LastEventId(last_seen): LastEventId,
) -> Reply {
    let (record, watcher) = app.service.watch(id).await?;
    let first = if last_seen == Some(record.version) { reply::comment() } else { event(&record) };
    let later = stream::unfold(Some((watcher, record.version)), next_event);
    Ok(reply::events(slot, stream::once(ready(first)).chain(later)))
}

/// A watcher and the last version sent. `None` after the last event.
type Following = Option<(Watcher, u64)>;

async fn next_event(following: Following) -> Option<(Event, Following)> {
    let (mut watcher, sent) = following?;
    match watcher.after(sent).await {
        News::Changed(record) => Some((event(&record), Some((watcher, record.version)))),
        News::Gone => Some((Event::default().event("gone").data("{}"), None)),
        News::Stopping => None,
    }
}

fn event(record: &Record) -> Event {
    reply::with_data(Event::default().id(record.version.to_string()), &GameView::of(record))
}
