use axum::extract::{Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{Array, Ref};
use uuid::Uuid;

use super::Reply;
use crate::api::input::{Query, bearer, parse_integer};
use crate::api::openapi::words;
use crate::api::reply::{Json, NO_STORE};
use crate::api::view::GameView;
use crate::api::{App, Problem};
use crate::game::{Moment, Status, Word};
use crate::service::{Cursor, PageRequest};

const USUAL_LIMIT: usize = 20;
const LARGEST_LIMIT: usize = 100;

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
    params(
        ("status" = Option<words::Status>, Query, description = "Only games in this state."),
        ("limit" = Option<u8>, Query, minimum = 1, maximum = 100, description = "Games on a page; 20 by default."),
        ("cursor" = Option<String>, Query, pattern = "^[0-9a-f]{48}$", description = "The last page's `next_cursor`."),
    ),
    responses((status = 200, description = "One page.", body = Lobby)),
)]
pub async fn list_games(State(app): State<App>, request: Request) -> Reply {
    let (asked, bearer) = (read_page_request(&Query::of(request.uri()))?, bearer(request.headers()));
    let page = app.service().list(asked, bearer.as_deref()).await?;
    let games = page.games.iter().map(|record| GameView::summary(record)).collect();
    // The admin's list holds ids that admit whoever reads them.
    let caching = bearer.map(|_| [(CACHE_CONTROL, NO_STORE)]);
    Ok((caching, Json(Lobby { games, next_cursor: page.next.map(write_cursor) })).into_response())
}

fn read_page_request(query: &Query) -> Result<PageRequest, Problem> {
    let statuses = format!("one of {}", Status::words().collect::<Vec<_>>().join(", "));
    let read_limit =
        |text: &str| parse_integer(text)?.try_into().ok().filter(|limit| (1..=LARGEST_LIMIT).contains(limit));
    Ok(PageRequest {
        status: query.get("status", &statuses, Status::from_word)?,
        after: query.get("cursor", "the next_cursor of an earlier page", read_cursor)?,
        limit: query.get("limit", "a whole number from 1 to 100", read_limit)?.unwrap_or(USUAL_LIMIT),
    })
}

fn write_cursor(cursor: Cursor) -> String {
    format!("{:016x}{}", cursor.created_at.0, cursor.id.simple())
}

fn read_cursor(text: &str) -> Option<Cursor> {
    let bytes = hex::decode(text).ok()?;
    let (time, id) = bytes.split_first_chunk()?;
    Some(Cursor { created_at: Moment(i64::from_be_bytes(*time)), id: Uuid::from_slice(id).ok()? })
}
