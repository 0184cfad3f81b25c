//! Positions that are in no game, and reviews.

use crate::support::*;

#[tokio::test]
async fn a_position_reads_the_same_however_it_is_written() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"moves": [1, 3, 5]})).await;
    let (expected, analyse) = (game.get("/analysis").await.ok(), |body| server.post("/analysis").json(body));
    assert_has(&expected, &json!({"player": 2, "outcome": "draw", "chance": 0.5, "best": {"row": 3, "column": 3}}));
    let drawing = game.get("").drawn().await.text;
    for body in [
        json!({"moves": [1, 3, 5]}),
        json!({"board": ["x.o", ".x.", "..."]}),
        json!({"board": ["X-O", " x ", "___"], "turn": "o", "size": 3}),
        json!({"board": "x.o/.x./..."}),
        json!({"board": game.read().await["board"]}),
        json!({"board": Vec::from_iter(drawing.lines().take(3))}),
        json!({"board": ["🙂.🙃", ".🙂.", "..."]}),
    ] {
        assert_eq!(analyse(body.clone()).await.ok(), expected, "{body}");
    }
    assert_has(
        &analyse(json!({"board": ["xx.", "oo.", "..."], "turn": "O"})).await.ok(),
        &json!({"player": 2, "chance": 1.0}),
    );
    for (turn, chance) in [("x", 1.0), ("o", 0.0), ("1", 1.0), ("2", 0.0)] {
        let puzzle = analyse(json!({"board": [".xxx.", ".....", ".....", ".....", "....."], "turn": turn})).await.ok();
        assert_has(&puzzle, &json!({"ply": 3, "chance": chance}));
    }
    assert_eq!(server.metric("games_created_total").await, 1.0);

    for (body, pointer) in [
        (json!({"board": ["xx.", "oo.", "..."]}), "/turn"),
        (json!({"board": ["xx.", "...", "..."]}), "/board"),
        (json!({"board": ["xo0", "...", "..."]}), "/board"),
        (json!({"board": ["x..", "..", "..."]}), "/board"),
        (json!({"board": ["x..", "...", "..."], "size": 4}), "/board"),
        (json!({"board": []}), "/board"),
        (json!({"board": ["...", "...", "..."], "moves": []}), "/moves"),
        (json!({"moves": [1, 1]}), "/moves/1"),
    ] {
        analyse(body).await.invalid(pointer);
    }
    assert!(analyse(json!({"board": drawing})).await.invalid("/board").contains("only the board's rows"));
    for ended in [json!({"board": ["xxx", "oo.", "..."]}), json!({"moves": [1, 4, 2, 5, 3]})] {
        analyse(ended).await.refused(409, "game_over");
    }
}

#[tokio::test]
async fn a_review_finds_the_blunder_and_is_kept_until_the_moves_change() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"moves": [5, 2]})).await;
    let review = game.get("/review").await;
    let moves = json!([
        {"ply": 1, "player": 1, "row": 2, "column": 2, "judgement": "best", "chance": 0.5, "proved": true},
        {"ply": 2, "player": 2, "row": 1, "column": 2, "judgement": "blunder", "chance": 0.0, "proved": true},
    ]);
    assert_has(&review.ok()["moves"], &moves);
    let again = || game.get("/review").header("if-none-match", review.header("etag"));
    again().await.expect(304);
    game.play(&[1]).await;
    assert_eq!(again().await.ok()["moves"].as_array().unwrap().len(), 3);

    assert_has(&game.get("/review").await.ok(), &json!({"turning_point": null, "partial": false}));
    game.play(&[9, 7, 3, 4]).await;
    assert_eq!(game.get("/review").await.ok()["turning_point"], 2);
    assert!(game.get("/review").drawn().await.text.ends_with("\nturning_point: 2\n"));
}

#[tokio::test]
async fn a_review_is_the_same_on_any_server() {
    let review = async || {
        let server = Server::start(Backend::Memory).await;
        let game = server.create(json!({"size": 7, "win_length": 3, "moves": "d4 a1 d5 d6 d3"})).await;
        let review = game.get("/review").await;
        (review.ok(), review.header("etag").to_owned())
    };
    let (one, other) = tokio::join!(review(), review());
    assert_has(&one.0, &json!({"turning_point": null, "partial": false}));
    assert_eq!(one, other);
}

#[tokio::test]
async fn those_who_ask_for_one_review_at_once_share_it_even_if_it_is_cut_short() {
    let server = Server::start(Backend::Memory).await;
    let moves = "h8 i9 h9 h10 g9 i7 i8 g8 j8 f10 k8 l8 j7 j9 k6 l5";
    let games = join_all([15, 16, 17].map(|size| server.create(json!({"size": size, "moves": moves})))).await;
    let asked = games[1..].iter().chain([&games[0]; 40]).map(|game| game.get("/review").into_future());
    let replies = join_all(asked).await;
    assert!(replies[2..].iter().all(|reply| reply.ok() == replies[2].ok()));
    assert!(server.metric("searches_shortened_total{lane=\"reviews\"}").await <= 3.0);
    for reply in replies {
        assert_eq!(reply.ok()["partial"] == true, reply.header("etag").is_empty());
    }
}

#[tokio::test]
async fn the_picture_can_show_an_earlier_position() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"moves": [1, 4, 2, 5, 3], "hints": false})).await;
    let early = game.get("/board.svg?ply=2").await.text;
    assert!(early.matches("<text ").count() == 2 && !early.contains("winning-line") && !early.contains("wins"));
    game.get("/board.svg?ply=6").await.invalid("ply");
}
