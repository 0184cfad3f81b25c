//! `noughts copy`.

use std::fs;

use super::postgres_poolers::PgBouncer;
use crate::support::*;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

/// Fills every column of every table that the migrations made, with 1,500 rows and nulls where they may be.
const FILL: &str = r#"DO $$ DECLARE name text; columns text; BEGIN
    FOR name, columns IN
        SELECT table_name, string_agg(format(
            CASE is_nullable WHEN 'YES' THEN 'CASE WHEN n > 5 THEN %s END' ELSE '%s' END,
            CASE data_type
                WHEN 'smallint' THEN 'n % 4'
                WHEN 'bigint' THEN format('n * 1000000007000::bigint + %s', ordinal_position)
                WHEN 'double precision' THEN format('n / 7.0::float8 + %s', ordinal_position)
                WHEN 'text' THEN format('n || %L', E' Åsa ''"\\\t😀 ' || column_name)
                WHEN 'bytea' THEN format('decode(md5(n || %L), ''hex'')', column_name)
                WHEN 'uuid' THEN format('md5(n || %L)::uuid', column_name)
                ELSE 'teach_copy_this_type'
            END), ', ' ORDER BY ordinal_position)
        FROM information_schema.columns
        WHERE table_schema = current_schema AND table_name <> 'noughts_migrations' GROUP BY table_name
    LOOP
        EXECUTE format('INSERT INTO %I SELECT %s FROM generate_series(1, 1500) AS n', name, columns);
    END LOOP;
END $$"#;

async fn copy(from: &Database, to: &Database) -> Finished {
    finish(noughts(&["copy", "--to", &to.url]).env("NOUGHTS_DATABASE_URL", &from.url), "").await
}

async fn expect_copy(from: &Database, to: &Database) -> String {
    let copied = copy(from, to).await;
    assert_eq!(copied.status, Some(0), "{}", copied.stderr);
    assert!(!(copied.stderr + &copied.stdout).contains(super::PASSWORD));
    copied.stdout
}

async fn started_once(backend: Backend) -> Database {
    let database = Database::new(backend).await;
    Server::on(&database, &[]).await.stop().await;
    database
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer: see scripts/with-postgres"]
async fn every_table_and_column_survives_a_copy_to_sqlite_a_backup_and_a_copy_back() {
    let original = started_once(Backend::Postgres).await;
    original.execute(FILL).await;
    let tables = original.dump().await;
    assert!(tables.len() > 10 && tables.values().all(|rows| rows.len() >= 1500));

    let (file, backup) = (Database::new(Backend::Sqlite).await, Database::new(Backend::Sqlite).await);
    let printed = expect_copy(&PgBouncer::before(&original, "transaction", 1).await.database, &file).await;
    let rows: usize = tables.values().map(Vec::len).sum();
    assert!(printed.contains("games: 1500\n") && printed.contains(&format!("verified {rows} rows")), "{printed}");
    let backed_up = finish(noughts(&["backup", "--database-url", &file.url]).arg(backup.file()), "").await;
    assert_eq!(backed_up.status, Some(0));

    let last = Database::new(Backend::Postgres).await;
    expect_copy(&backup, &PgBouncer::before(&last, "transaction", 1).await.database).await;
    let copied = last.dump().await;
    for (table, rows) in &tables {
        assert!(copied[table] == *rows, "{table} differs");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_game_plays_on_with_its_tokens_and_keys_after_each_copy() {
    let mut server = Server::start(Backend::Sqlite).await;
    let (game, key) = (server.create(json!({"access": "private"})).await, new_key());
    game.cell_by(1, 1).key(&key).await.ok();
    let targets = [Database::new(Backend::Postgres).await, started_once(Backend::Sqlite).await];
    for (target, cell) in targets.iter().zip([2, 3]) {
        let before = game.via(&server).read().await;
        expect_copy(&server.kill().await, target).await;
        server = Server::on(target, &[]).await;
        let game = game.via(&server);
        assert_eq!(game.read().await, before);
        assert_eq!(game.cell_by(1, 1).key(&key).await.header("idempotent-replayed"), "true");
        game.play(&[cell]).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn an_older_releases_database_is_copied_and_not_upgraded() {
    let (file, postgres) = (Database::new(Backend::Sqlite).await, Database::new(Backend::Postgres).await);
    fs::copy(format!("{FIXTURE}/sqlite.db"), file.file()).unwrap();
    postgres.execute(&fs::read_to_string(format!("{FIXTURE}/postgres.sql")).unwrap()).await;
    let before = (fs::read(file.file()).unwrap(), postgres.dump().await);
    for (source, backend) in [(&file, Backend::Postgres), (&postgres, Backend::Sqlite)] {
        let target = Database::new(backend).await;
        expect_copy(source, &target).await;
        let sorted = async |database: &Database| std::collections::BTreeSet::from_iter(database.documents().await);
        assert_eq!(sorted(&target).await, sorted(source).await);
        // Listing by board needs a column that the old schema lacks.
        let listed = Server::on(&target, &[]).await.get("/games?size=3").await.ok();
        assert_ne!(listed["games"], json!([]));
    }
    assert!(before == (fs::read(file.file()).unwrap(), postgres.dump().await));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_copy_that_fails_or_differs_leaves_nothing() {
    let server = Server::start(Backend::Sqlite).await;
    server.create(json!({})).await;
    let (source, target) = (server.kill().await, started_once(Backend::Postgres).await);
    let spoil = "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.alive_at = 7; RETURN NEW; END';
        CREATE TRIGGER spoil BEFORE INSERT ON noughts_uptime FOR EACH ROW EXECUTE FUNCTION spoil()";
    target.execute(spoil).await;
    let before = target.dump().await;
    assert!(copy(&source, &target).await.complaint().contains("differ"));
    assert_eq!(target.dump().await, before);

    let empty = Database::new(Backend::Postgres).await;
    assert!(copy(&empty, &target).await.complaint().contains("no noughts tables"));
    source.execute("UPDATE games SET id = x'00'").await;
    assert!(copy(&source, &empty).await.complaint().contains("in games, column id"));
    assert!(empty.dump().await.is_empty());
}

#[tokio::test]
async fn a_copy_that_could_lose_games_is_refused() {
    let (server, new) = (Server::start(Backend::Sqlite).await, Database::new(Backend::Sqlite).await);
    server.create(json!({})).await;
    assert!(copy(&server.database, &new).await.complaint().contains("a server is using it"));
    let (full, other) = (server.kill().await, started_once(Backend::Sqlite).await);
    for (from, to, cause) in [
        (&other, &full, "not empty (games: 1)"),
        (&full, &full, "the source too"),
        (&new, &other, "no such database"),
        (&full, &Database::at("memory"), "use sqlite://PATH"),
        (&full, &Database::at("mysql://u:hunter2@127.0.0.1/db"), "invalid --to"),
    ] {
        let refused = copy(from, to).await;
        assert!(refused.complaint().contains(cause) && !refused.stderr.contains("hunter2"), "{}", refused.stderr);
    }
    assert!(full.documents().await.len() == 1 && !new.file().exists());
}
