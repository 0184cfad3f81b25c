use super::{PASSWORD, expect_outage, expect_recovery, refusal_to_start};
use crate::support::*;

/// Cuts two replicas off from their database, and sees play go on between them afterwards.
async fn play_through(database: &Database, cut: impl Fn(), mend: impl Fn()) {
    let (first, second) = tokio::join!(Server::on(database, &[]), Server::on(database, &[]));
    let (game, key) = (first.create(json!({})).await, new_key());
    let mut events = game.via(&second).events().await;
    events.next().await;
    cut();
    let (_, read) = tokio::join!(expect_outage(&first, &game, &key), game.get("").into_future());
    read.refused(503, "storage_unavailable");
    mend();
    let recovered = expect_recovery(&first, &game, &key).await;
    assert_eq!(events.next().await, recovered);
    assert_eq!(expect_recovery(&second, &game.via(&second), &key).await, recovered);
    assert_eq!(game.via(&second).play(&[1]).await["version"], 3);
    assert!(!first.stop().await.contains(PASSWORD));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn play_goes_on_after_postgres_crashes_and_restarts() {
    let cluster = Cluster::new();
    play_through(&Database::at(&cluster.start()), || cluster.crash(), || _ = cluster.start()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn play_goes_on_after_the_network_goes_silent() {
    let proxy = Proxy::before(&Database::new(Backend::Postgres).await).await;
    play_through(&proxy.database, || proxy.set_silent(true), || proxy.set_silent(false)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_full_database_is_reported_and_recovered_from() {
    let (server, key) = (Server::start(Backend::Postgres).await, new_key());
    let game = server.create(json!({})).await;
    let fill = "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER full_disk BEFORE INSERT OR UPDATE ON noughts_games FOR EACH ROW EXECUTE FUNCTION full_disk()";
    server.database.execute(fill).await;
    server.post("/games").await.refused(503, "storage_unavailable");
    expect_outage(&server, &game, &key).await;
    server.database.execute("DROP FUNCTION full_disk CASCADE").await;
    expect_recovery(&server, &game, &key).await;
    assert_eq!(server.database.documents().await.len(), 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn connections_that_the_database_closed_for_idleness_fail_no_request() {
    let database = Database::new(Backend::Postgres).await;
    let impatient = Database { url: format!("{}?options=-c%20idle_session_timeout%3D1500", database.url), ..database };
    let server = Server::on(&impatient, &[]).await;
    let game = server.create(json!({})).await;
    for pause in [0, 2] {
        sleep(Duration::from_secs(pause)).await;
        join_all((0..20).map(|_| game.read())).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn an_unusable_database_stops_start_up() {
    let database = Server::start(Backend::Postgres).await.kill().await;
    let wrong_password = refusal_to_start(&database.url.replace(PASSWORD, "not-the-secret")).await;
    assert!(wrong_password.contains("authentication failed") && !wrong_password.contains("not-the-secret"));
    database.execute("INSERT INTO noughts_migrations (version) VALUES (99)").await;
    assert!(refusal_to_start(&database.url).await.contains("newer release"));
    database.execute("DROP TABLE noughts_migrations").await;
    assert!(refusal_to_start(&database.url).await.contains("already exists"));
}

#[tokio::test]
async fn the_password_is_never_printed() {
    let silent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = silent.local_addr().unwrap();
    let urls = [
        format!("postgres://me:hunter2@{address}/games?passwd=hunter2"),
        format!("postgres://me:hunter2@{address}/games?sslmode=hunter2"),
        format!("postgres://me:12/hunter2@{address}/games"),
        format!("mysql://me:hunter2@{address}/games"),
    ];
    for url in &urls {
        assert!(!refusal_to_start(url).await.contains("hunter2"));
        assert!(!finish(&mut noughts(&[url]), "").await.complaint().contains("hunter2"));
    }
    let help =
        finish(noughts(&["--help"]).env("NOUGHTS_DATABASE_URL", &urls[0]).env("NOUGHTS_ADMIN_KEY", "hunter2"), "")
            .await;
    assert!(help.stdout.contains("--database-url") && !help.stdout.contains("hunter2"));
}
