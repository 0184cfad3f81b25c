//! The two web pages and their files. They link by relative URLs, so they work under a proxy's path prefix.

use std::sync::Arc;

use axum::Router;
use axum::http::HeaderValue;
use axum::response::{Redirect, Response};
use axum::routing::get;

use crate::api::app::App;
use crate::api::reply::{confined, respond};
use crate::web;

const CLIENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const SWAGGER_FILES: [&str; 2] = ["swagger-ui.css", "swagger-ui-bundle.js"];

/// Play in a browser
#[utoipa::path(
    get, path = "/", tag = "server",
    responses((status = 200, description = "The reference client.", content_type = "text/html", body = String)),
)]
pub async fn get_client() -> Response {
    file("index.html", web::CLIENT_PAGE.as_bytes(), CLIENT_POLICY)
}

/// Try the API in a browser
#[utoipa::path(
    get, path = "/docs", tag = "server",
    responses((status = 200, description = "Swagger UI.", content_type = "text/html", body = String)),
)]
pub async fn get_docs() -> Response {
    file("docs.html", web::DOCS_PAGE.as_bytes(), DOCS_POLICY)
}

pub fn assets() -> Router<App> {
    // From `/docs/`, the page's relative links would point one level too deep.
    let mut router = Router::new().route("/docs/", get(async || Redirect::permanent("../docs")));
    for &(name, text) in web::FILES {
        router = router.route(&format!("/web/{name}"), get(async move || file(name, text.as_bytes(), CLIENT_POLICY)));
    }
    for name in SWAGGER_FILES {
        router = router.route(&format!("/docs/{name}"), get(async move || swagger_file(name)));
    }
    router
}

fn swagger_file(name: &str) -> Response {
    let found = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
    file(name, found.expect("Swagger UI has this file").bytes, DOCS_POLICY)
}

fn file(name: &str, bytes: impl Into<axum::body::Body>, policy: &'static str) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    confined(respond(HeaderValue::from_static(content_type), bytes), policy)
}
