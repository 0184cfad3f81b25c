use std::collections::HashMap;

use crate::support::*;

on_every_store!(
    seekers_at_once_make_games_of_two_each_with_its_own_token,
    only_equal_seeks_of_different_accounts_pair,
    a_repeated_seek_gets_the_same_game_and_token,
);

async fn seekers_at_once_make_games_of_two_each_with_its_own_token(backend: Backend) {
    let server = Server::start(backend).await;
    let seeks = (0..20).map(async |number| {
        (number, server.post("/seeks").json(json!({"name": format!("N{number}")})).await.expect(201))
    });
    let mut games = HashMap::<String, Game>::new();
    for (number, paired) in join_all(seeks).await {
        let terms = json!({"status": "in_progress", "access": "public", "hints": false, "rated": false,
            "clock_seconds": 180, "increment_seconds": 2, "start_seconds": 30, "players": [{"symbol": "X"}, {"symbol": "O"}], "tokens": [{}]});
        assert_has(&paired, &terms);
        assert_eq!(
            paired["players"][paired["tokens"][0]["player"].as_u64().unwrap() as usize - 1]["name"],
            format!("N{number}")
        );
        games.entry(paired["id"].to_string()).or_insert_with(|| Game::new(&server, &paired)).keep_tokens(&paired);
    }
    assert_eq!(games.len(), 10);
    for game in games.values() {
        game.play(&[1, 2]).await;
    }
}

async fn only_equal_seeks_of_different_accounts_pair(backend: Backend) {
    let server = Server::start(backend).await;
    let (adam, ali) = tokio::join!(Account::new(&server, "Adam"), Account::new(&server, "Ali"));
    let apart = [
        server.post("/seeks?wait=1"),
        server.post("/seeks?wait=1&size=4"),
        server.post("/seeks?wait=1&turn_seconds=9"),
    ];
    let rated = [adam.post("/seeks?wait=1&rated=true"), adam.post("/seeks?wait=1&rated=true")];
    join_all(apart.into_iter().chain(rated).map(async |seek| seek.await.expect(204))).await;
    server.post("/seeks?rated=true").await.refused(401, "token_required");
    adam.post("/seeks").json(json!({"name": "Ali"})).await.invalid("/name");

    let (one, other) = tokio::join!(adam.post("/seeks?rated=true"), ali.post("/seeks?rated=true"));
    assert_has(
        &one.expect(201),
        &json!({"id": other.expect(201)["id"], "rated": true, "players": [{"rating": 1500}, {"rating": 1500}]}),
    );
    assert_eq!((one.json.get("tokens"), ali.listed("/me/games").await), (None, json!([one.json["id"]])));
}

async fn a_repeated_seek_gets_the_same_game_and_token(backend: Backend) {
    let (server, key) = (Server::start(backend).await, new_key());
    let seek = || server.post("/seeks").key(&key);
    let (first, twin, other) = tokio::join!(seek(), seek(), server.post("/seeks"));
    assert_eq!(first.expect(201)["id"], other.expect(201)["id"]);
    let repeat = seek().await;
    assert_eq!([&twin.expect(201)["tokens"], &repeat.expect(201)["tokens"]], [&first.json["tokens"]; 2]);
    assert_eq!(repeat.header("idempotent-replayed"), "true");
    seek().json(json!({"size": 4})).await.refused(422, "idempotency_key_reused");
}

#[tokio::test]
async fn a_seek_ends_when_its_client_hangs_up_and_at_shutdown() {
    let server = Server::start(Backend::Sqlite).await;
    let (database, client) = (server.database.clone(), Client::clone(&server));
    let waiting = async |count| {
        eventually("seeks", async || database.count("SELECT count(*) FROM noughts_seeks").await == count).await
    };
    let leaver = tokio::spawn(server.post("/seeks?wait=55").into_future());
    waiting(1).await;
    leaver.abort();
    waiting(0).await;

    let stop = async {
        waiting(1).await;
        server.stop().await
    };
    tokio::join!(client.post("/seeks?wait=55"), stop).0.expect(204);
    waiting(0).await;
}
