use axum::extract::{Request, State};
use serde::Deserialize;
use utoipa::ToSchema;

use super::Reply;
use crate::api::input::{Object, submission};
use crate::api::view::GameView;
use crate::api::{App, Code, reply};
use crate::game::{Applicant, Name, PlayerHint, Seat, Symbol};
use crate::service::Command;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ali", "symbol": "o"})))]
#[expect(dead_code, reason = "describes what `read_applicant` reads")]
struct Join {
    /// `Player 2` by default.
    #[schema(min_length = 1, max_length = 64)]
    name: Option<String>,
    /// One visible grapheme of at most 64 bytes, not `_`. By default `O`, or `X` if that is taken.
    #[schema(min_length = 1, max_length = 64)]
    symbol: Option<String>,
}

/// A player's number, or else their symbol or name in any case. It guards against acting for the wrong side.
#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "describes what `read_player_hint` reads")]
pub enum PlayerChoice {
    Number(u8),
    SymbolOrName(String),
}

/// Take the open seat
///
/// The game's id is the invitation: the first to join gets the seat.
#[utoipa::path(
    post, path = "/games/{id}/players", tag = "games", request_body = Join,
    responses((status = 200, description = "The game, with `tokens` unless it is a `link` game.", body = GameView)),
    extensions(("x-errors" = json!([Code::GameFull, Code::SymbolTaken]))),
)]
pub async fn join_game(State(app): State<App>, request: Request) -> Reply {
    let asked = submission(request, &["name", "symbol"], |body| Some(read_applicant(&body))).await?;
    let joined = app.service().change(asked.id, &Command::Join(asked.body), &asked.caller).await?;
    Ok(reply::seated(&joined, asked.format))
}

pub fn read_applicant(body: &Object) -> Applicant {
    Applicant {
        name: body.get("name").and_then(|field| field.text(Name::new)),
        symbol: body.get("symbol").and_then(|field| field.text(Symbol::new)),
        computer: None,
    }
}

pub fn read_player_hint(body: &Object) -> Option<PlayerHint> {
    let field = body.get("player")?;
    let number = field.as_integer().and_then(Seat::from_number).map(PlayerHint::Number);
    let hint = number.or_else(|| Some(PlayerHint::SymbolOrName(field.as_text()?.into())));
    hint.or_else(|| field.reject("must be 1, 2, or a player's symbol or name"))
}
