//! What every request passes through between the router and its handler. It is one function rather than a stack of
//! layers, because each boxed layer costs every request.

use std::convert::Infallible;
use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::ORIGIN;
use axum::response::{IntoResponse, Response};
use axum::routing::Route;
use futures_util::FutureExt;
use ipnet::IpNet;
use tower::layer::layer_fn;
use tower::{Layer, Service, service_fn};
use tower_http::cors::CorsLayer;

use super::activity::{Activity, BodyRoom};
use super::client;
use super::roster::Over;
use super::settings::Settings;
use super::telemetry::Telemetry;
use crate::api::{self, Arrival, BareCode, ClientLimits, Finisher, Problem};
use crate::game::Moment;
use crate::metrics::Metrics;

struct Edge {
    now: Box<dyn Fn() -> Moment + Send + Sync>,
    cors: CorsLayer,
    limits: Arc<ClientLimits>,
    trusted_proxies: Vec<IpNet>,
    telemetry: Telemetry,
}

/// The other end of a connection. It is in each request's extensions.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    /// A connection that has none is kept only to be refused, or to probe.
    pub place: Result<(), Over>,
    pub activity: Arc<Activity>,
}

/// `templates` are the routes that metrics and the log may name.
pub fn around(
    router: Router,
    templates: Vec<String>,
    settings: &Settings,
    now: impl Fn() -> Moment + Send + Sync + 'static,
    limits: Arc<ClientLimits>,
    metrics: Arc<Metrics>,
) -> Router {
    let edge = Edge {
        now: Box::new(now),
        cors: api::cors(settings.cors_origins.0.clone()),
        limits,
        trusted_proxies: settings.trusted_proxies.0.clone(),
        telemetry: Telemetry::new(templates, settings.access_log, metrics),
    };
    let edge = Arc::new(edge);
    // axum's `from_fn` would box the request's future twice more.
    router.layer(layer_fn(move |route: Route| {
        let shared = Arc::new((edge.clone(), route));
        service_fn(move |request: Request| handle(shared.clone(), request))
    }))
}

async fn handle(shared: Arc<(Arc<Edge>, Route)>, request: Request) -> Result<Response, Infallible> {
    let ((edge, route), (mut parts, body)) = (&*shared, request.into_parts());
    let peer: Peer = parts.extensions.remove().expect("the connection adds it to every request");
    let client = client::identify(peer.address, &parts.headers, &edge.trusted_proxies);
    let prefix = client::prefix(peer.address, &parts.headers, &edge.trusted_proxies);
    let finisher = Finisher::new(&parts.headers, prefix);
    let visit = edge.telemetry.begin(&parts, client);
    let admission = edge.admit(edge.telemetry.template(&visit), &peer, client);

    let mut room = BodyRoom::new(peer.activity);
    let body = api::receive_body(body, |length| room.extend(length)).await;
    let must_close = peer.place.is_err() || body.is_err();
    parts.extensions.insert(Arrival { client, game: visit.game, body });
    let request = Request::from_parts(parts, Body::empty());
    // Only a page needs CORS, around refusals too. No cache mixes the two up: every answer is revalidated.
    let mut response = if request.headers().contains_key(ORIGIN) {
        let inner = service_fn(|request| answer(request, &admission, route));
        // Boxed, or every request's future would have room for it.
        Box::pin(edge.cors.layer(inner).call(request)).await?
    } else {
        answer(request, &admission, route).await?
    };

    finisher.finish(&mut response, (edge.now)());
    if must_close {
        api::close_connection(&mut response);
    }
    edge.telemetry.end(visit, &mut response);
    Ok(response)
}

async fn answer(request: Request, admission: &Result<(), Problem>, route: &Route) -> Result<Response, Infallible> {
    if let Err(refusal) = admission {
        return Ok(refusal.clone().into_response());
    }
    let outcome = AssertUnwindSafe(route.clone().call(request)).catch_unwind().await;
    outcome.unwrap_or_else(|_| Ok(Problem::internal("the handler panicked").into_response()))
}

impl Edge {
    fn admit(&self, template: &str, peer: &Peer, client: IpAddr) -> Result<(), Problem> {
        if matches!(template, "/healthz" | "/readyz" | "/readyz/reads") {
            return Ok(());
        }
        let (code, detail) = match peer.place {
            Ok(()) if peer.activity.is_welcome() => return self.limits.count_request(client),
            Ok(()) => (BareCode::Busy, "The server is short of memory. Finish this connection's other requests first."),
            Err(Over::ServersLimit) => {
                (BareCode::Busy, "The server has as many connections as it can take. Try again.")
            }
            Err(Over::ClientsLimit) => {
                (BareCode::RateLimited, "This address has too many connections. Close one first.")
            }
        };
        Err(Problem::new(code, detail))
    }
}
