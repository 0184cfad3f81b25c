//! Games stored by earlier releases. A fixture is never edited: a new format gets a new one beside it.

use super::refusal_to_start;
use crate::support::*;

on_every_database!(
    games_stored_in_format_1_open_whole_and_play_on,
    all_that_is_stored_in_format_2_opens_whole_and_plays_on,
    all_that_is_stored_in_format_3_opens_whole_and_plays_on,
    only_a_game_that_uses_something_new_is_stored_in_format_2,
);

fn fixture(format: u8, file: &str) -> String {
    format!("{}/tests/fixtures/format-{format}/{file}", env!("CARGO_MANIFEST_DIR"))
}

fn read_json(format: u8, file: &str) -> Value {
    std::fs::read_to_string(fixture(format, file)).unwrap().parse().unwrap()
}

async fn restore(backend: Backend, format: u8) -> Server {
    let database = Database::new(backend).await;
    match backend {
        Backend::Postgres => database.execute(&std::fs::read_to_string(fixture(format, "postgres.sql")).unwrap()).await,
        _ => _ = std::fs::copy(fixture(format, "sqlite.db"), database.file()).unwrap(),
    }
    Server::on(&database, if format >= 3 { &["--feed"] } else { &[] }).await
}

/// `games.json` holds, by name, each game as it was last shown and the tokens and keys that it was made with.
async fn games_stored_in_format_1_open_whole_and_play_on(backend: Backend) {
    let (server, stored) = (restore(backend, 1).await, read_json(1, "games.json"));
    let open =
        |name: &str| Game::new(&server, &json!({"id": stored[name]["game"]["id"], "tokens": stored[name]["tokens"]}));
    for (name, entry) in stored.as_object().unwrap().iter().filter(|(name, _)| *name != "overdue") {
        assert_has(&open(name).read().await, &entry["game"]);
    }
    let listed = server.get("/games?limit=100").bearer(ADMIN_KEY).await.ok();
    assert_eq!(listed["games"].as_array().unwrap().len(), stored.as_object().unwrap().len());

    let (keyed, keys) = (open("keyed"), stored["keyed"]["keys"].as_array().unwrap());
    let setup = json!({"access": "private", "size": 4, "players": [{"name": "Adam"}]});
    let repeats = [server.post("/games").json(setup), keyed.post("/players"), keyed.cell_by(1, 6)];
    for (seat, (repeat, key)) in repeats.into_iter().zip(keys).enumerate() {
        let reply = repeat.key(key.as_str().unwrap()).await;
        assert_eq!(reply.header("idempotent-replayed"), "true", "{}", reply.text);
        assert_eq!(reply.json["tokens"][0], stored["keyed"]["tokens"][seat]);
    }

    let timed_out = json!(stored["overdue"]["game"]["version"].as_u64().unwrap() + 1);
    assert_eq!(open("overdue").events().await.until(&timed_out).await["end_reason"], "timeout");
    assert_eq!(open("waiting").post("/players").await.ok()["status"], "in_progress");
    assert_eq!(open("link").cell(3).await.ok()["end_reason"], "line");
    assert_eq!(open("draw_offered").post_by(2, "/draw").await.ok()["end_reason"], "agreement");
    assert_eq!(open("undo_offered").post_by(2, "/undo").await.ok()["moves"], json!([]));
    assert!(open("rematch_offered").post_by(1, "/rematch").await.ok()["rematch_id"].is_string());
    open("offer_declined").post_by(1, "/draw").await.refused(409, "offer_declined");
    for (name, cell) in [("keyed", 1), ("clock_running", 9), ("large", 200), ("rematch", 1), ("computer", 9)] {
        assert_eq!(open(name).play(&[cell]).await["version"], stored[name]["game"]["version"].as_u64().unwrap() + 1);
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// `answers.json` holds what was last read, and the keyed requests that were made. Its times are a century ahead, so
/// that nothing in it runs out.
async fn restore_and_compare(backend: Backend, format: u8) -> (Server, Value) {
    let (server, stored) = (restore(backend, format).await, read_json(format, "answers.json"));
    let bearer = |entry: &Value| if entry["bearer"] == "admin" { ADMIN_KEY.into() } else { text(&entry["bearer"]) };
    for read in stored["reads"].as_array().unwrap() {
        assert_has(&server.get(&text(&read["path"])).bearer(&bearer(read)).await.ok(), &read["answer"]);
    }
    for made in stored["repeats"].as_array().unwrap() {
        let repeat = server.post(&text(&made["path"])).json(made["body"].clone());
        let reply = repeat.bearer(&bearer(made)).key(&text(&made["key"])).await;
        assert_eq!(reply.header("idempotent-replayed"), "true", "{made} {}", reply.text);
        assert_has(&reply.json, &made["answer"]);
    }
    (server, stored)
}

async fn all_that_is_stored_in_format_2_opens_whole_and_plays_on(backend: Backend) {
    let (server, stored) = restore_and_compare(backend, 2).await;
    let path = |name: &str| text(&stored["paths"][name]);
    let post =
        |who: &str, name: &str, rest: &str| server.post(&(path(name) + rest)).bearer(&text(&stored["keys"][who]));
    post("ali", "rated", "/messages?phrase=thanks").await.refused(409, "said_already");
    post("adam", "rated", "/rematch").await.refused(409, "offer_declined");
    assert_eq!(post("ali", "challenge", "/players").await.ok()["status"], "in_progress");
    post("ali", "bank", "/moves?cell=5").await.ok();
    post("adam", "bank", "/moves?cell=3").await.ok();
    eventually("the second win", async || server.get("/leaderboard").await.ok()["entries"][0]["won"] == 2).await;
    eventually("its listing", async || {
        server.get("/tournaments").bearer(ADMIN_KEY).await.ok()["tournaments"][0].is_object()
    })
    .await;
    post("ali", "last_round", "/resign").await.ok();
    eventually("its end", async || server.get(&path("tournament")).await.ok()["standings"][0]["points"] == 2.0).await;
}

async fn all_that_is_stored_in_format_3_opens_whole_and_plays_on(backend: Backend) {
    let (server, stored) = restore_and_compare(backend, 3).await;
    let (path, key) = (|name: &str| text(&stored["paths"][name]), |who: &str| text(&stored["keys"][who]));
    let post = |who: &str, name: &str, rest: &str| server.post(&(path(name) + rest)).bearer(&key(who));
    let challenge = json!({"opponent": stored["ids"]["adam"]});
    server.post("/games").bearer(&key("cy")).json(challenge).await.refused(409, "not_allowed");
    server.post("/games").bearer(&key("eve")).await.refused(403, "suspended");
    assert_eq!(post("ann", "opening", "/moves?at=a1").await.ok()["version"], 2);
    assert_eq!(post("nobody", "strength", "/moves?at=a20").await.ok()["players"][1]["strength"], 3);
    post("adam", "running", "/moves?cell=3").await.ok();
    let rated = async || server.get(&path("running")).await.ok()["players"][0]["rating_change"].is_i64();
    eventually("its rating", rated).await;
    post("to_move", "last_round", "/resign").await.ok();
    eventually("its end", async || server.get(&path("swiss")).await.ok()["status"] == "finished").await;
    let started = server.post(&(path("scheduled") + "/start")).bearer(ADMIN_KEY).await.ok();
    assert_eq!(started["status"], "in_progress");

    let feed = stored["reads"].as_array().unwrap().iter().find(|read| read["path"] == "/feed").unwrap();
    let later = format!("/feed?wait=9&types=tournament.finished&cursor={}", text(&feed["answer"]["next_cursor"]));
    assert_eq!(server.get(&later).bearer(ADMIN_KEY).await.ok()["events"].as_array().unwrap().len(), 1);
}

async fn only_a_game_that_uses_something_new_is_stored_in_format_2(backend: Backend) {
    let server = Server::start(backend).await;
    let plain = server.create(json!({"access": "private", "turn_seconds": 600, "hints": true, "rated": false})).await;
    plain.play(&[1, 4, 2, 5, 3]).await;
    plain.post_by(1, "/rematch").await.ok();
    plain.delete("/offer").bearer(plain.token(2)).await.ok();
    assert!(server.database.documents().await[0].starts_with(r#"{"format":1,"#));
    plain.post_by(1, "/messages?phrase=thanks").await.ok();
    assert!(server.database.documents().await[0].starts_with(r#"{"format":2,"#));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_game_that_an_old_replica_makes_is_listed_under_its_own_board() {
    let server = Server::start(Backend::Postgres).await;
    server.create(json!({"access": "public", "size": 4})).await;
    let insert = "INSERT INTO noughts_games (id, version, shelf, created_at, updated_at, document)
        SELECT gen_random_uuid(), version, shelf, created_at, updated_at, document FROM noughts_games";
    server.database.execute(insert).await;
    let listed = async |size| server.get(&format!("/games?size={size}")).await.ok()["games"].as_array().unwrap().len();
    eventually("its board is filled in", async || listed(4).await == 2).await;
    assert_eq!(listed(3).await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn an_upgrade_gives_way_to_a_dump_and_names_it() {
    let database = Database::new(Backend::Postgres).await;
    database.execute(&std::fs::read_to_string(fixture(2, "postgres.sql")).unwrap()).await;
    let dump = database.postgres().await;
    dump.batch_execute("BEGIN; LOCK noughts_games IN ACCESS SHARE MODE").await.unwrap();
    assert!(refusal_to_start(&database.url).await.contains("pg_dump"));
    dump.batch_execute("COMMIT").await.unwrap();
    Server::on(&database, &[]).await.create(json!({})).await;
}
