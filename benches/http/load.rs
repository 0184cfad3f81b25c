//! The kinds of load, and their taking of turns.

use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::bare;
use crate::client::Connection;
use crate::play::{Table, seat_alone};
use crate::process::Server;
use crate::sample::{Sample, Stopwatch, print_costs, timed};
use crate::size::{runs, scaled};

pub const PRESENCE: &str = "event: presence";
const CONNECTIONS: usize = 64;
const COMPARED_MILLIS: usize = 600;
const SLICE_TIME: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub enum Load {
    /// In `link` games that nobody watches, one after another on each connection.
    PlainMoves,
    /// In rated, clocked games at 32 tables. As with the peer, seating players is not timed.
    RealMoves,
    /// The same, with tokens that this makes in place of keys.
    RealMovesWithJwts(fn() -> String),
    /// As real moves, with creating and joining timed too.
    RealGames,
    Repeat(Request),
    /// Opening a stream, reading that many games or presences from it, and closing it.
    Opening(Request),
}

/// One that can be made again and again.
#[derive(Clone)]
pub struct Request {
    target: String,
    token: String,
    body: &'static str,
    /// Its answer must hold the text that many times.
    expected: (&'static str, usize),
}

impl Request {
    pub fn for_games(path: &str, token: &str, count: usize) -> Request {
        Request::get(path, token, ("\"first_player\"", count))
    }

    pub fn get(path: &str, token: &str, expected: (&'static str, usize)) -> Request {
        Request { target: format!("GET {path}"), token: token.into(), body: "", expected }
    }

    pub fn to_bare_axum() -> Request {
        let target = format!("POST /games/{}/moves", uuid::Uuid::new_v4());
        Request { target, token: String::new(), body: "{\"cell\":5}", expected: (bare::LAST_BYTE, 1) }
    }

    async fn make(&self, connection: &mut Connection) {
        let (answer, (text, count)) = (connection.call(&self.target, &self.token, self.body, 200).await, self.expected);
        assert_eq!(answer.matches(text).count(), count, "{}: {answer}", self.target);
    }

    async fn read_games(&self, connection: Connection) {
        let mut events = connection.into_events(&self.target, &self.token).await;
        let (text, count) = self.expected;
        for _ in 0..count {
            let event =
                if text == PRESENCE { events.next_starting(text.as_bytes()).await } else { events.next_game().await };
            assert!(event.contains(text));
        }
    }
}

/// One run, which gives each load that many milliseconds. The loads take turns in short slices, so that a slow spell
/// of the machine falls on all alike.
pub async fn interleave(millis: usize, loads: &[(Load, &Server)]) -> Vec<Sample> {
    let mut timed = Vec::from_iter(loads.iter().map(|(load, server)| (load, *server, Stopwatch::default())));
    loop {
        let (load, server, stopwatch) = timed.iter_mut().min_by_key(|(.., stopwatch)| stopwatch.elapsed()).unwrap();
        if stopwatch.elapsed() >= Duration::from_millis(scaled(millis) as u64) {
            return timed.into_iter().map(|(_, server, stopwatch)| stopwatch.sample(server)).collect();
        }
        load.slice(server, stopwatch).await;
    }
}

/// Prints each named load's figures, and its CPU against the first's.
pub async fn compare_costs(loads: &[(&str, Load, &Server)]) {
    let (names, loads): (Vec<_>, Vec<_>) =
        loads.iter().map(|(name, load, server)| (*name, (load.clone(), *server))).unzip();
    let mut samples = Vec::new();
    for _ in 0..runs() {
        samples.push(interleave(COMPARED_MILLIS, &loads).await);
    }
    print_costs(&names, &samples);
}

impl Load {
    async fn slice(&self, server: &Server, stopwatch: &mut Stopwatch) {
        let address = server.address;
        let jwt = if let Load::RealMovesWithJwts(make) = self { Some(*make) } else { None };
        let tables = || join_all((0..CONNECTIONS / 2).map(|_| Table::signed_in(address, address, jwt)));
        match self {
            Load::PlainMoves => {
                stopwatch.time(server, join_all((0..CONNECTIONS).map(|_| seat_alone(address, scaled(20)))).await).await;
            }
            Load::RealMoves | Load::RealMovesWithJwts(_) => {
                let seated = join_all(tables().await.into_iter().map(|table| table.seat(scaled(20)))).await;
                stopwatch.time(server, seated).await;
            }
            Load::RealGames => {
                stopwatch
                    .time(server, tables().await.into_iter().map(|table| table.play_whole_games(scaled(20))))
                    .await;
            }
            Load::Repeat(request) | Load::Opening(request) => {
                let connections = Connection::many(address, CONNECTIONS).await;
                let (is_stream, until) = (matches!(self, Load::Opening(_)), Instant::now() + SLICE_TIME);
                let clients = connections.into_iter().map(|mut connection| {
                    let (request, mut latencies) = (request.clone(), Vec::new());
                    async move {
                        while Instant::now() < until {
                            match is_stream {
                                true => {
                                    timed(&mut latencies, request.read_games(Connection::open(address).await)).await
                                }
                                false => timed(&mut latencies, request.make(&mut connection)).await,
                            }
                        }
                        latencies
                    }
                });
                stopwatch.time(server, clients).await;
            }
        }
    }
}
