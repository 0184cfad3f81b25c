use crate::support::*;

/// Both start at the same moment, on an empty database.
async fn two_replicas() -> [Server; 2] {
    let database = Database::new(Backend::Postgres).await;
    tokio::join!(Server::on(&database, &[]), Server::on(&database, &[])).into()
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn races_across_replicas_have_one_winner() {
    let replicas = &two_replicas().await;
    let race = async |_| {
        let on_both = async |request: &dyn Fn(&Server, i64) -> Request| {
            join_all((0..8).map(|call| request(&replicas[call as usize % 2], call).into_future())).await
        };
        let key = new_key();
        let created = on_both(&|replica, _| replica.post("/games").json(json!({"access": "public"})).key(&key)).await;
        assert!(created.iter().all(|reply| reply.expect(201) == created[0].json));
        let mut game = Game::new(&replicas[0], &created[0].json);
        game.keep_tokens(
            &sole_success(on_both(&|replica, _| game.via(replica).post("/players")).await, "game_full").json,
        );
        sole_success(on_both(&|replica, call| game.via(replica).cell_by(1, call + 1)).await, "not_your_turn");
        game.post_by(2, "/resign").await.ok();
        game.post_by(2, "/rematch").await.ok();
        let rematches = on_both(&|replica, _| game.via(replica).post_by(1, "/rematch")).await;
        assert!(rematches.iter().all(|reply| reply.ok() == rematches[0].json));
    };
    join_all((0..20).map(race)).await;
    assert_eq!(replicas[0].database.documents().await.len(), 40);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn no_answer_rests_on_a_stale_cache() {
    let [first, second] = two_replicas().await;
    let mut here = first.create(json!({"access": "public"})).await;
    here.keep_tokens(&here.via(&second).post("/players").await.ok());
    let (there, key) = (here.via(&second), new_key());
    // Each step below finds its replica's cache one change behind.
    here.post_by(2, "/draw").await.ok();
    assert_eq!(there.delete("/offer").bearer(there.token(1)).await.ok()["version"], 4);
    here.cell_by(1, 1).header("if-match", "\"4\"").key(&key).await.ok();
    assert_eq!(there.cell_by(1, 1).key(&key).await.header("idempotent-replayed"), "true");
    let moved = there.cell_by(2, 2).await.ok();
    assert_eq!(here.get("").header("if-none-match", "\"5\"").await.ok(), moved);
    assert_eq!(first.get("/games").await.ok()["games"][0]["version"], 6);

    let mut events = here.events().await;
    events.next().await;
    there.delete("").bearer(ADMIN_KEY).await.expect(204);
    here.get("").await.refused(404, "game_not_found");
    here.cell_by(1, 3).await.refused(404, "game_not_found");
    events.expect_gone().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_stream_hears_the_other_replica_even_when_listen_is_cut() {
    let [first, second] = two_replicas().await;
    let admin = first.database.postgres().await;
    let listeners = async |what| -> i64 {
        let query = format!(
            "SELECT count({what}) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        );
        admin.query_one_scalar(&query, &[]).await.unwrap()
    };
    let game = first.create(json!({"size": 19, "win_length": 19})).await;
    let mut events = game.via(&second).events().await;
    events.next().await;
    for cell in [1, 3] {
        eventually("both listen", async || listeners("*").await == 2).await;
        let moved = game.cell(cell).await.ok();
        assert_eq!(events.next().await, moved);
        assert_eq!(listeners("pg_terminate_backend(pid)").await, 2);
        let moved = game.cell(cell + 1).await.ok();
        assert_eq!(events.next().await, moved);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_deadline_fires_when_the_replica_that_set_it_has_gone() {
    let [first, second] = two_replicas().await;
    let game = first.create(json!({"turn_seconds": 2})).await.via(&second);
    first.kill().await;
    assert_eq!(game.events().await.until(&json!(2)).await["end_reason"], "timeout");
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn the_computers_thinking_does_not_let_another_replica_time_its_opponent_out() {
    let database = Database::new(Backend::Postgres).await;
    let (first, _second) = tokio::join!(Server::on(&database, &["--think-ms=5000"]), Server::on(&database, &[]));
    let moves = [113, 114, 98, 128].map(|cell| json!({"cell": cell}));
    let setup = json!({"size": 15, "turn_seconds": 2, "players": [{}, {"computer": "hard"}], "moves": moves});
    // A busy machine can miss any one deadline, but a computer that took its time would miss them all.
    eventually("every reply is in time", async || {
        // More games than the computer has threads, so that some must also hurry out of its queue.
        let games = join_all((0..3).map(|_| first.create(setup.clone()))).await;
        let replies = join_all(games.iter().map(|game| game.cell(1).into_future())).await;
        replies.iter().all(|reply| reply.json["moves"].as_array().is_some_and(|moves| moves.len() == 6))
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_repeated_removal_is_refused_alike_by_a_replica_that_still_knows_the_key() {
    let [first, second] = two_replicas().await;
    for _ in 0..5 {
        let account = first.post("/accounts").await.expect(201);
        let key = account["key"].as_str().unwrap();
        second.get("/me").bearer(key).await.ok();
        let remove = |replica: &Server| replica.request(reqwest::Method::DELETE, "/me").bearer(key);
        remove(&first).await.expect(204);
        remove(&second).await.refused(401, "invalid_token");
    }
}
