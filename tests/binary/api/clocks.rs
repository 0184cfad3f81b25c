use jiff::Timestamp;

use crate::support::*;

on_every_store!(
    the_clock_starts_with_the_game_and_restarts_with_the_board,
    a_timeout_reaches_the_stream_with_nobody_asking,
    a_move_racing_the_deadline_has_one_outcome,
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

async fn a_move_racing_the_deadline_has_one_outcome(backend: Backend) {
    let server = &Server::start(backend).await;
    let race = async |offset_ms: u64| {
        let created = server.post("/games").json(json!({"turn_seconds": 1})).await.expect(201);
        let game = Game::new(server, &created);
        sleep(Duration::from_millis(950 + offset_ms)).await;
        let moved = game.cell(1).await;
        let end = game.events().await.until(&json!(if moved.status == 200 { 3 } else { 2 })).await;
        assert_eq!(end["end_reason"], "timeout");
        if moved.status == 200 {
            assert!(time(&moved.json, "updated_at") <= time(&created, "deadline"));
            assert_eq!((&end["winner"]["number"], &end["moves"]), (&json!(1), &moved.json["moves"]));
        } else {
            moved.refused(409, "game_over");
            assert_eq!((&end["winner"]["number"], &end["moves"]), (&json!(2), &json!([])));
        }
        moved.status
    };
    assert_eq!(join_all((0..=80).step_by(2).map(race)).await.last(), Some(&409));
}
