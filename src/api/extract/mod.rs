//! What handlers can take. Each extractor also says what it adds to the OpenAPI operation.

mod arrival;
mod caller;
mod doors;
mod format;
mod headers;
mod path;
mod query;
mod submission;

pub use super::limits::Client;
pub use arrival::{Arrival, receive_body};
pub use caller::{Bearer, TOKEN};
pub use doors::{MayAnalyse, MayEnter, MaySignUp};
pub(crate) use format::Labelling;
pub use headers::{IDEMPOTENCY_KEY, IfNoneMatch, KEY_LENGTHS, LAST_EVENT_ID, LastEventId};
pub use path::{AccountId, GameId, NamedAccount, NamedGame, OtherAccountId, SeatNumber, TournamentId};
pub use query::{Query, StrictQuery, Undocumented};
pub use submission::{Submission, Unidentified, Upload};

/// Lets a handler take a type. The first closure makes it from a request's head and the app, or refuses with a
/// problem. The second, if there is one, adds to the OpenAPI operation.
macro_rules! extractor {
    ($type:ty, |$parts:pat_param, $app:pat_param| $extract:expr $(, |$operation:ident| $describe:expr)? $(,)?) => {
        impl crate::api::openapi::Describe for $type {
            $(fn describe($operation: &mut crate::api::openapi::Operation) {
                $describe
            })?
        }

        impl axum::extract::FromRequestParts<crate::api::app::App> for $type {
            type Rejection = crate::api::Problem;

            async fn from_request_parts(
                $parts: &mut axum::http::request::Parts,
                $app: &crate::api::app::App,
            ) -> Result<Self, Self::Rejection> {
                $extract
            }
        }
    };
}

use extractor;
