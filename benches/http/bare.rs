//! The ceiling: an axum route that parses a small JSON body and returns a fixed one.

use axum::http::header::CONTENT_TYPE;
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;

/// Makes the benchmark's own program be this server.
pub const ARGUMENT: &str = "--serve-bare-axum";
/// The mean size of a game over the moves that the benchmark plays.
pub const BODY_BYTES: usize = 770;

#[derive(Deserialize)]
struct Move {
    cell: u8,
}

#[tokio::main]
pub async fn serve() {
    static BODY: [u8; BODY_BYTES] = [b' '; BODY_BYTES];
    let answer = async |Json(Move { cell })| {
        assert!(cell > 0);
        ([(CONTENT_TYPE, "application/json")], &BODY[..])
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    eprintln!("http://{}", listener.local_addr().unwrap());
    axum::serve(listener, Router::new().route("/games/{id}/moves", post(answer))).await.unwrap();
}
