use axum::extract::State;
use serde_json::{Value, json};
use uuid::Uuid;

use super::moves::StartingMoves;
use super::parts::{Board, Clock, OpeningKind, has_opening};
use super::players::{Players, Seats};
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, MayEnter, Submission};
use crate::api::fault::Fault;
use crate::api::format::Format;
use crate::api::input::{Field, Kind, Object, Schemas, fields};
use crate::api::problem::Problem;
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::game::{Access, InvalidSetup, Metadata, Rules, Seat, Setup, Terms};
use crate::model::WhichAccount;
use crate::service::{Error, Identity, draw_opening};

fields! {
    /// Every field is optional, and null means the same as absent. The board is 3×3 by default.
    struct NewGame -> Asked {
        /// 1 by default. With `random`, it is drawn.
        first_player: FirstPlayer,
        /// `link` by default, or `private` with an account's key.
        access: Access,
        /// Makes it a challenge: the open seat is kept for this account. Needs a key.
        opponent: Uuid,
        /// Whether its result changes ratings. Needs a key and a clock, and turns `hints` off.
        rated: bool,
        /// With false, it cannot be analysed or reviewed until it ends. True by default.
        hints: bool,
        /// Moves to start from, for both sides in turn. A cell's number or name will do for one, and a string such as
        /// `h8i9` for all. Only for `link` games with both players.
        moves: StartingMoves => {"maxItems": Rules::MOST_CELLS},
        /// With `balanced`, the server places the first few marks once both seats are taken, so that neither side is
        /// favoured. Not with `moves`.
        opening: OpeningKind,
        metadata: Metadata,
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

/// A setup but for the defaults that depend on who asks.
pub(crate) struct Asked {
    setup: Setup,
    access: Option<Access>,
    seats: Seats,
    /// Whether the players were given as `player1` and the like.
    is_flat: bool,
}

impl NewGame {
    fn finish(self, given: &Object) -> Option<Asked> {
        let terms = Terms::chosen(self.rated, self.hints, self.opponent);
        for (term, why) in terms.conflicts(self.access) {
            given.reject::<()>(term, Fault::Conflict, why);
        }
        if self.players.as_ref().is_some_and(|seats| seats.accounts.is_some()) {
            let conflicts = [("access", self.access == Some(Access::Link)), ("opponent", self.opponent.is_some())];
            for (name, _) in conflicts.into_iter().filter(|&(_, conflicts)| conflicts) {
                given.reject::<()>(name, Fault::Conflict, "does not suit a game between two accounts that you name");
            }
        }
        if self.opening.is_some() && given.has("moves") {
            given.reject::<()>("opening", Fault::Conflict, "cannot be given with moves: use one or the other");
        }
        let (board, metadata) = (self.board?, self.metadata.unwrap_or_default());
        let opening = has_opening(self.opening, board, given).then(|| draw_opening(board)).flatten();
        let (first, moves) = (self.first_player.unwrap_or(Seat::One), self.moves.unwrap_or_default());
        let setup = Setup { first, clock: self.clock?, terms, moves, metadata, opening, ..Setup::on(board) };
        Some(Asked { setup, access: self.access, seats: self.players?, is_flat: !given.has("players") })
    }
}

impl Asked {
    fn setup(self, identity: Identity) -> Result<(Setup, Option<[WhichAccount; 2]>), Error> {
        let Seats { players, accounts } = self.seats;
        if accounts.is_some() {
            identity.require_admin()?;
        } else if self.setup.terms.needs_account() {
            identity.signed_in()?;
        }
        let has_key = accounts.is_some() || identity.account().is_some();
        let access = self.access.unwrap_or(Access::usual(has_key));
        let (host, guest) = players.unwrap_or_else(|| access.usual_players(has_key));
        Ok((Setup { access, host, guest, ..self.setup }, accounts))
    }
}

pub(crate) struct FirstPlayer;

impl Kind for FirstPlayer {
    type Output = Seat;

    fn read(field: Field) -> Option<Seat> {
        let reject = |fault| field.reject(fault, "must be from 1 to 2, or random");
        match (field.as_integer(), field.as_text()) {
            (Some(number), _) => Seat::from_number(number).or_else(|| reject(Fault::Range)),
            (_, Some(text)) if text.trim().eq_ignore_ascii_case("random") => fastrand::choice(Seat::BOTH),
            (_, Some(_)) => reject(Fault::Value),
            (None, None) => reject(Fault::Type),
        }
    }

    fn schema(_: &mut Schemas) -> Value {
        json!({"type": ["integer", "string"], "minimum": 1, "maximum": 2, "pattern": "^random$"})
    }
}

/// Create a game
///
/// With no body, this is the classic 3×3 game for two people at one screen. If the computer starts, its
/// move is in the answer. With an account's key, the account takes a seat and the other is open. The admin
/// can start one between two accounts.
#[utoipa::path(
    post, path = "/games", tag = "games", security((), ("accountKey" = []), ("adminKey" = [])),
    responses((status = 201, description = "The new game, with `tokens` unless it is a `link` game.", body = GameView,
        headers(("Location" = String, description = "The game's path.")))),
    extensions(("x-errors" = json!([Code::AccountNotFound, Code::TooMany, Code::NotAllowed, Code::AtCapacity]))),
)]
pub async fn create_game(
    State(app): State<App>,
    _: MayEnter,
    format: Format,
    client: Client,
    asked: Submission<NewGame>,
) -> Reply {
    let (is_flat, (setup, accounts)) = (asked.body.is_flat, asked.body.setup(asked.caller.identity)?);
    let own_seat = usize::from(setup.host.computer.is_some());
    client.count_games(1)?;
    let created = app.service.games.create(accounts, setup, &asked.caller).await.map_err(|error| {
        let pointer = match error {
            Error::NotOwnName(_) if is_flat => "/player1".into(),
            Error::NotOwnName(_) => format!("/players/{own_seat}/name"),
            Error::SecondPerson if is_flat => "/player2".into(),
            Error::InvalidSetup(InvalidSetup::SameSymbols) if is_flat => "/symbol2".into(),
            error => return error.into(),
        };
        Problem::invalid(pointer, Fault::Conflict, error.to_string())
    })?;
    let shown = reply::seated(&app, asked.caller.identity, &created, format).await?;
    Ok(reply::created(format!("/games/{}", created.record.id), shown))
}
