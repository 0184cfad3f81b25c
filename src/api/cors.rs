//! Which pages may call the API.

use axum::http::header::{
    ACCESS_CONTROL_ALLOW_CREDENTIALS, ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS,
    ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE, ACCESS_CONTROL_REQUEST_HEADERS,
    ORIGIN, VARY,
};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method};

const ANY: HeaderValue = HeaderValue::from_static("*");
const METHODS: HeaderValue = HeaderValue::from_static("GET,HEAD,POST,PATCH,DELETE");
const READ: &str = "accept,authorization,noughts-token,content-type,x-request-id,if-match,if-none-match,\
    idempotency-key,last-event-id,cache-control";
const EXPOSED: HeaderValue =
    HeaderValue::from_static("etag,location,date,retry-after,x-request-id,idempotent-replayed");
const PREFLIGHT_CACHED_SECONDS: HeaderValue = HeaderValue::from_static("86400");
/// Room for the names of about a hundred headers.
const MOST_ASKED_BYTES: usize = 2048;

/// What the answer to a page's request must tell its browser.
pub struct Cors {
    /// `None` if the page may not read the answer.
    allowed_origin: Option<HeaderValue>,
    /// Only for a preflight.
    allowed_headers: Option<HeaderValue>,
}

impl Cors {
    /// `None` if the request is not a page's. No cache mixes the two up: every answer is revalidated.
    /// With no `origins`, all are allowed.
    pub fn of(Parts { method, headers, .. }: &Parts, origins: Option<&[HeaderValue]>) -> Option<Cors> {
        let origin = headers.get(ORIGIN)?;
        Some(Cors {
            allowed_origin: origins.map_or(Some(ANY), |origins| origins.iter().find(|one| *one == origin).cloned()),
            allowed_headers: (method == Method::OPTIONS).then(|| allowed_headers(headers)),
        })
    }

    pub fn is_preflight(&self) -> bool {
        self.allowed_headers.is_some()
    }

    pub(super) fn add_to(self, headers: &mut HeaderMap) {
        let is_open = self.allowed_origin == Some(ANY);
        if !is_open {
            headers.append(VARY, ORIGIN.into());
        }
        if let Some(origin) = self.allowed_origin {
            headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            // For the cookie or password of a proxy in front. Browsers send those only to a server that names the page.
            if !is_open {
                headers.insert(ACCESS_CONTROL_ALLOW_CREDENTIALS, HeaderValue::from_static("true"));
            }
        }
        match self.allowed_headers {
            None => _ = headers.insert(ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED),
            Some(allowed) => {
                headers.insert(ACCESS_CONTROL_ALLOW_HEADERS, allowed);
                headers.insert(ACCESS_CONTROL_ALLOW_METHODS, METHODS);
                headers.insert(ACCESS_CONTROL_MAX_AGE, PREFLIGHT_CACHED_SECONDS);
                headers.append(VARY, ACCESS_CONTROL_REQUEST_HEADERS.into());
            }
        }
    }
}

/// Those that we read, so that one preflight serves later calls, and any of the page's own, such as a tracer's.
fn allowed_headers(headers: &HeaderMap) -> HeaderValue {
    let mut allowed = Vec::from(READ);
    for asked in headers.get_all(ACCESS_CONTROL_REQUEST_HEADERS) {
        if !asked.is_empty() && allowed.len() + asked.len() <= READ.len() + MOST_ASKED_BYTES {
            allowed.push(b',');
            allowed.extend(asked.as_bytes());
        }
    }
    HeaderValue::from_bytes(&allowed).expect("its parts came from headers")
}
