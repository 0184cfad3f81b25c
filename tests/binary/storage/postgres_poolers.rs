//! Through a stock PgBouncer.

use std::process::Stdio;

use tokio::process::{Child, Command};

use super::{PASSWORD, refusal_to_start};
use crate::support::*;

pub struct PgBouncer {
    pub database: Database,
    _process: Child,
}

impl PgBouncer {
    /// It listens only on a socket in a folder of its own.
    pub async fn before(target: &Database, mode: &str, pool_size: usize) -> PgBouncer {
        let ((host, port), name) = (target.server().split_once(':').unwrap(), target.url.rsplit('/').next().unwrap());
        let user = target.url.split(['/', ':']).nth(3).unwrap();
        let own = Database::at("");
        let folder = own.folder.path().to_str().unwrap();
        let settings = format!(
            "[databases]\n* = host={host} port={port}\n[pgbouncer]\nunix_socket_dir = {folder}\nauth_file = {folder}/users\n\
             auth_type = md5\npool_mode = {mode}\ndefault_pool_size = {pool_size}\nserver_login_retry = 1\n"
        );
        std::fs::write(format!("{folder}/settings.ini"), settings).unwrap();
        std::fs::write(format!("{folder}/users"), format!("\"{user}\" \"{PASSWORD}\"\n")).unwrap();
        // It refuses to run as root.
        let script = r#"PATH=$PATH:/usr/sbin; [ "$(id -u)" != 0 ] || { chown -R postgres .; set -- -u postgres; }
            exec pgbouncer --quiet "$@" settings.ini"#;
        let mut command = Command::new("sh");
        let process = command.args(["-c", script]).current_dir(folder).stdout(Stdio::null()).kill_on_drop(true).spawn();
        let socket = format!("{folder}/.s.PGSQL.6432");
        eventually("PgBouncer listens", async || tokio::net::UnixStream::connect(&socket).await.is_ok()).await;
        let url = format!("postgres://{user}:{PASSWORD}@/{name}?host={folder}&port=6432");
        PgBouncer { database: Database { url, ..own }, _process: process.unwrap() }
    }
}

async fn play_on_two_replicas(database: &Database) -> [Server; 2] {
    let (first, second) = tokio::join!(Server::on(database, &[]), Server::on(database, &[]));
    let play = async |_| {
        let (game, key) = (first.create(json!({})).await, new_key());
        let mut events = game.via(&second).events().await;
        let moved = game.cell(1).key(&key).await.ok();
        assert_eq!(game.via(&second).cell(1).key(&key).await.ok(), moved);
        let won = game.play(&[4, 2, 5, 3]).await;
        assert_eq!(events.until(&won["version"]).await, won);
    };
    join_all((0..8).map(play)).await;
    assert_eq!(second.get("/games").bearer(ADMIN_KEY).await.ok()["games"].as_array().unwrap().len(), 8);
    [first, second]
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer: see scripts/with-postgres"]
async fn session_mode_works_and_listens() {
    let database = Database::new(Backend::Postgres).await;
    let pooler = PgBouncer::before(&database, "session", 20).await;
    let _replicas = play_on_two_replicas(&pooler.database).await;
    let listeners = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'";
    eventually("both listen", async || database.count(listeners).await == 2).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer: see scripts/with-postgres"]
async fn transaction_mode_works_and_leaves_nothing_behind() {
    const LEFT_BEHIND: &str = "SELECT 'setting ' || name FROM pg_settings WHERE source = 'session'
            AND name NOT IN ('application_name', 'client_encoding')
        UNION ALL SELECT statement FROM pg_prepared_statements
        UNION ALL SELECT pg_listening_channels()
        UNION ALL SELECT 'a lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()";
    for pool_size in [1, 3] {
        let pooler = PgBouncer::before(&Database::new(Backend::Postgres).await, "transaction", pool_size).await;
        let _replicas = play_on_two_replicas(&pooler.database).await;
        // Another program, which holds every server process at once.
        let others = join_all((0..pool_size).map(|_| pooler.database.postgres())).await;
        for other in &others {
            other.batch_execute("BEGIN").await.unwrap();
            let found = other.query_typed(LEFT_BEHIND, &[]).await.unwrap();
            assert_eq!(Vec::from_iter(found.iter().map(|row| row.get::<_, &str>(0))), [""; 0]);
        }
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer: see scripts/with-postgres"]
async fn statement_mode_is_refused_with_the_modes_that_work() {
    let pooler = PgBouncer::before(&Database::new(Backend::Postgres).await, "statement", 20).await;
    assert!(refusal_to_start(&pooler.database.url).await.contains("session mode"));
}
