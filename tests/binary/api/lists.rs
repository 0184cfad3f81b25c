use crate::support::*;

on_every_store!(
    my_games_come_last_changed_first_and_can_be_waited_for,
    filters_narrow_a_list_and_never_widen_it,
    retention_takes_a_game_out_of_its_players_lists,
);

async fn my_games_come_last_changed_first_and_can_be_waited_for(backend: Backend) {
    let server = Server::start(backend).await;
    let (adam, ali) = tokio::join!(Account::new(&server, "Adam"), Account::new(&server, "Ali"));
    let (first, second) = (adam.against(&ali, json!({})).await, ali.against(&adam, json!({})).await);
    let waiting = adam.create(json!({})).await;
    first.play(&[1]).await;
    assert_eq!(adam.listed("/me/games").await, json!([first.id, waiting.id, second.id]));
    assert_eq!(
        [adam.listed("/me/games?turn=mine").await, ali.listed("/me/games?turn=mine").await],
        [json!([]), json!([first.id, second.id])]
    );
    let page = adam.get("/me/games?limit=2").await;
    assert_eq!((page.header("cache-control"), page.json["games"][0].get("moves")), ("no-store", None));
    assert_eq!(
        adam.listed(&format!("/me/games?cursor={}", page.json["next_cursor"].as_str().unwrap())).await,
        json!([second.id])
    );

    assert_eq!(adam.listed("/me/games?turn=mine&wait=1").await, json!([]));
    let moving = async {
        server.await_metric("watchers", 1.0).await;
        second.play(&[5]).await
    };
    let (held, moved) = tokio::join!(adam.get("/me/games?turn=mine&wait=55&include=moves"), moving);
    assert_has(&held.ok(), &json!({"games": [{"id": second.id, "moves": moved["moves"]}]}));
}

async fn filters_narrow_a_list_and_never_widen_it(backend: Backend) {
    let server = Server::start(backend).await;
    let (adam, ali, eve) =
        tokio::join!(Account::new(&server, "Adam"), Account::new(&server, "Ali"), Account::new(&server, "Eve"));
    let won = adam.against(&ali, json!({"access": "public", "size": 4})).await;
    won.post_by(1, "/resign").await.ok();
    let wide = ali.against(&eve, json!({"access": "public", "rows": 4, "columns": 5})).await;
    let secret = adam.against(&ali, json!({"size": 4})).await;
    let open = adam.create(json!({"access": "public"})).await;

    let (of_adam, of_ali) = (format!("account={}", adam.id), format!("account={}", ali.id));
    for (filter, public, all, adams) in [
        ("status=won,waiting", vec![&open, &won], vec![&open, &won], vec![&open, &won]),
        ("size=4", vec![&won], vec![&secret, &won], vec![&secret, &won]),
        ("rows=4&columns=5", vec![&wide], vec![&wide], vec![]),
        (&of_adam, vec![&open, &won], vec![&open, &secret, &won], vec![&open, &secret, &won]),
        (&format!("{of_ali}&status=in_progress"), vec![&wide], vec![&secret, &wide], vec![&secret]),
        (&format!("tournament={}", adam.id), vec![], vec![], vec![]),
    ] {
        let ids = |games: Vec<&Game>| json!(Vec::from_iter(games.iter().map(|game| &game.id)));
        let (lobby, public) = (format!("/games?{filter}"), ids(public));
        for request in [server.get(&lobby), adam.get(&lobby), eve.get(&lobby)] {
            assert_eq!(each(&request.await.ok()["games"], "id"), public, "{filter}");
        }
        assert_eq!(each(&server.get(&lobby).bearer(ADMIN_KEY).await.ok()["games"], "id"), ids(all), "{filter}");
        assert_eq!(adam.listed(&format!("/me/games?{filter}")).await, ids(adams), "{filter}");
    }
    assert_eq!(eve.listed(&format!("/me/games?{of_adam}")).await, json!([]));
    // A cursor holds an id too.
    assert!(
        server.get(&format!("/games?{of_adam}&limit=1")).await.ok()["next_cursor"]
            .as_str()
            .unwrap()
            .ends_with(&open.id.replace('-', ""))
    );
    server.get("/games?status=won,lost").await.invalid("status");
    server.get("/games?rows=4").await.invalid("columns");
}

async fn retention_takes_a_game_out_of_its_players_lists(backend: Backend) {
    let server = Server::start_with(backend, &["--retention=2s"]).await;
    let adam = Account::new(&server, "Adam").await;
    let mut events = adam.get("/me/events").events().await;
    let game = adam.create(json!({})).await;
    while events.next_named().await != ("gone".into(), json!({"id": game.id})) {}
    assert_eq!(adam.listed("/me/games").await, json!([]));
}
