use crate::support::*;

on_every_store!(a_voided_game_is_taken_back_once, a_voided_game_scores_nothing_in_its_tournament);

fn void(server: &Server, game: &Game) -> Request {
    server.post(&game.path("/void")).bearer(ADMIN_KEY)
}

async fn a_voided_game_is_taken_back_once(backend: Backend) {
    let server = Server::start(backend).await;
    let other = if backend == Backend::Postgres { Some(Server::on(&server.database, &[]).await) } else { None };
    let admins = other.as_ref().unwrap_or(&server);
    let (eve, ali) = tokio::join!(Account::new(&server, "Eve"), Account::new(&server, "Ali"));
    let rated = || eve.against(&ali, json!({"rated": true, "turn_seconds": LONG_TURN}));
    let standing = async || {
        let (entries, boards) = (server.get("/leaderboard").await.ok(), server.get("/leaderboards").await.ok());
        let versus = server.get(&format!("/accounts/{}/versus/{}", eve.id, ali.id)).await.ok();
        (["name", "rating", "won", "lost"].map(|field| each(&entries["entries"], field)), boards, versus)
    };
    let (at_first, honest) = (standing().await, rated().await);
    honest.play(&[1, 4, 2, 5, 9, 6]).await;
    honest.once(|game| game["winner"]["rating_change"].is_number()).await;
    let (before, cheated) = (standing().await, rated().await);
    let mut events = cheated.events().await;
    // It has yet to be counted.
    cheated.play(&[1, 4, 2, 5, 3]).await;
    let voided = join_all((0..4).map(async |_| void(admins, &cheated).await.ok())).await.remove(0);
    assert_has(&voided, &json!({"voided": true, "status": "won", "version": 9}));
    assert_eq!(events.until(&voided["version"]).await["voided"], true);
    eventually("the ratings as they were", async || standing().await == before).await;
    assert_eq!(cheated.post_by(1, "/messages?phrase=oops").await.ok()["voided"], true);
    assert!(cheated.get("").drawn().await.text.contains("\nvoided: true\n"));

    let running = rated().await;
    running.play(&[1, 2, 3]).await;
    let aborted = json!({"voided": true, "end_reason": "aborted", "end_detail": "called_off", "ended_by": null});
    assert_has(&void(admins, &running).await.ok(), &aborted);
    void(admins, &honest).await.ok();
    void(admins, &cheated).await.ok();
    eventually("no ratings", async || standing().await == at_first).await;
}

async fn a_voided_game_scores_nothing_in_its_tournament(backend: Backend) {
    let server = Server::start(backend).await;
    let players = join_all(["Ann", "Bo"].map(|name| Account::new(&server, name))).await;
    let cup = players[0].post("/tournaments").await.header("location").to_owned();
    for (place, step) in [(0, "players"), (1, "players"), (0, "start")] {
        players[place].post(&format!("{cup}/{step}")).await.ok();
    }
    let shows =
        async |field: &str, value: Value| eventually(field, async || server.get(&cup).await.ok()[field] == value).await;
    let mut games = Vec::new();
    for round in [1, 2] {
        shows("round", json!(round)).await;
        games.push(Game::new(&server, &players[0].get(&format!("{cup}/games")).await.ok()["games"][0]));
        players[1].post(&games[round - 1].path("/resign")).await.ok();
    }
    shows("status", json!("finished")).await;
    let tallies = |shown: Value| json!(["points", "lost"].map(|field| each(&shown["standings"], field)));
    let scores = async |expected: Value| {
        eventually("the standings", async || tallies(server.get(&cup).await.ok()) == expected).await
    };
    scores(json!([[2.0, 0.0], [0, 2]])).await;
    void(&server, &games[0]).await.ok();
    scores(json!([[1.0, 0.0], [0, 1]])).await;
    players[1].delete("/me").await.expect(204);
    void(&server, &games[1]).await.ok();
    scores(json!([[0.0, 0.0], [0, 0]])).await;
}
