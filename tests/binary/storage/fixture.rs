//! Games stored by earlier releases. A fixture is never edited: a new format gets a new one beside it.

use crate::support::*;

on_every_database!(games_stored_in_format_1_open_whole_and_play_on);

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

async fn restore(backend: Backend) -> Database {
    let database = Database::new(backend).await;
    match backend {
        Backend::Postgres => {
            database.execute(&std::fs::read_to_string(format!("{FOLDER}/postgres.sql")).unwrap()).await
        }
        _ => _ = std::fs::copy(format!("{FOLDER}/sqlite.db"), database.file()).unwrap(),
    }
    database
}

/// `games.json` holds, by name, each game as it was last shown and the tokens and keys that it was made with.
async fn games_stored_in_format_1_open_whole_and_play_on(backend: Backend) {
    let server = Server::on(&restore(backend).await, &[]).await;
    let stored: Value =
        serde_json::from_str(&std::fs::read_to_string(format!("{FOLDER}/games.json")).unwrap()).unwrap();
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
