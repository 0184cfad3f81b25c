//! Rates, beside bare axum, another build and the peer.

use std::path::Path;

use crate::client::Connection;
use crate::load::{Load, Request, interleave};
use crate::peer::Peer;
use crate::play::Table;
use crate::process::{BOTH_CORES, Postgres, SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{Sample, Stopwatch, print_medians, spread};
use crate::size::{runs, scaled};

const RUN_MILLIS: usize = 2500;
const NAMES: [&str; 12] = [
    "real moves, PostgreSQL",
    "real games, PostgreSQL",
    "plain moves, PostgreSQL",
    "real moves, SQLite",
    "real games, SQLite",
    "plain moves, SQLite",
    "plain moves, memory",
    "bare axum",
    "the other build's plain moves, SQLite",
    "the other build's plain moves, memory",
    "plain moves, fresh PostgreSQL",
    "the other build's plain moves, fresh PostgreSQL",
];

pub async fn run(peer: Option<&Peer>, other_build: Option<&Path>) {
    let (mut samples, mut peer_moves) = (Vec::new(), Vec::new());
    for _ in 0..runs() {
        let mut run = on_postgres().await;
        peer_moves.extend(peer.map(Peer::measure));
        run.extend(on_one_machine(other_build).await);
        if let Some(program) = other_build {
            run.extend(both_builds_on_postgres(program).await);
        }
        samples.push(run);
    }
    print_medians(&NAMES, &samples);

    let place = |name: &str| NAMES.iter().position(|&known| known == name).unwrap();
    let compare = |name: &str, other: &str| {
        let pairs = || samples.iter().map(|run| (run[place(name)], run[place(other)]));
        let rates = spread(pairs().map(|(ours, theirs)| ours.per_second / theirs.per_second));
        let by_cpu = spread(pairs().map(|(ours, theirs)| theirs.cpu_us / ours.cpu_us));
        println!("{name} against {other}: {rates} by rate, {by_cpu} by CPU");
    };
    for name in ["plain moves, SQLite", "plain moves, memory"] {
        compare(name, "bare axum");
        other_build.inspect(|_| compare(name, &format!("the other build's {name}")));
    }
    other_build
        .inspect(|_| compare("plain moves, fresh PostgreSQL", "the other build's plain moves, fresh PostgreSQL"));
    for name in ["real moves, SQLite", "real moves, PostgreSQL"].into_iter().filter(|_| peer.is_some()) {
        let pairs = || samples.iter().map(|run| run[place(name)]).zip(&peer_moves);
        let rates = spread(pairs().map(|(ours, theirs)| ours.per_second / theirs.per_second));
        let by_cpu = spread(pairs().map(|(ours, theirs)| theirs.cpu_us / (ours.cpu_us + ours.database_cpu_us)));
        println!("{name} against the peer: {rates} by rate, {by_cpu} by CPU, the database's included");
    }
    if peer.is_none() {
        println!("The peer was not measured: --peer names its folder.");
    }
    one_table().await;
}

/// Apart from the rest, because PostgreSQL works on in the background.
async fn on_postgres() -> Vec<Sample> {
    let postgres = Postgres::start();
    let server = postgres.replica(SERVER_CORE);
    interleave(RUN_MILLIS, &[Load::RealMoves, Load::RealGames, Load::PlainMoves].map(|load| (load, &server))).await
}

/// Each has an empty PostgreSQL of its own, since their schemas may differ.
async fn both_builds_on_postgres(other_build: &Path) -> Vec<Sample> {
    let [ours, theirs] = [(); 2].map(|()| Postgres::start());
    let servers = [ours.replica(SERVER_CORE), theirs.replica_of_other_build(SERVER_CORE, other_build)];
    interleave(RUN_MILLIS, &servers.each_ref().map(|server| (Load::PlainMoves, server))).await
}

async fn on_one_machine(other_build: Option<&Path>) -> Vec<Sample> {
    let folders = [(); 3].map(|()| scratch());
    let [real_url, plain_url, other_url] = folders.each_ref().map(sqlite_url);
    let [real, plain, memory] = [&real_url, &plain_url, "memory"].map(|url| Server::noughts(SERVER_CORE, url, &[]));
    let bare = Server::bare_axum();
    let others =
        other_build.map(|program| [&other_url, "memory"].map(|url| Server::other_build(SERVER_CORE, program, url)));
    let mut loads = vec![
        (Load::RealMoves, &real),
        (Load::RealGames, &real),
        (Load::PlainMoves, &plain),
        (Load::PlainMoves, &memory),
        (Load::Repeat(Request::to_bare_axum()), &bare),
    ];
    loads.extend(others.iter().flatten().map(|server| (Load::PlainMoves, server)));
    interleave(RUN_MILLIS, &loads).await
}

/// Latency, with nothing else going on.
async fn one_table() {
    let (folder, postgres) = (scratch(), Postgres::start());
    let alone = Server::noughts(BOTH_CORES, &sqlite_url(&folder), &[]);
    let [first, second] = [(); 2].map(|()| postgres.replica(BOTH_CORES));
    for (name, playing, watching) in [
        ("one table, SQLite", &alone, &alone),
        ("one table, PostgreSQL", &first, &first),
        ("one table, events from another replica", &first, &second),
    ] {
        Connection::open(watching.address).await.call("GET /readyz", "", "", 200).await;
        let (table, mut stopwatch) = (Table::new(playing.address, watching.address).await, Stopwatch::default());
        stopwatch.time(playing, [table.seat(scaled(30)).await]).await;
        println!("{name:52}{}", stopwatch.sample(playing));
    }
}
