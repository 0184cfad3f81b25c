use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::parts::AtPly;
use super::position::NewAnalysis;
use crate::api::app::App;
use crate::api::code::{BareCode, Code};
use crate::api::extract::{GameId, Labelling, MayAnalyse, Query, Submission};
use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::reply::{self, Reply};
use crate::api::view::CellView;
use crate::api::words;
use crate::engine::{Assessment, MoveValue};
use crate::game::{Labels, Position, Word};
use crate::service::Caller;

/// What is proved about a position, for the player to move.
#[derive(Serialize, ToSchema)]
#[schema(examples(json!({
    "ply": 2, "player": 1, "exact": true, "outcome": "win", "plies": 5, "chance": 1.0, "best": {"row": 2, "column": 1},
    "moves": [{"row": 2, "column": 1, "outcome": "win", "plies": 5}]
})))]
struct Analysis {
    /// How many moves led to this position.
    ply: usize,
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    /// Whether no move is `unknown`.
    exact: bool,
    #[schema(value_type = words::Outcome)]
    outcome: &'static str,
    /// Moves left when the winner hurries and the loser resists. Null for a draw, or where not proved.
    #[schema(required)]
    plies: Option<u16>,
    /// The expected score of the player to move. It is exact where the outcome is proved.
    #[schema(minimum = 0, maximum = 1)]
    chance: f64,
    best: CellView,
    /// Every legal move: wins, draws, unknowns, losses. Equal ones are in reading order, except that if the
    /// first is `unknown`, it is the search's favourite.
    moves: Vec<AnalysedMove>,
}

#[derive(Serialize, ToSchema)]
struct AnalysedMove {
    row: u8,
    column: u8,
    #[schema(value_type = words::Outcome)]
    outcome: &'static str,
    /// Moves left, this one included. Null for a draw, or where not proved.
    #[schema(required)]
    plies: Option<u16>,
}

/// Value every legal move
///
/// Always exact on boards of up to 16 cells. On larger ones it reports what it can prove in the server's
/// thinking time.
#[utoipa::path(
    get, path = "/games/{id}/analysis", tag = "watch",
    responses((status = 200, description = "The analysis.", body = Analysis)),
    extensions(("x-errors" = json!([Code::GameOver]))),
)]
pub async fn analyse_game(
    State(app): State<App>,
    _: MayAnalyse,
    GameId(id): GameId,
    format: Format,
    Query(at): Query<AtPly>,
    Query(labels): Query<Labelling>,
    caller: Caller,
) -> Reply {
    let position = at.of(&app.service.analysis.open(id, caller.identity).await?.game)?;
    analyse(&app, &position, &caller, format, labels).await
}

/// Value every legal move of any position
///
/// Answers as a game's analysis does, and stores nothing.
#[utoipa::path(
    post, path = "/analysis", tag = "watch",
    responses((status = 200, description = "The analysis.", body = Analysis)),
    extensions(("x-errors" = json!([Code::GameOver]))),
)]
pub async fn analyse_position(
    State(app): State<App>,
    _: MayAnalyse,
    format: Format,
    Query(labels): Query<Labelling>,
    asked: Submission<NewAnalysis>,
) -> Reply {
    let ended = || Problem::new(BareCode::GameOver, "Play has ended in this position, so there is no move to analyse.");
    let position = asked.body.filter(|position| position.outcome().is_none()).ok_or_else(ended)?;
    analyse(&app, &position, &asked.caller, format, labels).await
}

/// To three places, which is more than it is known to.
pub fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

async fn analyse(app: &App, position: &Position, caller: &Caller, format: Format, labels: Labels) -> Reply {
    let Assessment { analysis, chance } = app.service.analysis.assess(position, caller.address).await?;
    let body = Analysis {
        ply: position.moves().len(),
        player: position.to_move().number(),
        exact: analysis.is_exact(),
        outcome: analysis.verdict().word(),
        plies: analysis.plies(),
        chance: rounded(chance),
        best: analysis.moves[0].cell.into(),
        moves: analysis.moves.iter().map(AnalysedMove::from).collect(),
    };
    let places = || analysis.moves.iter().map(|value| position.rules().describe(value.cell, labels)).collect();
    Ok(reply::negotiated(format, body, |body| body.to_text(places())))
}

impl Analysis {
    /// The verdict and the best move, then a line for each move, which `places` describe.
    fn to_text(&self, places: Vec<String>) -> String {
        let Analysis { player, ply, outcome, plies, chance, moves, .. } = self;
        let verdict = format!("player {player} to move at ply {ply}: {}\n", describe(outcome, *plies));
        let moves =
            moves.iter().zip(&places).map(|(one, place)| format!("{place}: {}\n", describe(one.outcome, one.plies)));
        format!("{verdict}best: {}\nchance: {chance:.2}\n{}", places[0], String::from_iter(moves))
    }
}

fn describe(outcome: &str, plies: Option<u16>) -> String {
    plies.map_or(outcome.into(), |plies| format!("{outcome} in {plies}"))
}

impl From<&MoveValue> for AnalysedMove {
    fn from(&MoveValue { cell, verdict, plies }: &MoveValue) -> AnalysedMove {
        AnalysedMove { row: cell.row(), column: cell.column(), outcome: verdict.word(), plies }
    }
}
