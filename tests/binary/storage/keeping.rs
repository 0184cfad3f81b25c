use crate::support::*;

on_every_store!(retention_removes_only_games_left_unchanged);

async fn retention_removes_only_games_left_unchanged(backend: Backend) {
    let server = Server::start_with(backend, &["--retention=3s"]).await;
    let (busy, idle) = (server.create(json!({})).await, server.create(json!({})).await);
    let mut events = idle.events().await;
    events.next().await;
    eventually("removal", async || {
        busy.cell(1).await.ok();
        busy.post("/undo").await.ok();
        idle.get("").await.status == 404
    })
    .await;
    events.expect_gone().await;
    busy.read().await;
}

#[tokio::test]
async fn without_a_database_a_full_server_refuses_new_games_and_loses_none() {
    let (server, key) = (Server::start_with(Backend::Memory, &["--memory-games=2"]).await, new_key());
    server.post("/games").key(&key).await.expect(201);
    let game = server.create(json!({})).await;
    server.post("/games").await.refused(503, "at_capacity");
    server.post("/games").key(&key).await.expect(201);
    let ended = game.post("/resign").await.ok();
    game.post("/rematch").await.refused(503, "at_capacity");
    assert_eq!(game.read().await, ended);
    game.delete("").await.expect(204);
    server.post("/games").await.expect(201);
}

mod small_cache {
    use super::*;

    on_every_database!(a_hundred_watched_games_play_through_a_cache_of_ten);

    async fn a_hundred_watched_games_play_through_a_cache_of_ten(backend: Backend) {
        let server = &Server::start_with(backend, &["--memory-games=10"]).await;
        let play = async |_| {
            let game = server.create(json!({"access": "private"})).await;
            let mut events = game.events().await;
            events.next().await;
            for (player, cell) in [(1, 1), (2, 4), (1, 2), (2, 5), (1, 3)] {
                let twice = [(); 2].map(|()| game.cell_by(player, cell).into_future());
                let moved =
                    sole_success(join_all(twice).await, if cell == 3 { "game_over" } else { "not_your_turn" }).json;
                assert_eq!(events.next().await, moved);
                assert_eq!(game.read().await, moved);
            }
        };
        join_all((0..100).map(play)).await;
        assert_eq!(server.metric("moves_total").await, 500.0);
        // With PostgreSQL, a late notice takes a stale game out, and its place is free until the next game comes.
        eventually("a full cache", async || {
            let held = server.metric("games_in_memory").await;
            assert!(held <= 10.0, "{held}");
            server.create(json!({})).await;
            held == 10.0
        })
        .await;
    }
}
