use reqwest::Method;

use crate::support::*;

on_every_store!(versions_make_reads_and_changes_conditional, checks_run_in_the_promised_order);

async fn versions_make_reads_and_changes_conditional(backend: Backend) {
    let server = Server::start(backend).await;
    let game = server.create(json!({"size": 9})).await;
    let read = game.get("").await;
    assert_eq!(["etag", "vary", "cache-control"].map(|name| read.header(name)), ["\"1\"", "Accept", "no-cache"]);
    for tags in ["\"1\"", "W/\"1\"", "\"7\", \"1\",", "*"] {
        let unchanged = game.get("").header("if-none-match", tags).await;
        assert_eq!((unchanged.status, unchanged.header("etag"), unchanged.header("vary")), (304, "\"1\"", "Accept"));
    }
    let drawn = game.get("").header("if-none-match", "\"1\"").drawn().await;
    assert_eq!((drawn.status, drawn.header("etag")), (200, ""));
    for (cell, tags) in (1..).zip(["\"1\"", "W/\"2\"", "3", "\"1\", \"4\"", "*"]) {
        assert_eq!(game.cell(cell).header("if-match", tags).await.header("etag"), format!("\"{}\"", cell + 1));
    }
    game.get("").header("if-none-match", "\"1\"").await.ok();
    for change in [game.cell(9), game.post("/resign"), game.post("/undo"), game.post("/players"), game.delete("/offer")]
    {
        change.header("if-match", "\"5\", \"other\"").await.refused(412, "version_mismatch");
    }
}

async fn checks_run_in_the_promised_order(backend: Backend) {
    let server = Server::start(backend).await;
    let (game, used) = (server.create(json!({"access": "private"})).await, new_key());
    game.cell_by(1, 1).key(&used).await.ok();
    let elsewhere = || server.post("/games/unknown/moves");
    elsewhere().json(json!({})).await.invalid("/row");
    elsewhere().json(json!({"cell": 0})).await.refused(404, "game_not_found");
    game.cell(0).key(&used).header("if-match", "1").await.refused(401, "token_required");
    game.cell_by(1, 0).key(&used).header("if-match", "1").await.refused(422, "idempotency_key_reused");
    game.cell_by(1, 0).header("if-match", "1").await.refused(412, "version_mismatch");
    game.cell_by(1, 0).await.refused(409, "not_your_turn");
    game.post_by(1, "/resign").await.ok();
    game.cell_by(1, 0).header("if-match", "1").await.refused(412, "version_mismatch");
    game.cell_by(1, 0).await.refused(409, "game_over");
}

#[tokio::test]
async fn the_frameworks_own_errors_are_problems_too() {
    let server = Server::start(Backend::Memory).await;
    server.get("/nowhere").await.refused(404, "route_not_found");
    server.request(Method::OPTIONS, "/nowhere").await.refused(404, "route_not_found");
    let put = server.request(Method::PUT, "/games").await;
    put.refused(405, "method_not_allowed");
    assert!(put.header("allow").contains("POST"));
    server.post("/web/docs.js").await.refused(405, "method_not_allowed");
    for client in [Client::new(&server.url), server.http2()] {
        let head = client.request(Method::HEAD, "/nowhere").drawn().await;
        assert_eq!((head.status, head.text.as_str()), (404, ""));
    }
}

#[tokio::test]
async fn cors_covers_preflights_and_errors() {
    let server = Server::start(Backend::Memory).await;
    let preflight = server.request(Method::OPTIONS, "/games/any/moves").header("origin", "https://a.example").await;
    assert_eq!(
        [preflight.header("access-control-allow-origin"), preflight.header("access-control-max-age")],
        ["*", "86400"]
    );
    assert!(
        preflight.header("access-control-allow-methods").contains("DELETE")
            && !preflight.header("x-request-id").is_empty()
    );
    for name in ["authorization", "content-type", "if-match", "if-none-match", "idempotency-key", "last-event-id"] {
        assert!(preflight.header("access-control-allow-headers").split(',').any(|allowed| allowed == name), "{name}");
    }
    let error = server.get("/games/any").header("origin", "https://a.example").await;
    assert_eq!(
        error.header("access-control-expose-headers"),
        "etag,location,date,retry-after,x-request-id,idempotent-replayed"
    );
}

#[tokio::test]
async fn cors_can_be_kept_to_some_origins() {
    let server =
        Server::start_with(Backend::Memory, &["--cors-origins", "https://A.example:443/, http://b.example:81"]).await;
    for (origin, is_allowed) in
        [("https://a.example", true), ("http://b.example:81", true), ("http://a.example", false)]
    {
        let reply = server.get("/games").header("origin", origin).await;
        assert_eq!(reply.header("access-control-allow-origin") == origin, is_allowed);
        assert_eq!(reply.header("access-control-allow-credentials") == "true", is_allowed);
        assert_eq!(Vec::from_iter(reply.headers.get_all("vary")), ["origin", "Accept"]);
    }
}
