use crate::support::*;

on_every_store!(
    in_a_link_game_actions_happen_at_once,
    token_holders_must_both_agree,
    an_offer_is_made_once_between_moves,
    an_accepted_undo_takes_back_the_askers_move,
    simultaneous_rematch_calls_make_one_game,
);

async fn in_a_link_game_actions_happen_at_once(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({})).await;
    game.post("/undo").await.refused(409, "nothing_to_undo");
    game.post("/rematch").await.refused(409, "game_not_over");
    let after_two = game.play(&[1, 2]).await;
    game.play(&[3]).await;
    assert_eq!(game.post("/undo").await.ok()["moves"], after_two["moves"]);
    assert_eq!(game.post("/undo").json(json!({"player": 1})).await.ok()["moves"], json!([]));
    let resigned = game.post("/resign").await.ok();
    assert_eq!((&resigned["winner"]["number"], &resigned["end_reason"]), (&json!(2), &json!("resignation")));
    for action in ["/resign", "/draw", "/undo"] {
        game.post(action).await.refused(409, "game_over");
    }
    let drawn = server.create(json!({})).await.post("/draw").await.ok();
    assert_eq!([&drawn["status"], &drawn["end_reason"]], ["draw", "agreement"]);
}

async fn token_holders_must_both_agree(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"access": "private"})).await;
    let offered = game.post_by(2, "/draw").await.ok();
    assert_eq!((&offered["offer"], &offered["status"]), (&json!({"kind": "draw", "player": 2}), &json!("in_progress")));
    assert_eq!(game.post_by(2, "/draw").await.ok(), offered);

    assert_eq!(game.play(&[1]).await["offer"], Value::Null);
    game.post_by(1, "/draw").header("if-match", "\"2\"").await.refused(412, "version_mismatch");
    assert_eq!(game.post_by(1, "/draw").await.ok()["offer"]["player"], 1);
    let drawn = game.post_by(2, "/draw").await.ok();
    assert_eq!((&drawn["end_reason"], &drawn["offer"]), (&json!("agreement"), &Value::Null));
}

async fn an_offer_is_made_once_between_moves(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"access": "private"})).await;
    game.play(&[1]).await;
    game.post_by(1, "/draw").await.ok();
    assert_eq!(game.post_by(1, "/undo").await.ok()["offer"]["kind"], "undo");
    game.delete("/offer").await.refused(401, "token_required");
    let declined = game.delete("/offer").bearer(game.token(2)).await.ok();
    assert_eq!(declined["offer"], Value::Null);
    assert_eq!(game.delete("/offer").bearer(game.token(2)).await.ok(), declined);
    for action in ["/draw", "/undo"] {
        game.post_by(1, action).await.refused(409, "offer_declined");
    }
    game.play(&[2]).await;
    game.post_by(1, "/draw").await.ok();
    assert_eq!(game.post_by(2, "/resign").await.ok()["offer"], Value::Null);
}

async fn an_accepted_undo_takes_back_the_askers_move(backend: Backend) {
    let server = Server::start(backend).await;
    for (asker, moves_kept) in [(1, 2), (2, 3)] {
        let game = server.create(json!({"access": "private"})).await;
        let before = game.play(&[1, 2, 3, 5]).await;
        assert_eq!(game.post_by(asker, "/undo").await.ok()["moves"], before["moves"]);
        let undone = game.post_by(3 - asker, "/undo").await.ok();
        assert_eq!(undone["moves"].as_array().unwrap()[..], before["moves"].as_array().unwrap()[..moves_kept]);
        assert_eq!((&undone["turn"]["number"], &undone["offer"]), (&json!(asker), &Value::Null));
    }
}

async fn simultaneous_rematch_calls_make_one_game(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"access": "private", "rows": 4, "columns": 5, "turn_seconds": 900})).await;
    game.play(&[1, 6, 2, 7, 3]).await;
    for reply in join_all((0..16).map(|call| game.post_by(call % 2 + 1, "/rematch").into_future())).await {
        assert_eq!(reply.ok()["id"], game.id.as_str());
    }
    assert_eq!(server.get("/games").bearer(ADMIN_KEY).await.ok()["games"].as_array().unwrap().len(), 2);

    let old = game.read().await;
    let mut rematch = Game::new(&server, &json!({"id": old["rematch_id"]}));
    rematch.tokens = game.tokens.clone();
    let new = rematch.read().await;
    for field in ["players", "rows", "columns", "win_length", "access", "turn_seconds"] {
        assert_eq!(new[field], old[field]);
    }
    assert_eq!((&new["first_player"], &new["version"], &new["moves"]), (&json!(2), &json!(1), &json!([])));
    assert!(new["deadline"].is_string() && old["offer"].is_null());
    rematch.cell_by(2, 1).await.ok();
}
