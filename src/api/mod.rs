//! The HTTP face of the service: routes, wire types, and the one error format.

mod accept;
mod code;
mod errors;
mod headers;
mod input;
mod openapi;
mod pages;
mod picture;
mod problem;
mod reply;
mod routes;
mod view;

pub use code::Code;
pub use headers::{Finisher, REQUEST_ID, cors};
pub use input::{IDEMPOTENCY_KEY, is_long_poll, turn_away};
pub use openapi::document as openapi_document;
pub use problem::{Problem, close_connection};

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;

use crate::metrics::Metrics;
use crate::service::Service;

/// What handlers share.
#[derive(Clone)]
struct App(Arc<Shared>);

struct Shared {
    service: Arc<Service>,
    metrics: Arc<Metrics>,
}

impl App {
    fn service(&self) -> &Service {
        &self.0.service
    }
}

/// The router, and the path templates that it documents.
pub fn router(service: Arc<Service>, metrics: Arc<Metrics>) -> (Router, Vec<String>) {
    let (router, described) = routes::all().split_for_parts();
    let router = router
        .merge(pages::assets())
        .fallback(async |request: Request| {
            turn_away(request, Problem::new(Code::RouteNotFound, "There is no such route. /docs lists them all.")).await
        })
        .method_not_allowed_fallback(async |request: Request| {
            let method = problem::quote(request.method().as_str());
            let detail = format!("This route does not take {method}. See the Allow header.");
            turn_away(request, Problem::new(Code::MethodNotAllowed, detail)).await
        })
        .with_state(App(Arc::new(Shared { service, metrics })));
    (router, described.paths.paths.into_keys().collect())
}
