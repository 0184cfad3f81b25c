use axum::extract::State;
use axum::http::{HeaderValue, StatusCode};
use axum::response::IntoResponse;

use super::parts::{AtPly, LongPoll};
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, GameId, IfNoneMatch, Labelling, Query};
use crate::api::format::Format;
use crate::api::picture;
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::service::{Caller, Command, Identity};

/// Read a game, or wait for it to change
#[utoipa::path(
    get, path = "/games/{id}", tag = "watch",
    responses(
        (status = 200, description = "The game.", body = GameView),
        (status = 304, description = "The game is still at the version in `If-None-Match`."),
    ),
)]
pub async fn get_game(
    State(app): State<App>,
    GameId(id): GameId,
    format: Format,
    client: Client,
    Query(poll): Query<LongPoll>,
    held: IfNoneMatch,
    viewer: Identity,
) -> Reply {
    let record = match poll {
        Some((version, wait)) => {
            let _slot = client.open_stream()?;
            Box::pin(app.service.streams.read_after(id, version, wait, viewer)).await?
        }
        None => app.service.games.read_as(id, viewer).await?,
    };
    match held.includes(record.version) {
        true => Ok(reply::not_modified(&record)),
        false => reply::game_for(&app, viewer, record, format).await,
    }
}

/// Remove a game
///
/// For a `link` game the id is enough. Any other needs a seat's token while no second person is seated, or
/// the admin key.
#[utoipa::path(
    delete, path = "/games/{id}", tag = "games", security((), ("seatToken" = []), ("accountKey" = []), ("adminKey" = [])),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!([Code::Forbidden]))),
)]
pub async fn delete_game(State(app): State<App>, GameId(id): GameId, caller: Caller) -> Reply {
    app.service.games.change(id, &Command::Delete, &caller).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Draw the board
#[utoipa::path(
    get, path = "/games/{id}/board.svg", tag = "watch",
    responses((status = 200, description = "The board, with the last move and the winning line marked.",
        content_type = "image/svg+xml", body = String)),
)]
pub async fn draw_board(
    State(app): State<App>,
    GameId(id): GameId,
    Query(at): Query<AtPly>,
    Query(labels): Query<Labelling>,
    viewer: Identity,
) -> Reply {
    let record = app.service.games.read_as(id, viewer).await?;
    let drawing = picture::draw(&record.game, &at.of(&record.game)?, labels);
    let svg = reply::respond(HeaderValue::from_static("image/svg+xml; charset=utf-8"), drawing);
    Ok(reply::confined(svg, "default-src 'none'; sandbox"))
}
