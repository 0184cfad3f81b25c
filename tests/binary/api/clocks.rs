use jiff::Timestamp;

use crate::support::*;

on_every_store!(
    the_clock_starts_with_the_game_and_restarts_with_the_board,
    a_timeout_reaches_the_stream_with_nobody_asking,
    a_move_racing_the_deadline_has_one_outcome,
    a_bank_is_charged_after_the_first_moves_and_undone_without_increments,
    a_missed_first_move_or_an_abort_counts_for_nothing,
    a_removed_rematch_can_be_made_again,
);

fn time(game: &Value, field: &str) -> Timestamp {
    game[field].as_str().unwrap().parse().unwrap()
}

async fn the_clock_starts_with_the_game_and_restarts_with_the_board(backend: Backend) {
    let server = Server::start(backend).await;
    let mut game = server.create(json!({"access": "public", "turn_seconds": 600})).await;
    assert_eq!(game.read().await["deadline"], Value::Null);
    let is_fresh =
        |game: &Value| time(game, "deadline").duration_since(time(game, "updated_at")).as_millis() == 600_000;
    let joined = game.post("/players").await.ok();
    game.keep_tokens(&joined);
    let moved = game.play(&[1]).await;
    sleep(Duration::from_millis(5)).await;
    assert_eq!(game.post_by(1, "/undo").await.ok()["deadline"], moved["deadline"]);
    let undone = game.post_by(2, "/undo").await.ok();
    assert!(is_fresh(&joined) && is_fresh(&moved) && is_fresh(&undone));
    assert_eq!(game.post_by(1, "/resign").await.ok()["deadline"], Value::Null);
}

async fn a_timeout_reaches_the_stream_with_nobody_asking(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"players": [{}], "turn_seconds": 1})).await;
    let mut events = game.events().await;
    let started = game.post("/players").await.ok();
    let lost = events.until(&json!(3)).await;
    assert_eq!((&lost["end_reason"], &lost["winner"]["number"]), (&json!("timeout"), &json!(2)));
    assert!(time(&lost, "updated_at") >= time(&started, "deadline") && lost["deadline"].is_null());
    game.cell(1).await.refused(409, "game_over");
    assert_eq!(game.read().await, lost);
}

/// Some moves come at once and some after the deadline, so both outcomes are met whatever the machine's speed.
async fn a_move_racing_the_deadline_has_one_outcome(backend: Backend) {
    let server = &Server::start(backend).await;
    let race = async |(seconds, wait_ms): (u64, u64)| {
        let game = server.create(json!({"turn_seconds": seconds})).await;
        sleep(Duration::from_millis(wait_ms)).await;
        let moved = game.cell(1).await;
        if moved.status == 200 {
            assert_eq!(game.read().await["moves"], moved.json["moves"]);
            assert_ne!(game.read().await["winner"]["number"], 2);
        } else {
            moved.refused(409, "game_over");
            assert_has(&game.read().await, &json!({"end_reason": "timeout", "winner": {"number": 2}, "moves": []}));
        }
        moved.status
    };
    let close = (950..=1030).step_by(2).map(|wait_ms| (1, wait_ms));
    let statuses = join_all([(600, 1000), (1, 7000)].into_iter().chain(close).map(race)).await;
    assert_eq!(statuses[..2], [200, 409]);
}

async fn a_bank_is_charged_after_the_first_moves_and_undone_without_increments(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"clock_seconds": 600, "increment_seconds": 100})).await;
    let time_to_move = |game: &Value| time(game, "deadline").duration_since(time(game, "updated_at")).as_millis();
    let start = game.read().await;
    assert_has(
        &start,
        &json!({"clock_seconds": 600, "increment_seconds": 100, "start_seconds": 30, "turn_seconds": null}),
    );
    assert_eq!(time_to_move(&start), 30_000);
    let opened = game.play(&[1, 2]).await;
    assert_eq!((each(&opened["players"], "remaining_ms"), time_to_move(&opened)), (json!([600_000, 600_000]), 600_000));

    sleep(Duration::from_millis(50)).await;
    let left = game.play(&[3]).await["players"][0]["remaining_ms"].as_u64().unwrap();
    let spent = game.get("/moves").await.ok()["moves"][2]["spent_ms"].as_u64().unwrap();
    assert!(spent >= 50 && left + spent == 700_000, "{left} {spent}");
    assert_eq!(each(&game.post("/undo").await.ok()["players"], "remaining_ms"), json!([600_000, 600_000]));

    let refused = async |setup, pointer| server.post("/games").json(setup).await.invalid(pointer);
    refused(json!({"clock_seconds": 9, "turn_seconds": 9}), "/clock_seconds").await;
    refused(json!({"increment_seconds": 2}), "/increment_seconds").await;
    refused(json!({"clock_seconds": 9, "start_seconds": 0}), "/start_seconds").await;
}

async fn a_missed_first_move_or_an_abort_counts_for_nothing(backend: Backend) {
    let server = Server::start(backend).await;
    let aborted = json!({"status": "draw", "end_reason": "aborted", "winner": null, "deadline": null});
    let missed = server.create(json!({"turn_seconds": 600, "start_seconds": 1})).await;
    assert_has(&missed.once(|game| game["status"] != "in_progress").await, &aborted);

    let lonely = server.create(json!({"access": "public"})).await;
    lonely.post("/abort").await.refused(401, "token_required");
    assert_has(&lonely.post_by(1, "/abort").await.ok(), &aborted);
    assert_eq!(server.get("/games").await.ok()["games"], json!([]));
    lonely.post("/players").await.refused(409, "game_over");
    lonely.post_by(1, "/abort").await.refused(409, "game_over");
    lonely.post_by(1, "/rematch").await.refused(409, "not_allowed");

    let begun = server.create(json!({"moves": [1, 2]})).await;
    begun.post("/abort").await.refused(409, "too_late");
    begun.post("/undo").await.ok();
    assert_has(&begun.post("/abort").await.ok(), &aborted);
}

async fn a_removed_rematch_can_be_made_again(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"access": "private"})).await;
    game.post_by(1, "/resign").await.ok();
    let agree = async || {
        assert_has(&game.post_by(1, "/rematch").await.ok(), &json!({"rematch_id": null, "offer": {"player": 1}}));
        Game::new(&server, &json!({"id": game.post_by(2, "/rematch").await.ok()["rematch_id"]}))
    };
    let first = agree().await;
    first.delete("").bearer(ADMIN_KEY).await.expect(204);
    assert_eq!(agree().await.cell(1).bearer(game.token(2)).await.ok()["version"], 2);
}
