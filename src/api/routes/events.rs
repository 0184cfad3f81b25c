use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use axum::response::sse::Event;
use futures_util::{StreamExt, stream};
use serde_json::json;
use uuid::Uuid;

use super::presence::Presence;
use crate::api::app::App;
use crate::api::extract::{GameId, LastEventId, Query};
use crate::api::fault::Fault;
use crate::api::input::{Commas, Object, Required, fields};
use crate::api::limits::StreamSlot;
use crate::api::reply::{self, Reply, json_text, shared_json};
use crate::api::view::{GameView, Time};
use crate::model::Record;
use crate::service::{Caller, Error, Identity, MOST_GAMES_IN_A_STREAM, News, PresenceWatch, Stream};

const USUAL_PING_SECONDS: u64 = 15;

fields! {
    struct Extras {
        /// Seconds between `ping` events.
        ping: u64 = 1..=60,
        /// Adds `presence` events, each a `Presence`, for unfinished games: at the start, and on a change.
        presence: bool,
    }
}

fields! {
    struct Watched -> Vec<Uuid> {
        /// Up to 50 ids, with commas between them.
        games: Required<Commas<Uuid>> => {"minItems": 1, "maxItems": MOST_GAMES_IN_A_STREAM},
    }
}

impl Watched {
    fn finish(self, given: &Object) -> Option<Vec<Uuid>> {
        let mut ids = self.games?;
        let mut seen = std::collections::HashSet::new();
        ids.retain(|&id| seen.insert(id));
        match ids.len() {
            1..=MOST_GAMES_IN_A_STREAM => Some(ids),
            count => given.reject(
                "games",
                Fault::Range,
                format_args!("must list 1 to {MOST_GAMES_IN_A_STREAM} games, not {count}"),
            ),
        }
    }
}

/// Follow a game
///
/// Server-sent events. Each unnamed event's `data` is the whole `Game`, and its `id` is the version: one at
/// the start, then one after each change. A slow reader may skip versions, but ends on the newest. A comment
/// goes out after 15 quiet seconds. The stream outlasts the game's end; an event named `gone` closes it when the
/// game is removed. With `ping`, events of that name carry the server's time. Ignore events with other names.
#[utoipa::path(
    get, path = "/games/{id}/events", tag = "watch",
    responses((status = 200, description = "A stream of these events.", content_type = "text/event-stream",
        body = ref("#/components/schemas/GameEvent"))),
)]
pub async fn watch_game(
    State(app): State<App>,
    GameId(id): GameId,
    Query(Extras { ping, presence }): Query<Extras>,
    viewer: Identity,
    slot: StreamSlot,
    LastEventId(last_seen): LastEventId,
) -> Reply {
    let (record, later) = app.service.streams.of_game(id, viewer).await?;
    let ids = app.service.external_ids(std::slice::from_ref(&record), viewer).await?;
    let numbered = |record: &Record| Event::default().id(record.version.to_string());
    let first = match last_seen == Some(record.version) {
        true => reply::comment(),
        false => numbered(&record).data(json_text(&GameView::of(&record).with_external_ids(ids.as_ref()))),
    };
    let frame = move |news: &News| match &news.record {
        Some(record) => numbered(record).data(shared_json(news, record)),
        // Scripts that ask for no pings take any `data` with an id for a game.
        None if ping.is_none() => Event::default().event("gone").data("{}"),
        None => event(news),
    };
    let watch = watch_presence(&app, presence)?.inspect(|watch| watch.see(id, Some(&record)));
    Ok(respond(app, slot, first, later, frame, watch, ping))
}

/// Follow several games
///
/// Server-sent events, as for one game: each game at the start, then after each of its changes. `gone` carries the
/// id of one that has been removed or never was, and the stream ends when none is left. `ping` carries the server's
/// time, every 15 seconds by default.
#[utoipa::path(
    get, path = "/events", tag = "watch",
    responses((status = 200, description = "A stream of these events.", content_type = "text/event-stream",
        body = ref("#/components/schemas/GamesEvent"))),
)]
pub async fn watch_games(
    State(app): State<App>,
    Query(ids): Query<Watched>,
    Query(Extras { ping, presence }): Query<Extras>,
    caller: Caller,
    slot: StreamSlot,
) -> Reply {
    let games = app.service.streams.of_games(&ids, &caller).await?;
    let watch = watch_presence(&app, presence)?;
    Ok(respond(app, slot, reply::comment(), games, event, watch, ping.or(Some(USUAL_PING_SECONDS))))
}

/// Follow all your games
///
/// Server-sent events, as for several games: each unfinished game of the account at the start, then every game of
/// its as it is made or changes. The stream ends when its key does. A browser reads it with `fetch`, since keys
/// never go in a URL.
#[utoipa::path(
    get, path = "/me/events", tag = "accounts", security(("accountKey" = [])),
    responses((status = 200, description = "A stream of these events.", content_type = "text/event-stream",
        body = ref("#/components/schemas/GamesEvent"))),
)]
pub async fn watch_my_games(
    State(app): State<App>,
    Query(Extras { ping, presence }): Query<Extras>,
    caller: Caller,
    slot: StreamSlot,
) -> Reply {
    let games = app.service.streams.of_account(caller.identity.signed_in()?, caller.address).await?;
    let watch = watch_presence(&app, presence)?;
    Ok(respond(app, slot, reply::comment(), games, event, watch, ping.or(Some(USUAL_PING_SECONDS))))
}

fn watch_presence(app: &App, is_wanted: Option<bool>) -> Result<Option<Arc<PresenceWatch>>, Error> {
    (is_wanted == Some(true)).then(|| app.service.presence.watch()).transpose()
}

/// It ends when the games' stream does. Each extra has a stream of its own, so that one without it holds nothing more.
fn respond(
    app: App,
    slot: StreamSlot,
    first: Event,
    games: Stream,
    frame: impl Fn(&News) -> Event + Send + 'static,
    presence: Option<Arc<PresenceWatch>>,
    ping_seconds: Option<u64>,
) -> Response {
    let (first, news) =
        (stream::once(ready(first)), stream::unfold(games, async |mut games| Some((games.next().await?, games))));
    let Some(watch) = presence else {
        return with_pings(app, slot, first.chain(news.map(move |news| frame(&news))), ping_seconds);
    };
    let changes = stream::unfold(watch.clone(), async |watch| {
        let (id, present) = watch.next().await;
        Some((Event::default().event("presence").data(json_text(&Presence::of(id, present))), watch))
    });
    let games = news.inspect(move |news| watch.see(news.id, news.record.as_deref())).map(move |news| frame(&news));
    with_pings(app, slot, first.chain(beside(games, changes)), ping_seconds)
}

fn with_pings(app: App, slot: StreamSlot, events: impl Events, seconds: Option<u64>) -> Response {
    let Some(period) = seconds.map(Duration::from_secs) else { return reply::events(slot, events) };
    let pings = stream::unfold(app, move |app| async move {
        tokio::time::sleep(period).await;
        let now = json!({"now": Time(app.service.now())});
        Some((Event::default().event("ping").data(json_text(&now)), app))
    });
    reply::events(slot, beside(events, pings))
}

trait Events: futures_util::Stream<Item = Event> + Send + 'static {}

impl<S: futures_util::Stream<Item = Event> + Send + 'static> Events for S {}

/// Both, until the first ends.
fn beside(events: impl Events, extras: impl Events) -> impl Events {
    stream::select(events.map(Some).chain(stream::once(ready(None))), extras.map(Some))
        .scan((), |(), event| ready(event))
}

fn event(news: &News) -> Event {
    match &news.record {
        Some(record) => Event::default().data(shared_json(news, record)),
        None => Event::default().event("gone").data(json_text(&json!({"id": news.id}))),
    }
}
