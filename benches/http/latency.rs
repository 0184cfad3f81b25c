//! How long one player waits while something else is going on.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::task::JoinSet;

use crate::client::Connection;
use crate::load::{self, Game};
use crate::process::{BOTH_CORES, Postgres, Server, scratch, sqlite_url};
use crate::sample::{RUNS, Sample, Stopwatch};

/// Games whose creation makes the computer search, and games to analyse, for each of the engine's lanes.
const ENGINE_WORK: [(&str, bool); 4] = [
    (r#"{"size":15,"players":[{},{"computer":"hard"}],"moves":[{"cell":113},{"cell":114},{"cell":129}]}"#, false),
    (r#"{"size":4,"win_length":4,"players":[{"computer":"hard"},{}]}"#, false),
    (r#"{"size":15,"moves":[{"cell":113},{"cell":114}]}"#, true),
    (r#"{"size":4,"win_length":4}"#, true),
];

pub async fn beside_a_busy_engine() {
    let (folder, refusals) = (scratch(), Arc::new(AtomicUsize::new(0)));
    let server = Server::noughts(BOTH_CORES, &sqlite_url(&folder), &[]);
    println!("moves between people, engine idle       {}", one_game_at_a_time(&server).await);
    let crowd = ENGINE_WORK.repeat(16).into_iter().map(|work| keep_engine_busy(server.address, work, refusals.clone()));
    let mut crowd = JoinSet::from_iter(crowd);
    tokio::time::sleep(Duration::from_secs(1)).await;
    println!("moves between people, engine saturated  {}", one_game_at_a_time(&server).await);
    assert!(crowd.try_join_next().is_none() && refusals.load(Relaxed) > 0, "the engine was not saturated");
}

async fn one_game_at_a_time(server: &Server) -> Sample {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let mut stopwatch = Stopwatch::default();
        stopwatch.time(server, [load::seat_alone(server.address, 200).await]).await;
        runs.push(stopwatch.sample(server));
    }
    Sample::median(&runs)
}

async fn keep_engine_busy(address: SocketAddr, (setup, analyses): (&str, bool), refusals: Arc<AtomicUsize>) {
    let mut connection = Connection::open(address).await;
    let (target, body) = match analyses {
        true => (format!("GET /games/{}/analysis", Game::create(&mut connection, setup).await.id), ""),
        false => ("POST /games".into(), setup),
    };
    loop {
        let (status, answer) = connection.try_call(&target, "", body).await;
        if status >= 300 {
            assert!(answer.contains("\"busy\""), "{answer}");
            refusals.fetch_add(1, Relaxed);
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }
}

pub async fn across_replicas() {
    let postgres = Postgres::start();
    let [playing, watching] = [(); 2].map(|()| Server::noughts(BOTH_CORES, &postgres.url, &[]));
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let mut stopwatch = Stopwatch::default();
        stopwatch.time(&playing, [load::seat_table(playing.address, watching.address, 30).await]).await;
        runs.push(stopwatch.sample(&playing));
    }
    println!("from a move on one replica to its events on another  {}", Sample::median(&runs));
}
