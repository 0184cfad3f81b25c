//! One request's way from its connection to the router, and back.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::CONTENT_LENGTH;
use axum::http::{Response, StatusCode, Uri};
use futures_util::TryFutureExt;
use hyper::body::{Frame, SizeHint};
use tower::Service;

use super::activity::InFlight;
use super::edge::Peer;

pub fn answer(
    router: &Router,
    mut request: Request,
    peer: Peer,
    in_flight: InFlight,
) -> impl Future<Output = Result<Response<InFlightBody>, Infallible>> + use<> {
    trim_trailing_slash(request.uri_mut());
    request.extensions_mut().insert(peer);
    router.clone().call(request).map_ok(|mut response| {
        // axum gives every empty body a length, which a cache would take for that of the body it holds.
        if matches!(response.status(), StatusCode::NOT_MODIFIED | StatusCode::NO_CONTENT) {
            response.headers_mut().remove(CONTENT_LENGTH);
        }
        response.map(|body| InFlightBody { body, _in_flight: in_flight })
    })
}

/// `/docs/` is left for its redirect.
fn trim_trailing_slash(uri: &mut Uri) {
    let Some(path) = uri.path().strip_suffix('/').filter(|path| !matches!(*path, "" | "/docs")) else { return };
    let trimmed = uri.query().map_or_else(|| path.into(), |query| format!("{path}?{query}"));
    if let Ok(trimmed) = trimmed.parse() {
        *uri = trimmed;
    }
}

/// A body whose request counts as in flight until it has been sent, which for a stream is long after the
/// handler has returned.
pub struct InFlightBody {
    body: Body,
    _in_flight: InFlight,
}

impl HttpBody for InFlightBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
