//! What a list or the opening of a stream costs, at its usual size and at ten times that.

use std::time::Duration;

use serde_json::Value;

use crate::client::{Connection, id, repeat};
use crate::load::{Load, PRESENCE, Request, compare_costs};
use crate::play::{Account, Game, LONG_GAME_MOVES, public_game};
use crate::process::{SERVER_CORE, Server, scratch, sqlite_url};
use crate::site_lists;
use crate::size::scaled;

pub async fn run() {
    lobby().await;
    let folder = scratch();
    let server = Server::noughts(SERVER_CORE, &sqlite_url(&folder), &[]);
    let [few, many] = [busy_account(&server, 10).await, busy_account(&server, 100).await];
    let page = |count| Load::Repeat(Request::for_games(&format!("/me/games?limit={count}"), &many.key, count));
    compare_costs(&[("/me/games, a page of 10", page(10), &server), ("a page of 100", page(100), &server)]).await;

    let opening = |account: &Account, count| Load::Opening(Request::for_games("/me/events", &account.key, count));
    compare_costs(&[
        ("opening /me/events with 10 unfinished games", opening(&few, 10), &server),
        ("with 100", opening(&many, 100), &server),
    ])
    .await;

    let with_presence = |account: &Account, count| {
        Load::Opening(Request::get("/me/events?presence=true", &account.key, (PRESENCE, count)))
    };
    compare_costs(&[
        ("the same with presence, of 10 games", with_presence(&few, 10), &server),
        ("of 100", with_presence(&many, 100), &server),
    ])
    .await;

    let ids = repeat(server.address, 50, async |player| public_game(player, 3, 5).await).await;
    let opening =
        |count| Load::Opening(Request::for_games(&format!("/events?games={}", ids[..count].join(",")), "", count));
    compare_costs(&[("opening /events with 5 games", opening(5), &server), ("with 50", opening(50), &server)]).await;

    let sizes = [6, scaled(64).max(6)];
    let [small, large] = [played_tournament(&server, sizes[0]).await, played_tournament(&server, sizes[1]).await];
    let table = |path: &str, entrants| Load::Repeat(Request::get(path, "", ("\"rank\"", entrants)));
    compare_costs(&[
        ("a finished tournament of 6", table(&small, sizes[0]), &server),
        ("of 64", table(&large, sizes[1]), &server),
    ])
    .await;
    let games = |path: &str| Load::Repeat(Request::for_games(&format!("{path}/games"), "", 20));
    compare_costs(&[("a page of its 30 games", games(&small), &server), ("of its 4,032", games(&large), &server)])
        .await;
    for (file, rows) in [("standings", sizes), ("games", sizes.map(|size| size * (size - 1)))] {
        let get =
            |path: &str, rows: usize| Load::Repeat(Request::get(&format!("{path}/{file}.csv"), "", ("\n", rows + 1)));
        compare_costs(&[
            (&format!("{file}.csv of 6 players"), get(&small, rows[0]), &server),
            ("of 64", get(&large, rows[1]), &server),
        ])
        .await;
    }
    site_lists::run().await;
}

async fn lobby() {
    let folder = scratch();
    let start = || Server::noughts(SERVER_CORE, &sqlite_url(&folder), &[]);
    let mut server = start();
    let short = repeat(server.address, 30, async |player| public_game(player, 3, 5).await).await;
    repeat(server.address, 30, async |player| public_game(player, 19, scaled(LONG_GAME_MOVES)).await).await;
    let get = |path: &str, count| Load::Repeat(Request::for_games(path, "", count));
    for place in ["in the cache", "only in the file"] {
        compare_costs(&[
            ("reading one 3×3 game", get(&format!("/games/{}", short[0]), 1), &server),
            (&format!("a lobby page of 20 3×3 games, {place}"), get("/games?size=3", 20), &server),
            (&format!("of 20 long 19×19 games, {place}"), get("/games?size=19", 20), &server),
        ])
        .await;
        server.stop();
        server = start();
    }
}

/// With that many games against the computer, each waiting for its move.
async fn busy_account(server: &Server, games: usize) -> Account {
    let account = Account::create(&mut Connection::open(server.address).await).await;
    repeat(server.address, games, async |player| Game::create(player, &account.key, r#"{"computer":"easy"}"#).await)
        .await;
    account
}

/// Returns its path. Every game is resigned.
async fn played_tournament(server: &Server, entrants: usize) -> String {
    let accounts = repeat(server.address, entrants, Account::create).await;
    let (mut owner, owner_key) = (Connection::open(server.address).await, &accounts[0].key);
    let made = owner.call("POST /tournaments", owner_key, r#"{"name":"Open","access":"public"}"#, 201).await;
    let path = format!("/tournaments/{}", id(made));
    for account in &accounts {
        owner.call(&format!("POST {path}/players"), &account.key, "", 200).await;
    }
    owner.call(&format!("POST {path}/start"), owner_key, "", 200).await;
    let mut games_left = entrants * (entrants - 1);
    while games_left > 0 {
        let running = owner.call(&format!("GET {path}/games?status=in_progress&limit=100"), "", "", 200).await;
        for game in serde_json::from_str::<Value>(running).unwrap()["games"].as_array().unwrap() {
            let loser = accounts.iter().find(|account| game["players"][0]["account"] == *account.id).unwrap();
            owner.call(&format!("POST /games/{}/resign", game["id"].as_str().unwrap()), &loser.key, "", 200).await;
            games_left -= 1;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    path
}
