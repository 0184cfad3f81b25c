//! Seeks on two replicas of one PostgreSQL.

use std::cell::Cell;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::client::{Connection, id, repeat};
use crate::play::Account;
use crate::process::{BOTH_CORES, Postgres};
use crate::sample::{Waits, median, spread};
use crate::size::{runs, scaled};

const SEEKERS: usize = 1000;
const BLOCKS: usize = 100;

pub async fn run(other_build: Option<&Path>) {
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

    let (guests, seekers) = (vec![String::new(); scaled(SEEKERS)], scaled(SEEKERS));
    let make = |address| repeat(address, seekers, async |connection| Account::create(connection).await);
    let (plain, blocking) = (make(first).await, make(first).await);
    let (next, blocks) = (Cell::new(0), scaled(BLOCKS).min(seekers / 10));
    let block = async |connection: &mut Connection| {
        let place = next.replace(next.get() + 1);
        for other in fastrand::choose_multiple((0..seekers).filter(|&other| other != place), blocks) {
            connection.call(&format!("PUT /me/blocks/{}", blocking[other].id), &blocking[place].key, "", 204).await;
        }
    };
    repeat(first, seekers, block).await;
    let keys = |accounts: &[Account]| Vec::from_iter(accounts.iter().map(|account| account.key.clone()));
    let mut crowds = vec![
        ("guests".into(), [first, second], guests),
        ("accounts".into(), [first, second], keys(&plain)),
        (format!("accounts that each block {blocks}"), [first, second], keys(&blocking)),
    ];
    let other = other_build.map(|program| {
        let postgres = Postgres::start();
        ([(); 2].map(|()| postgres.replica_of_other_build(BOTH_CORES, program)), postgres)
    });
    if let Some(([one, two], _)) = &other {
        crowds.push(("accounts of the other build".into(), [one.address, two.address], keys(&make(one.address).await)));
    }
    let mut times = Vec::new();
    for _ in 0..runs() + 2 {
        let mut run = Vec::new();
        for (_, replicas, keys) in &crowds {
            run.push(pair_crowd(*replicas, keys).await);
        }
        times.push(run);
    }
    for (place, (name, ..)) in crowds.iter().enumerate() {
        let (seconds, ratio) =
            (median(times.iter().map(|run| run[place])), spread(times.iter().map(|run| run[place] / run[1])));
        println!(
            "{seekers} {name} at once on two replicas are paired in {seconds:.2} s, which is {ratio} the accounts' time"
        );
    }
    if other.is_some() {
        println!("With blocks, to the other build without: {}", spread(times.iter().map(|run| run[2] / run[3])));
    }
}

/// The seconds until the last game is made. The last few may be left with nobody whom they can meet.
async fn pair_crowd(replicas: [SocketAddr; 2], keys: &[String]) -> f64 {
    let connections = join_all((0..keys.len()).map(|place| Connection::open(replicas[place % 2]))).await;
    let (started, mut seats, mut last) = (Instant::now(), HashMap::<String, usize>::new(), Duration::ZERO);
    let seek = async |(connection, key): (Connection, &String)| {
        let mut connection = connection.front_end();
        let (status, game) = connection.try_call("POST /seeks?wait=5", key, "{}").await.unwrap();
        (status != 204).then(|| (id(game).to_owned(), started.elapsed()))
    };
    for (game, time) in join_all(connections.into_iter().zip(keys).map(seek)).await.into_iter().flatten() {
        *seats.entry(game).or_default() += 1;
        last = last.max(time);
    }
    assert!(seats.values().all(|&count| count == 2) && 2 * seats.len() + 4 >= keys.len(), "{} games", seats.len());
    last.as_secs_f64()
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
