//! What every request passes through on its way to the router and back. It is one function rather than a
//! stack of layers, because each boxed layer costs every request.

use std::convert::Infallible;
use std::net::IpAddr;
use std::num::NonZero;
use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::Uri;
use axum::http::header::ORIGIN;
use axum::response::{IntoResponse, Response};
use futures_util::future::Either;
use futures_util::{FutureExt, TryFutureExt};
use hyper::body::{Frame, SizeHint};
use ipnet::IpNet;
use tokio_util::sync::CancellationToken;
use tower::{Layer, Service, service_fn};
use tower_http::cors::CorsLayer;

use super::activity::InFlight;
use super::limits::{ClientLimits, OpenStream};
use super::telemetry::Telemetry;
use super::{Settings, client};
use crate::api::{self, Code, Finisher, Problem};
use crate::metrics::Metrics;

pub struct Edge {
    router: Router,
    cors: CorsLayer,
    limits: Option<Arc<ClientLimits>>,
    trusted_proxies: Vec<IpNet>,
    telemetry: Telemetry,
}

#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    /// Whether the connection is over the limit.
    pub is_surplus: bool,
}

impl Edge {
    pub fn start(
        router: Router,
        templates: Vec<String>,
        settings: &Settings,
        metrics: &Arc<Metrics>,
        stopping: &CancellationToken,
    ) -> Arc<Edge> {
        let limits = NonZero::new(settings.rate_limit).map(|rate| ClientLimits::new(rate, settings.client_streams));
        if let Some(limits) = &limits {
            tokio::spawn(stopping.clone().run_until_cancelled_owned(limits.clone().keep_forgetting()));
        }
        Arc::new(Edge {
            router,
            cors: api::cors(settings.cors_origins.0.clone()),
            limits,
            trusted_proxies: settings.trusted_proxies.0.clone(),
            telemetry: Telemetry::new(templates, settings.access_log, metrics.clone()),
        })
    }

    /// Not `async`, so that the future holds the request once, and is cheap to move.
    pub fn handle(
        self: Arc<Self>,
        mut request: Request,
        peer: Peer,
        in_flight: InFlight,
    ) -> impl Future<Output = Result<Response<Holding>, Infallible>> {
        trim_trailing_slash(request.uri_mut());
        let client = client::identify(peer.address, request.headers(), &self.trusted_proxies);
        let (visit, finisher) = (self.telemetry.begin(&request, client), Finisher::new(&request));
        let (stream, mut refusal) = match self.admit(request.uri(), self.telemetry.template(&visit), peer, client) {
            Ok(stream) => (stream, None),
            Err(refusal) => (None, Some(refusal)),
        };
        // Only a page needs CORS, around refusals too. No cache mixes the two up: every answer is revalidated.
        let answer = if request.headers().contains_key(ORIGIN) {
            let answer = service_fn(|request| self.answer(request, refusal.take()));
            Either::Left(Box::pin(self.cors.layer(answer).call(request)))
        } else {
            Either::Right(self.answer(request, refusal))
        };
        answer.map_ok(move |mut response| {
            finisher.finish(&mut response);
            if peer.is_surplus {
                api::close_connection(&mut response);
            }
            self.telemetry.end(visit, &mut response);
            response.map(|body| Holding { body, _in_flight: in_flight, _stream: stream })
        })
    }

    fn admit(&self, uri: &Uri, template: &str, peer: Peer, client: IpAddr) -> Result<Option<OpenStream>, Problem> {
        if matches!(template, "/healthz" | "/readyz") {
            return Ok(None);
        }
        if peer.is_surplus {
            return Err(Problem::new(Code::Busy, "The server has as many connections as it can take. Try again."));
        }
        let Some(limits) = &self.limits else { return Ok(None) };
        limits.count_request(client)?;
        let stays_open = template == "/games/{id}/events" || template == "/games/{id}" && api::is_long_poll(uri);
        stays_open.then(|| limits.open_stream(client)).transpose()
    }

    fn answer(
        &self,
        request: Request,
        refusal: Option<Problem>,
    ) -> impl Future<Output = Result<Response, Infallible>> + use<> {
        let panicked = |_| Ok(Problem::internal("the handler panicked").into_response());
        match refusal {
            Some(refusal) => Either::Left(Box::pin(api::turn_away(request, refusal)).never_error()),
            None => {
                let routed = AssertUnwindSafe(self.router.clone().call(request)).catch_unwind();
                Either::Right(routed.map(move |outcome| outcome.unwrap_or_else(panicked)))
            }
        }
    }
}

/// `/docs/` is left for its redirect.
fn trim_trailing_slash(uri: &mut Uri) {
    let Some(path) = uri.path().strip_suffix('/').filter(|path| !matches!(*path, "" | "/docs")) else { return };
    let trimmed = uri.query().map_or_else(|| path.into(), |query| format!("{path}?{query}"));
    if let Ok(trimmed) = trimmed.parse() {
        *uri = trimmed;
    }
}

/// A body that holds its request's claims until it has been sent, which for a stream is long after the
/// handler has returned.
pub struct Holding {
    body: Body,
    _in_flight: InFlight,
    _stream: Option<OpenStream>,
}

impl HttpBody for Holding {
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
