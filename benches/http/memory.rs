//! How memory, start-up and latency behave as games, streams and time pile up.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tempfile::TempDir;

use crate::client::Connection;
use crate::load::{CELLS, Game, Load, interleave};
use crate::process::{SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{RUNS, Sample, Stopwatch, median};

const MILLION: usize = 1_000_000;
const STREAMS: usize = 10_000;

pub async fn at_a_million() {
    let (small, large) = (scratch(), scratch());
    fill(&sqlite_url(&small), MILLION / 10).await;
    for (store, url) in [("memory", "memory".into()), ("SQLite", sqlite_url(&large))] {
        println!("resident bytes per finished game at a million, {store}: {:.0}", fill(&url, MILLION).await);
    }
    let mut starts = Vec::new();
    for _ in 0..RUNS {
        starts.push(start_up(&large).await);
    }
    let [ready_ms, idle_mib] = [0, 1].map(|figure| median(starts.iter().map(|start| start[figure])));
    println!("with a million stored games: ready in {ready_ms:.0} ms, idle at {idle_mib:.1} MiB\n");

    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let copies = [&small, &large].map(copy_of);
        let [small, large] =
            copies.each_ref().map(|copy| Server::noughts(SERVER_CORE, &sqlite_url(copy), &["--admin-key=admin"]));
        let [small_lobby, large_lobby] = interleave([(Load::Lobby, &small), (Load::Lobby, &large)]).await;
        let [small_moves, large_moves] = interleave([(Load::Moves, &small), (Load::Moves, &large)]).await;
        runs.push([small_lobby, large_lobby, small_moves, large_moves]);
    }
    for (name, [small, large]) in ["lobby", "moves"].iter().zip(Sample::medians(&runs).as_chunks().0) {
        println!("{name} at 100,000    {small}\n{name} at a million  {large}");
        println!("  p50 × {:.2}, p99 × {:.2}", large.p50_ms / small.p50_ms, large.p99_ms / small.p99_ms);
    }
}

/// Synced, or writing it out would slow the run that follows.
fn copy_of(folder: &TempDir) -> TempDir {
    let copy = scratch();
    std::fs::copy(folder.path().join("games.db"), copy.path().join("games.db")).unwrap();
    std::fs::File::open(copy.path().join("games.db")).unwrap().sync_all().unwrap();
    copy
}

/// Stores finished games, and returns the resident bytes that each one added.
async fn fill(url: &str, count: usize) -> f64 {
    let server = Server::noughts(SERVER_CORE, url, &[]);
    let setup = serde_json::json!({"moves": CELLS.map(|cell| serde_json::json!({"cell": cell}))}).to_string();
    let (connections, before) = (Connection::many(server.address, 50).await, server.resident_bytes());
    let create = async |mut connection: Connection| {
        for _ in 0..count / 50 {
            assert!(connection.call("POST /games", "", &setup, 201).await.contains("\"full_board\""));
        }
    };
    join_all(connections.into_iter().map(create)).await;
    let bytes_each = (server.resident_bytes() - before) / count as f64;
    server.stop();
    bytes_each
}

/// Milliseconds from starting the process to its being ready, and its memory a moment later.
async fn start_up(folder: &TempDir) -> [f64; 2] {
    let started = Instant::now();
    let server = Server::noughts(SERVER_CORE, &sqlite_url(folder), &[]);
    Connection::open(server.address).await.call("GET /readyz", "", "", 200).await;
    let ready_ms = started.elapsed().as_secs_f64() * 1e3;
    tokio::time::sleep(Duration::from_millis(500)).await;
    let idle_mib = server.resident_mib();
    server.stop();
    [ready_ms, idle_mib]
}

pub async fn with_streams() {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let folder = scratch();
        let server = Server::noughts(SERVER_CORE, &sqlite_url(&folder), &[]);
        let (mut player, mut watched) = (Connection::open(server.address).await, Vec::new());
        let before = server.resident_bytes();
        for _ in 0..STREAMS / 2 {
            let game = Game::create(&mut player, "{}").await;
            watched.push((join_all([(); 2].map(|()| Connection::watch(server.address, &game.id))).await, game));
        }
        for (streams, game) in &mut watched {
            game.play(&mut player, 0).await;
            join_all(streams.iter_mut().map(|stream| stream.expect_event(2))).await;
        }
        runs.push((server.resident_bytes() - before) / STREAMS as f64 / 1024.0);
    }
    println!("{STREAMS} streams, each of which got its event: {:.1} KiB each, their games included", median(runs));
}

pub async fn over_ten_minutes() {
    let folder = scratch();
    let server = Server::noughts(SERVER_CORE, &sqlite_url(&folder), &["--memory-games=1000"]);
    let started = Instant::now();
    for minute in 1..=10 {
        let mut stopwatch = Stopwatch::default();
        while started.elapsed() < Duration::from_secs(60 * minute) {
            Load::Moves.slice(&server, &mut stopwatch).await;
            Load::StreamedMoves.slice(&server, &mut stopwatch).await;
        }
        println!("minute {minute:2}  {}", stopwatch.sample(&server));
    }
}
