mod account;
mod client;
mod database;
mod events;
mod feed;
mod game;
mod issuer;
mod play;
mod proxy;
mod receiver;
mod server;
mod socket;

pub use account::Account;
pub use client::{Client, Reply, Request};
pub use database::{Backend, Cluster, Database};
pub use events::Events;
pub use feed::FeedReader;
pub use game::{Game, player};
pub use issuer::{Issuer, seconds_from_now};
pub use play::Crowd;
pub use proxy::{Link, Proxy};
pub use receiver::{Answer, Receiver};
pub use server::{Finished, Server, finish, finish_within, noughts};
pub use socket::Socket;

pub use futures_util::future::join_all;
pub use reqwest::Method;
pub use serde_json::{Value, json};
pub use std::time::{Duration, Instant};
pub use tokio::time::sleep;

pub const ADMIN_KEY: &str = "the-operators-own-key";

/// How long to wait for what must happen. It is generous: it ends a hung test, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// `turn_seconds` for a test that counts versions. After a stall, a short turn gets time back in a new version.
pub const LONG_TURN: u32 = 86_400;

pub fn new_key() -> String {
    uuid::Uuid::new_v4().to_string()
}

pub async fn eventually(what: &str, holds: impl AsyncFnMut() -> bool) {
    within(PATIENCE, what, holds).await;
}

pub async fn within(patience: Duration, what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !holds().await {
        assert!(started.elapsed() < patience, "never happened: {what}");
        sleep(Duration::from_millis(25)).await;
    }
}

/// The one reply that succeeded. All the others must have failed with `code`.
#[track_caller]
pub fn sole_success(replies: Vec<Reply>, code: &str) -> Reply {
    let (mut won, lost): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status == 200);
    assert_eq!(won.len(), 1, "{won:?}");
    lost.iter().for_each(|reply| assert_eq!(reply.json["code"], code, "{reply:?}"));
    won.remove(0)
}

/// One field of each item in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap_or_else(|| panic!("no list: {list}")).iter().map(|item| item[field].clone()).collect()
}

/// Checks every field that is in `expected`, at any depth, and ignores the rest.
#[track_caller]
pub fn assert_has(actual: &Value, expected: &Value) {
    fn has(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(all), Value::Object(some)) => {
                some.iter().all(|(name, one)| all.get(name).is_some_and(|field| has(field, one)))
            }
            (Value::Array(all), Value::Array(some)) => {
                all.len() == some.len() && all.iter().zip(some).all(|(item, one)| has(item, one))
            }
            _ => actual == expected,
        }
    }
    assert!(has(actual, expected), "{actual}\nlacks\n{expected}");
}
