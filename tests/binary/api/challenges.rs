use crate::support::*;

on_every_store!(
    a_challenge_is_kept_for_one_account_and_seen_by_no_other,
    challenges_are_limited_even_when_made_at_once
);

async fn a_challenge_is_kept_for_one_account_and_seen_by_no_other(backend: Backend) {
    let server = Server::start(backend).await;
    let (adam, ali, eve) =
        tokio::join!(Account::new(&server, "Adam"), Account::new(&server, "Ali"), Account::new(&server, "Eve"));
    let to_ali = json!({"opponent": ali.id, "access": "public"});
    server.post("/games").json(to_ali.clone()).await.refused(401, "token_required");
    adam.post("/games").json(json!({"opponent": ali.id, "access": "link"})).await.invalid("/opponent");
    adam.post("/games").json(json!({"opponent": adam.id})).await.invalid("/opponent");
    adam.post("/games").json(json!({"opponent": new_key()})).await.refused(404, "account_not_found");

    let game = adam.create(to_ali.clone()).await;
    assert_eq!(ali.listed("/me/games").await, json!([game.id]));
    assert_eq!(
        [eve.listed("/games").await, eve.listed(&format!("/games?account={}", ali.id)).await],
        [json!([]), json!([])]
    );
    assert!(ali.get("/me/games").drawn().await.text.ends_with("Adam (X), a challenge\n"));
    assert!(game.cell(1).bearer(&ali.key).await.refused(403, "forbidden").contains("accept"));
    for stranger in [game.post("/players"), eve.post(&game.path("/players")), eve.post(&game.path("/abort"))] {
        stranger.await.refused(403, "forbidden");
    }
    assert_has(&ali.post(&game.path("/players")).await.ok(), &json!({"status": "in_progress", "opponent": null}));

    let (declined, key) = (adam.create(to_ali.clone()).await, new_key());
    for _ in 0..2 {
        assert_eq!(ali.post(&declined.path("/abort")).key(&key).await.ok()["end_reason"], "aborted");
    }
    assert_eq!(
        [ali.listed("/me/games").await, adam.listed("/me/games").await],
        [json!([game.id]), json!([declined.id, game.id])]
    );
    assert!(adam.post("/games").json(to_ali.clone()).await.refused(409, "too_many").contains("declined"));

    eve.create(to_ali.clone()).await.post_by(1, "/abort").await.ok();
    eve.create(to_ali).await;
}

async fn challenges_are_limited_even_when_made_at_once(backend: Backend) {
    let server = &Server::start(backend).await;
    let accounts = join_all((0..103).map(async |number| Account::new(server, &format!("Number {number}")).await)).await;
    let made = async |pairs: Vec<(usize, usize)>| {
        let challenge = |(from, to): (usize, usize)| {
            accounts[from].post("/games").json(json!({"opponent": accounts[to].id})).into_future()
        };
        let replies = join_all(pairs.into_iter().map(challenge)).await;
        replies.iter().filter(|reply| reply.status != 201).for_each(|reply| _ = reply.refused(409, "too_many"));
        replies.iter().filter(|reply| reply.status == 201).count()
    };
    assert_eq!(made(vec![(0, 1); 5]).await, 1);
    assert_eq!(made((3..30).map(|to| (2, to)).collect()).await, 20);
    assert_eq!(made((0..102).filter(|&from| from != 2).map(|from| (from, 102)).collect()).await, 100);
}
