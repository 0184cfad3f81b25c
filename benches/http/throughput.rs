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
const OTHER: &str = "the other build's ";

/// A run's samples, each under its load's name.
type Run = Vec<(String, Sample)>;

pub async fn run(peer: Option<&Peer>, other_build: Option<&Path>) {
    let (mut all, mut peer_moves) = (Vec::new(), Vec::new());
    for _ in 0..runs() {
        let mut run = on_postgres(other_build).await;
        peer_moves.extend(peer.map(Peer::measure));
        run.extend(on_one_machine(other_build).await);
        all.push(run);
    }
    let names = Vec::from_iter(all[0].iter().map(|(name, _)| name.as_str()));
    let samples = Vec::from_iter(all.iter().map(|run| Vec::from_iter(run.iter().map(|&(_, sample)| sample))));
    print_medians(&names, &samples);

    let of = |name: &str| {
        let place = names.iter().position(|&known| known == name).unwrap();
        samples.iter().map(move |run| run[place])
    };
    for name in ["plain moves, SQLite", "plain moves, memory"] {
        compare(name, "bare axum", of(name), of("bare axum").map(|bare| (bare.per_second, bare.all_cpu_us())));
    }
    for (other, name) in names.iter().filter_map(|other| Some((other, other.strip_prefix(OTHER)?))) {
        compare(name, "the other build", of(name), of(other).map(|theirs| (theirs.per_second, theirs.all_cpu_us())));
    }
    for name in ["real moves, SQLite", "real moves, PostgreSQL"].into_iter().filter(|_| peer.is_some()) {
        compare(name, "the peer", of(name), peer_moves.iter().map(|theirs| (theirs.per_second, theirs.cpu_us)));
    }
    if peer.is_none() {
        println!("The peer was not measured: --peer names its folder.");
    }
    one_table().await;
}

/// `theirs` are the other's rate and CPU in each run.
fn compare(name: &str, other: &str, ours: impl Iterator<Item = Sample>, theirs: impl Iterator<Item = (f64, f64)>) {
    let ratios = ours.zip(theirs).map(|(ours, (rate, cpu_us))| (ours.per_second / rate, cpu_us / ours.all_cpu_us()));
    let (rates, by_cpu): (Vec<_>, Vec<_>) = ratios.unzip();
    println!("{name} against {other}: {} by rate, {} by CPU with the database's", spread(rates), spread(by_cpu));
}

/// Apart from the rest, because PostgreSQL works on in the background. Each build has its own, since their schemas
/// may differ.
async fn on_postgres(other_build: Option<&Path>) -> Run {
    let (postgres, other_postgres) = (Postgres::start(), other_build.map(|_| Postgres::start()));
    let server = postgres.replica(SERVER_CORE);
    let other = other_postgres.as_ref().zip(other_build);
    let other = other.map(|(postgres, program)| postgres.replica_of_other_build(SERVER_CORE, program));
    let builds = [("", &server)].into_iter().chain(other.iter().map(|other| (OTHER, other)));
    measure(builds.flat_map(|(whose, server)| loads_on(whose, "PostgreSQL", server, server))).await
}

async fn on_one_machine(other_build: Option<&Path>) -> Run {
    let folders = [(); 4].map(|()| scratch());
    let [real, plain, other_real, other_plain] = folders.each_ref().map(sqlite_url);
    let ours = [&real, &plain, "memory"].map(|url| Server::noughts(SERVER_CORE, url, &[]));
    let others = other_build
        .map(|program| [&other_real, &other_plain, "memory"].map(|url| Server::other_build(SERVER_CORE, program, url)));
    let bare = Server::bare_axum();
    let builds = [("", &ours)].into_iter().chain(others.iter().map(|others| (OTHER, others)));
    let loads = builds.flat_map(|(whose, [real, plain, memory])| {
        let in_memory = (format!("{whose}plain moves, memory"), (Load::PlainMoves, memory));
        loads_on(whose, "SQLite", real, plain).into_iter().chain([in_memory])
    });
    measure(loads.chain([("bare axum".into(), (Load::Repeat(Request::to_bare_axum()), &bare))])).await
}

fn loads_on<'a>(whose: &str, store: &str, real: &'a Server, plain: &'a Server) -> [(String, (Load, &'a Server)); 3] {
    [
        (format!("{whose}real moves, {store}"), (Load::RealMoves, real)),
        (format!("{whose}real games, {store}"), (Load::RealGames, real)),
        (format!("{whose}plain moves, {store}"), (Load::PlainMoves, plain)),
    ]
}

async fn measure(loads: impl Iterator<Item = (String, (Load, &Server))>) -> Run {
    let (names, loads): (Vec<_>, Vec<_>) = loads.unzip();
    names.into_iter().zip(interleave(RUN_MILLIS, &loads).await).collect()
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
