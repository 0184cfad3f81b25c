//! Memory as games pile up, and under a client that asks for too much.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::client::{Connection, repeat};
use crate::play::{CELLS, Game, LONG_GAME_MOVES, long_game, public_game};
use crate::process::{BOTH_CORES, SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{Waits, timed};
use crate::size::scaled;

const GREEDY_CONNECTIONS: usize = 3000;

pub async fn run() {
    finished_games().await;
    let (folder, games, setup) = (scratch(), scaled(210_000), long_game());
    let server = Server::noughts(BOTH_CORES, &sqlite_url(&folder), &[]);
    repeat(server.address, 100, async |player| public_game(player, 19, scaled(LONG_GAME_MOVES)).await).await;
    repeat(server.address, games, async |player| _ = Game::create(player, "", &setup).await).await;
    println!("after {games} long 19×19 games on SQLite: at most {:.0} MiB", server.peak_mib());
    beside_a_greedy_reader(&server).await;
}

async fn finished_games() {
    let (server, games) = (Server::noughts(SERVER_CORE, "memory", &[]), scaled(1_000_000));
    let (setup, before) = (serde_json::json!({"moves": CELLS}).to_string(), server.resident_bytes());
    let create = async |player: &mut Connection| {
        assert!(player.call("POST /games", "", &setup, 201).await.contains("\"full_board\""))
    };
    repeat(server.address, games, create).await;
    println!(
        "{games} finished plain games in memory: {:.0} bytes each",
        (server.resident_bytes() - before) / games as f64
    );
}

async fn beside_a_greedy_reader(server: &Server) {
    let (connections, until) = (scaled(GREEDY_CONNECTIONS), Instant::now() + Duration::from_secs(10));
    let readers = JoinSet::from_iter((0..connections).map(|_| read_long_pages(server.address, until)));
    let (mut creator, mut waits) = (Connection::of_client(server.address, 1).await.front_end(), Vec::new());
    while Instant::now() < until {
        timed(&mut waits, Game::create(&mut creator, "", "{}")).await;
        sleep(Duration::from_millis(20)).await;
    }
    let counts = readers.join_all().await;
    let [pages, refusals] = [0, 1].map(|kind| counts.iter().map(|counts| counts[kind]).sum::<usize>());
    println!(
        "one client reading pages of 100 long games on {connections} connections: {pages} pages, {refusals} refusals"
    );
    println!("another's keyed creations meanwhile, none refused: {}", Waits::of(waits));
    println!("memory throughout: at most {:.0} MiB", server.peak_mib());
}

/// Returns how many pages it got, and how many refusals.
async fn read_long_pages(address: SocketAddr, until: Instant) -> [usize; 2] {
    let (mut connection, [mut pages, mut refusals]) = (Connection::open(address).await, [0; 2]);
    while Instant::now() < until {
        match connection.try_call("GET /games?limit=100&size=19&include=moves", "", "").await {
            Some((200, _)) => pages += 1,
            Some((status @ ..429, answer)) => panic!("{status}: {answer}"),
            refusal => {
                if refusal.is_none() {
                    connection = Connection::open(address).await;
                }
                refusals += 1;
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
    [pages, refusals]
}
