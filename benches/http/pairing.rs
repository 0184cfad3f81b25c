//! Seeks on two replicas of one PostgreSQL.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::client::{Connection, id};
use crate::process::{BOTH_CORES, Postgres};
use crate::sample::Waits;
use crate::size::scaled;

pub async fn run() {
    let postgres = Postgres::start();
    let replicas = [(); 2].map(|()| postgres.replica(BOTH_CORES));
    let [first, second] = replicas.each_ref().map(|replica| replica.address);
    for (name, later) in [("on one replica", first), ("across two", second)] {
        let mut waits = Vec::new();
        for _ in 0..scaled(30) {
            waits.push(pair(first, later).await);
        }
        println!("from the second seek to both answers, {name}: {}", Waits::of(waits));
    }

    let each = scaled(500);
    let seekers = [Connection::many(first, each).await, Connection::many(second, each).await];
    let (started, mut seats) = (Instant::now(), HashMap::<String, usize>::new());
    for game in join_all(seekers.into_iter().flatten().map(seek)).await {
        *seats.entry(game).or_default() += 1;
    }
    assert!(seats.values().all(|&count| count == 2), "a game has other than two seekers");
    println!("{} seekers at once on two replicas: {} games in {:.2?}", 2 * each, seats.len(), started.elapsed());
}

async fn pair(earlier: SocketAddr, later: SocketAddr) -> Duration {
    let waiting = tokio::spawn(seek(Connection::open(earlier).await));
    let newcomer = Connection::open(later).await;
    // At random, so as not to keep step with the replicas' own looks.
    sleep(Duration::from_millis(fastrand::u64(50..150))).await;
    let sent = Instant::now();
    assert_eq!(seek(newcomer).await, waiting.await.unwrap());
    sent.elapsed()
}

/// Returns the game's id.
async fn seek(connection: Connection) -> String {
    id(connection.front_end().call("POST /seeks", "", "{}", 201).await).into()
}
