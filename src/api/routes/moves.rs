use axum::extract::State;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{GameId, Labelling, Query, Submission};
use crate::api::fault::Fault;
use crate::api::format::Format;
use crate::api::input::{Field, Kind, Object, Schemas, fields};
use crate::api::reply::{self, Reply};
use crate::api::view::{GameView, MoveView, Moves};
use crate::game::{self, Game, Labels, NamedPlayer, Rules, Target, split_names};
use crate::service::{Command, Identity, PendingMove};

fields! {
    /// A row and a column, or else a cell's number along the rows, all from 1. Or else the cell's name.
    struct Move -> game::Move {
        row: i64 => {"minimum": 1, "maximum": Rules::LONGEST},
        column: i64 => {"minimum": 1, "maximum": Rules::LONGEST},
        /// Another name for `column`.
        col: i64 => {"minimum": 1, "maximum": Rules::LONGEST},
        cell: i64 => {"minimum": 1, "maximum": Rules::MOST_CELLS},
        /// As gomoku players write it, such as `h8`: columns from `a`, and rows from the bottom.
        at: CellName,
        player: NamedPlayer,
    }
    {"examples": [{"row": 2, "column": 3}, {"cell": 6, "player": "x"}, {"at": "b2"}]}
}

impl Move {
    fn finish(self, given: &Object) -> Option<game::Move> {
        let target = match ["row", "column", "col", "cell"].map(|name| given.has(name)) {
            [false, false, false, false] if given.has("at") => self.at,
            _ if given.has("at") => {
                given.reject("at", Fault::Conflict, "cannot be given with row, column or cell: use only one way")
            }
            [_, true, true, _] => given.reject("col", Fault::Conflict, "is another name for column: give only one"),
            [false, false, false, true] => Some(Target::Numbered(self.cell?)),
            [.., true] => {
                given.reject("cell", Fault::Conflict, "cannot be given with row or column: use one way or the other")
            }
            [false, ..] => given.reject(
                "row",
                Fault::Missing,
                r#"is missing. Send {"row": 2, "column": 3}, {"cell": 6} or {"at": "c2"}"#,
            ),
            [_, false, false, _] => given.reject("column", Fault::Missing, "is missing, and is needed with row"),
            _ => Some(Target::At { row: self.row?, column: self.column.or(self.col)? }),
        };
        Some(game::Move { target: target?, player: self.player })
    }
}

pub(crate) struct CellName;

impl Kind for CellName {
    type Output = Target;

    fn read(field: Field) -> Option<Target> {
        field.parsed("a column's letter and a row's number from the bottom, such as h8", Target::named)
    }

    fn schema(_: &mut Schemas) -> Value {
        json!({"type": "string", "pattern": "^[a-tA-T](20|1[0-9]|[1-9])$"})
    }
}

/// A list of moves, in which a cell's number or name will do. It may be written as one string.
pub(crate) struct StartingMoves;

impl Kind for StartingMoves {
    type Output = Vec<game::Move>;
    const MAY_REPEAT: bool = true;

    fn read(field: Field) -> Option<Vec<game::Move>> {
        field.written_list(split_moves, |item| {
            match item.as_integer().map(Target::Numbered).or_else(|| Target::named(item.as_text()?)) {
                Some(target) => Some(game::Move { target, player: None }),
                None if item.is_object() => Move::read(item),
                None => item.mistyped("a cell's number, its name such as h8, or an object in { }"),
            }
        })
    }

    fn schema(schemas: &mut Schemas) -> Value {
        json!({"type": "array", "items": Move::schema(schemas)})
    }
}

/// Numbers are parted by commas or by spaces, but not by both: `8,8 9,9` would be rows and columns.
fn split_moves(text: &str) -> Vec<&str> {
    let has_numbers = !text.contains(|one: char| one == ',' || one.is_alphabetic()) && !text.trim().is_empty();
    if has_numbers {
        text.split_whitespace().collect()
    } else {
        text.split(',').flat_map(|part| split_names(part.trim())).collect()
    }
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
    post, path = "/games/{id}/moves", tag = "play", security((), ("seatToken" = []), ("accountKey" = [])),
    responses((status = 200, description = "The game after the move.", body = GameView)),
    extensions(("x-errors" = json!([
        Code::Forbidden, Code::GameNotStarted, Code::GameOver, Code::NotYourTurn, Code::OffBoard, Code::CellOccupied
    ]))),
)]
pub async fn play_move(
    State(app): State<App>,
    GameId(id): GameId,
    format: Format,
    pending: PendingMove,
    asked: Submission<Move>,
) -> Reply {
    let changed = app.service.games.change(id, &Command::Move(asked.body, pending.arrived), &asked.caller).await?;
    Ok(reply::game(changed, format))
}

/// List the moves
#[utoipa::path(
    get, path = "/games/{id}/moves", tag = "watch",
    responses((status = 200, description = "The moves, first to last.", body = History)),
)]
pub async fn list_moves(
    State(app): State<App>,
    GameId(id): GameId,
    format: Format,
    Query(labels): Query<Labelling>,
    viewer: Identity,
) -> Reply {
    let record = app.service.games.read_as(id, viewer).await?;
    Ok(reply::negotiated(format, History { moves: Moves { game: &record.game, has_times: true } }, |_| {
        history_text(&record.game, labels)
    }))
}

fn history_text(game: &Game, labels: Labels) -> String {
    let position = game.position();
    let lines = position.moves().iter().enumerate().map(|(index, cell)| {
        let spent = game.spent_ms(index).map(|spent| format!(" in {spent} ms")).unwrap_or_default();
        let (player, place) = (game.seated(position.mover(index)), position.rules().describe(*cell, labels));
        format!("{}. {player}: {place}{spent}\n", index + 1)
    });
    if position.moves().is_empty() { "No moves yet.\n".into() } else { lines.collect() }
}
