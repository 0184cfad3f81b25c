use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::parts::{Nothing, OpeningKind, StrangersTerms, Wait};
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, MayEnter, StrictQuery, Submission};
use crate::api::format::Format;
use crate::api::input::{Object, fields};
use crate::api::reply::{self, Reply};
use crate::api::view::{BoardView, ClockView, GameView};
use crate::game::Name;
use crate::service::{Caller, Wish};

fields! {
    /// Seeks pair if their board, clock, `rated` and `opening` are equal. With no clock given, it is 180 s and 2 s a move.
    struct Seek -> Wish {
        /// Yours. With a key, the account's is used.
        name: Name,
        ..terms: StrangersTerms,
        ..wait: Wait,
    }
    {"examples": [{"name": "Adam"}, {"size": 15, "clock_seconds": 300, "rated": true}]}
}

impl Seek {
    fn finish(self, _: &Object) -> Option<Wish> {
        Some(Wish { conditions: self.terms?, name: self.name, wait: self.wait? })
    }
}

/// Find an opponent
///
/// Waits for somebody who seeks the same game, for as long as the request is open. Only `rated` needs a key.
#[utoipa::path(
    post, path = "/seeks", tag = "competition", security((), ("accountKey" = [])),
    responses(
        (status = 201, description = "A running `public` game, with your token unless you sent a key.", body = GameView,
            headers(("Location" = String, description = "The game's path."))),
        (status = 204, description = "Nobody came."),
    ),
    extensions(("x-errors" = json!([Code::AtCapacity]))),
)]
pub async fn seek_game(
    State(app): State<App>,
    _: MayEnter,
    format: Format,
    client: Client,
    asked: Submission<Seek>,
) -> Reply {
    let _slot = client.open_stream()?;
    client.count_games(1)?;
    let Some(paired) = Box::pin(app.service.pairing.seek(&asked.body, &asked.caller)).await? else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let shown = reply::seated(&app, asked.caller.identity, &paired, format).await?;
    Ok(reply::created(format!("/games/{}", paired.record.id), shown))
}

#[derive(Serialize, ToSchema)]
struct SeekList {
    /// The 100 most wanted, those first.
    seeks: Vec<WantedGame>,
}

/// But for `count`, it is a seek that would meet them.
#[derive(Serialize, ToSchema)]
struct WantedGame {
    #[serde(flatten)]
    #[schema(inline)]
    board: BoardView,
    #[serde(flatten)]
    #[schema(inline)]
    clock: ClockView,
    rated: bool,
    #[schema(required)]
    opening: Option<&'static str>,
    /// How many are waiting for it.
    count: u32,
}

/// See what people are waiting to play
#[utoipa::path(
    get, path = "/seeks", tag = "competition",
    responses((status = 200, description = "The games that are sought, with no names.", body = SeekList)),
)]
pub async fn list_seeks(
    State(app): State<App>,
    _: MayEnter,
    format: Format,
    _: StrictQuery<Nothing>,
    caller: Caller,
) -> Reply {
    let wanted = app.service.pairing.wanted(&caller).await?.into_iter();
    let seeks = wanted.map(|(terms, count)| {
        let (board, clock, opening) = (terms.rules.into(), terms.clock.into(), OpeningKind::shown(terms));
        WantedGame { board, clock, rated: terms.rated, opening, count }
    });
    Ok(reply::negotiated(format, SeekList { seeks: seeks.collect() }, |list| match &list.seeks[..] {
        [] => "Nobody is waiting.\n".into(),
        seeks => seeks.iter().map(WantedGame::to_text).collect(),
    }))
}

impl WantedGame {
    /// Its count, and the form that would meet them.
    fn to_text(&self) -> String {
        let Value::Object(fields) = json!(self) else { return String::new() };
        let given = fields.iter().filter(|(name, value)| *name != "count" && !value.is_null());
        let form = given.map(|(name, value)| format!("{name}={}", value.to_string().trim_matches('"')));
        format!("{} {}\n", self.count, Vec::from_iter(form).join("&"))
    }
}
