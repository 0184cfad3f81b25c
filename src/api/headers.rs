//! What is added to responses after routing, errors and refusals at the door included.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, LOCATION, VARY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::response::Response;

use super::cors::Cors;
use super::format::Format;
use super::problem::Problem;
use super::reply::TEXT;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The little of a request that is needed to finish its response.
pub struct Finisher {
    format: Format,
    cors: Option<Cors>,
    /// Where a proxy has mounted the server.
    prefix: Option<String>,
}

impl Finisher {
    pub fn new(headers: &HeaderMap, cors: Option<Cors>, prefix: Option<String>) -> Finisher {
        Finisher { format: Format::wanted(headers), cors, prefix }
    }

    pub fn finish(self, response: &mut Response) {
        if self.format == Format::Text {
            make_text(response);
        }
        let headers = response.headers_mut();
        if let Some(cors) = self.cors {
            cors.add_to(headers);
        }
        if let Some(prefix) = self.prefix
            && let Some(location) = headers.get_mut(LOCATION).filter(|location| location.as_bytes().starts_with(b"/"))
        {
            let moved = [prefix.as_bytes(), location.as_bytes()].concat();
            *location = HeaderValue::from_bytes(&moved).expect("both parts came from headers");
        }
        headers.append(VARY, const { HeaderValue::from_static("Accept") });
        headers.entry(CACHE_CONTROL).or_insert(const { HeaderValue::from_static("no-cache") });
        headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    }
}

/// An error's text is its code and detail, and a picture's is its source.
fn make_text(response: &mut Response) {
    if let Some(text) = response.extensions().get::<Problem>().map(Problem::to_text) {
        response.headers_mut().insert(CONTENT_TYPE, TEXT);
        *response.body_mut() = text.into();
    } else if let Some(kind) = response.headers_mut().get_mut(CONTENT_TYPE)
        && kind.as_bytes().starts_with(b"image/svg+xml")
    {
        *kind = TEXT;
    }
}
