use crate::support::*;

on_every_store!(
    a_repeated_move_adds_nothing_after_the_reply,
    a_repeated_create_or_join_gives_the_same_tokens,
    a_key_is_for_one_request,
    the_last_eight_successes_are_remembered,
);

async fn a_repeated_move_adds_nothing_after_the_reply(backend: Backend) {
    let server = Server::start(backend).await;
    let (game, key) = (server.create(json!({})).await, new_key());
    let first = game.at(1, 1).key(&key).header("if-match", "\"1\"").await;
    assert_eq!((first.status, first.header("idempotent-replayed")), (200, ""));
    let replied = game.play(&[5]).await;
    let again = game.post("/moves").body(r#"{ "column": 1, "row": 1 }"#).key(&key).header("if-match", "\"1\"").await;
    assert_eq!((again.ok(), again.header("idempotent-replayed")), (replied, "true"));
}

async fn a_repeated_create_or_join_gives_the_same_tokens(backend: Backend) {
    let server = Server::start(backend).await;
    let all_at_once = async |request: &dyn Fn() -> Request, status| {
        let replies = join_all((0..10).map(|_| request().into_future())).await;
        assert_eq!(replies.iter().filter(|reply| reply.header("idempotent-replayed") == "true").count(), 9);
        for reply in &replies {
            assert_eq!((reply.expect(status), reply.header("cache-control")), (replies[0].json.clone(), "no-store"));
            assert_eq!(reply.header("location"), replies[0].header("location"));
        }
        replies[0].json.clone()
    };
    let keys = [new_key(), new_key()];
    let create = || server.post("/games").json(json!({"access": "public"})).key(&keys[0]);
    let created = all_at_once(&create, 201).await;
    let mut game = Game::new(&server, &created);
    game.keep_tokens(&all_at_once(&|| game.post("/players").key(&keys[1]), 200).await);
    game.play(&[1, 2]).await;

    let late = create().await.expect(201);
    assert_eq!((&late["tokens"], &late["version"]), (&created["tokens"], &json!(4)));
    assert_eq!(server.get("/games").await.ok()["games"].as_array().unwrap().len(), 1);
}

async fn a_key_is_for_one_request(backend: Backend) {
    let server = Server::start(backend).await;
    let (creation, offer) = (new_key(), new_key());
    let game =
        Game::new(&server, &server.post("/games").json(json!({"access": "private"})).key(&creation).await.expect(201));
    game.post_by(1, "/draw").key(&offer).await.ok();
    for misuse in [
        server.post("/games").json(json!({"access": "public"})).key(&creation),
        game.cell_by(1, 1).key(&creation),
        game.post("/players").key(&creation),
        game.post_by(1, "/resign").key(&offer),
        game.post_by(2, "/draw").key(&offer),
        game.post_by(1, "/draw").json(json!({"player": 1})).key(&offer),
    ] {
        misuse.await.refused(422, "idempotency_key_reused");
    }
    assert_eq!(game.read().await["version"], 2);
}

async fn the_last_eight_successes_are_remembered(backend: Backend) {
    let server = Server::start(backend).await;
    let (game, joining) = (server.create(json!({"size": 19, "players": [{}]})).await, new_key());
    let keys = Vec::from_iter((0..9).map(|_| new_key()));
    game.cell(1).key(&keys[0]).await.refused(409, "game_not_started");
    game.post("/players").key(&joining).await.ok();
    for (cell, key) in (1..).zip(&keys) {
        game.cell(cell).key(key).await.ok();
    }
    game.cell(1).key(&keys[0]).await.refused(409, "cell_occupied");
    for repeat in [game.cell(2).key(&keys[1]), game.post("/players").key(&joining)] {
        assert_eq!(repeat.await.header("idempotent-replayed"), "true");
    }
}
