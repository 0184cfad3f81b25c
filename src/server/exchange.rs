//! One request's way from its connection to the router, and back.

use std::convert::Infallible;
use std::future::ready;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::CONTENT_LENGTH;
use axum::http::{Response, StatusCode, Uri, Version};
use futures_util::{FutureExt, stream};
use parking_lot::Mutex;
use tower::Service;

use super::budget::Exhausted;
use super::edge::Peer;
use super::footprint::Head;
use super::outgoing::Outgoing;
use super::streaming::Events;
use crate::api;

/// Where a stream on HTTP/1 is left for its connection to send.
pub type Handover = Arc<Mutex<Option<Events>>>;

pub fn answer(
    router: &Router,
    mut request: Request,
    peer: &Peer,
    handover: &Handover,
) -> impl Future<Output = Result<Response<Outgoing>, Exhausted>> + use<> {
    let hold = match peer.activity.begin_request(&Head::of(&request)) {
        Ok(hold) => hold,
        Err(exhausted) => return ready(Err(exhausted)).left_future(),
    };
    let (version, handover) = (request.version(), handover.clone());
    trim_trailing_slash(request.uri_mut());
    request.extensions_mut().insert(peer.clone());
    let answered = router.clone().call(request).map(move |Ok(mut response)| {
        // axum gives every empty body a length, which a cache would take for that of the body it holds.
        if matches!(response.status(), StatusCode::NOT_MODIFIED | StatusCode::NO_CONTENT) {
            response.headers_mut().remove(CONTENT_LENGTH);
        }
        if version < Version::HTTP_2 && response.body().size_hint().exact().is_none() {
            api::close_connection(&mut response);
            let silence = Body::from_stream(stream::pending::<Result<Bytes, Infallible>>());
            let body = std::mem::replace(response.body_mut(), silence);
            *handover.lock() = Some(Events { body, is_chunked: version == Version::HTTP_11 });
        }
        Ok(response.map(|body| Outgoing { body, request: hold }))
    });
    answered.right_future()
}

/// `/docs/` is left for its redirect.
fn trim_trailing_slash(uri: &mut Uri) {
    let Some(path) = uri.path().strip_suffix('/').filter(|path| !matches!(*path, "" | "/docs")) else { return };
    let trimmed = uri.query().map_or_else(|| path.into(), |query| format!("{path}?{query}"));
    if let Ok(trimmed) = trimmed.parse() {
        *uri = trimmed;
    }
}
