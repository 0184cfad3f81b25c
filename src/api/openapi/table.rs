//! One list of handlers gives both the router and the document, so neither can lack a route.

use axum::Router;
use axum::extract::Request;
use axum::handler::Handler;
use axum::response::Response;
use axum::routing::{MethodFilter, on};
use futures_util::future::BoxFuture;
use utoipa::openapi::{HttpMethod, OpenApi};

use super::describe::Describer;
use crate::api::app::App;

/// Made by [`routes!`].
pub struct Routes {
    pub handlers: Vec<Route>,
    /// Left until it is needed: running it brings a megabyte of code into memory.
    pub described: fn() -> OpenApi,
}

pub struct Route {
    pub name: &'static str,
    pub template: String,
    pub methods: Vec<HttpMethod>,
    pub handler: AnyHandler,
    pub describer: Describer,
}

/// One type for them all, so that axum's wrappers are compiled once, and starting up brings no handler into memory.
#[derive(Clone, Copy)]
pub struct AnyHandler(pub fn(Request, App) -> BoxFuture<'static, Response>);

impl Handler<(), App> for AnyHandler {
    type Future = BoxFuture<'static, Response>;

    fn call(self, request: Request, app: App) -> Self::Future {
        self.0(request, app)
    }
}

/// Takes handlers as `module::name`, each with a `#[utoipa::path]` that gives its method, path and responses.
macro_rules! routes {
    ($($module:ident::$handler:ident),* $(,)?) => {{
        #[derive(utoipa::OpenApi)]
        #[openapi(paths($($module::$handler),*))]
        struct Described;

        let handlers = pastey::paste!(vec![$($crate::api::openapi::Route {
            name: stringify!($handler),
            template: <$module::[<__path_ $handler>] as utoipa::Path>::path(),
            methods: <$module::[<__path_ $handler>] as utoipa::Path>::methods(),
            handler: $crate::api::openapi::AnyHandler(|request, app| {
                axum::handler::Handler::call($module::$handler, request, app)
            }),
            describer: $crate::api::openapi::describer($module::$handler),
        }),*]);
        $crate::api::openapi::Routes { handlers, described: <Described as utoipa::OpenApi>::openapi }
    }};
}

pub(in crate::api) use routes;

impl Routes {
    pub fn router(&self) -> Router<App> {
        let mut router = Router::new();
        for route in &self.handlers {
            for method in &route.methods {
                router = router.route(&route.template, on(filter(method), route.handler));
            }
        }
        router
    }

    /// Each once.
    pub fn templates(&self) -> Vec<String> {
        let mut templates = Vec::from_iter(self.handlers.iter().map(|route| route.template.clone()));
        templates.sort_unstable();
        templates.dedup();
        templates
    }
}

fn filter(method: &HttpMethod) -> MethodFilter {
    match method {
        HttpMethod::Get => MethodFilter::GET,
        HttpMethod::Post => MethodFilter::POST,
        HttpMethod::Put => MethodFilter::PUT,
        HttpMethod::Patch => MethodFilter::PATCH,
        HttpMethod::Delete => MethodFilter::DELETE,
        _ => unreachable!("no route takes another method"),
    }
}
