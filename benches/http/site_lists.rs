//! The lists of a site's pages and back office, on a server of the usual size and on one with ten times as much.

use std::time::Duration;

use tempfile::TempDir;
use tokio::task::JoinSet;

use crate::client::{Connection, id, repeat};
use crate::load::{Load, Request, compare_costs};
use crate::play::{Account, Game};
use crate::process::{SERVER_CORE, Server, scratch, sqlite_url};

const READ_KEY: &str = "reader";

/// Its lists are that `size` times the usual.
struct Site {
    size: usize,
    server: Server,
    /// It has entered every tournament that it can, and blocks the other accounts.
    regular: Account,
    swiss: String,
    _folder: TempDir,
}

pub async fn run() {
    let sites = [Site::fill(1).await, Site::fill(10).await];
    let (ids, tournaments) = ("\"id\"", "\"player_count\"");
    compare(&sites, "/tournaments, a page of 10", |site| site.page("/tournaments", "", tournaments, 10)).await;
    compare(&sites, "/me/tournaments, of 5", |site| site.page("/me/tournaments", &site.regular.key, tournaments, 5))
        .await;
    compare(&sites, "/accounts, a page of 10", |site| site.page("/accounts", READ_KEY, ids, 10)).await;
    compare(&sites, "/feed, a page of 100", |site| site.page("/feed", READ_KEY, "\"timestamp\"", 100)).await;
    compare(&sites, "/me/blocks, of 100", |site| site.all("/me/blocks", "\"name\"", 100)).await;
    compare(&sites, "/leaderboards, of 1", |site| site.all("/leaderboards", "\"games\"", 1)).await;
    compare(&sites, "a running Swiss of 25", |site| site.all(&site.swiss, "\"rank\"", 25)).await;
    let _waiting = [sites[0].seek().await, sites[1].seek().await];
    compare(&sites, "/seeks, of 5 kinds", |site| site.all("/seeks", "\"count\"", 5)).await;
}

async fn compare([usual, large]: &[Site; 2], name: &str, request: impl Fn(&Site) -> Request) {
    let [one, ten] = [usual, large].map(|site| Load::Repeat(request(site)));
    compare_costs(&[(name, one, &usual.server), ("ten times as long", ten, &large.server)]).await;
}

impl Site {
    async fn fill(size: usize) -> Site {
        let folder = scratch();
        let server = Server::noughts(SERVER_CORE, &sqlite_url(&folder), &["--feed", "--read-key", READ_KEY]);
        let (address, client) = (server.address, &mut Connection::open(server.address).await);
        let (regular, others) = (Account::create(client).await, repeat(address, 100 * size, Account::create).await);
        repeat(address, 100 * size, async |player| Game::create(player, "", r#"{"moves":[1,4,2,5,3]}"#).await).await;
        let mut paths = Vec::new();
        for owner in &others[..10 * size] {
            let made =
                client.call("POST /tournaments", &owner.key, r#"{"format":"swiss","access":"public"}"#, 201).await;
            paths.push(format!("/tournaments/{}", id(made)));
        }
        let entries = paths[1..=5 * size].iter().map(|path| (path, &regular));
        for (path, account) in entries.chain(others[..25 * size].iter().map(|account| (&paths[0], account))) {
            client.call(&format!("POST {path}/players"), &account.key, "", 200).await;
        }
        client.call(&format!("POST {}/start", paths[0]), &others[0].key, "", 200).await;
        for side in 3..3 + size {
            let setup = format!(r#"{{"size":{side},"rated":true,"turn_seconds":60,"access":"public"}}"#);
            let game = Game::create(client, &others[0].key, &setup).await.join(client, &others[1].key).await;
            for (player, action) in [(0, "moves?cell=1"), (1, "moves?cell=2"), (0, "resign")] {
                client.call(&format!("POST /games/{}/{action}", game.id), &others[player].key, "", 200).await;
            }
        }
        for other in &others {
            client.call(&format!("PUT /me/blocks/{}", other.id), &regular.key, "", 204).await;
        }
        Site { size, server, regular, swiss: paths.swap_remove(0), _folder: folder }
    }

    /// Seeks that cannot be paired. They wait until the result is dropped.
    async fn seek(&self) -> JoinSet<()> {
        let (address, kinds) = (self.server.address, 5 * self.size);
        let seek = |kind: usize| async move {
            let setup = format!(r#"{{"turn_seconds":{}}}"#, 10 + kind);
            Connection::open(address).await.call("POST /seeks?wait=55", "", &setup, 204).await;
        };
        let (waiting, mut client) = (JoinSet::from_iter((0..kinds).map(seek)), Connection::open(address).await);
        while client.call("GET /seeks", "", "", 200).await.matches("\"count\"").count() < kinds {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        waiting
    }

    fn page(&self, path: &str, key: &str, in_each: &'static str, usual: usize) -> Request {
        let count = usual * self.size;
        Request::get(&format!("{path}?limit={count}"), key, (in_each, count))
    }

    fn all(&self, path: &str, in_each: &'static str, usual: usize) -> Request {
        Request::get(path, &self.regular.key, (in_each, usual * self.size))
    }
}
