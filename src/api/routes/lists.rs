use std::fmt::Write;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{Array, Ref};
use uuid::Uuid;

use super::parts::{LONGEST_WAIT_SECONDS, PAGE_SIZES, Sides, USUAL_PAGE};
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, MayEnter, Query, TournamentId};
use crate::api::format::Format;
use crate::api::input::{Commas, Field, Kind, Object, Schemas, fields};
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::game::{Moment, Rules, Status, Word, word_enum};
use crate::model::{ExternalIds, Record};
use crate::service::{Caller, Cursor, Identity, Page, PageRequest};

fields! {
    struct Listing -> Wanted {
        /// Only games in these states, with commas between them.
        status: Commas<Status>,
        /// Only games of this account.
        account: Uuid,
        /// Only games of this tournament.
        tournament: Uuid,
        /// With `moves`, each game has its moves.
        include: Include,
        /// Games on a page; 20 by default.
        limit: usize = PAGE_SIZES,
        /// The last page's `next_cursor`.
        cursor: Cursor,
        ..sides: Sides,
    }
}

pub(crate) struct Wanted {
    page: PageRequest,
    has_moves: bool,
}

word_enum! {
    pub(crate) enum Include {
        Moves = "moves",
    }
}

impl Listing {
    fn finish(self, _: &Object) -> Option<Wanted> {
        let page = PageRequest {
            statuses: self.status.unwrap_or_default(),
            board: self.sides?.and_then(|(rows, columns)| Rules::new(rows, columns, None).ok()),
            account: self.account,
            tournament: self.tournament,
            after: self.cursor,
            limit: self.limit.unwrap_or(USUAL_PAGE),
        };
        Some(Wanted { page, has_moves: self.include.is_some() })
    }
}

fields! {
    struct OwnListing {
        /// With `mine`, only games that wait for your move.
        turn: WhoseTurn,
        /// Holds an empty list back until there is a game for it, for at most this many seconds, clamped to 55.
        wait: u64,
    }
}

word_enum! {
    pub(crate) enum WhoseTurn {
        Mine = "mine",
    }
}

#[derive(Serialize, ToSchema)]
struct Lobby<'a> {
    #[schema(schema_with = summaries)]
    games: Vec<GameView<'a>>,
    /// Pass it as `cursor` for the next page. Null on the last. A page with one may be short, or even empty.
    #[schema(required)]
    next_cursor: Option<String>,
}

fn summaries() -> Array {
    Array::new(Ref::from_schema_name("GameSummary"))
}

/// List games
///
/// Public games, newest first. One that has waited an hour for its second player is left out. With the admin
/// key, every game.
#[utoipa::path(
    get, path = "/games", tag = "games", security((), ("adminKey" = []), ("accountKey" = [])),
    responses((status = 200, description = "One page.", body = Lobby)),
)]
pub async fn list_games(
    State(app): State<App>,
    _: MayEnter,
    format: Format,
    Query(asked): Query<Listing>,
    caller: Caller,
) -> Reply {
    let page = app.service.lists.lobby(&asked.page, &caller).await?;
    Ok(match app.service.external_ids(&page.games, caller.identity).await? {
        Some(ids) => reply::private(respond(&page, Some(&ids), &asked, format, "No games.")),
        None => respond(
            &page,
            None,
            &asked,
            format,
            "No games. Only public games are listed: create one with access=public.",
        ),
    })
}

/// List your games
///
/// The account's games and the challenges to it, last changed first.
#[utoipa::path(
    get, path = "/me/games", tag = "accounts", security(("accountKey" = [])),
    responses((status = 200, description = "One page.", body = Lobby)),
)]
pub async fn list_my_games(
    State(app): State<App>,
    format: Format,
    Query(asked): Query<Listing>,
    Query(own): Query<OwnListing>,
    identity: Identity,
    client: Client,
) -> Reply {
    let (account, wait) = (identity.signed_in()?, Duration::from_secs(own.wait.unwrap_or(0).min(LONGEST_WAIT_SECONDS)));
    let _slot = (!wait.is_zero()).then(|| client.open_stream()).transpose()?;
    let page = app.service.lists.of_account(account, &asked.page, own.turn.is_some(), wait, client.address).await?;
    Ok(reply::private(respond(&page, None, &asked, format, "No games.")))
}

/// List a tournament's games
///
/// Newest first. Those of a `private` tournament are only for its owner and its players.
#[utoipa::path(
    get, path = "/tournaments/{id}/games", tag = "tournaments", security((), ("accountKey" = []), ("adminKey" = [])),
    responses((status = 200, description = "One page.", body = Lobby)),
    extensions(("x-errors" = json!([Code::Forbidden]))),
)]
pub async fn list_tournament_games(
    State(app): State<App>,
    _: MayEnter,
    TournamentId(id): TournamentId,
    format: Format,
    Query(asked): Query<Listing>,
    caller: Caller,
) -> Reply {
    let page = app.service.tournaments.games(id, &asked.page, &caller).await?;
    let ids = app.service.external_ids(&page.games, caller.identity).await?;
    Ok(reply::private(respond(&page, ids.as_ref(), &asked, format, "No games.")))
}

fn respond(page: &Page, ids: Option<&ExternalIds>, asked: &Wanted, format: Format, if_empty: &str) -> Response {
    let games =
        page.games.iter().map(|record| GameView::summary(record, asked.has_moves).with_external_ids(ids)).collect();
    reply::negotiated(format, Lobby { games, next_cursor: page.next.map(write_cursor) }, |lobby| {
        match &lobby.next_cursor {
            None if page.games.is_empty() => format!("{if_empty}\n"),
            next => {
                let more = next.iter().map(|cursor| format!("next_cursor: {cursor}\n"));
                page.games.iter().map(|record| lines(record, asked.has_moves)).chain(more).collect()
            }
        }
    })
}

/// The words that scripts cut out come before the names, which may hold spaces.
fn lines(Record { id, game, .. }: &Record, has_moves: bool) -> String {
    let (rules, players) = (game.position().rules(), Vec::from_iter(game.players().map(|(_, one)| one.to_string())));
    let note = match game.terms().opponent {
        Some(_) => ", a challenge",
        None if game.is_voided() => ", voided",
        None if game.is_aborted() => ", aborted",
        None => "",
    };
    let mut text =
        format!("{id} {} {}x{} {}\n", game.status().word(), rules.rows(), rules.columns(), players.join(" v ") + note);
    if has_moves {
        let moves = game.position().moves().iter().map(|cell| format!(" {},{}", cell.row(), cell.column()));
        _ = writeln!(text, "  moves:{}", String::from_iter(moves));
    }
    if let Some(winner) = game.winner() {
        _ = writeln!(text, "  winner: {}", game.seated(winner));
    }
    text
}

impl Kind for Cursor {
    type Output = Cursor;

    fn read(field: Field) -> Option<Cursor> {
        field.parsed("the next_cursor of an earlier page", read_cursor)
    }

    fn schema(_: &mut Schemas) -> Value {
        json!({"type": "string", "pattern": "^[0-9a-f]{48}$"})
    }
}

pub(super) fn write_cursor(cursor: Cursor) -> String {
    format!("{:016x}{}", cursor.time.0, cursor.id.simple())
}

fn read_cursor(text: &str) -> Option<Cursor> {
    let bytes = hex::decode(text).ok()?;
    let (time, id) = bytes.split_first_chunk()?;
    Some(Cursor { time: Moment(i64::from_be_bytes(*time)), id: Uuid::from_slice(id).ok()? })
}
