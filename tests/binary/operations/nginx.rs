//! `deploy/nginx.conf`, before two replicas.

use std::cell::Cell;

use tokio::process::{Child, Command};

use crate::support::*;

const FLAGS: [&str; 2] = ["--trusted-proxies=127.0.0.1", "--access-log"];

/// The committed file with loopback addresses in place of Docker's, and with any other `changes`.
async fn start_nginx(replicas: &[Server], folder: &std::path::Path, changes: &[(&str, &str)]) -> (Child, Client) {
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut config = include_str!("../../../deploy/nginx.conf").to_owned();
    let local = [
        ("/tmp/", format!("{}/", folder.display())),
        ("listen 8080", format!("listen {address}")),
        ("noughts-1:8080", replicas[0].address().into()),
        ("noughts-2:8080", replicas[replicas.len() - 1].address().into()),
    ];
    for (from, to) in local.into_iter().chain(changes.iter().map(|&(from, to)| (from, to.into()))) {
        assert!(config.contains(from), "{from}");
        config = config.replace(from, &to);
    }
    std::fs::write(folder.join("nginx.conf"), config).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap())).kill_on_drop(true);
    nginx.args(["-e", "stderr", "-g", "daemon off; master_process off;", "-c"]).arg(folder.join("nginx.conf"));
    let (nginx, client) = (nginx.spawn().expect("nginx is installed"), Client::new(&format!("http://{address}")));
    eventually("nginx", async || client.get("/readyz").try_send().await.is_ok()).await;
    (nginx, client)
}

/// Repeats a request with one key until it gets a firm answer, as a careful client would.
async fn insist(request: impl Fn() -> Request) -> Reply {
    let (key, started) = (new_key(), Instant::now());
    loop {
        match request().key(&key).try_send().await {
            Ok(reply) if reply.status < 500 => return reply,
            failed => assert!(started.elapsed() < PATIENCE, "{failed:?}"),
        }
        sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
#[ignore = "needs nginx and PostgreSQL: see scripts/with-postgres"]
async fn nginx_passes_events_and_restarts_lose_no_move() {
    let database = Database::new(Backend::Postgres).await;
    let mut replicas = join_all([(); 2].map(|()| Server::on(&database, &FLAGS))).await;
    let (_nginx, front) = start_nginx(&replicas, database.folder.path(), &[]).await;

    for path in ["/metrics", "/metrics/", "//metrics", "/%6detrics"] {
        front.get(path).bearer(ADMIN_KEY).await.expect(404);
    }
    front.post("/games").body(" ".repeat(66_000)).await.refused(413, "body_too_large");
    let watched = front.create(json!({})).await;
    let mut events = watched.events().await;
    events.next().await;
    for cell in 1..=4 {
        // A buffered event would never come: nothing follows it to push it out.
        let moved = watched.cell(cell).await.ok();
        assert_eq!(events.next().await, moved);
    }

    let (finished, restarting) = (Cell::new(0), Cell::new(true));
    let player = async |_| {
        let mut games = Vec::new();
        while restarting.get() {
            let game = Game::new(
                &front,
                &insist(|| front.post("/games").json(json!({"access": "private"}))).await.expect(201),
            );
            for (version, (player, cell)) in (2..).zip([(1, 1), (2, 4), (1, 2), (2, 5), (1, 3)]) {
                assert_eq!(insist(|| game.cell_by(player, cell)).await.ok()["version"], version);
            }
            games.push(game);
            finished.set(finished.get() + 1);
        }
        games
    };
    let restarts = async {
        for round in 0..4 {
            let before = finished.get();
            eventually("play", async || finished.get() > before + 20).await;
            let old = replicas.remove(0);
            let port = format!("--port={}", old.port());
            assert!(old.log().contains("/games/{id}/moves"), "nginx did not use this replica");
            if round < 2 {
                drop(old.stop().await)
            } else {
                drop(old.kill().await)
            }
            replicas.push(Server::on(&database, &[FLAGS[0], FLAGS[1], &port]).await);
        }
        restarting.set(false);
    };
    let (games, ()) = tokio::join!(join_all((0..8).map(player)), restarts);
    for game in games.concat() {
        assert_eq!(game.read().await["version"], 6);
    }
    assert_eq!(database.documents().await.len(), finished.get() + 1);
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn nginx_leaves_a_hung_replica_out_and_still_waits_for_a_long_poll() {
    let replicas = join_all([(); 2].map(|()| Server::start_with(Backend::Memory, &FLAGS))).await;
    let shorter = [("proxy_read_timeout 20s", "proxy_read_timeout 2s")];
    let (_nginx, front) = start_nginx(&replicas, replicas[0].database.folder.path(), &shorter).await;
    replicas[0].signal("STOP").await;
    for _ in 0..20 {
        front.get("/games").await.ok();
    }
    let created = front.post("/games").header("x-forwarded-prefix", "/forged").await;
    assert!(created.header("location").starts_with("/games/"));
    Game::new(&front, &created.expect(201)).get("?after=1&wait=3").await.ok();

    replicas[0].signal("CONT").await;
    replicas[0].get("/healthz").await.ok();
    assert!(replicas[0].log().matches("route=\"/games\"").count() <= 1, "{}", replicas[0].log());
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn nginx_limits_a_clients_open_requests() {
    let replicas = [Server::start_with(Backend::Memory, &FLAGS).await];
    let fewer = [("limit_conn clients 2000", "limit_conn clients 2")];
    let (_nginx, front) = start_nginx(&replicas, replicas[0].database.folder.path(), &fewer).await;
    let game = front.create(json!({})).await;
    let _streams = (game.events().await, game.events().await);
    for refusal in [game.get("").await, game.get("?after=1").await, game.get("/board.svg").await, game.cell(1).await] {
        refusal.refused(429, "rate_limited");
    }
}
