use crate::support::*;

on_every_store!(
    the_reply_is_part_of_the_same_change,
    the_computer_grants_undo_and_rematch_but_no_draw,
    a_strength_is_shown_with_its_nearest_word_and_outlasts_a_rematch,
    analysis_values_every_move
);

fn move_count(game: &Value) -> usize {
    game["moves"].as_array().unwrap().len()
}

async fn the_reply_is_part_of_the_same_change(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server
        .create(json!({"players": [{"computer": "hard"}, {}], "access": "private", "turn_seconds": LONG_TURN}))
        .await;
    assert_eq!(game.tokens[0], None);
    let mut state = game.read().await;
    game.post_by(2, "/resign").json(json!({"player": "computer"})).await.refused(403, "forbidden");
    while state["status"] == "in_progress" {
        assert_eq!((&state["turn"]["number"], &state["version"]), (&json!(2), &json!(move_count(&state).div_ceil(2))));
        let mut cells = state["board"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        state = game.cell_by(2, cells.position(Value::is_null).unwrap() as i64 + 1).await.ok();
    }
    assert_ne!(state["winner"]["number"], 2);
}

async fn the_computer_grants_undo_and_rematch_but_no_draw(backend: Backend) {
    let server = Server::start(backend).await;
    for access in ["link", "private"] {
        let game = server.create(json!({"players": [{}, {"computer": "medium"}], "access": access})).await;
        let act = |action| game.post(action).bearer(game.tokens[0].as_deref().unwrap_or_default());
        assert_eq!(move_count(&game.play(&[5]).await), 2);
        act("/draw").await.refused(409, "offer_declined");
        assert_eq!(move_count(&act("/undo").await.ok()), 0);
        assert_eq!(act("/resign").await.ok()["winner"]["computer"], "medium");
        let rematch = Game::new(&server, &json!({"id": act("/rematch").await.ok()["rematch_id"]}));
        let opened = rematch.read().await;
        assert_eq!((move_count(&opened), &opened["version"], &opened["turn"]["number"]), (1, &json!(1), &json!(1)));
        rematch
            .post("/undo")
            .bearer(game.tokens[0].as_deref().unwrap_or_default())
            .await
            .refused(409, "nothing_to_undo");
    }
}

async fn a_strength_is_shown_with_its_nearest_word_and_outlasts_a_rematch(backend: Backend) {
    // Each change is then read from the store.
    let server =
        Server::start_with(backend, if backend == Backend::Memory { &[] } else { &["--memory-games=1"] }).await;
    let words = ["easy", "easy", "medium", "medium", "medium", "medium", "hard", "hard", "hard", "hard"];
    let games = join_all((1..=10).map(|strength| server.create(json!({"strength": strength})))).await;
    for ((strength, word), game) in (1..).zip(words).zip(games) {
        let players = json!([{"computer": null, "strength": null}, {"computer": word, "strength": strength}]);
        assert_has(&game.play(&[5]).await["players"], &players);
        game.post("/resign").await.ok();
        let rematch = Game::new(&server, &json!({"id": game.post("/rematch").await.ok()["rematch_id"]}));
        assert_has(&rematch.read().await["players"], &players);
    }
    for (host, strength) in [(json!({"computer": "medium"}), 4), (json!({"computer": "hard", "strength": "8"}), 8)] {
        assert_eq!(
            server.create(json!({"players": [host, {}]})).await.read().await["players"][0]["strength"],
            strength
        );
    }

    let owner = Account::new(&server, "Ann").await;
    let cup = format!("/tournaments/{}", owner.post("/tournaments").await.expect(201)["id"].as_str().unwrap());
    for entrant in ["?strength=6", "?computer=medium&strength=6", ""] {
        owner.post(&format!("{cup}/players{entrant}")).await.ok();
    }
    owner.post(&format!("{cup}/players?computer=medium")).await.refused(409, "not_allowed");
    assert_has(
        &owner.post(&format!("{cup}/start")).await.ok()["standings"][0],
        &json!({"computer": "medium", "strength": 6}),
    );
    let strengths = each(&owner.get(&format!("{cup}/games")).await.ok()["games"][0]["players"], "strength");
    assert!(strengths.as_array().unwrap().contains(&json!(6)), "{strengths}");
}

async fn analysis_values_every_move(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({})).await;
    game.play(&[1, 2, 4, 5, 7]).await;
    game.get("/analysis").await.refused(409, "game_over");
    let mut analysis = game.get("/analysis?ply=2").await.ok();
    assert_eq!(move_count(&analysis), 7);
    analysis["moves"].as_array_mut().unwrap().truncate(1);
    let best = json!({"row": 2, "column": 1, "outcome": "win", "plies": 5});
    let expected = json!({"ply": 2, "player": 1, "exact": true, "outcome": "win", "plies": 5, "chance": 1.0, "best": {"row": 2, "column": 1}, "moves": [best]});
    assert_eq!(analysis, expected);
    let opening = game.get("/analysis?ply=0").await.ok();
    assert_eq!((&opening["outcome"], &opening["plies"]), (&json!("draw"), &Value::Null));
}

#[tokio::test]
async fn a_large_board_is_unknown_where_nothing_is_proved() {
    let server = Server::start_with(Backend::Memory, &["--think-ms=20"]).await;
    let analysis = server.create(json!({"size": 15})).await.get("/analysis").await.ok();
    assert_eq!(
        (&analysis["exact"], &analysis["outcome"], move_count(&analysis)),
        (&json!(false), &json!("unknown"), 225)
    );
}

#[tokio::test]
async fn a_full_lane_refuses_its_own_work_and_holds_up_no_other() {
    let server = Server::start_with(Backend::Memory, &["--think-ms=5000"]).await;
    let against =
        |level, size| json!({"players": [{}, {"computer": level}], "size": size, "moves": [{"cell": 5}, {"cell": 1}]});
    let crowd = 4 * std::thread::available_parallelism().unwrap().get();
    let first_answer = async |requests: Vec<Request>| {
        let tasks = requests.into_iter().map(|request| tokio::spawn(request.try_send()));
        let (reply, index, _running) = futures_util::future::select_all(tasks).await;
        reply.unwrap().unwrap().refused(503, "busy");
        index
    };

    let studied = server.create(against("easy", 15)).await;
    first_answer((0..crowd).map(|_| studied.get("/analysis")).collect()).await;
    studied.cell(113).await.ok();

    let games = join_all((0..crowd).map(|_| server.create(against("hard", 15)))).await;
    let refused = first_answer(games.iter().map(|game| game.cell(113)).collect()).await;
    assert_eq!(games[refused].read().await["version"], 1);

    let small = server.create(against("hard", 3)).await;
    small.cell(9).await.ok();
    small.get("/analysis").await.ok();
    assert!(server.metric("engine_queue{lane=\"slow_moves\"}").await > 0.0);
}
