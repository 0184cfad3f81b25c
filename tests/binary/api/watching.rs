use crate::support::*;

on_every_store!(
    every_kind_of_change_is_an_event,
    a_watcher_that_subscribes_during_a_move_ends_on_it,
    a_watcher_that_stops_reading_skips_to_the_newest,
    a_reconnecting_watcher_gets_only_what_it_missed,
    a_long_poll_ends_with_a_change_a_removal_or_its_wait,
);

async fn every_kind_of_change_is_an_event(backend: Backend) {
    let server = Server::start(backend).await;
    let mut game = server.create(json!({"access": "public"})).await;
    let mut events = game.events().await;
    assert_eq!(events.next().await, game.read().await);
    game.keep_tokens(&game.post("/players").await.ok());
    assert_eq!(events.next().await, game.read().await);

    let withdrawal = game.delete("/offer").bearer(game.token(1));
    let changes =
        [game.cell_by(1, 1), game.post_by(1, "/draw"), withdrawal, game.post_by(1, "/undo"), game.post_by(2, "/undo")];
    let ending = [game.post_by(2, "/resign"), game.post_by(1, "/rematch"), game.post_by(2, "/rematch")];
    for change in changes.into_iter().chain(ending) {
        let answer = change.await.ok();
        assert_eq!(events.next().await, answer);
        assert_eq!(game.read().await, answer);
    }
    game.delete("").bearer(ADMIN_KEY).await.expect(204);
    events.expect_gone().await;
    server.await_metric("watchers", 0.0).await;
}

async fn a_watcher_that_subscribes_during_a_move_ends_on_it(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"size": 19, "win_length": 19})).await;
    for cell in 1..=60 {
        let (moved, mut events) = tokio::join!(game.cell(cell).into_future(), game.events());
        assert_eq!(events.until(&moved.ok()["version"]).await, moved.json);
    }
    server.await_metric("watchers", 0.0).await;
}

async fn a_watcher_that_stops_reading_skips_to_the_newest(backend: Backend) {
    let server = Server::start(backend).await;
    // Long symbols on a full board make events of 30 kB, which soon fill every buffer on the way.
    let players = ["x", "o"].map(|letter| json!({"symbol": format!("{letter}{}", "\u{20DD}".repeat(20))}));
    let moves = Vec::from_iter((1..=340).map(|cell| json!({"cell": cell})));
    let game =
        server.create(json!({"rows": 18, "columns": 19, "win_length": 19, "players": players, "moves": moves})).await;
    let mut watcher = Socket::get(&server, &game.path("/events")).await;
    assert!(watcher.read_until("id: 1\n").await.contains("x-accel-buffering: no\r\n"));
    for _ in 0..150 {
        game.cell(341).await.ok();
        game.post("/undo").await.ok();
    }
    let heard = watcher.read_until("id: 301\n").await;
    assert!(heard.matches("id: ").count() < 300, "nothing was skipped, so the watcher never fell behind");
}

async fn a_reconnecting_watcher_gets_only_what_it_missed(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({})).await;
    let newest = game.play(&[1, 2]).await;
    assert_eq!(game.get("/events").header("last-event-id", "1").events().await.next().await, newest);
    let mut current = game.get("/events").header("last-event-id", "3").events().await;
    let next = game.play(&[3]).await;
    assert_eq!(current.next().await, next);
}

async fn a_long_poll_ends_with_a_change_a_removal_or_its_wait(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({})).await;
    assert_eq!(game.get("?after=0").await.ok()["version"], 1);
    let started = Instant::now();
    assert_eq!(game.get("?after=1&wait=1").await.ok()["version"], 1);
    assert!(started.elapsed() >= Duration::from_secs(1));
    game.get("?after=1&wait=0").header("if-none-match", "\"1\"").await.expect(304);

    let while_waiting = async |query, change: Request| {
        let poll = tokio::spawn(game.get(query).into_future());
        server.await_metric("watchers", 1.0).await;
        (change.await, poll.await.unwrap())
    };
    let (moved, poll) = while_waiting("?after=1&wait=9999", game.cell(1)).await;
    assert_eq!(poll.ok(), moved.ok());
    while_waiting("?after=2", game.delete("")).await.1.refused(404, "game_not_found");
}
