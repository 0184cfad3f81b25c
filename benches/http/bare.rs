//! The ceiling: axum routes that do nothing but move bytes.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use futures_util::stream;
use serde::Deserialize;
use tokio::sync::watch;

/// Makes the benchmark's own program be this server.
pub const ARGUMENT: &str = "--serve-bare-axum";
pub const LAST_BYTE: &str = "\n";
/// The size of a plain game halfway through.
const BODY_BYTES: usize = 1129;

#[derive(Deserialize)]
struct Move {
    cell: u8,
}

#[tokio::main]
pub async fn serve() {
    let body: &str = (" ".repeat(BODY_BYTES - 1) + LAST_BYTE).leak();
    let answer = move |Json(Move { cell })| async move {
        assert!(cell > 0);
        ([(CONTENT_TYPE, "application/json")], body)
    };
    let router = Router::new()
        .route("/games/{id}/moves", post(answer))
        .route("/events", get(follow).post(announce))
        .with_state(watch::Sender::new(Bytes::new()));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    eprintln!("http://{}", listener.local_addr().unwrap());
    axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), router).await.unwrap();
}

/// Sends the body to all who follow.
async fn announce(State(newest): State<watch::Sender<Bytes>>, event: Bytes) {
    newest.send_replace(event);
}

async fn follow(State(newest): State<watch::Sender<Bytes>>) -> Body {
    Body::from_stream(stream::unfold(newest.subscribe(), async |mut events| {
        events.changed().await.ok()?;
        let event = events.borrow_and_update().clone();
        Some((Ok::<_, Infallible>(event), events))
    }))
}
