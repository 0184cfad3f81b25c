//! What a site's features cost: JWTs, the feed and the webhook.

use std::iter::repeat;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ring::hmac;
use serde_json::json;
use tokio::sync::watch;

use crate::client::{Connection, between};
use crate::load::{Load, Request, compare_costs, interleave};
use crate::play::Game;
use crate::process::{BOTH_CORES, Postgres, SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{Waits, print_medians, spread};
use crate::seed::Seeder;
use crate::size::{runs, scaled};

const SECRET: &str = "whsec_YSBzZWNyZXQgdGhhdCBpcyBvbmx5IGZvciB0ZXN0cw==";
const READ_KEY: &str = "reader";
const FEED: [&str; 3] = ["--feed", "--read-key", READ_KEY];
const FINISHED: &str = r#"{"moves":[1,4,2,5,3]}"#;
const RUN_MILLIS: usize = 2500;

/// For a new user, and about as long as a provider's.
fn new_jwt() -> String {
    let claims = json!({"iss": "site", "aud": "games", "sub": uuid::Uuid::new_v4(), "exp": 1_u64 << 33, "more": "x".repeat(600)});
    let message =
        [json!({"alg": "HS256"}), claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    let signature = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, SECRET.as_bytes()), message.as_bytes());
    format!("{message}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature))
}

pub async fn run(other_build: Option<&Path>) {
    let (url, received) = start_receiver().await;
    let jwts = ["--jwt-issuer=site", "--jwt-audience=games", "--jwt-secret", SECRET];
    let webhook = ["--webhook-url", &url, "--webhook-secret", SECRET];
    let settings: [&[&str]; 4] = [&[], &jwts, &FEED, &webhook];
    for store in ["SQLite", "PostgreSQL"] {
        let count = settings.len() + usize::from(other_build.is_some());
        let stores = Vec::from_iter((0..count).map(|_| (scratch(), (store != "SQLite").then(Postgres::start))));
        let start = |(place, (folder, postgres)): (usize, &(_, Option<Postgres>))| match (settings.get(place), postgres)
        {
            (Some(flags), Some(postgres)) => postgres.replica_with(SERVER_CORE, flags),
            (Some(flags), None) => Server::noughts(SERVER_CORE, &sqlite_url(folder), flags),
            (None, Some(postgres)) => postgres.replica_of_other_build(SERVER_CORE, other_build.unwrap()),
            (None, None) => Server::other_build(SERVER_CORE, other_build.unwrap(), &sqlite_url(folder)),
        };
        let servers = Vec::from_iter(stores.iter().enumerate().map(start));
        compare_real_moves(store, &servers).await;
        println!("The webhook's backlog at the end: {}\n", servers[3].metric("noughts_webhook_backlog ").await);
    }
    time_events(&webhook, received).await;
    compare_pages().await;
}

async fn compare_real_moves(store: &str, servers: &[Server]) {
    let names = ["keys", "JWTs", "the feed", "a webhook", "the other build"];
    let names = names.map(|with| format!("real moves, {store}, with {with}"));
    let loads = [Load::RealMoves, Load::RealMovesWithJwts(new_jwt)].into_iter().chain(repeat(Load::RealMoves));
    let (loads, mut samples) = (Vec::from_iter(loads.zip(servers)), Vec::new());
    // The differences are smaller than the noise of a few runs.
    for _ in 0..3 * runs() {
        samples.push(interleave(RUN_MILLIS, &loads).await);
    }
    print_medians(&names.each_ref().map(String::as_str), &samples);
    for (place, name) in names.iter().enumerate().take(servers.len()).skip(1) {
        let rates = spread(samples.iter().map(|run| run[place].per_second / run[0].per_second));
        let cpu = spread(samples.iter().map(|run| run[place].all_cpu_us() / run[0].all_cpu_us()));
        println!("{name}: rate {rates}, CPU {cpu}");
    }
}

/// It takes every event at once, and shows the last.
async fn start_receiver() -> (String, watch::Receiver<String>) {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (url, (last, received)) = (format!("http://{}", listener.local_addr().unwrap()), watch::channel(String::new()));
    let take = async |State(last): State<Arc<watch::Sender<String>>>, event: String| drop(last.send_replace(event));
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(take).with_state(Arc::new(last))).into_future());
    (url, received)
}

/// From asking for the change that causes an event.
async fn time_events(webhook: &[&str], mut received: watch::Receiver<String>) {
    let (folder, postgres, flags) = (scratch(), Postgres::start(), [webhook, &FEED].concat());
    let alone = Server::noughts(BOTH_CORES, &sqlite_url(&folder), &flags);
    let [first, second] = [(); 2].map(|()| postgres.replica_with(BOTH_CORES, &flags));
    for (name, playing, reading) in
        [("SQLite", &alone, &alone), ("PostgreSQL, read on another replica", &first, &second)]
    {
        let (mut player, mut reader) =
            (Connection::open(playing.address).await, Connection::open(reading.address).await);
        let (mut cursor, mut waits) = ("0".repeat(32), [Vec::new(), Vec::new()]);
        for _ in 0..scaled(100) {
            let (target, pause) =
                (format!("GET /feed?wait=9&cursor={cursor}"), Duration::from_millis(fastrand::u64(5..150)));
            let read = async { (reader.call(&target, READ_KEY, "", 200).await, Instant::now()) };
            let play = async {
                tokio::time::sleep(pause).await;
                let (began, game) = (Instant::now(), Game::create(&mut player, "", FINISHED).await);
                received.wait_for(|event| event.contains(&game.id)).await.unwrap();
                (game, began, began.elapsed())
            };
            let ((page, read_at), (game, began, posted_after)) = tokio::join!(read, play);
            assert!(page.contains(&game.id), "{page}");
            cursor = between(page, "\"next_cursor\":\"", '"').into();
            waits[0].push(read_at - began);
            waits[1].push(posted_after);
        }
        let [read, posted] = waits.map(Waits::of);
        println!("An event on {name}: at a waiting reader, {read}; at the receiver, {posted}");
    }
}

async fn compare_pages() {
    let (folders, mut servers) = ([(); 2].map(|()| scratch()), Vec::new());
    for (folder, count) in folders.iter().zip([1000, scaled(1_000_000).max(1000)]) {
        let server = Server::noughts(SERVER_CORE, &sqlite_url(folder), &FEED);
        let mut connection = Connection::open(server.address).await;
        Game::create(&mut connection, "", FINISHED).await;
        connection.call("GET /feed?wait=9", READ_KEY, "", 200).await;
        server.stop();
        let seeder = Seeder::open(folder);
        seeder.add_events(count, 100);
        seeder.finish();
        println!("{count} events take {} bytes", std::fs::metadata(crate::process::sqlite_file(folder)).unwrap().len());
        servers.push(Server::noughts(SERVER_CORE, &sqlite_url(folder), &FEED));
    }
    for path in ["/feed", "/feed?types=game.voided"] {
        let page = || Load::Repeat(Request::get(path, READ_KEY, ("\"timestamp\"", 100)));
        compare_costs(&[
            (&format!("{path}, of a thousand"), page(), &servers[0]),
            ("of a million", page(), &servers[1]),
        ])
        .await;
    }
}
