//! What the server learns of a request before its handler runs.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::request::Parts;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use crate::api::code::BareCode;
use crate::api::problem::Problem;

const MAX_BYTES: usize = 64 * 1024;
const MAX_TIME: Duration = Duration::from_secs(10);

/// In every request's extensions. The body is read first, so that any refusal leaves the connection usable.
#[derive(Clone)]
pub struct Arrival {
    pub client: IpAddr,
    /// The `{id}` of a game's route, if that is well formed.
    pub game: Option<Uuid>,
    pub body: Result<Bytes, Problem>,
}

impl Arrival {
    pub(super) fn of(parts: &Parts) -> &Arrival {
        parts.extensions.get().expect("the server adds it to every request")
    }
}

/// `has_room` is asked about each part's length before it is kept.
pub async fn receive_body(mut body: Body, mut has_room: impl FnMut(usize) -> bool) -> Result<Bytes, Problem> {
    let too_large = || Problem::new(BareCode::BodyTooLarge, "The body is over 64 KiB. Send a smaller one.");
    let broken = |_| Problem::new(BareCode::MalformedRequest, "The body broke off before its end. Send it again.");
    let late = |_| Problem::new(BareCode::RequestTimeout, "The body took over 10 seconds to arrive. Send it again.");
    if body.is_end_stream() {
        return Ok(Bytes::new());
    }
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    // Copied, because each part, however small, would pin the whole buffer that it was read into.
    let (mut received, deadline) = (Vec::new(), Instant::now() + MAX_TIME);
    while !body.is_end_stream()
        && let Some(frame) = timeout_at(deadline, body.frame()).await.map_err(late)?
    {
        let part = frame.map_err(broken)?.into_data().unwrap_or_default();
        if received.len() + part.len() > MAX_BYTES {
            return Err(too_large());
        }
        if !has_room(part.len()) {
            return Err(Problem::new(BareCode::Busy, "The server is short of memory for large bodies. Try again."));
        }
        received.extend_from_slice(&part);
    }
    Ok(received.into())
}
