//! The kinds of load. As with the peer, seating players is not timed, and playing is.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::bare;
use crate::client::{Connection, between};
use crate::process::Server;
use crate::sample::{Sample, Stopwatch};

const CONNECTIONS: usize = 64;
/// A drawn game.
pub const CELLS: [u8; 9] = [1, 2, 3, 5, 4, 6, 8, 7, 9];
const RUN_TIME: Duration = Duration::from_secs(6);
const SLICE_TIME: Duration = Duration::from_millis(300);

pub struct Game {
    pub id: String,
    moves_target: String,
    tokens: [String; 2],
}

impl Game {
    pub async fn create(connection: &mut Connection, setup: &str) -> Game {
        let answer = connection.call("POST /games", "", setup, 201).await;
        let id = between(answer, "\"id\":\"", '"').to_owned();
        let mut tokens = answer.split("\"token\":\"").skip(1).map(|rest| between(rest, "", '"').to_owned());
        Game {
            moves_target: format!("POST /games/{id}/moves"),
            id,
            tokens: [(); 2].map(|()| tokens.next().unwrap_or_default()),
        }
    }

    /// Plays the move with that index in `CELLS`, and checks that the game shows it.
    pub async fn play(&self, connection: &mut Connection, index: usize) {
        let body = format!("{{\"cell\":{}}}", CELLS[index]);
        let answer = connection.call(&self.moves_target, &self.tokens[index % 2], &body, 200).await;
        let (row, column) = (CELLS[index].div_ceil(3), (CELLS[index] - 1) % 3 + 1);
        assert_eq!(between(answer, "\"version\":", ',').parse(), Ok(index + 2));
        assert!(answer.contains(&format!("\"row\":{row},\"column\":{column}}}],")), "{answer}");
        assert_eq!(answer.contains("\"draw\""), index == 8);
    }
}

async fn timed(latencies: &mut Vec<Duration>, request: impl Future<Output = ()>) {
    let sent = Instant::now();
    request.await;
    latencies.push(sent.elapsed());
}

#[derive(Clone, Copy)]
pub enum Load {
    BareAxum,
    /// `link` games that nobody watches, one after another on each connection.
    Moves,
    /// Token games at 32 tables, each player with a connection and a stream.
    StreamedMoves,
    Reads,
    /// The first page of every game, with the admin key `admin`.
    Lobby,
}

/// One run. The loads take turns in short slices, so that a slow spell of the machine falls on all alike.
pub async fn interleave<const N: usize>(loads: [(Load, &Server); N]) -> [Sample; N] {
    let mut timed = loads.map(|(load, server)| (load, server, Stopwatch::default()));
    loop {
        let (load, server, stopwatch) = timed.iter_mut().min_by_key(|(.., stopwatch)| stopwatch.elapsed()).unwrap();
        if stopwatch.elapsed() >= RUN_TIME {
            return timed.map(|(_, server, stopwatch)| stopwatch.sample(server));
        }
        load.slice(server, stopwatch).await;
    }
}

impl Load {
    pub async fn slice(self, server: &Server, stopwatch: &mut Stopwatch) {
        let address = server.address;
        let (target, token, body, check): (String, _, _, fn(&str) -> bool) = match self {
            Load::Moves => {
                return stopwatch.time(server, join_all((0..CONNECTIONS).map(|_| seat_alone(address, 20))).await).await;
            }
            Load::StreamedMoves => {
                let tables = (0..CONNECTIONS / 2).map(|_| seat_table(address, address, 15));
                return stopwatch.time(server, join_all(tables).await).await;
            }
            Load::BareAxum => {
                let target = format!("POST /games/{}/moves", uuid::Uuid::new_v4());
                (target, "", "{\"cell\":5}", |answer| answer.len() == bare::BODY_BYTES)
            }
            Load::Reads => (half_played(address).await, "", "", |game| game.contains("\"version\":6,")),
            Load::Lobby => ("GET /games".into(), "admin", "", |page| page.matches("\"id\"").count() == 20),
        };
        let (connections, until) = (Connection::many(address, CONNECTIONS).await, Instant::now() + SLICE_TIME);
        let clients = connections.into_iter().map(|mut connection| {
            let (target, mut latencies) = (target.clone(), Vec::new());
            async move {
                while Instant::now() < until {
                    timed(&mut latencies, async { assert!(check(connection.call(&target, token, body, 200).await)) })
                        .await;
                }
                latencies
            }
        });
        stopwatch.time(server, clients).await;
    }
}

/// The request that reads a new game of five moves.
async fn half_played(address: SocketAddr) -> String {
    let mut connection = Connection::open(address).await;
    let game = Game::create(&mut connection, "{}").await;
    for index in 0..5 {
        game.play(&mut connection, index).await;
    }
    format!("GET /games/{}", game.id)
}

/// Creates games, and returns the playing of them.
pub async fn seat_alone(address: SocketAddr, count: usize) -> impl Future<Output = Vec<Duration>> {
    let (mut connection, mut games) = (Connection::open(address).await, Vec::new());
    for _ in 0..count {
        games.push(Game::create(&mut connection, "{}").await);
    }
    async move {
        let mut latencies = Vec::new();
        for (game, index) in games.iter().flat_map(|game| (0..9).map(move |index| (game, index))).collect::<Vec<_>>() {
            timed(&mut latencies, game.play(&mut connection, index)).await;
        }
        latencies
    }
}

/// Creates games, and returns the playing of them. A move lasts until its answer and both events are in.
pub async fn seat_table(
    playing: SocketAddr,
    watching: SocketAddr,
    count: usize,
) -> impl Future<Output = Vec<Duration>> {
    let (mut players, mut games) = (Connection::many(playing, 2).await, Vec::new());
    for _ in 0..count {
        let game = Game::create(&mut players[0], "{\"access\":\"private\"}").await;
        games.push(([Connection::watch(watching, &game.id).await, Connection::watch(watching, &game.id).await], game));
    }
    async move {
        let mut latencies = Vec::new();
        for ([first, second], game) in &mut games {
            for index in 0..9 {
                let exchange = async {
                    game.play(&mut players[index % 2], index).await;
                    first.expect_event(index + 2).await;
                    second.expect_event(index + 2).await;
                };
                timed(&mut latencies, exchange).await;
            }
        }
        latencies
    }
}
