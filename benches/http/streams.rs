//! Many open streams: what they hold, and what a move costs when they all watch one game.

use std::path::Path;

use futures_util::future::join_all;
use tempfile::TempDir;

use crate::client::{Connection, Events, repeat, version};
use crate::play::{Account, Game, LONG_GAME_MOVES, RATED, long_game};
use crate::process::{SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{Sample, Stopwatch, print_costs};
use crate::size::{runs, scaled};

const WATCHERS: usize = 2000;
const WATCHED_MOVES: usize = 30;
/// The default limit on connections.
const MOST_STREAMS: u64 = 20_000;
const FILES_FOR_THE_REST: u64 = 200;

pub async fn run(other_build: Option<&Path>) {
    // `None` is this build.
    let builds = Vec::from_iter([None].into_iter().chain(other_build.map(Some)));
    let mut samples = Vec::new();
    for _ in 0..runs() {
        samples.push(one_watched_game(&builds).await);
    }
    let name = format!("a move with {} watchers of a long 19×19 game", scaled(WATCHERS));
    let names = ["bare axum, writing the same bytes to as many", &name, "the same on the other build"];
    print_costs(&names[..=builds.len()], &samples);

    let (file_limit, _) = rlimit::Resource::NOFILE.get().unwrap();
    let pairs = scaled((file_limit.min(MOST_STREAMS) - FILES_FOR_THE_REST) as usize / 2);
    for (build, which) in builds.into_iter().zip(["", ", on the other build"]) {
        let (games, accounts) = (of_games(build, pairs).await, of_accounts(build, pairs).await);
        for (route, kib) in [("/games/{id}/events", games), ("/me/events", accounts)] {
            let count = 2 * pairs;
            println!("{count} streams of {route}{which}, each with an event sent: {kib:.1} KiB each, games included");
        }
    }
}

fn start(build: Option<&Path>) -> (Server, TempDir) {
    let folder = scratch();
    match build {
        Some(program) => (Server::other_build(SERVER_CORE, program, &sqlite_url(&folder)), folder),
        None => (Server::noughts(SERVER_CORE, &sqlite_url(&folder), &[]), folder),
    }
}

/// Bare axum's sample, and then each build's.
async fn one_watched_game(builds: &[Option<&Path>]) -> Vec<Sample> {
    let (servers, bare) = (Vec::from_iter(builds.iter().copied().map(start)), Server::bare_axum());
    let (mut tables, mut bare_watchers) = (Vec::new(), Vec::new());
    for (server, _) in &servers {
        let (mut player, mut watchers) = (Connection::open(server.address).await, Vec::new());
        let game = Game::create(&mut player, "", &long_game()).await;
        for _ in 0..scaled(WATCHERS) {
            watchers.push(Events::of_game(server.address, &game.id).await);
        }
        tables.push((server, player, game, watchers, Stopwatch::default()));
    }
    for _ in 0..scaled(WATCHERS) {
        bare_watchers.push(Connection::open(bare.address).await.into_events("GET /events", "").await);
    }
    let (mut announcer, mut bare_stopwatch) = (Connection::open(bare.address).await, Stopwatch::default());
    for count in 1..=WATCHED_MOVES {
        let body = format!("{{\"cell\":{}}}", LONG_GAME_MOVES + count);
        let mut event = String::new();
        // This build goes last, so that bare axum sends its bytes.
        for (server, player, game, watchers, stopwatch) in tables.iter_mut().rev() {
            let moving = async {
                player.call(&game.moves_target, "", &body, 200).await;
                event = all_hear(watchers, count + 1).await;
            };
            stopwatch.time_one(server, moving).await;
        }
        let announcing = async {
            announcer.call("POST /events", "", &event, 200).await;
            all_hear(&mut bare_watchers, count + 1).await;
        };
        bare_stopwatch.time_one(&bare, announcing).await;
    }
    let samples = tables.into_iter().map(|(server, .., stopwatch)| stopwatch.sample(server));
    [bare_stopwatch.sample(&bare)].into_iter().chain(samples).collect()
}

/// Returns the event.
async fn all_hear(watchers: &mut [Events], expected_version: usize) -> String {
    let (last, others) = watchers.split_last_mut().unwrap();
    for watcher in others {
        watcher.expect_version(expected_version).await;
    }
    let event = last.next_game().await;
    assert_eq!(version(event), expected_version);
    event.into()
}

/// KiB for each stream.
async fn of_games(build: Option<&Path>, games: usize) -> f64 {
    let (server, _folder) = start(build);
    let (address, before) = (server.address, server.resident_bytes());
    let seat = async |player: &mut Connection| {
        let game = Game::create(player, "", "{}").await;
        let mut streams = [Events::of_game(address, &game.id).await, Events::of_game(address, &game.id).await];
        let version = game.play(player, "", 0).await;
        join_all(streams.iter_mut().map(|stream| stream.expect_version(version))).await;
        streams
    };
    let open = repeat(address, games, seat).await;
    (server.resident_bytes() - before) / (2 * open.len()) as f64 / 1024.0
}

async fn of_accounts(build: Option<&Path>, games: usize) -> f64 {
    let (server, _folder) = start(build);
    let (address, before) = (server.address, server.resident_bytes());
    let seat = async |player: &mut Connection| {
        let [host, guest] = [Account::create(player).await, Account::create(player).await];
        Game::create(player, &host.key, RATED).await.join(player, &guest.key).await;
        let mut streams = [host.events(address).await, guest.events(address).await];
        join_all(streams.iter_mut().map(|stream| stream.expect_version(2))).await;
        streams
    };
    let open = repeat(address, games, seat).await;
    (server.resident_bytes() - before) / (2 * open.len()) as f64 / 1024.0
}
