use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::ToSchema;

use super::Reply;
use super::moves::{MOVE_FIELDS, MoveBody, read_move};
use super::players::read_applicant;
use crate::api::input::{Object, submission};
use crate::api::openapi::words;
use crate::api::view::GameView;
use crate::api::{App, Code, reply};
use crate::game::{Access, Applicant, Rules, Seat, Setup, TURN_SECONDS};

const FIELDS: &[&str] =
    &["players", "size", "rows", "columns", "win_length", "first_player", "access", "turn_seconds", "moves"];

/// Every field is optional, and null means the same as absent.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(
    json!({"players": [{"name": "Adam", "symbol": "x"}, {"name": "Ali", "symbol": "o"}], "size": 4}),
    json!({"players": [{"name": "Adam"}, {"computer": "hard"}]}),
    json!({"players": [{"name": "Adam"}], "access": "private", "turn_seconds": 60}),
))]
#[expect(dead_code, reason = "describes what `read_setup` reads")]
struct NewGame {
    /// With one, the game waits for a second. By default two people, or one in a `public` game.
    #[schema(min_items = 1, max_items = 2)]
    players: Option<Vec<NewPlayer>>,
    /// The side of a square board; 3 by default. Not with `rows` and `columns`.
    #[schema(minimum = 3, maximum = 19)]
    size: Option<u8>,
    #[schema(minimum = 3, maximum = 19)]
    rows: Option<u8>,
    #[schema(minimum = 3, maximum = 19)]
    columns: Option<u8>,
    /// At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
    #[schema(minimum = 3, maximum = 19)]
    win_length: Option<u8>,
    /// 1 by default.
    #[schema(minimum = 1, maximum = 2)]
    first_player: Option<u8>,
    /// `link` by default.
    #[schema(value_type = Option<words::Access>)]
    access: Option<String>,
    /// The time for each move. Who runs out loses. No limit by default.
    #[schema(minimum = 1, maximum = 604800)]
    turn_seconds: Option<u32>,
    /// Moves to start from, for both sides in turn. Only for `link` games with both players.
    #[schema(max_items = 361)]
    moves: Option<Vec<MoveBody>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "describes what `read_players` reads")]
struct NewPlayer {
    #[schema(min_length = 1, max_length = 64)]
    name: Option<String>,
    /// One visible grapheme of at most 64 bytes, not `_`. The two must differ in more than case.
    #[schema(min_length = 1, max_length = 64)]
    symbol: Option<String>,
    /// Makes this player the computer. At most one, and only with two players given.
    #[schema(value_type = Option<words::Level>)]
    computer: Option<String>,
}

/// Create a game
///
/// With no body, this is the classic 3×3 game for two people at one screen. If the computer starts, its
/// move is in the answer.
#[utoipa::path(
    post, path = "/games", tag = "games", request_body = NewGame,
    responses((status = 201, description = "The new game, with `tokens` unless it is a `link` game.", body = GameView,
        headers(("Location" = String, description = "The game's path.")))),
    extensions(("x-errors" = json!([Code::AtCapacity]))),
)]
pub async fn create_game(State(app): State<App>, request: Request) -> Reply {
    let asked = submission(request, FIELDS, read_setup).await?;
    let created = app.service().create(asked.body, asked.caller.keyed.as_ref()).await?;
    let location = [(LOCATION, format!("/games/{}", created.record.id))];
    Ok((StatusCode::CREATED, location, reply::seated(&created, asked.format)).into_response())
}

fn read_setup(body: Object) -> Option<Setup> {
    let access = body.get("access").and_then(|field| field.word()).unwrap_or(Access::Link);
    let players = read_players(&body, access);
    let rules = read_rules(&body);
    let first = body.get("first_player").and_then(|field| Seat::from_number(field.integer_in(1..=2)?));
    let turn_seconds = body.get("turn_seconds").and_then(|field| field.integer_in(TURN_SECONDS)?.try_into().ok());
    let moves = body.get("moves").and_then(|field| field.list(|item| read_move(item.object(MOVE_FIELDS)?)));
    let (host, guest) = players?;
    let (first, moves) = (first.unwrap_or(Seat::One), moves.unwrap_or_default());
    Some(Setup { rules: rules?, first, access, host, guest, turn_seconds, moves })
}

fn read_players(body: &Object, access: Access) -> Option<(Applicant, Option<Applicant>)> {
    let Some(field) = body.get("players") else {
        return Some((Applicant::default(), (access != Access::Public).then(Applicant::default)));
    };
    let players = field.list(|item| {
        let player = item.object(&["name", "symbol", "computer"])?;
        Some(Applicant { computer: player.get("computer").and_then(|field| field.word()), ..read_applicant(&player) })
    })?;
    if !(1..=2).contains(&players.len()) {
        return field.reject(format_args!("must list one or two players, not {}", players.len()));
    }
    let mut players = players.into_iter();
    Some((players.next()?, players.next()))
}

fn read_rules(body: &Object) -> Option<Rules> {
    let side = |name| body.get(name).map(|field| field.integer_in(Rules::SIDES));
    let win_length = body.get("win_length").and_then(|field| field.integer());
    let (rows, columns) = match (side("size"), side("rows"), side("columns")) {
        (None, None, None) => (3, 3),
        (Some(size), None, None) => (size?, size?),
        (None, Some(rows), Some(columns)) => (rows?, columns?),
        (Some(_), ..) => return body.reject("size", "cannot be given with rows or columns: use one way or the other"),
        (None, None, _) => return body.reject("rows", "is needed with columns. For a square board, give size"),
        (None, _, None) => return body.reject("columns", "is needed with rows. For a square board, give size"),
    };
    Rules::new(rows, columns, win_length).map_or_else(|invalid| body.reject("win_length", invalid), Some)
}
