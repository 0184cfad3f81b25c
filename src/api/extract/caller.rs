//! Who is calling.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::{AUTHORIZATION, IF_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName};

use super::headers::versions;
use crate::api::app::App;
use crate::api::openapi::Describe;
use crate::api::problem::Problem;
use crate::service::Caller;

pub const TOKEN: HeaderName = HeaderName::from_static("noughts-token");

/// The token or key that was sent, if any.
pub struct Bearer(pub Option<String>);

impl Bearer {
    /// Our own header comes first: `Authorization` may be meant for a proxy.
    fn of(headers: &HeaderMap) -> Bearer {
        let lines = |name| headers.get_all(name).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let after_scheme = |line: &str| {
            let (scheme, token) = line.trim().split_once([' ', '\t'])?;
            scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
        };
        let own = lines(TOKEN).map(|line| after_scheme(&line).unwrap_or_else(|| line.trim().into()));
        let standard = lines(AUTHORIZATION).filter_map(|line| after_scheme(&line));
        Bearer(own.chain(standard).find(|token| !token.is_empty()))
    }
}

impl FromRequestParts<App> for Bearer {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Bearer, Infallible> {
        Ok(Bearer::of(&parts.headers))
    }
}

impl Describe for Bearer {}

/// For a change with no body. A `Submission` holds one too, with its idempotency key.
impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Caller, Problem> {
        Ok(Caller { bearer: Bearer::of(&parts.headers).0, keyed: None, expected: versions(&parts.headers, IF_MATCH)? })
    }
}

impl Describe for Caller {}
