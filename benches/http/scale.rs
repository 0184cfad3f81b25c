//! Whether costs grow with what is stored.

use std::time::{Duration, Instant};

use tempfile::TempDir;
use uuid::Uuid;

use crate::client::Connection;
use crate::load::{Load, Request, compare_costs};
use crate::play::{Account, Table};
use crate::process::{SERVER_CORE, Server, scratch, sqlite_file, sqlite_url};
use crate::sample::median;
use crate::seed::Seeder;
use crate::size::{runs, scaled};

/// Finished rated games.
struct Store {
    folder: TempDir,
    /// It has ten games.
    newcomer: Account,
    /// It has a hundredth of them all.
    regular: Account,
}

pub async fn run() {
    let games = scaled(1_000_000);
    let (small, large) = (Store::seed(1000, 1000).await, Store::seed(games, scaled(100_000)).await);
    let bytes = sqlite_file(&large.folder).metadata().unwrap().len();
    println!("the file: {} bytes for each finished rated game", bytes / games as u64);
    let mut starts = Vec::new();
    for _ in 0..runs() {
        starts.push(large.start_up().await);
    }
    let [ready_ms, idle_mib] = [0, 1].map(|figure| median(starts.iter().map(|start| start[figure])));
    println!("with {games} stored games: ready in {ready_ms:.0} ms, idle at {idle_mib:.1} MiB\n");

    let (on_small, on_large) = (small.serve(), large.serve());
    let own_games = |account: &Account| Load::Repeat(Request::for_games("/me/games?limit=10", &account.key, 10));
    compare_costs(&[
        ("/me/games, an account's 10 among 1,000 games", own_games(&small.newcomer), &on_small),
        ("among a million", own_games(&large.newcomer), &on_large),
        ("10 of its 10,000, among a million", own_games(&large.regular), &on_large),
    ])
    .await;
    let of_account = |store: &Store| {
        Load::Repeat(Request::for_games(&format!("/games?account={}&limit=10", store.regular.id), "", 10))
    };
    compare_costs(&[
        ("/games?account, 10 among 1,000 games", of_account(&small), &on_small),
        ("10 of its 10,000, among a million", of_account(&large), &on_large),
    ])
    .await;
    for (name, load) in [
        ("a lobby page of 20", Load::Repeat(Request::for_games("/games?status=won,draw&size=3", "", 20))),
        ("a leaderboard page of 20", Load::Repeat(Request::get("/leaderboard?limit=20", "", ("\"rank\"", 20)))),
        ("real moves", Load::RealMoves),
    ] {
        compare_costs(&[
            (&format!("{name}, 1,000 games and accounts"), load.clone(), &on_small),
            ("a million games and 100,000 accounts", load, &on_large),
        ])
        .await;
    }
}

impl Store {
    async fn seed(games: usize, accounts: usize) -> Store {
        let folder = scratch();
        let server = Server::noughts(SERVER_CORE, &sqlite_url(&folder), &[]);
        Table::new(server.address, server.address).await.play_whole_games(1).await;
        let mut connection = Connection::open(server.address).await;
        let (newcomer, regular) = (Account::create(&mut connection).await, Account::create(&mut connection).await);
        server.stop();

        let mut seeder = Seeder::open(&folder);
        let others = Vec::from_iter((0..accounts).map(|number| seeder.add_rated_account(number)));
        let [newcomer_id, regular_id] = [&newcomer, &regular].map(|account| Uuid::parse_str(&account.id).unwrap());
        for number in 0..games {
            let place = fastrand::usize(1..accounts);
            let host = match (number % (games / 10), number % 100) {
                (1, _) => newcomer_id,
                (_, 0) => regular_id,
                _ => others[place - 1],
            };
            seeder.add_game_between([host, others[place]]);
        }
        seeder.finish();
        Store { folder, newcomer, regular }
    }

    fn serve(&self) -> Server {
        Server::noughts(SERVER_CORE, &sqlite_url(&self.folder), &[])
    }

    /// Milliseconds from starting the process to its being ready, and its memory a moment later.
    async fn start_up(&self) -> [f64; 2] {
        let (started, server) = (Instant::now(), self.serve());
        Connection::open(server.address).await.call("GET /readyz", "", "", 200).await;
        let ready_ms = started.elapsed().as_secs_f64() * 1e3;
        tokio::time::sleep(Duration::from_millis(500)).await;
        let idle_mib = server.resident_mib();
        server.stop();
        [ready_ms, idle_mib]
    }
}
