use crate::support::*;

on_every_store!(
    one_of_ten_simultaneous_joins_gets_the_seat,
    joining_starts_the_game,
    only_the_seats_token_moves,
    who_may_delete,
    no_secret_is_shown_twice_logged_or_stored,
);

async fn one_of_ten_simultaneous_joins_gets_the_seat(backend: Backend) {
    let server = Server::start(backend).await;
    let mut game = server.create(json!({"access": "public", "first_player": 2})).await;
    let joins =
        (0..10).map(|guest| game.post("/players").json(json!({"name": format!("Guest {guest}")})).into_future());
    let joined = sole_success(join_all(joins).await, "game_full");
    assert_eq!((joined.header("cache-control"), joined.json["tokens"].as_array().unwrap().len()), ("no-store", 1));
    game.keep_tokens(&joined.json);
    assert_eq!(game.cell_by(2, 5).await.ok()["players"], joined.json["players"]);
}

async fn joining_starts_the_game(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"players": [{"symbol": "o"}]})).await;
    for early in [game.cell(1), game.post("/resign"), game.post("/draw"), game.post("/undo")] {
        early.await.refused(409, "game_not_started");
    }
    game.post("/players").json(json!({"symbol": "O"})).await.refused(409, "symbol_taken");
    game.post("/players").json(json!({"computer": "hard"})).await.invalid("/computer");
    let joined = game.post("/players").bearer("not needed").await.ok();
    assert_eq!([&joined["status"], &joined["players"][1]["symbol"]], ["in_progress", "X"]);
    assert_eq!(joined.get("tokens"), None);
    game.cell(1).bearer("not needed").await.ok();
}

async fn only_the_seats_token_moves(backend: Backend) {
    let server = Server::start(backend).await;
    let (game, other) =
        (server.create(json!({"access": "private"})).await, server.create(json!({"access": "private"})).await);
    assert!(hex::decode(game.token(1)).unwrap().len() >= 16);
    for header in ["", "Bearer", "Bearer  ", "Basic YTpi", game.token(1)] {
        game.cell(1).header("authorization", header).await.refused(401, "token_required");
    }
    for token in [other.token(1), &game.id, ADMIN_KEY, &game.token(1)[1..]] {
        game.cell(1).bearer(token).await.refused(401, "invalid_token");
        game.post("/resign").bearer(token).await.refused(401, "invalid_token");
    }
    game.cell_by(2, 1).await.refused(409, "not_your_turn");
    game.post_by(2, "/moves").json(json!({"cell": 1, "player": 1})).await.refused(403, "forbidden");
    game.post_by(2, "/resign").json(json!({"player": "x"})).await.refused(403, "forbidden");
    assert_eq!(game.get("").bearer("not needed").await.ok()["version"], 1);
    game.cell(1).header("authorization", &format!("bearer {}", game.token(1))).await.ok();
}

async fn who_may_delete(backend: Backend) {
    let server = Server::start(backend).await;
    for setup in [json!({"access": "public"}), json!({"access": "private", "players": [{}, {"computer": "easy"}]})] {
        let alone = server.create(setup).await;
        alone.delete("").await.refused(401, "token_required");
        alone.delete("").bearer(&alone.id).await.refused(401, "invalid_token");
        alone.delete("").bearer(alone.token(1)).await.expect(204);
    }
    let shared = server.create(json!({"access": "private"})).await;
    shared.delete("").bearer(shared.token(1)).await.refused(403, "forbidden");
    shared.delete("").bearer(ADMIN_KEY).await.expect(204);
}

async fn no_secret_is_shown_twice_logged_or_stored(backend: Backend) {
    let server = Server::start_with(backend, &["--access-log", "--log=trace,tokio=off"]).await;
    let keys = [new_key(), new_key(), new_key()];
    let mut game =
        Game::new(&server, &server.post("/games").json(json!({"access": "public"})).key(&keys[0]).await.expect(201));
    let mut events = game.events().await;
    let joined = game.post("/players").key(&keys[1]).await.ok();
    game.keep_tokens(&joined);
    assert!(!joined.to_string().contains(game.token(1)));

    let mut shown = String::new();
    let moving = || game.cell_by(1, 1).key(&keys[2]).header("x-request-id", &keys[2]);
    let reads = ["", "/moves", "/board.svg"].map(|rest| game.get(rest).header("x-request-id", &game.id));
    let others = [
        moving(),
        moving(),
        game.cell_by(1, 2).header("x-request-id", game.token(1)),
        server.get("/games").bearer(ADMIN_KEY),
        server.get("/metrics").bearer(ADMIN_KEY),
    ];
    for request in others.into_iter().chain(reads) {
        shown += &format!("{:?}", request.await);
    }
    shown += &events.until(&json!(3)).await.to_string();
    if backend != Backend::Memory {
        shown += &server.database.documents().await.concat();
    }
    let log = server.stop().await;
    for secret in [game.token(1), game.token(2), &keys[0], &keys[1], &keys[2], ADMIN_KEY] {
        assert!(!shown.contains(secret) && !log.contains(secret), "{secret}");
    }
    assert!(log.contains(&game.id[..8]) && !log.contains(&game.id[..13]), "{log}");
}
