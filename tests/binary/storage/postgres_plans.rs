//! A statement's plan is kept, so it must suit tables that the planner's statistics did not foresee.

use crate::support::*;

const ROWS_READ: &str =
    "SELECT (seq_tup_read + idx_tup_fetch)::bigint FROM pg_stat_user_tables WHERE relname = 'noughts_games'";
const SESSIONS: &str =
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'noughts'";

/// 5,000 old public games like the first, of one account. Each has an opponent and a tournament of its own.
const MULTIPLY: &str = "INSERT INTO noughts_games
    SELECT gen_random_uuid(), 1, created_at - n, n, NULL, 6, NULL, document, 303,
        '00000000-0000-4000-8000-000000000001', gen_random_uuid(), 3, n, gen_random_uuid()
    FROM (SELECT * FROM noughts_games LIMIT 1) AS first, generate_series(1, 5000) AS n";

async fn server_with_one_game() -> (Server, Game) {
    let server = Server::start_with(Backend::Postgres, &["--database-connections=1"]).await;
    server.database.execute("ALTER TABLE noughts_games SET (autovacuum_enabled = off)").await;
    let game = server.create(json!({})).await;
    (server, game)
}

/// A session reports its counts as it ends.
async fn rows_read_by(server: Server) -> i64 {
    let database = server.database.clone();
    server.stop().await;
    eventually("its sessions end", async || database.count(SESSIONS).await == 0).await;
    database.count(ROWS_READ).await
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_plan_made_for_one_game_does_not_read_them_all_later() {
    let (server, game) = server_with_one_game().await;
    server.database.execute("ANALYZE").await;
    game.cell(1).await.ok();
    server.get("/games").bearer(ADMIN_KEY).await.ok();
    server.database.execute(MULTIPLY).await;
    game.cell(2).await.ok();
    server.get("/games").bearer(ADMIN_KEY).await.ok();
    game.delete("").bearer(ADMIN_KEY).await.expect(204);
    let rows = rows_read_by(server).await;
    assert!((1..1000).contains(&rows), "{rows}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_list_of_something_rare_does_not_read_what_is_common() {
    let (server, _) = server_with_one_game().await;
    server.database.execute(&format!("{MULTIPLY}; ANALYZE")).await;
    let account = server.post("/accounts").await.expect(201);
    let (id, key) = (account["id"].as_str().unwrap(), account["key"].as_str().unwrap());
    for list in ["/games?size=7", &format!("/games?account={id}"), &format!("/games?tournament={id}"), "/me/games"] {
        assert_eq!(server.get(list).bearer(key).await.ok()["games"], json!([]));
    }
    let rows = rows_read_by(server).await;
    assert!((1..1000).contains(&rows), "{rows}");
}
