//! The parameters in paths.

use std::convert::Infallible;
use std::str::FromStr;

use axum::RequestPartsExt;
use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use serde_json::json;
use uuid::Uuid;

use super::arrival::Arrival;
use crate::api::code::Code;
use crate::api::input::Kind;
use crate::api::openapi::{Describe, Operation};

macro_rules! path_parameters {
    ($($extractor:ident($type:ty) = $name:literal, $missing:ident, $description:literal, $read:expr;)*) => {$(
        #[doc = $description]
        pub struct $extractor(pub $type);

        impl<S: Sync> FromRequestParts<S> for $extractor {
            type Rejection = Infallible;

            async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
                Ok($extractor($read(parts, $name).await))
            }
        }

        impl Describe for $extractor {
            fn describe(operation: &mut Operation) {
                let schema = <$type as Kind>::schema(operation.schemas);
                operation.parameters.push(
                    json!({"name": $name, "in": "path", "required": true, "description": $description, "schema": schema}),
                );
                operation.errors.push(Code::$missing);
            }
        }
    )*};
}

path_parameters! {
    GameId(Uuid) = "id", GameNotFound, "The game's id.", game_on_arrival;
    SeatNumber(u8) = "number", InvalidField, "The player's number: 1 or 2.", parameter;
    AccountId(Uuid) = "id", AccountNotFound, "The account's id.", parameter;
    OtherAccountId(Uuid) = "other", AccountNotFound, "The other account's id.", parameter;
    NamedAccount(Uuid) = "account", AccountNotFound, "The account's id.", parameter;
    NamedGame(Uuid) = "game", GameNotFound, "The game's id.", parameter;
    TournamentId(Uuid) = "id", TournamentNotFound, "The tournament's id.", parameter;
}

/// A malformed one becomes the default, such as the nil id. Nothing has that, so it is not found at the same
/// point in the checks as any other.
async fn parameter<T: FromStr + Default>(parts: &mut Parts, name: &str) -> T {
    let Ok(parameters) = parts.extract::<RawPathParams>().await else { return T::default() };
    parameters.iter().find(|(given, _)| *given == name).and_then(|(_, value)| value.parse().ok()).unwrap_or_default()
}

/// The same, as the server has read it already.
async fn game_on_arrival(parts: &Parts, _: &str) -> Uuid {
    Arrival::of(parts).game.unwrap_or_default()
}
