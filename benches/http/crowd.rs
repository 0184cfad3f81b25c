//! Many people playing `hard` on 15×15, each from an address of their own, with every default limit in force.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;
use tokio::time::{sleep, sleep_until};

use crate::client::Connection;
use crate::play::{CELLS, Game};
use crate::process::{BOTH_CORES, Server, scratch, sqlite_url};
use crate::sample::{Waits, timed};
use crate::size::scaled;

const PEOPLE: usize = 200;
const MOVE_EVERY: Duration = Duration::from_secs(5);
const MOVES_EACH: usize = 4;
const GREEDY_CONNECTIONS: usize = 64;
const SETUP: &str = r#"{"size":15,"computer":"hard"}"#;
const SHORTENED: &str = "noughts_searches_shortened_total{lane=\"slow_moves\"}";

/// The waits for the moves that were made, and how many were refused.
#[derive(Default)]
struct Experience {
    waits: Vec<Duration>,
    refusals: usize,
}

pub async fn run() {
    for (people, greedy_connections) in [(scaled(PEOPLE), 0), (scaled(PEOPLE), GREEDY_CONNECTIONS)] {
        let folder = scratch();
        let server = Server::with_limits(BOTH_CORES, &sqlite_url(&folder), &[]);
        let (address, start) = (server.address, Instant::now());
        let until = start + MOVE_EVERY * scaled(MOVES_EACH) as u32;
        let person =
            |client: u32| play(address, client + 1, start + MOVE_EVERY.mul_f64(fastrand::f64()), MOVE_EVERY, until);
        let (crowd, greedy, between_people) = tokio::join!(
            join_all((0..people as u32).map(person)),
            join_all((0..greedy_connections).map(|_| play(address, 0, start, Duration::ZERO, until))),
            play_without_the_computer(address, until),
        );
        report(&format!("{people} people, each moving every 5 s"), crowd);
        if greedy_connections > 0 {
            report(&format!("  one more, moving without pause on {greedy_connections} connections"), greedy);
        }
        println!("  moves between people meanwhile: {between_people}");
        println!("  searches shortened: {}", server.metric(SHORTENED).await);
    }
}

fn report(name: &str, experiences: Vec<Experience>) {
    let refusals: usize = experiences.iter().map(|experience| experience.refusals).sum();
    let waits = Waits::of(experiences.into_iter().flat_map(|experience| experience.waits).collect());
    println!("{name}: {refusals} refused; waits {waits}");
}

async fn play(address: SocketAddr, client: u32, mut next: Instant, every: Duration, until: Instant) -> Experience {
    let (mut connection, mut experience) = (Connection::of_client(address, client).await, Experience::default());
    let mut game = Value::Null;
    while next.max(Instant::now()) < until {
        sleep_until(next.into()).await;
        next += every;
        if game["status"] != "in_progress" {
            game = serde_json::from_str(connection.call("POST /games", "", SETUP, 201).await).unwrap();
        }
        let (target, sent) = (format!("POST /games/{}/moves", game["id"].as_str().unwrap()), Instant::now());
        match connection.try_call(&target, "", &central_move(&game)).await.expect("the server does not hang up") {
            (200, answer) => {
                experience.waits.push(sent.elapsed());
                game = serde_json::from_str(answer).unwrap();
            }
            (429 | 503, _) => experience.refusals += 1,
            (status, answer) => panic!("{status}: {answer}"),
        }
    }
    experience
}

/// Any free cell of the middle 7×7. The computer wins long before they run out.
fn central_move(game: &Value) -> String {
    let cells = std::iter::repeat_with(|| (fastrand::usize(4..11), fastrand::usize(4..11)));
    let (row, column) = cells.take(10_000).find(|&(row, column)| game["board"][row][column].is_null()).unwrap();
    format!("{{\"row\":{},\"column\":{}}}", row + 1, column + 1)
}

async fn play_without_the_computer(address: SocketAddr, until: Instant) -> Waits {
    let (mut connection, mut waits) = (Connection::open(address).await, Vec::new());
    while Instant::now() < until {
        let game = Game::create(&mut connection, "", "{}").await;
        for index in 0..CELLS.len() {
            timed(&mut waits, game.play(&mut connection, "", index)).await;
            sleep(Duration::from_millis(20)).await;
        }
    }
    Waits::of(waits)
}
