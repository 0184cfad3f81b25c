//! What is added to responses after routing, errors and refusals at the door included.

use std::time::Duration;

use axum::body::Body;
use axum::http::header::{
    ACCEPT, AUTHORIZATION, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, DATE, ETAG, IF_MATCH, IF_NONE_MATCH, LOCATION,
    RETRY_AFTER, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderName, HeaderValue, Method, Request};
use axum::response::Response;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::Problem;
use super::accept::Format;
use super::input::{IDEMPOTENCY_KEY, LAST_EVENT_ID};
use super::reply::{REPLAYED, TEXT};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const PREFLIGHT_CACHED_FOR: Duration = Duration::from_secs(86_400);

/// `None` allows every origin.
pub fn cors(origins: Option<Vec<HeaderValue>>) -> CorsLayer {
    let conditions = [IF_MATCH, IF_NONE_MATCH, IDEMPOTENCY_KEY, LAST_EVENT_ID, CACHE_CONTROL];
    CorsLayer::new()
        .allow_origin(origins.map_or(AllowOrigin::any(), AllowOrigin::list))
        .allow_methods([Method::GET, Method::HEAD, Method::POST, Method::DELETE])
        .allow_headers([&[ACCEPT, AUTHORIZATION, CONTENT_TYPE, REQUEST_ID][..], &conditions].concat())
        .expose_headers([ETAG, LOCATION, DATE, RETRY_AFTER, REQUEST_ID, REPLAYED])
        .max_age(PREFLIGHT_CACHED_FOR)
}

/// The little of a request that is needed to finish its response.
pub struct Finisher {
    format: Format,
    is_game_route: bool,
    is_head: bool,
}

impl Finisher {
    pub fn new<B>(request: &Request<B>) -> Finisher {
        Finisher {
            format: Format::wanted(request.headers()),
            is_game_route: request.uri().path().starts_with("/games"),
            is_head: request.method() == Method::HEAD,
        }
    }

    pub fn finish(&self, response: &mut Response) {
        let problem = response.extensions().get::<Problem>();
        let is_negotiated = self.is_game_route || problem.is_some();
        if let Some(text) = problem.filter(|_| self.format == Format::Text).map(Problem::to_text) {
            response.headers_mut().insert(CONTENT_TYPE, TEXT);
            response.headers_mut().insert(CONTENT_LENGTH, text.len().into());
            *response.body_mut() = text.into();
        }
        if self.is_head {
            *response.body_mut() = Body::empty();
        }
        let headers = response.headers_mut();
        if is_negotiated {
            headers.append(VARY, const { HeaderValue::from_static("Accept") });
        }
        headers.entry(CACHE_CONTROL).or_insert(const { HeaderValue::from_static("no-cache") });
        headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    }
}
