//! How late a watcher hears of a timeout that falls just after a great many others.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::client::{Connection, Events, version};
use crate::play::Game;
use crate::process::{BOTH_CORES, Server, scratch, sqlite_url};
use crate::sample::Waits;
use crate::seed::{Seeder, now};
use crate::size::scaled;

const SECOND: i64 = 1_000_000;
const WATCHED: i64 = 10;
const TIMEOUTS: &str = "noughts_games_finished_total{reason=\"timeout\"}";

pub async fn run() {
    let (folder, due) = (scratch(), scaled(50_000));
    let start = || Server::noughts(BOTH_CORES, &sqlite_url(&folder), &[]);
    let server = start();
    Game::create(&mut Connection::open(server.address).await, "", r#"{"turn_seconds":86400}"#).await;
    server.stop();

    // The turns begin once the server is back, or its stop would be an outage, which moves deadlines.
    let (mut seeder, began) = (Seeder::open(&folder), now() + 4 * SECOND);
    let deadline = began + 2 * SECOND;
    (0..due).for_each(|_| _ = seeder.add_running_game(began, deadline));
    let later = (0..WATCHED).map(|place| deadline + 1000 + place * SECOND / WATCHED);
    let watched = Vec::from_iter(later.map(|deadline| (seeder.add_running_game(began, deadline), deadline)));
    seeder.finish();
    let server = start();
    assert!(now() < began, "seeding took too long");

    let hear = async |&(id, deadline): &(uuid::Uuid, i64)| {
        let mut events = Events::of_game(server.address, &id.to_string()).await;
        let event = events.next_game().await;
        assert!(version(event) == 2 && event.contains("\"end_reason\":\"timeout\""), "{event}");
        since(deadline)
    };
    let lateness = Waits::of(join_all(watched.iter().map(hear)).await);
    while server.metric(TIMEOUTS).await < (due + watched.len()) as f64 {
        sleep(Duration::from_millis(50)).await;
    }
    println!("{due} deadlines at once: all saved after {:.1} s", since(deadline).as_secs_f64());
    println!("watchers of games due in the second after them heard late by: {lateness}");
}

fn since(time: i64) -> Duration {
    Duration::from_micros((now() - time).try_into().expect("no game ends early"))
}
