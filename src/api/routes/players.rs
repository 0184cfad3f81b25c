use axum::extract::State;
use serde_json::{Value, json};
use uuid::Uuid;

use super::accounts::NewName;
use super::parts::Computer;
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{GameId, MayEnter, SeatNumber, Submission};
use crate::api::fault::Fault;
use crate::api::format::Format;
use crate::api::input::{Field, Fields, Kind, Object, Schemas, fields};
use crate::api::problem::Problem;
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::game::{Applicant, Name, NamedPlayer, Seat, Symbol};
use crate::model::{ExternalId, WhichAccount};
use crate::service::Command;

fields! {
    struct Join -> Applicant {
        /// By default `Player 1` or `Player 2`, as the seat is, or `Computer`.
        name: Name,
        /// One visible grapheme of at most 64 bytes, not `_`. The two must differ in more than case. By default `X`
        /// for seat 1 and `O` for seat 2, swapped if taken.
        symbol: Symbol,
    }
    {"examples": [{"name": "Ali", "symbol": "o"}]}
    => Applicant { name, symbol, computer: None }
}

fields! {
    /// At most one is the computer, and only with two players given.
    struct NewPlayer -> Given {
        /// Only for the admin, who gives this or `external_id` for both players.
        account: Uuid,
        external_id: ExternalId,
        ..person: Join,
        ..computer: Computer,
    }
    {"examples": [{"name": "Adam", "symbol": "x"}]}
}

/// A player as it was given, with the account that is to hold its seat.
pub(crate) type Given = (Applicant, Option<WhichAccount>);

impl NewPlayer {
    fn finish(self, given: &Object) -> Option<Given> {
        let account = self.account.map(WhichAccount::Id).or(self.external_id.map(WhichAccount::External));
        let rivals = ["name", "computer", "strength"].into_iter().chain(given.has("account").then_some("external_id"));
        for rival in rivals.filter(|rival| account.is_some() && given.has(rival)) {
            given.reject::<()>(rival, Fault::Conflict, "cannot be given for a player who is named by an account");
        }
        Some((Applicant { computer: self.computer?, ..self.person? }, account))
    }
}

fields! {
    struct Players -> Seats {
        /// With one, the game waits for a second. By default two people, or one in a `public` game. A name will do for
        /// a player.
        players: PlayerList => {"minItems": 1, "maxItems": 2},
        ..flat: FlatPlayers,
    }
}

fields! {
    struct FlatPlayers -> [Applicant; 2] {
        /// Seat 1's name. This and the next five are flat forms of `players`, in which any computer has seat 2.
        player1: Name,
        symbol1: Symbol,
        player2: Name,
        symbol2: Symbol,
        ..computer: Computer,
    }
    => [
        Applicant { name: player1, symbol: symbol1, computer: None },
        Applicant { name: player2, symbol: symbol2, computer: computer? },
    ]
}

/// Who a new game is for.
#[derive(Default)]
pub(crate) struct Seats {
    /// The host and any guest, if any was given.
    pub players: Option<(Applicant, Option<Applicant>)>,
    pub accounts: Option<[WhichAccount; 2]>,
}

impl Players {
    fn finish(self, given: &Object) -> Option<Seats> {
        match (given.has("players"), given.any_of(FlatPlayers::SHAPE)) {
            (false, None) => Some(Seats::default()),
            (true, Some(flat)) => {
                given.reject(flat, Fault::Conflict, "cannot be given with players: use one way or the other")
            }
            (true, None) => Seats::listed(self.players?, given),
            (false, Some(_)) => {
                let [host, guest] = self.flat?;
                let has_guest = guest.name.is_some() || guest.symbol.is_some() || guest.computer.is_some();
                Some(Seats { players: Some((host, has_guest.then_some(guest))), accounts: None })
            }
        }
    }
}

impl Seats {
    fn listed(list: Vec<Given>, given: &Object) -> Option<Seats> {
        let (players, accounts): (Vec<_>, Vec<_>) = list.into_iter().unzip();
        let accounts = match &accounts[..] {
            [None] | [None, None] => None,
            [Some(one), Some(two)] => Some([one.clone(), two.clone()]),
            [_] | [_, _] => return given.reject("players", Fault::Conflict, "must name two accounts, or none"),
            all => {
                return given.reject(
                    "players",
                    Fault::Range,
                    format_args!("must list one or two players, not {}", all.len()),
                );
            }
        };
        let mut players = players.into_iter();
        Some(Seats { players: Some((players.next()?, players.next())), accounts })
    }
}

/// Text is not split at its commas, since a name may hold one.
pub(crate) struct PlayerList;

impl Kind for PlayerList {
    type Output = Vec<Given>;
    /// So that a form which repeats it gets the advice below.
    const MAY_REPEAT: bool = true;

    fn read(field: Field) -> Option<Vec<Given>> {
        match field.as_text() {
            Some(_) => field
                .reject(Fault::Type, r#"must be a list, such as ["Adam", "Ali"]. In a form, give player1 and player2"#),
            None => field.list(read_player_or_name),
        }
    }

    fn schema(schemas: &mut Schemas) -> Value {
        json!({"type": "array", "items": NewPlayer::schema(schemas)})
    }
}

fn read_player_or_name(field: Field) -> Option<Given> {
    match field.as_text() {
        Some(_) => Some((Applicant { name: Some(Name::read(field)?), ..Applicant::default() }, None)),
        None if field.is_object() => <NewPlayer as Kind>::read(field),
        None => field.mistyped("a name, or an object in { }"),
    }
}

impl Kind for NamedPlayer {
    type Output = NamedPlayer;

    fn read(field: Field) -> Option<NamedPlayer> {
        let number = field.as_integer().and_then(Seat::from_number).map(NamedPlayer::Number);
        let given = number.or_else(|| Some(NamedPlayer::SymbolOrName(field.as_text()?.into())));
        let fault = if field.as_integer().is_some() { Fault::Value } else { Fault::Type };
        given.or_else(|| field.reject(fault, "must be 1, 2, or a player's symbol or name"))
    }

    fn schema(schemas: &mut Schemas) -> Value {
        let description =
            "A player's number, or else their symbol or name in any case. It guards against acting for the wrong side.";
        let choices = [u8::schema(schemas), String::schema(schemas)];
        schemas.insert("PlayerChoice".into(), json!({"oneOf": choices, "description": description}));
        json!({"$ref": "#/components/schemas/PlayerChoice"})
    }
}

/// Take the open seat
///
/// The game's id is the invitation: the first to join gets the seat. With a key, the account takes it and there
/// is no token. This is also how a challenge is accepted.
#[utoipa::path(
    post, path = "/games/{id}/players", tag = "games", security((), ("accountKey" = [])),
    responses((status = 200, description = "The game, with `tokens` unless it is a `link` game.", body = GameView)),
    extensions(("x-errors" = json!([Code::Forbidden, Code::GameFull, Code::GameOver, Code::SymbolTaken, Code::NotAllowed]))),
)]
pub async fn join_game(
    State(app): State<App>,
    _: MayEnter,
    GameId(id): GameId,
    format: Format,
    asked: Submission<Join>,
) -> Reply {
    let joined = app.service.games.change(id, &Command::Join(asked.body), &asked.caller).await?;
    reply::seated(&app, asked.caller.identity, &joined, format).await
}

/// Replace a player's name
///
/// For the admin, against an abusive name.
#[utoipa::path(
    patch, path = "/games/{id}/players/{number}", tag = "games", security(("adminKey" = [])),
    responses((status = 200, description = "The game.", body = GameView)),
    extensions(("x-errors" = json!([Code::GameNotStarted]))),
)]
pub async fn rename_player(
    State(app): State<App>,
    GameId(id): GameId,
    SeatNumber(number): SeatNumber,
    format: Format,
    asked: Submission<NewName>,
) -> Reply {
    let seat =
        Seat::from_number(number.into()).ok_or_else(|| Problem::invalid("number", Fault::Range, "Must be 1 or 2."))?;
    let renamed = app.service.games.change(id, &Command::Rename(seat, asked.body), &asked.caller).await?;
    reply::game_for(&app, asked.caller.identity, renamed, format).await
}
