use axum::extract::State;
use serde_json::{Value, json};

use super::moves::StartingMove;
use super::parts::{Board, Clock};
use super::players::Players;
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, Submission};
use crate::api::format::Format;
use crate::api::input::{Commas, Field, Kind, Object, Schemas, fields};
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::game::{Access, Seat, Setup};

fields! {
    /// Every field is optional, and null means the same as absent. The board is 3×3 by default.
    struct NewGame -> Setup {
        /// 1 by default. With `random`, it is drawn.
        first_player: FirstPlayer,
        /// `link` by default.
        access: Access,
        /// Moves to start from, for both sides in turn. A cell's number will do for one. Only for `link` games with
        /// both players.
        moves: Commas<StartingMove> => {"maxItems": 361},
        ..players: Players,
        ..board: Board,
        ..clock: Clock,
    }
    {"examples": [
        {"players": [{"name": "Adam", "symbol": "x"}, {"name": "Ali", "symbol": "o"}], "size": 4},
        {"players": [{"name": "Adam"}, {"computer": "hard"}]},
        {"players": [{"name": "Adam"}], "access": "private", "turn_seconds": 60},
    ]}
}

impl NewGame {
    fn finish(self, _: &Object) -> Option<Setup> {
        let access = self.access.unwrap_or(Access::Link);
        let (host, guest) = self.players?.or_default(access != Access::Public);
        let (first, moves) = (self.first_player.unwrap_or(Seat::One), self.moves.unwrap_or_default());
        Some(Setup { rules: self.board?, first, access, host, guest, turn_seconds: self.clock?.turn_seconds, moves })
    }
}

pub(crate) struct FirstPlayer;

impl Kind for FirstPlayer {
    type Output = Seat;

    fn read(field: Field) -> Option<Seat> {
        if field.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case("random")) {
            return fastrand::choice(Seat::BOTH);
        }
        field.as_integer().and_then(Seat::from_number).or_else(|| field.reject("must be from 1 to 2, or random"))
    }

    fn schema(_: &mut Schemas) -> Value {
        json!({"type": ["integer", "string"], "minimum": 1, "maximum": 2, "pattern": "^random$"})
    }
}

/// Create a game
///
/// With no body, this is the classic 3×3 game for two people at one screen. If the computer starts, its
/// move is in the answer.
#[utoipa::path(
    post, path = "/games", tag = "games",
    responses((status = 201, description = "The new game, with `tokens` unless it is a `link` game.", body = GameView,
        headers(("Location" = String, description = "The game's path.")))),
    extensions(("x-errors" = json!([Code::AtCapacity]))),
)]
pub async fn create_game(State(app): State<App>, format: Format, client: Client, asked: Submission<NewGame>) -> Reply {
    client.count_game()?;
    let created = app.service.create(asked.body, asked.caller.keyed.as_ref()).await?;
    Ok(reply::created(format!("/games/{}", created.record.id), reply::seated(&created, format)))
}
