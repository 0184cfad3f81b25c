//! Rates, beside bare axum and the peer.

use std::path::Path;

use crate::process::{Postgres, SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{RUNS, Sample};
use crate::{load, peer};

const NAMES: [&str; 7] = [
    "bare axum",
    "moves, memory",
    "moves, SQLite",
    "moves, SQLite, tokens and streams",
    "reads, SQLite",
    "moves, PostgreSQL",
    "moves, PostgreSQL, tokens and streams",
];

pub async fn run(peer_folder: Option<&Path>) {
    // The loads take turns, so that a slow spell of the machine falls on all alike.
    let mut rounds = Vec::new();
    for _ in 0..RUNS {
        rounds.push(round().await);
    }
    let samples: [Sample; 7] =
        std::array::from_fn(|index| Sample::median(&Vec::from_iter(rounds.iter().map(|round| round[index]))));
    let peer_rate = peer_folder.map(peer::measure);
    for (name, sample) in NAMES.iter().zip(samples) {
        let of_peer = peer_rate
            .filter(|_| name.starts_with("moves"))
            .map(|rate| format!("  {:4.1} × peer", sample.per_second / rate));
        println!(
            "{name:38}{sample}  {:.2} × bare{}",
            sample.per_second / samples[0].per_second,
            of_peer.unwrap_or_default()
        );
    }
    if peer_rate.is_none() {
        println!("The peer was not measured: no folder was given.");
    }
}

async fn round() -> [Sample; NAMES.len()] {
    let on = |url: &str| Server::noughts(SERVER_CORE, url, &[]);
    let folders = [(); 3].map(|()| scratch());
    let bare = load::bare_axum().await;
    let memory = load::moves(&on("memory")).await;
    let sqlite = load::moves(&on(&sqlite_url(&folders[0]))).await;
    let streamed = load::streamed_moves(&on(&sqlite_url(&folders[1]))).await;
    let reads = load::reads(&on(&sqlite_url(&folders[2]))).await;
    let postgres = Postgres::start();
    let shared = load::moves(&on(&postgres.url)).await;
    let shared_streamed = load::streamed_moves(&on(&postgres.url)).await;
    [bare, memory, sqlite, streamed, reads, shared, shared_streamed]
}
