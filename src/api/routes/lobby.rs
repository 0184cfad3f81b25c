use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{Array, Ref};
use uuid::Uuid;

use crate::api::app::App;
use crate::api::extract::{Bearer, Query};
use crate::api::format::Format;
use crate::api::input::{Field, Kind, Object, Schemas, fields};
use crate::api::reply::{self, NO_STORE, Reply};
use crate::api::view::GameView;
use crate::game::{Moment, Status, Word};
use crate::service::{Cursor, PageRequest, Record};

const USUAL_LIMIT: usize = 20;

fields! {
    struct Listing -> PageRequest {
        /// Only games in this state.
        status: Status,
        /// Games on a page; 20 by default.
        limit: usize = 1..=100,
        /// The last page's `next_cursor`.
        cursor: Cursor,
    }
}

impl Listing {
    fn finish(self, _: &Object) -> Option<PageRequest> {
        Some(PageRequest { status: self.status, after: self.cursor, limit: self.limit.unwrap_or(USUAL_LIMIT) })
    }
}

#[derive(Serialize, ToSchema)]
struct Lobby<'a> {
    #[schema(schema_with = summaries)]
    games: Vec<GameView<'a>>,
    /// Pass it as `cursor` for the next page. Null on the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

fn summaries() -> Array {
    Array::new(Ref::from_schema_name("GameSummary"))
}

/// List games
///
/// Public games, newest first. One that has waited an hour for its second player is left out. With the admin
/// key, every game.
#[utoipa::path(
    get, path = "/games", tag = "games", security((), ("adminKey" = [])),
    responses((status = 200, description = "One page.", body = Lobby)),
)]
pub async fn list_games(
    State(app): State<App>,
    Bearer(bearer): Bearer,
    format: Format,
    Query(asked): Query<Listing>,
) -> Reply {
    let page = app.service.list(asked, bearer.as_deref()).await?;
    let games = page.games.iter().map(|record| GameView::summary(record)).collect();
    let text = |lobby: &Lobby| match &lobby.next_cursor {
        _ if page.games.is_empty() && bearer.is_some() => "No games.\n".into(),
        None if page.games.is_empty() => {
            "No games. Only public games are listed: create one with access=public.\n".into()
        }
        next => {
            let more = next.iter().map(|cursor| format!("next_cursor: {cursor}\n"));
            page.games.iter().map(|record| line(record)).chain(more).collect()
        }
    };
    let response = reply::negotiated(format, Lobby { games, next_cursor: page.next.map(write_cursor) }, text);
    // The admin's list holds ids that admit whoever reads them.
    Ok((bearer.map(|_| [(CACHE_CONTROL, NO_STORE)]), response).into_response())
}

/// The words that scripts cut out come before the names, which may hold spaces.
fn line(Record { id, game, .. }: &Record) -> String {
    let (rules, players) = (game.position().rules(), Vec::from_iter(game.players().map(|(_, one)| one.to_string())));
    format!("{id} {} {}x{} {}\n", game.status().word(), rules.rows(), rules.columns(), players.join(" v "))
}

impl Kind for Cursor {
    type Output = Cursor;

    fn read(field: Field) -> Option<Cursor> {
        field.text(|text| read_cursor(text.trim()).ok_or("must be the next_cursor of an earlier page"))
    }

    fn schema(_: &mut Schemas) -> Value {
        json!({"type": "string", "pattern": "^[0-9a-f]{48}$"})
    }
}

fn write_cursor(cursor: Cursor) -> String {
    format!("{:016x}{}", cursor.created_at.0, cursor.id.simple())
}

fn read_cursor(text: &str) -> Option<Cursor> {
    let bytes = hex::decode(text).ok()?;
    let (time, id) = bytes.split_first_chunk()?;
    Some(Cursor { created_at: Moment(i64::from_be_bytes(*time)), id: Uuid::from_slice(id).ok()? })
}
