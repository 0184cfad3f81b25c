use crate::support::*;

on_every_store!(only_public_games_are_listed, paging_shows_each_earlier_game_once);

fn ids(page: &Value) -> Vec<String> {
    page["games"].as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap().into()).collect()
}

async fn only_public_games_are_listed(backend: Backend) {
    let server = Server::start(backend).await;
    let mut made = Vec::new();
    for (access, players) in [("public", 1), ("public", 2), ("link", 1), ("link", 2), ("private", 1), ("private", 2)] {
        made.insert(0, server.create(json!({"access": access, "players": vec![json!({}); players]})).await);
    }
    let [playing, waiting] = [&made[4], &made[5]];
    let listed = async |query: &str| ids(&server.get(&format!("/games{query}")).await.ok());
    assert_eq!(listed("").await, [playing.id.as_str(), &waiting.id]);
    assert_eq!(listed("?status=WAITING").await, [waiting.id.as_str()]);

    let mut ended = playing.post_by(1, "/resign").await.ok();
    ended.as_object_mut().unwrap().retain(|name, _| name != "board" && name != "moves");
    assert_eq!(server.get("/games?status=won").await.ok(), json!({"games": [ended], "next_cursor": null}));
    assert!(listed("?status=in_progress").await.is_empty());

    let all = server.get("/games").bearer(ADMIN_KEY).await;
    assert_eq!(ids(&all.ok()), Vec::from_iter(made.iter().map(|game| game.id.clone())));
    assert_eq!(all.header("cache-control"), "no-store");
    server.get("/games").bearer(playing.token(1)).await.refused(401, "invalid_token");
}

async fn paging_shows_each_earlier_game_once(backend: Backend) {
    let server = Server::start(backend).await;
    let earlier = join_all((0..45).map(|_| server.create(json!({"access": "public"})))).await;
    assert_eq!(ids(&server.get("/games").await.ok()).len(), 20);

    let (mut seen, mut cursor) = (Vec::new(), String::new());
    for joining in &earlier {
        let page = server.get(&format!("/games?limit=5{cursor}")).await.ok();
        assert_eq!(ids(&page).len(), 5);
        seen.extend(ids(&page));
        let Some(next) = page["next_cursor"].as_str() else { break };
        cursor = format!("&cursor={next}");
        server.create(json!({"access": "public"})).await;
        joining.post("/players").await.ok();
    }
    let mut expected = Vec::from_iter(earlier.into_iter().map(|game| game.id));
    expected.sort();
    seen.sort();
    assert_eq!(seen, expected);
}
