use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::ETAG;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use super::analysis::rounded;
use crate::api::app::App;
use crate::api::extract::{GameId, IfNoneMatch, Labelling, MayAnalyse, Query};
use crate::api::format::Format;
use crate::api::reply::{self, Reply};
use crate::api::view::CellView;
use crate::api::words;
use crate::engine;
use crate::game::{Labels, Rules, Word};
use crate::service::{Caller, fingerprint};

#[derive(Serialize, ToSchema)]
struct Review {
    /// In a game won by a line, the `ply` of the loser's move that gave up most since they last stood level or better.
    /// Null in other games, and if the loser was proved lost all along.
    #[schema(required)]
    turning_point: Option<usize>,
    /// Whether it was cut short, as on a busy server. Asking again may then give a better one.
    partial: bool,
    moves: Vec<ReviewedMove>,
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    /// Its number in the game, from 1.
    ply: usize,
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    row: u8,
    column: u8,
    /// The move itself, if it is judged best.
    best: CellView,
    /// Its player's expected score after it.
    #[schema(minimum = 0, maximum = 1)]
    chance: f64,
    #[schema(value_type = words::Judgement)]
    judgement: &'static str,
    /// Whether the outcome after it is proved, which makes `chance` exact.
    proved: bool,
}

/// Judge every move
///
/// Answers within five seconds for any game. A move that is proved to lower the outcome is a `blunder`.
#[utoipa::path(
    get, path = "/games/{id}/review", tag = "watch",
    responses(
        (status = 200, description = "The review.", body = Review,
            headers(("ETag" = String, description = "Changes only with the moves. Only with JSON that is not `partial`."))),
        (status = 304, description = "The moves are still those of the review in `If-None-Match`."),
    ),
)]
pub async fn review_game(
    State(app): State<App>,
    _: MayAnalyse,
    GameId(id): GameId,
    format: Format,
    Query(labels): Query<Labelling>,
    held: IfNoneMatch,
    caller: Caller,
) -> Reply {
    let record = app.service.analysis.open(id, caller.identity).await?;
    // Weak, since another release may judge the same moves a little differently.
    let tag = (u128::from_be_bytes(fingerprint(&record.game)) >> 64) as u64;
    let tag_header = (format == Format::Json).then(|| [(ETAG, format!("W/\"{tag}\""))]);
    if held.includes(tag) {
        return Ok((StatusCode::NOT_MODIFIED, tag_header, ()).into_response());
    }
    let review = app.service.analysis.review(&record.game, caller.address).await?;
    let moves = review.moves.iter().zip(1..).map(|(judged, ply)| ReviewedMove {
        ply,
        player: judged.player.number(),
        row: judged.cell.row(),
        column: judged.cell.column(),
        best: judged.best.into(),
        chance: rounded(judged.chance),
        judgement: judged.judgement.word(),
        proved: judged.proved,
    });
    let (turning_point, partial) = (review.turning_point.map(|index| index + 1), review.is_partial);
    let text = |_: &Review| to_text(&review, record.game.position().rules(), labels);
    let shown = reply::negotiated(format, Review { turning_point, partial, moves: moves.collect() }, text);
    Ok((tag_header.filter(|_| !partial), shown).into_response())
}

fn to_text(review: &engine::Review, rules: Rules, labels: Labels) -> String {
    let lines = review.moves.iter().zip(1..).map(|(judged, ply)| {
        let engine::ReviewedMove { player, cell, best, chance, judgement, .. } = *judged;
        let better =
            if best == cell { String::new() } else { format!("; {} was better", rules.describe(best, labels)) };
        let (player, place, chance) = (player.number(), rules.describe(cell, labels), rounded(chance));
        format!("{ply}. player {player}: {place}: {}, chance {chance:.2}{better}\n", judgement.word())
    });
    let turned = review.turning_point.map(|index| format!("turning_point: {}\n", index + 1));
    let notes = turned.into_iter().chain(review.is_partial.then(|| "partial: true\n".into()));
    if review.moves.is_empty() { "No moves yet.\n".into() } else { lines.chain(notes).collect() }
}
