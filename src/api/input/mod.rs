//! Reading requests: forgiving about form, strict about meaning.

mod body;
mod fields;
mod form;
mod headers;
mod json;
mod query;
mod value;

pub use body::turn_away;
pub use fields::Object;
pub use headers::{IDEMPOTENCY_KEY, LAST_EVENT_ID, bearer, last_event_id, versions};
pub use query::{Query, is_long_poll};
pub use value::parse_integer;

use axum::extract::Request;
use axum::http::header::IF_MATCH;
use axum::http::{Method, Uri};
use uuid::Uuid;

use super::Problem;
use super::accept::Format;
use crate::service::{Caller, Keyed};

/// The id in `/games/{id}`. A malformed one becomes the nil id, which no game has, and so is not found
/// at the same point in the checks as any other.
pub fn game_id(uri: &Uri) -> Uuid {
    uri.path().split('/').nth(2).and_then(|id| Uuid::try_parse(id).ok()).unwrap_or_default()
}

/// A request to change something, with its shape checked.
pub struct Submission<T> {
    pub id: Uuid,
    pub body: T,
    pub caller: Caller,
    pub format: Format,
}

/// `read_body` gets an object whose names are among `names`; an empty one if there is no body.
pub async fn submission<T>(
    request: Request,
    names: &[&str],
    read_body: impl FnOnce(Object) -> Option<T>,
) -> Result<Submission<T>, Problem> {
    let (head, body) = request.into_parts();
    let value = body::read(&head.headers, body).await?;
    let body = fields::read(&value, names, read_body)?;
    let key = if head.method == Method::POST { headers::idempotency_key(&head.headers)? } else { None };
    let route = head.uri.path().rsplit('/').next().unwrap_or_default();
    let caller = Caller {
        bearer: bearer(&head.headers),
        keyed: key.map(|key| Keyed::new(key, route, &value.canonical())),
        expected: versions(&head.headers, IF_MATCH)?,
    };
    Ok(Submission { id: game_id(&head.uri), body, caller, format: Format::wanted(&head.headers) })
}
