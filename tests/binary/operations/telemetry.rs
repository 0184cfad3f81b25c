use reqwest::Method;

use crate::support::*;

#[tokio::test]
async fn metrics_count_what_happened_under_bounded_labels() {
    let server = Server::start(Backend::Sqlite).await;
    let game = server.create(json!({})).await;
    game.play(&[1, 4, 2, 5, 3]).await;
    game.cell(1).await.refused(409, "game_over");
    game.post("/rematch").await.ok();
    server.request(Method::from_bytes(b"SURPRISE").unwrap(), "/surprise").await.expect(404);
    server.get("/games/surprise/surprise").await.expect(404);

    for (series, value) in [
        (r#"http_requests_total{method="POST",route="/games/{id}/moves",status="200"}"#, 5.0),
        (r#"http_requests_total{method="POST",route="/games/{id}/moves",status="409"}"#, 1.0),
        (r#"http_requests_total{method="other",route="other",status="404"}"#, 1.0),
        (r#"http_request_duration_seconds_count{method="POST",route="/games/{id}/moves"}"#, 6.0),
        (r#"games_finished_total{reason="line"}"#, 1.0),
        ("games_created_total", 2.0),
        ("moves_total", 5.0),
        ("commit_batch_size_sum", 7.0),
        ("commit_duration_seconds_count", 7.0),
    ] {
        assert_eq!(server.metric(series).await, value, "{series}");
    }
    let text = server.get("/metrics").bearer(ADMIN_KEY).await.text.to_lowercase();
    assert!(!text.contains("surprise") && !text.contains(&game.id[..8]));
}

#[tokio::test]
async fn metrics_need_the_admin_key_only_when_there_is_one() {
    let guarded = Server::start(Backend::Memory).await;
    guarded.get("/metrics").await.refused(401, "token_required");
    guarded.get("/metrics").bearer("a guess").await.refused(401, "invalid_token");
    let open = Server::start_with(Backend::Memory, &["--admin-key="]).await;
    open.get("/metrics").await.ok();
    open.get("/games").bearer("a guess").await.refused(401, "invalid_token");
}

#[tokio::test]
async fn the_access_log_is_json_with_request_ids_and_short_game_ids() {
    let server = Server::start_with(Backend::Memory, &["--log-format=json", "--access-log=true"]).await;
    let game = server.create(json!({})).await;
    assert_eq!(game.cell(1).header("x-request-id", "from-the-proxy").await.header("x-request-id"), "from-the-proxy");
    let replaced = game.get("?after=0").header("x-request-id", "a\" b=c").await;

    let lines = Vec::from_iter(server.stop().await.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    for (id, route) in [("from-the-proxy", "/games/{id}/moves"), (replaced.header("x-request-id"), "/games/{id}")] {
        let line = lines.iter().find(|line| line["request_id"] == id && !id.contains(' ')).unwrap();
        assert_eq!(json!([line["route"], line["game"], line["status"]]), json!([route, game.id[..8], 200]));
    }
}
