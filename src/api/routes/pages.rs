//! The two web pages and their files. They link by relative URLs, so they work under a proxy's path prefix.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, Uri};
use axum::response::{Redirect, Response};
use axum::routing::get;

use crate::api::app::App;
use crate::api::reply::{confined, respond};
use crate::model::Digest;
use crate::web;

const CLIENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const SWAGGER_FILES: [&str; 2] = ["swagger-ui.css", "swagger-ui-bundle.js"];

/// A hash of the client's files. It is in their URLs, so a browser can keep them, and a reload costs one request.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let parts = Vec::from_iter(web::FILES.iter().flat_map(|(name, text)| [name.as_bytes(), text.as_bytes()]));
    hex::encode(Digest::<8>::of(&parts).0)
});
static CLIENT_PAGE: LazyLock<String> =
    LazyLock::new(|| web::CLIENT_PAGE.replace("=\"web/", &format!("=\"editions/{}/", *EDITION)));

/// Play in a browser
#[utoipa::path(
    get, path = "/", tag = "server",
    responses((status = 200, description = "The web client.", content_type = "text/html", body = String)),
)]
pub async fn get_client() -> Response {
    file("index.html", CLIENT_PAGE.as_bytes(), CLIENT_POLICY)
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
        let in_edition = async move |uri: Uri| edition_file(&uri, name, text);
        router = router.route(&format!("/editions/{{edition}}/{name}"), get(in_edition));
    }
    for (name, text) in web::PACKAGE {
        router =
            router.route(&format!("/client/{name}"), get(async move || file(name, text.as_bytes(), CLIENT_POLICY)));
    }
    for name in SWAGGER_FILES {
        router = router.route(&format!("/docs/{name}"), get(async move || swagger_file(name)));
    }
    router
}

/// During an upgrade the page may have come from another replica. It gets this one's file, but must not keep it.
fn edition_file(uri: &Uri, name: &str, text: &'static str) -> Response {
    let mut response = file(name, text, CLIENT_POLICY);
    if uri.path().split('/').nth(2) == Some(&EDITION) {
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("max-age=31536000, immutable"));
    }
    response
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
