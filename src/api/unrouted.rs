//! Answers to a path or a method that no route has. They point to the nearest that would work.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::MatchedPath;
use axum::http::{Method, Uri};
use utoipa::openapi::{OpenApi, Paths};

use super::app::App;
use super::code::BareCode;
use super::input::slips;
use super::problem::{Problem, quote};

/// Words that people try, and the route's word that they mean.
const SYNONYMS: [(&str, &[&str]); 10] = [
    ("games", &["new", "create", "lobby", "list"]),
    ("players", &["join"]),
    ("moves", &["play", "turn", "mark", "history"]),
    ("events", &["stream", "watch", "sse", "ws", "subscribe"]),
    ("analysis", &["hint", "best"]),
    ("record.sgf", &["sgf", "export", "download"]),
    ("resign", &["surrender", "forfeit", "quit"]),
    ("rematch", &["restart", "reset"]),
    ("accounts", &["register", "signup", "users"]),
    ("docs", &["swagger", "help", "api"]),
];

struct Route {
    template: String,
    /// Such as `POST /games (Create a game)`.
    calls: Vec<String>,
}

pub fn with_fallbacks(router: Router<App>, described: fn() -> OpenApi) -> Router<App> {
    let routes = Arc::new(LazyLock::new(move || routes_in(&described().paths)));
    let same_routes = routes.clone();
    router.fallback(async move |uri: Uri| no_route(&routes, uri.path())).method_not_allowed_fallback(
        async move |method: Method, path: MatchedPath| wrong_method(&same_routes, &method, path.as_str()),
    )
}

fn routes_in(paths: &Paths) -> Vec<Route> {
    let routes = paths.paths.iter().map(|(template, item)| {
        let operations = [
            ("POST", &item.post),
            ("GET", &item.get),
            ("PUT", &item.put),
            ("PATCH", &item.patch),
            ("DELETE", &item.delete),
        ];
        let calls = operations.into_iter().filter_map(|(method, operation)| {
            Some(format!("{method} {template} ({})", operation.as_ref()?.summary.as_ref()?))
        });
        Route { template: template.clone(), calls: calls.collect() }
    });
    routes.collect()
}

fn no_route(routes: &[Route], path: &str) -> Problem {
    let advice = match nearest(routes, path) {
        Some(route) => format!("Did you mean {}?", route.calls.join(" or ")),
        None => "POST /games creates a game.".into(),
    };
    Problem::new(BareCode::RouteNotFound, format!("There is no such route. {advice} /docs lists them all."))
}

fn wrong_method(routes: &[Route], method: &Method, template: &str) -> Problem {
    let calls = routes.iter().find(|route| route.template == template).map(|route| route.calls.join(" or "));
    let (method, calls) = (quote(method.as_str()), calls.unwrap_or_else(|| "GET".into()));
    Problem::new(BareCode::MethodNotAllowed, format!("This route does not take {method}. Use {calls}."))
}

/// The route whose last word is most like one of the path's, the later the better. Of equals, the one that starts alike.
fn nearest<'a>(routes: &'a [Route], path: &str) -> Option<&'a Route> {
    let path = quote_words(path);
    let has_id = path.iter().any(|word| uuid::Uuid::try_parse(word).is_ok());
    path.iter().rev().find_map(|word| {
        let meant =
            SYNONYMS.iter().find(|(_, tried)| tried.contains(&word.as_str())).map_or(&**word, |(meant, _)| meant);
        let scored = routes.iter().filter_map(|route| {
            let mut words = route.template.split('/').filter(|word| !word.is_empty() && !word.starts_with('{'));
            let likeness = Reverse(slips(meant, words.clone().next_back()?)?);
            let start = strsim::jaro_winkler(&path[0], words.next()?);
            let takes_id_alike = route.template.contains('{') == has_id;
            Some(((likeness, takes_id_alike, start), route))
        });
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, route)| route)
    })
}

/// Few and short, so that comparing them costs little whatever was sent.
fn quote_words(path: &str) -> Vec<String> {
    path.split('/').filter(|word| !word.is_empty()).take(6).map(|word| quote(word).to_lowercase()).collect()
}
