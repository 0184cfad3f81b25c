//! Games as files, for gomoku programs.

use axum::extract::State;
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::IntoResponse;
use encoding_rs::Encoding;
use serde_json::{Value, json};
use uuid::Uuid;

use super::parts::Clock;
use super::players::FlatPlayers;
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{Client, GameId, Labelling, MayEnter, Upload};
use crate::api::fault::Fault;
use crate::api::format::Format;
use crate::api::input::{Field, Kind, Schemas, fields};
use crate::api::problem::Problem;
use crate::api::reply::{self, Reply};
use crate::api::view::GameView;
use crate::game::{self, InvalidSetup, Metadata, Rules, Setup, Terms, Word};
use crate::model::ShortId;
use crate::records::{self, Choices, RecordFormat, Unplayable};
use crate::service::{Error, Identity};

fields! {
    struct Import -> (Choices, Terms, game::Clock, Metadata) {
        /// Which game, from 1. Needed if the file holds several.
        game: usize => {"minimum": 1},
        /// By default what the record says, or else 5.
        win_length: i64 => {"minimum": Rules::SHORTEST, "maximum": Rules::LONGEST},
        /// The file's, such as `gbk`, if it is not UTF-8 and does not say so itself.
        charset: Charset,
        /// With false, it cannot be analysed or reviewed until it ends.
        hints: bool,
        metadata: Metadata,
        ..players: FlatPlayers,
        ..clock: Clock,
        .._labels: Labelling,
    }
    => (
        Choices { game, win_length, charset, players: players? },
        Terms::chosen(None, hints, None),
        clock?,
        metadata.unwrap_or_default(),
    )
}

pub(crate) struct Charset;

impl Kind for Charset {
    type Output = &'static Encoding;

    fn read(field: Field) -> Option<&'static Encoding> {
        field.parsed("a charset's name, such as gbk or windows-1250", |name| {
            Encoding::for_label_no_replacement(name.as_bytes())
        })
    }

    fn schema(_: &mut Schemas) -> Value {
        json!({"type": "string"})
    }
}

/// Import a record
///
/// The body is one SGF or PSQ file, under any content type. It becomes a `link` game with the record's names, moves and
/// result.
#[utoipa::path(
    post, path = "/games/import", tag = "games", security((), ("accountKey" = []), ("adminKey" = [])),
    responses((status = 201, description = "The new game.", body = GameView,
        headers(("Location" = String, description = "The game's path.")))),
    extensions(("x-errors" = json!([Code::AtCapacity]))),
)]
pub async fn import_game(
    State(app): State<App>,
    _: MayEnter,
    format: Format,
    client: Client,
    asked: Upload<Import>,
) -> Reply {
    let (choices, terms, clock, metadata) = asked.query;
    let setup = records::read(&asked.file, choices)
        .map_err(|Unplayable { setting, why }| Problem::invalid(setting.unwrap_or_default(), Fault::Value, why))?;
    client.count_games(1)?;
    let created = app.service.games.create(None, Setup { terms, clock, metadata, ..setup }, &asked.caller).await;
    let created = created.map_err(|error| match error {
        Error::InvalidSetup(InvalidSetup::SameSymbols) => {
            Problem::invalid("symbol2", Fault::Conflict, error.to_string())
        }
        error => error.into(),
    })?;
    let shown = reply::seated(&app, asked.caller.identity, &created, format).await?;
    Ok(reply::created(format!("/games/{}", created.record.id), shown))
}

/// Export as SGF
#[utoipa::path(
    get, path = "/games/{id}/record.sgf", tag = "watch",
    responses((status = 200, description = "`GM[4]`, in which the starter is Black.", content_type = "text/plain", body = String)),
)]
pub async fn export_sgf(State(app): State<App>, GameId(id): GameId, viewer: Identity) -> Reply {
    export(&app, id, viewer, RecordFormat::Sgf).await
}

/// Export as PSQ
#[utoipa::path(
    get, path = "/games/{id}/record.psq", tag = "watch",
    responses((status = 200, description = "As Piskvork saves a game.", content_type = "text/plain", body = String)),
)]
pub async fn export_psq(State(app): State<App>, GameId(id): GameId, viewer: Identity) -> Reply {
    export(&app, id, viewer, RecordFormat::Psq).await
}

async fn export(app: &App, id: Uuid, viewer: Identity, format: RecordFormat) -> Reply {
    let record = app.service.games.read_as(id, viewer).await?;
    // Not the whole id, which would let whoever is sent the file play a `link` game.
    let name = format!("attachment; filename=game-{}.{}", ShortId(id), format.word());
    Ok(([(CONTENT_DISPOSITION, name)], reply::respond(reply::TEXT, records::write(&record.game, format)))
        .into_response())
}
