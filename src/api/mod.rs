//! The HTTP face of the service. Imports go one way: `routes` → `extract`, `reply` → `input`, `view` → `problem`.

mod app;
mod code;
mod errors;
mod extract;
mod fault;
mod format;
mod headers;
mod input;
mod limits;
mod openapi;
mod picture;
mod problem;
mod reason;
mod reply;
mod routes;
mod unrouted;
mod view;
mod words;

pub use code::BareCode;
pub use extract::{Arrival, IDEMPOTENCY_KEY, TOKEN, receive_body};
pub use headers::{Finisher, REQUEST_ID, cors};
pub use limits::{Allowances, ClientLimits};
pub use problem::{Problem, close_connection};

use std::sync::{Arc, LazyLock};

use axum::Router;

use self::app::Shared;
use crate::metrics::Metrics;
use crate::service::Service;

/// The router, and the path templates that it documents. Each request must carry an [`Arrival`].
pub fn router(service: Arc<Service>, metrics: Arc<Metrics>, limits: Arc<ClientLimits>) -> (Router, Vec<String>) {
    let all = routes::all();
    let router = unrouted::with_fallbacks(all.router().merge(routes::assets()), all.described);
    let app = Arc::new(Shared { service, metrics, limits, openapi: openapi_document });
    (router.with_state(app), all.templates())
}

pub fn openapi_document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", openapi::document(routes::all())));
    &DOCUMENT
}
