//! A body's bytes, within limits, to a [`Value`].

use std::borrow::Cow;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};

use super::value::Value;
use super::{form, json};
use crate::api::problem::{close_connection, quote};
use crate::api::{Code, Problem};

const MAX_BYTES: usize = 64 * 1024;
const MAX_TIME: Duration = Duration::from_secs(10);

/// No body, a blank one and `null` all read as `{}`.
pub async fn read(headers: &HeaderMap, body: Body) -> Result<Value, Problem> {
    let bytes = receive(body).await?;
    let may_be_form = !bytes.is_empty() && check_type(headers)?;
    let value = match &*decode(&bytes)? {
        text if text.trim().is_empty() => Value::Null,
        text if may_be_form && form::is_form(text) => form::parse(text)?,
        text => json::parse(text)?,
    };
    Ok(if value == Value::Null { Value::Object(Vec::new()) } else { value })
}

/// Refuses a request once its body has come, so that its connection can take another.
pub async fn turn_away(request: Request, problem: Problem) -> Response {
    let mut response = problem.into_response();
    if receive(request.into_body()).await.is_err() {
        close_connection(&mut response);
    }
    response
}

async fn receive(body: Body) -> Result<Bytes, Problem> {
    let too_large = || Problem::new(Code::BodyTooLarge, "The body is over 64 KiB. Send a smaller one.");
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

/// Whether the type allows a form as well as JSON.
fn check_type(headers: &HeaderMap) -> Result<bool, Problem> {
    let unsupported = |detail| Err(Problem::new(Code::UnsupportedMediaType, detail));
    if headers.get(CONTENT_ENCODING).is_some_and(|encoding| !encoding.as_bytes().eq_ignore_ascii_case(b"identity")) {
        return unsupported("A compressed body cannot be read. Send it without a Content-Encoding.".into());
    }
    let declared = headers.get(CONTENT_TYPE).map(|declared| String::from_utf8_lossy(declared.as_bytes()));
    match declared.as_deref().and_then(|declared| declared.split(';').next()).unwrap_or_default().trim() {
        "" | "application/json" => Ok(false),
        name => match name.to_ascii_lowercase().as_str() {
            "application/x-www-form-urlencoded" => Ok(true),
            "application/json" | "text/plain" | "text/json" => Ok(false),
            name if name.ends_with("+json") => Ok(false),
            name => unsupported(format!("A body of type {} cannot be read. Send application/json.", quote(name))),
        },
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).map(Cow::Borrowed).map_err(|error| {
            let before = String::from_utf8_lossy(&rest[..error.valid_up_to()]);
            json::malformed_at(&before, "that is not UTF-8. Send UTF-8, or UTF-16 with a byte-order mark.")
        }),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Problem> {
    let broken = |before: &str| json::malformed_at(before, "that is not UTF-16, though its byte-order mark says so.");
    let (units, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        text.push(character.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(broken(&text)) }
}
