//! What is recorded about a request. Its path and query are never among it: a game's id admits its holder.

use std::borrow::Cow;
use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use axum::extract::MatchedPath;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::response::Response;
use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use prometheus::{Histogram, IntCounter};
use uuid::Uuid;

use crate::api::{IDEMPOTENCY_KEY, Problem, REQUEST_ID, TOKEN};
use crate::metrics::Metrics;
use crate::model::ShortId;

const METHODS: [&str; 8] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "other"];

pub struct Telemetry {
    /// The last stands for every path that fits none of the others.
    routes: Vec<Route>,
    places: HashMap<String, usize>,
    access_log: bool,
    metrics: Arc<Metrics>,
}

struct Route {
    template: String,
    names_a_game: bool,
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
    /// The one that its path names.
    pub game: Option<Uuid>,
    client: IpAddr,
    id: HeaderValue,
    trace: Option<Uuid>,
    started: Instant,
}

impl Telemetry {
    pub fn new(templates: Vec<String>, access_log: bool, metrics: Arc<Metrics>) -> Telemetry {
        let places = templates.iter().cloned().zip(0..).collect();
        let routes = templates.into_iter().chain(["other".into()]).map(|template| Route {
            names_a_game: template.starts_with("/games/{id}"),
            template,
            series: Default::default(),
        });
        Telemetry { routes: routes.collect(), places, access_log, metrics }
    }

    pub fn begin(&self, parts: &Parts, client: IpAddr) -> Visit {
        let matched = parts.extensions.get::<MatchedPath>().and_then(|path| self.places.get(path.as_str()));
        let route = matched.copied().unwrap_or(self.routes.len() - 1);
        let id = parts.uri.path().split('/').nth(2).filter(|_| self.routes[route].names_a_game);
        let game = id.and_then(|id| Uuid::try_parse_ascii(&Cow::from(percent_decode_str(id))).ok());
        let (method, trace) = (method_index(&parts.method), trace_id(&parts.headers));
        Visit { route, method, game, client, id: request_id(parts), trace, started: Instant::now() }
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
            let trace_id = visit.trace.map(|id| id.simple().to_string());
            match cause {
                Some(cause) => {
                    tracing::error!(request_id, trace_id, method, route, game, status, ms, %client, cause, "request")
                }
                None => tracing::info!(request_id, trace_id, method, route, game, status, ms, %client, "request"),
            }
        }
        response.headers_mut().insert(REQUEST_ID, visit.id);
    }
}

/// From a W3C `traceparent`: a version, the trace's 32 hexadecimal digits, its parent's 16, and flags.
fn trace_id(headers: &HeaderMap) -> Option<Uuid> {
    let mut fields = headers.get("traceparent")?.to_str().ok()?.split('-');
    let mut next = |digits| fields.next().filter(|field| field.len() == digits && hex::decode(field).is_ok());
    let (version, trace, _parent, _flags) = (next(2)?, next(32)?, next(16)?, next(2)?);
    Uuid::try_parse(trace).ok().filter(|id| !id.is_nil() && version != "ff")
}

fn method_index(method: &Method) -> usize {
    METHODS.iter().position(|name| method == name).unwrap_or(METHODS.len() - 1)
}

/// A proxy's id is kept, so that its log and ours can be joined, if it is plain and is not also a secret.
fn request_id(Parts { headers, uri, .. }: &Parts) -> HeaderValue {
    let is_plain = |id: &&str| {
        (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    let is_secret = |id: &str| {
        let secrets = [IDEMPOTENCY_KEY, AUTHORIZATION, TOKEN].map(|name| headers.get(name)?.to_str().ok());
        let mut words = secrets.into_iter().flatten().chain([uri.path()]).flat_map(|text| text.split([' ', '"', '/']));
        words.any(|word| word == id)
    };
    let given = headers.get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain).filter(|id| !is_secret(id));
    // Copied, because the original would pin the connection's read buffer.
    let mut buffer = Uuid::encode_buffer();
    let id = given.unwrap_or_else(|| Uuid::new_v4().simple().encode_lower(&mut buffer));
    HeaderValue::from_str(id).expect("the id is plain")
}
