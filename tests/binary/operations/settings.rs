use crate::support::*;

#[tokio::test]
async fn a_bad_setting_stops_start_up_with_one_line_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    for (variable, value) in [
        ("PORT", "70000"),
        ("NOUGHTS_HOST", ""),
        ("NOUGHTS_DATABASE_URL", "games.db"),
        ("NOUGHTS_DATABASE_URL", "sqlite::memory:"),
        ("NOUGHTS_MEMORY_GAMES", "0"),
        ("NOUGHTS_RETENTION", "30"),
        ("NOUGHTS_RETENTION", "0s"),
        ("NOUGHTS_CORS_ORIGINS", "example.com"),
        ("NOUGHTS_CORS_ORIGINS", "https://example.com/app"),
        ("NOUGHTS_CORS_ORIGINS", "https://example.com,*"),
        ("NOUGHTS_RATE_LIMIT", "-1"),
        ("NOUGHTS_CLIENT_STREAMS", "many"),
        ("NOUGHTS_CLIENT_GAMES", "0"),
        ("NOUGHTS_CLIENT_ACCOUNTS", "0"),
        ("NOUGHTS_MAX_CONNECTIONS", "0"),
        ("NOUGHTS_TRUSTED_PROXIES", "10.0.0.0/33"),
        ("NOUGHTS_THINK_MS", "9"),
        ("NOUGHTS_LOG", "verbose"),
        ("NOUGHTS_LOG", ""),
        ("NOUGHTS_LOG_FORMAT", "xml\n\u{1B}"),
        ("NOUGHTS_ACCESS_LOG", "perhaps"),
    ] {
        let failed = finish(noughts(&[]).current_dir(&folder).env("PORT", "0").env(variable, value), "").await;
        assert!(failed.complaint().contains(variable) && !failed.stderr.contains('\u{1B}'), "{}", failed.stderr);
        assert!(value != "0" || failed.stderr.contains("1..="), "it gives no range: {}", failed.stderr);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_port_in_use_stops_start_up() {
    let server = Server::start(Backend::Memory).await;
    let second = finish(&mut noughts(&["serve", "--database-url=memory", "--port", server.port()]), "").await;
    assert!(second.complaint().contains(&format!("{} is in use", server.address())));
}

#[tokio::test]
async fn start_up_logs_the_url_and_the_store() {
    let server = Server::on(&Database::at("sqlite://here.db"), &[]).await;
    let file = server.database.folder.path().canonicalize().unwrap().join("here.db");
    assert!(
        file.exists() && server.log().contains(&format!("store=\"sqlite://{}\"", file.display())),
        "{}",
        server.log()
    );
}

#[tokio::test]
async fn health_follows_the_server_and_ignores_its_other_settings() {
    let server = Server::start(Backend::Sqlite).await;
    let mut health = noughts(&["health"]);
    health.envs([("PORT", server.port()), ("NOUGHTS_HOST", "0.0.0.0"), ("NOUGHTS_RETENTION", "nonsense")]);
    assert_eq!(finish(&mut health, "").await.status, Some(0));
    let other_program = rusqlite::Connection::open(server.database.file()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    eventually("unready", async || finish(&mut health, "").await.stderr.contains("storage_unavailable")).await;
    let _files = server.kill().await;
    assert_eq!(finish(&mut health, "").await.status, Some(1));
}
