//! What is recorded about a request. Its path and query are never among it: a game's id admits its holder.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderValue, Method, Request, StatusCode};
use axum::response::Response;
use prometheus::{Histogram, IntCounter};
use uuid::Uuid;

use crate::api::{IDEMPOTENCY_KEY, Problem, REQUEST_ID};
use crate::metrics::Metrics;
use crate::store::ShortId;

const METHODS: [&str; 6] = ["GET", "POST", "DELETE", "HEAD", "OPTIONS", "other"];

pub struct Telemetry {
    /// The last stands for every path that fits none of the others.
    routes: Vec<Route>,
    access_log: bool,
    metrics: Arc<Metrics>,
}

struct Route {
    template: String,
    /// By method. Finding a series by its labels costs more than the rest of this file, so it is done once.
    series: [Series; METHODS.len()],
}

#[derive(Default)]
struct Series {
    seconds: OnceLock<Histogram>,
    successes: OnceLock<IntCounter>,
}

/// A request between its arrival and its response.
pub struct Visit {
    route: usize,
    method: usize,
    game: Option<Uuid>,
    client: IpAddr,
    id: HeaderValue,
    started: Instant,
}

impl Telemetry {
    pub fn new(templates: Vec<String>, access_log: bool, metrics: Arc<Metrics>) -> Telemetry {
        let templates = templates.into_iter().chain(["other".into()]);
        Telemetry {
            routes: templates.map(|template| Route { template, series: Default::default() }).collect(),
            access_log,
            metrics,
        }
    }

    pub fn begin<B>(&self, request: &Request<B>, client: IpAddr) -> Visit {
        let path = request.uri().path();
        let (game, rest) = split_game(path);
        let fits = |route: &Route| match game {
            Some(_) => route.template.strip_prefix("/games/{id}") == Some(rest),
            None => route.template == path,
        };
        Visit {
            route: self.routes.iter().position(fits).unwrap_or(self.routes.len() - 1),
            method: method_index(request.method()),
            game: game.and_then(|id| Uuid::try_parse(id).ok()),
            client,
            id: request_id(request),
            started: Instant::now(),
        }
    }

    pub fn template(&self, visit: &Visit) -> &str {
        &self.routes[visit.route].template
    }

    pub fn end(&self, visit: Visit, response: &mut Response) {
        let (metrics, series) = (&self.metrics, &self.routes[visit.route].series[visit.method]);
        let (method, route, status) = (METHODS[visit.method], self.template(&visit), response.status());
        let seconds = visit.started.elapsed().as_secs_f64();
        series.seconds.get_or_init(|| metrics.request_seconds.with_label_values(&[method, route])).observe(seconds);
        let counter = || metrics.requests.with_label_values(&[method, route, status.as_str()]);
        if status == StatusCode::OK {
            series.successes.get_or_init(counter).inc()
        } else {
            counter().inc()
        }

        let cause = response.extensions().get::<Problem>().and_then(Problem::cause);
        if cause.is_some() || self.access_log {
            let (request_id, status, client) = (visit.id.to_str().ok(), status.as_u16(), visit.client);
            let (game, ms) = (visit.game.map(|id| ShortId(id).to_string()), (seconds * 1e6).round() / 1e3);
            match cause {
                Some(cause) => tracing::error!(request_id, method, route, game, status, ms, %client, cause, "request"),
                None => tracing::info!(request_id, method, route, game, status, ms, %client, "request"),
            }
        }
        response.headers_mut().insert(REQUEST_ID, visit.id);
    }
}

/// What stands for the id in a path under `/games/`, and what follows it.
fn split_game(path: &str) -> (Option<&str>, &str) {
    let Some(rest) = path.strip_prefix("/games/") else { return (None, path) };
    let (id, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    (Some(id), rest)
}

fn method_index(method: &Method) -> usize {
    METHODS.iter().position(|name| method == name).unwrap_or(METHODS.len() - 1)
}

/// A proxy's id is kept, so that its log and ours can be joined, if it is plain and is not also a secret.
fn request_id<B>(request: &Request<B>) -> HeaderValue {
    let headers = request.headers();
    let is_plain = |id: &&str| {
        (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    let is_secret = |id: &str| {
        let secrets = [IDEMPOTENCY_KEY, AUTHORIZATION].map(|name| headers.get(name)?.to_str().ok()?.rsplit(' ').next());
        secrets.contains(&Some(id)) || split_game(request.uri().path()).0 == Some(id)
    };
    let given = headers.get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain).filter(|id| !is_secret(id));
    // Copied, because the original would pin the connection's read buffer.
    let mut buffer = Uuid::encode_buffer();
    let id = given.unwrap_or_else(|| Uuid::new_v4().simple().encode_lower(&mut buffer));
    HeaderValue::from_str(id).expect("the id is plain")
}
