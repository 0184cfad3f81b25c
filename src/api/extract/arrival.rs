//! What the server learns of a request before its handler runs.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};

use crate::api::code::Code;
use crate::api::problem::Problem;

const MAX_BYTES: usize = 64 * 1024;
const MAX_TIME: Duration = Duration::from_secs(10);

/// In every request's extensions. The body is read first, so that any refusal leaves the connection usable.
#[derive(Clone)]
pub struct Arrival {
    pub client: IpAddr,
    pub body: Result<Bytes, Problem>,
}

impl Arrival {
    pub(super) fn of(parts: &Parts) -> &Arrival {
        parts.extensions.get().expect("the server adds it to every request")
    }
}

pub async fn receive_body(body: Body) -> Result<Bytes, Problem> {
    let too_large = || Problem::new(Code::BodyTooLarge, "The body is over 64 KiB. Send a smaller one.");
    if body.is_end_stream() {
        return Ok(Bytes::new());
    }
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(MAX_TIME, Limited::new(body, MAX_BYTES).collect()).await {
        Ok(Ok(received)) => Ok(received.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(Problem::new(Code::MalformedRequest, "The body broke off before its end. Send it again.")),
        Err(_) => Err(Problem::new(Code::RequestTimeout, "The body took over 10 seconds to arrive. Send it again.")),
    }
}
