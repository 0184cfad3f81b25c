use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{IF_MATCH, IF_NONE_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::IntoResponse;

use super::Reply;
use crate::api::accept::Format;
use crate::api::input::{Query, bearer, game_id, versions};
use crate::api::view::GameView;
use crate::api::{App, Code, pages, picture, reply};
use crate::service::{Caller, Command};

const USUAL_WAIT_SECONDS: u64 = 25;
/// Under the minute after which proxies tend to give up.
const LONGEST_WAIT_SECONDS: u64 = 55;

/// Read a game, or wait for it to change
#[utoipa::path(
    get, path = "/games/{id}", tag = "watch",
    params(
        ("after" = Option<u64>, Query, description = "Answer once the version has passed this, or `wait` is up."),
        ("wait" = Option<u64>, Query, description = "Seconds to wait, with `after`: 25 by default, clamped to 55."),
        ("If-None-Match" = Option<String>, Header, nullable = false, description = "An `ETag`, to get 304 if current."),
    ),
    responses(
        (status = 200, description = "The game.", body = GameView),
        (status = 304, description = "The game is still at the version in `If-None-Match`."),
    ),
)]
pub async fn get_game(State(app): State<App>, request: Request) -> Reply {
    let (Parts { uri, headers, .. }, _) = request.into_parts();
    let (id, query, format) = (game_id(&uri), Query::of(&uri), Format::wanted(&headers));
    let wait = Duration::from_secs(query.count("wait")?.unwrap_or(USUAL_WAIT_SECONDS).min(LONGEST_WAIT_SECONDS));
    let held = versions(&headers, IF_NONE_MATCH)?.filter(|_| format == Format::Json);
    let record = match query.count("after")? {
        Some(version) => Box::pin(app.service().read_after(id, version, wait)).await?,
        None => app.service().read(id).await?,
    };
    let is_held = held.is_some_and(|held| held.includes(record.version));
    Ok(if is_held { reply::not_modified(&record) } else { reply::game(record, format) })
}

/// Remove a game
///
/// For a `link` game the id is enough. Any other needs a seat's token while no second person is seated, or
/// the admin key.
#[utoipa::path(
    delete, path = "/games/{id}", tag = "games", security((), ("seatToken" = []), ("adminKey" = [])),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!([Code::Forbidden]))),
)]
pub async fn delete_game(State(app): State<App>, request: Request) -> Reply {
    let headers = request.headers();
    let caller = Caller { bearer: bearer(headers), keyed: None, expected: versions(headers, IF_MATCH)? };
    app.service().change(game_id(request.uri()), &Command::Delete, &caller).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Draw the board
#[utoipa::path(
    get, path = "/games/{id}/board.svg", tag = "watch",
    responses((status = 200, description = "The board, with the last move and the winning line marked.",
        content_type = "image/svg+xml", body = String)),
)]
pub async fn draw_board(State(app): State<App>, request: Request) -> Reply {
    let record = app.service().read(game_id(request.uri())).await?;
    let svg = reply::respond(HeaderValue::from_static("image/svg+xml; charset=utf-8"), picture::draw(&record.game));
    Ok(pages::confined(svg, "default-src 'none'; sandbox"))
}
