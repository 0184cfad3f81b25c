use axum::extract::{Request, State};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Reply;
use super::players::{PlayerChoice, read_player_hint};
use crate::api::input::{Object, game_id, submission};
use crate::api::reply::{self, Json};
use crate::api::view::{GameView, MoveView, Moves};
use crate::api::{App, Code};
use crate::game::{Move, Target};
use crate::service::Command;

pub const MOVE_FIELDS: &[&str] = &["row", "column", "col", "cell", "player"];

/// A row and a column (`col` will do), or a cell's number along the rows. All count from 1.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schema(as = Move, examples(json!({"row": 2, "column": 3}), json!({"cell": 6, "player": "x"})))]
#[expect(dead_code, reason = "describes what `read_move` reads")]
pub enum MoveBody {
    ByRowAndColumn {
        #[schema(minimum = 1, maximum = 19)]
        row: u8,
        #[schema(minimum = 1, maximum = 19)]
        column: u8,
        player: Option<PlayerChoice>,
    },
    ByCell {
        #[schema(minimum = 1, maximum = 361)]
        cell: u16,
        player: Option<PlayerChoice>,
    },
}

#[derive(Serialize, ToSchema)]
struct History<'a> {
    #[schema(value_type = Vec<MoveView>)]
    moves: Moves<'a>,
}

/// Play a move
///
/// The checks run in this order: request shape, game, token, `Idempotency-Key`, `If-Match`, status, turn,
/// on the board, cell free. The computer's reply is part of the same change.
#[utoipa::path(
    post, path = "/games/{id}/moves", tag = "play", request_body = MoveBody, security((), ("seatToken" = [])),
    responses((status = 200, description = "The game after the move.", body = GameView)),
    extensions(("x-errors" = json!([
        Code::Forbidden, Code::GameNotStarted, Code::GameOver, Code::NotYourTurn, Code::OffBoard, Code::CellOccupied
    ]))),
)]
pub async fn play_move(State(app): State<App>, request: Request) -> Reply {
    let asked = submission(request, MOVE_FIELDS, read_move).await?;
    let changed = app.service().change(asked.id, &Command::Move(asked.body), &asked.caller).await?;
    Ok(reply::game(changed, asked.format))
}

/// List the moves
#[utoipa::path(
    get, path = "/games/{id}/moves", tag = "watch",
    responses((status = 200, description = "The moves, first to last.", body = History)),
)]
pub async fn list_moves(State(app): State<App>, request: Request) -> Reply {
    let record = app.service().read(game_id(request.uri())).await?;
    Ok(Json(History { moves: Moves(record.game.position()) }).into_response())
}

pub fn read_move(body: Object) -> Option<Move> {
    let player = read_player_hint(&body);
    let number = |name| body.get(name).map(|field| field.integer());
    let column = match (number("column"), number("col")) {
        (Some(_), Some(_)) => return body.reject("col", "is another name for column: give only one"),
        (column, col) => column.or(col),
    };
    let target = match (number("row"), column, number("cell")) {
        (Some(row), Some(column), None) => Target::At { row: row?, column: column? },
        (None, None, Some(cell)) => Target::Numbered(cell?),
        (.., Some(_)) => return body.reject("cell", "cannot be given with row or column: use one way or the other"),
        (None, ..) => return body.reject("row", r#"is missing. Send {"row": 2, "column": 3}, or {"cell": 6}"#),
        (_, None, _) => return body.reject("column", "is missing, and is needed with row"),
    };
    Some(Move { target, player })
}
