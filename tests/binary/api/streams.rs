use crate::support::*;

on_every_store!(
    one_stream_carries_all_of_an_accounts_games_and_no_others,
    one_stream_follows_several_games_until_all_have_gone,
    an_answer_is_what_watchers_hear_but_for_its_secrets,
);

async fn one_stream_carries_all_of_an_accounts_games_and_no_others(backend: Backend) {
    let server = Server::start(backend).await;
    let (adam, ali, eve) =
        tokio::join!(Account::new(&server, "Adam"), Account::new(&server, "Ali"), Account::new(&server, "Eve"));
    let running = adam.against(&ali, json!({})).await;
    adam.against(&ali, json!({})).await.post_by(1, "/resign").await.ok();
    server.get(&format!("/me/events?key={}", ali.key)).await.refused(401, "token_required");
    let mut events = ali.get("/me/events").events().await;
    assert_eq!(events.next_named().await, (String::new(), running.read().await));

    adam.against(&eve, json!({"access": "public"})).await.play(&[1]).await;
    let challenge = eve.create(json!({"opponent": ali.id})).await;
    assert_eq!(events.next_named().await.1, challenge.read().await);
    let moved = running.play(&[1]).await;
    assert_eq!(events.next_named().await.1, moved);
    challenge.delete("").bearer(&eve.key).await.expect(204);
    assert_eq!(events.next_named().await, ("gone".into(), json!({"id": challenge.id})));
    server.stop().await;
    assert_eq!(events.next_raw().await, None);
}

async fn one_stream_follows_several_games_until_all_have_gone(backend: Backend) {
    let server = Server::start(backend).await;
    let games = join_all((0..49).map(|_| server.create(json!({})))).await;
    let (ids, unknown) = (Vec::from_iter(games.iter().map(|game| &game.id[..])).join(","), new_key());
    server.get(&format!("/events?games={ids},{unknown},{}", new_key())).await.invalid("games");
    server.get("/events").await.invalid("games");
    let mut events = server.get(&format!("/events?games={ids},{unknown},{unknown}&ping=60")).events().await;
    for game in &games {
        assert_eq!(events.next_named().await, (String::new(), game.read().await));
    }
    assert_eq!(events.next_named().await, ("gone".into(), json!({"id": unknown})));
    let moved = games[7].play(&[1]).await;
    assert_eq!(events.next_named().await.1, moved);
    for game in &games {
        game.delete("").await.expect(204);
        assert_eq!(events.next_named().await, ("gone".into(), json!({"id": game.id})));
    }
    assert_eq!(events.next_raw().await, None);
}

#[tokio::test]
async fn pings_carry_the_servers_time_and_every_stream_counts_for_the_limit() {
    let server = Server::start_with(Backend::Memory, &["--client-streams=1"]).await;
    let (game, adam) = (server.create(json!({})).await, Account::new(&server, "Adam").await);
    game.get("/events?ping=61").await.invalid("ping");
    let mut events = game.get("/events?ping=1").events().await;
    let created = events.next().await;
    let (name, ping) = events.next_named().await;
    assert!(name == "ping" && ping["now"].as_str() > created["created_at"].as_str(), "{name} {ping}");

    let several = format!("/events?games={}", game.id);
    for request in [adam.get("/me/events"), adam.get("/me/games?wait=9"), server.get(&several), server.post("/seeks")] {
        request.await.refused(429, "rate_limited");
    }
    game.delete("").await.expect(204);
    while events.next_named().await != ("gone".into(), json!({"id": game.id})) {}
    assert_eq!(events.next_raw().await, None);
}

async fn an_answer_is_what_watchers_hear_but_for_its_secrets(backend: Backend) {
    let server = Server::start(backend).await;
    let mut game = server.create(json!({"access": "private", "players": ["Adam"]})).await;
    let mut events = game.events().await;
    events.next().await;
    let mut joined = game.post("/players").await.ok();
    game.keep_tokens(&joined);
    assert!(joined.as_object_mut().unwrap().remove("tokens").is_some());
    assert_eq!(events.next().await, joined);
    for (player, action) in [(1, "/moves?cell=1"), (2, "/resign"), (1, "/rematch"), (2, "/rematch")] {
        let answer = game.post_by(player, action).await;
        assert!(answer.text.ends_with("}\n"));
        assert_eq!([answer.json, events.next().await], [game.read().await, game.read().await]);
    }
}
