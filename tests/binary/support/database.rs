use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backend {
    Memory,
    Sqlite,
    Postgres,
}

/// An empty database of a test's own, and a folder to run in.
#[derive(Clone)]
pub struct Database {
    pub url: String,
    pub folder: Arc<TempDir>,
}

impl Database {
    pub async fn new(backend: Backend) -> Database {
        let database = Database::at("memory");
        let url = match backend {
            Backend::Memory => return database,
            Backend::Sqlite => format!("sqlite://{}", database.file().display()),
            Backend::Postgres => {
                let server = std::env::var("NOUGHTS_TEST_POSTGRES").expect("run this under scripts/with-postgres");
                let name = format!("test_{}", uuid::Uuid::new_v4().simple());
                Database::at(&server).execute(&format!("CREATE DATABASE {name}")).await;
                format!("{}/{name}", server.rsplit_once('/').unwrap().0)
            }
        };
        Database { url, ..database }
    }

    pub fn at(url: &str) -> Database {
        Database { url: url.into(), folder: Arc::new(tempfile::tempdir().unwrap()) }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("games.db")
    }

    /// The host and port in a PostgreSQL URL.
    pub fn server(&self) -> &str {
        self.url.split(['@', '/']).nth(3).unwrap()
    }

    pub async fn postgres(&self) -> tokio_postgres::Client {
        let (client, connection) = tokio_postgres::connect(&self.url, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        client
    }

    /// Runs SQL behind the server's back.
    pub async fn execute(&self, sql: &str) {
        if self.url.starts_with("sqlite:") {
            rusqlite::Connection::open(self.file())
                .unwrap()
                .execute_batch(&sql.replace("noughts_games", "games"))
                .unwrap();
        } else {
            self.postgres().await.batch_execute(sql).await.unwrap();
        }
    }

    /// The number that a query gives.
    pub async fn count(&self, sql: &str) -> i64 {
        if self.url.starts_with("sqlite:") {
            return rusqlite::Connection::open(self.file()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
        }
        self.postgres().await.query_one_scalar(sql, &[]).await.unwrap()
    }

    /// The rows of each of our tables in PostgreSQL, as sorted text.
    pub async fn dump(&self) -> BTreeMap<String, Vec<String>> {
        let (client, mut tables) = (self.postgres().await, BTreeMap::new());
        let ours = "SELECT tablename::text FROM pg_tables
            WHERE starts_with(tablename, 'noughts_') AND tablename <> 'noughts_migrations'";
        for table in client.query_scalar::<String, _>(ours, &[]).await.unwrap() {
            let rows = format!("SELECT whole::text FROM {table} AS whole ORDER BY 1");
            tables.insert(table, client.query_scalar(&rows, &[]).await.unwrap());
        }
        tables
    }

    pub async fn documents(&self) -> Vec<String> {
        if self.url.starts_with("sqlite:") {
            let connection = rusqlite::Connection::open(self.file()).unwrap();
            let mut query = connection.prepare("SELECT document FROM games").unwrap();
            query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
        } else {
            self.postgres().await.query_scalar("SELECT document FROM noughts_games", &[]).await.unwrap()
        }
    }
}

/// A whole PostgreSQL of a test's own, which it may stop.
pub struct Cluster(pub TempDir);

impl Cluster {
    pub fn new() -> Cluster {
        Cluster(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Returns its URL.
    pub fn start(&self) -> String {
        self.script("start", None).expect("PostgreSQL starts").trim().into()
    }

    pub fn crash(&self) {
        self.script("stop", None).expect("PostgreSQL stops");
    }

    pub fn restart(&self) -> String {
        self.crash();
        self.start()
    }

    /// Starts afresh as a standby of `primary`, and returns its URL.
    pub fn follow(&self, primary: &Cluster) -> String {
        self.crash();
        self.script("follow", Some(primary.folder())).expect("the primary is copied");
        self.start()
    }

    pub fn promote(&self) {
        self.script("promote", None).expect("the standby is promoted");
    }

    /// Takes effect at the next start.
    pub fn configure(&self, setting: &str) {
        let file = self.folder().join("data/postgresql.conf");
        std::fs::write(&file, std::fs::read_to_string(&file).unwrap() + setting + "\n").unwrap();
    }

    fn script(&self, action: &str, other: Option<&Path>) -> Result<String, String> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/postgres");
        let output = Command::new(script).arg(action).arg(self.folder()).args(other).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        _ = self.script("stop", None);
    }
}
