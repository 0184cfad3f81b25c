//! Entering and leaving a tournament, and its owner's tools.

use axum::extract::State;
use uuid::Uuid;

use super::view::{Tournament, show_saved};
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, NamedAccount, NamedGame, Submission, TournamentId};
use crate::api::fault::Fault;
use crate::api::format::Format;
use crate::api::input::{Object, Required, fields};
use crate::api::reply::Reply;
use crate::api::routes::parts::{Computer, Nothing};
use crate::model::Ruling;
use crate::service::{Caller, Step};

fields! {
    /// With no field, you enter yourself. The owner may enter the computer, once; its games are unrated.
    struct NewEntrant -> Step {
        /// For the admin: enters that account.
        account: Uuid,
        ..computer: Computer,
    }
    {"examples": [{}, {"computer": "medium"}]}
}

impl NewEntrant {
    fn finish(self, given: &Object) -> Option<Step> {
        match (self.computer?, self.account) {
            (Some(_), Some(_)) => {
                given.reject("account", Fault::Conflict, "cannot be given with the computer: enter one at a time")
            }
            (Some(strength), None) => Some(Step::EnterComputer(strength)),
            (None, account) => Some(Step::Enter(account)),
        }
    }
}

fields! {
    struct NewResult -> Ruling {
        /// A win for the `first` or the `second` seat, a `draw`, or `void` for nothing.
        result: Required<Ruling>,
    }
    {"examples": [{"result": "draw"}]}
    => result?
}

async fn change(app: &App, id: Uuid, step: Step, caller: &Caller, format: Format) -> Reply {
    Ok(show_saved(&app.service.tournaments.change(id, step, caller).await?, format))
}

/// Takes a step, once the games that it leads to have been counted against the client's limit.
async fn add_games(app: &App, id: Uuid, step: Step, client: Client, caller: &Caller, format: Format) -> Reply {
    client.count_games(app.service.tournaments.games_added(id, step, caller).await?)?;
    change(app, id, step, caller, format).await
}

/// Enter a tournament
///
/// Entering again changes nothing. A Swiss takes entries until its last round is paired.
#[utoipa::path(
    post, path = "/tournaments/{id}/players", tag = "tournaments", security(("accountKey" = []), ("adminKey" = [])),
    responses((status = 200, description = "The tournament.", body = Tournament)),
    extensions(("x-errors" = json!([Code::TooLate, Code::TooMany, Code::NotAllowed, Code::AccountNotFound]))),
)]
pub async fn enter_tournament(
    State(app): State<App>,
    TournamentId(id): TournamentId,
    format: Format,
    client: Client,
    asked: Submission<NewEntrant>,
) -> Reply {
    add_games(&app, id, asked.body, client, &asked.caller, format).await
}

/// Withdraw from a tournament
///
/// After the start, the games that were to come in a round robin are lost, unrated. One that is under way goes on.
#[utoipa::path(
    delete, path = "/tournaments/{id}/players/me", tag = "tournaments", security(("accountKey" = [])),
    responses((status = 200, description = "The tournament.", body = Tournament)),
)]
pub async fn leave_tournament(
    State(app): State<App>,
    TournamentId(id): TournamentId,
    format: Format,
    caller: Caller,
) -> Reply {
    change(&app, id, Step::Withdraw, &caller, format).await
}

/// Take a player out
///
/// For the owner. It is as if the player had withdrawn, but they cannot enter again.
#[utoipa::path(
    delete, path = "/tournaments/{id}/players/{account}", tag = "tournaments", security(("accountKey" = []), ("adminKey" = [])),
    responses((status = 200, description = "The tournament.", body = Tournament)),
)]
pub async fn take_player_out(
    State(app): State<App>,
    TournamentId(id): TournamentId,
    NamedAccount(account): NamedAccount,
    format: Format,
    caller: Caller,
) -> Reply {
    change(&app, id, Step::Bar(account), &caller, format).await
}

/// Start a tournament
///
/// For its owner. The server makes each round's games when the last round has ended.
#[utoipa::path(
    post, path = "/tournaments/{id}/start", tag = "tournaments", security(("accountKey" = []), ("adminKey" = [])),
    responses((status = 200, description = "The tournament, in its first round.", body = Tournament)),
    extensions(("x-errors" = json!([Code::Forbidden, Code::TooLate, Code::NotAllowed, Code::AtCapacity]))),
)]
pub async fn start_tournament(
    State(app): State<App>,
    TournamentId(id): TournamentId,
    format: Format,
    client: Client,
    asked: Submission<Nothing>,
) -> Reply {
    add_games(&app, id, Step::Start, client, &asked.caller, format).await
}

/// Finish a tournament early
///
/// For its owner. It makes no more games, and finishes when the running ones have.
#[utoipa::path(
    post, path = "/tournaments/{id}/finish", tag = "tournaments", security(("accountKey" = []), ("adminKey" = [])),
    responses((status = 200, description = "The tournament.", body = Tournament)),
)]
pub async fn finish_tournament(
    State(app): State<App>,
    TournamentId(id): TournamentId,
    format: Format,
    asked: Submission<Nothing>,
) -> Reply {
    change(&app, id, Step::Finish, &asked.caller, format).await
}

/// Correct a result
///
/// For the owner, once the game has ended. The standings change, and the game and the ratings stay as they are.
#[utoipa::path(
    put, path = "/tournaments/{id}/results/{game}", tag = "tournaments", security(("accountKey" = []), ("adminKey" = [])),
    responses((status = 200, description = "The tournament, with the game in `corrections`.", body = Tournament)),
    extensions(("x-errors" = json!([Code::GameNotOver, Code::NotAllowed]))),
)]
pub async fn correct_result(
    State(app): State<App>,
    TournamentId(id): TournamentId,
    NamedGame(game): NamedGame,
    format: Format,
    asked: Submission<NewResult>,
) -> Reply {
    Ok(show_saved(&app.service.tournaments.correct(id, game, asked.body, &asked.caller).await?, format))
}
