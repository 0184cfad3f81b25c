//! What is added to responses after routing, errors and refusals at the door included.

use std::cell::RefCell;
use std::time::Duration;

use axum::http::header::{
    ACCEPT, ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_REQUEST_HEADERS, AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE,
    DATE, ETAG, IF_MATCH, IF_NONE_MATCH, LOCATION, ORIGIN, RETRY_AFTER, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method};
use axum::response::Response;
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimePrinter;
use tower_http::cors::{AllowCredentials, AllowOrigin, CorsLayer};

use super::extract::{IDEMPOTENCY_KEY, LAST_EVENT_ID, TOKEN};
use super::format::Format;
use super::problem::Problem;
use super::reply::{REPLAYED, TEXT};
use crate::game::Moment;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const HTTP_DATE: DateTimePrinter = DateTimePrinter::new();
const PREFLIGHT_CACHED_FOR: Duration = Duration::from_secs(86_400);
/// Room for the names of about a hundred headers in a preflight.
const MOST_ASKED_BYTES: usize = 2048;

/// `None` allows every origin.
pub fn cors(origins: Option<Vec<HeaderValue>>) -> CorsLayer {
    let conditions = [IF_MATCH, IF_NONE_MATCH, IDEMPOTENCY_KEY, LAST_EVENT_ID, CACHE_CONTROL];
    // For the cookie or password of a proxy in front. Browsers send those only to a server that names the page.
    let credentials =
        origins.clone().map(|listed| AllowCredentials::predicate(move |origin, _| listed.contains(origin)));
    CorsLayer::new()
        .vary(Vec::from_iter(origins.is_some().then_some(ORIGIN)))
        .allow_credentials(credentials.unwrap_or_default())
        .allow_origin(origins.map_or(AllowOrigin::any(), AllowOrigin::list))
        .allow_methods([Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([&[ACCEPT, AUTHORIZATION, TOKEN, CONTENT_TYPE, REQUEST_ID][..], &conditions].concat())
        .expose_headers([ETAG, LOCATION, DATE, RETRY_AFTER, REQUEST_ID, REPLAYED])
        .max_age(PREFLIGHT_CACHED_FOR)
}

/// The little of a request that is needed to finish its response.
pub struct Finisher {
    format: Format,
    /// The headers that a preflight asks to send.
    asked_headers: Option<HeaderValue>,
    /// Where a proxy has mounted the server.
    prefix: Option<String>,
}

impl Finisher {
    pub fn new(headers: &HeaderMap, prefix: Option<String>) -> Finisher {
        let asked_headers = headers.get(ACCESS_CONTROL_REQUEST_HEADERS);
        let asked_headers = asked_headers.filter(|asked| (1..=MOST_ASKED_BYTES).contains(&asked.len())).cloned();
        Finisher { format: Format::wanted(headers), asked_headers, prefix }
    }

    pub fn finish(self, response: &mut Response, now: Moment) {
        if self.format != Format::Json {
            make_text(response);
        }
        let headers = response.headers_mut();
        // A page may send headers of its own, such as a tracer's, beside those that we read.
        if let Some((asked, known)) = self.asked_headers.zip(headers.get_mut(ACCESS_CONTROL_ALLOW_HEADERS)) {
            prepend(&[asked.as_bytes(), b","].concat(), known);
            headers.append(VARY, ACCESS_CONTROL_REQUEST_HEADERS.into());
        }
        if let Some(prefix) = self.prefix
            && let Some(location) = headers.get_mut(LOCATION).filter(|location| location.as_bytes().starts_with(b"/"))
        {
            prepend(prefix.as_bytes(), location);
        }
        headers.extend(date(now).map(|date| (DATE, date)));
        headers.append(VARY, const { HeaderValue::from_static("Accept") });
        headers.entry(CACHE_CONTROL).or_insert(const { HeaderValue::from_static("no-cache") });
        headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    }
}

/// Pages count down by this header. hyper's own is from this machine's clock, and stands still if that is set back.
fn date(now: Moment) -> Option<HeaderValue> {
    thread_local!(static LAST: RefCell<(i64, Option<HeaderValue>)> = const { RefCell::new((0, None)) });
    let second = now.0 / 1_000_000;
    LAST.with_borrow_mut(|last| {
        if last.0 != second {
            let text = Timestamp::from_second(second).and_then(|now| HTTP_DATE.timestamp_to_rfc9110_string(&now));
            *last = (second, text.ok().and_then(|text| text.try_into().ok()));
        }
        last.1.clone()
    })
}

fn prepend(start: &[u8], value: &mut HeaderValue) {
    *value = HeaderValue::from_bytes(&[start, value.as_bytes()].concat()).expect("both parts came from headers");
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
