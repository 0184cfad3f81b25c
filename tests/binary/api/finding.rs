//! A person with curl and no manual is shown the way.

use reqwest::Method;

use crate::support::*;

#[tokio::test]
async fn an_unknown_route_or_method_names_the_nearest() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({})).await;
    for (request, meant) in [
        (game.post("/move"), "POST /games/{id}/moves"),
        (game.post("/play/5"), "POST /games/{id}/moves"),
        (game.post("/join"), "POST /games/{id}/players"),
        (game.post("/Resing"), "POST /games/{id}/resign"),
        (game.get("/stream"), "GET /games/{id}/events"),
        (game.get("/board"), "GET /games/{id}/board.svg"),
        (server.get(&format!("/game/{}", game.id)), "GET /games/{id} "),
        (server.post("/move"), "POST /games/{id}/moves"),
        (server.post("/game"), "POST /games "),
        (server.post("/api/v1/games"), "POST /games "),
        (server.get("/health"), "GET /healthz"),
        (server.get("/xyzzy"), "POST /games creates"),
    ] {
        let detail = request.await.refused(404, "route_not_found");
        assert!(detail.contains(meant), "{meant}: {detail}");
    }
    for (request, meant) in [
        (game.get("/resign"), "POST /games/{id}/resign"),
        (server.request(Method::PUT, &game.path("/moves")), "POST /games/{id}/moves"),
    ] {
        let detail = request.await.refused(405, "method_not_allowed");
        assert!(detail.contains(meant), "{meant}: {detail}");
    }
}

#[tokio::test]
async fn lists_and_analysis_have_a_text_form() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"players": ["Adam", "Ali"], "moves": [1, 2]})).await;
    assert!(server.get("/games").drawn().await.text.contains("Only public games are listed"));
    assert_eq!(game.get("/moves").drawn().await.text, "1. Adam (X): row 1, column 1\n2. Ali (O): row 1, column 2\n");
    let analysis = game.get("/analysis").drawn().await.text;
    assert!(analysis.starts_with("player 1 to move at ply 2: win in 5\nbest: row 2, column 1\n"), "{analysis}");
    assert_eq!(analysis.lines().filter(|line| line.starts_with("row ")).count(), 7);

    let open = server.create(json!({"access": "public", "players": ["Bo"], "size": 4})).await;
    assert_eq!(server.get("/games").drawn().await.text, format!("{} waiting 4x4 Bo (X)\n", open.id));
    let page = server.get("/games?limit=1").bearer(ADMIN_KEY).drawn().await.text;
    assert!(page.lines().nth(1).unwrap().starts_with("next_cursor: "), "{page}");
}

#[tokio::test]
async fn a_near_miss_in_the_query_of_a_post_is_not_ignored() {
    let server = Server::start(Backend::Memory).await;
    for (name, meant) in [("acess", "access"), ("Size", "size"), ("winLength", "win_length"), ("players[0]", "players")]
    {
        let detail = server.post(&format!("/games?{name}=4")).await.invalid(name);
        assert!(detail.contains(&format!("Did you mean {meant}?")), "{detail}");
    }
    let game = server.post("/games?site=a&mode=b&_=1&utm_source=c&moves[]=5&moves%5B%5D=1").await.expect(201);
    assert_eq!(game["moves"].as_array().unwrap().len(), 2);
}
