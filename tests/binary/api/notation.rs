//! Cells by their names, and what a person reads first.

use crate::support::*;

#[tokio::test]
async fn a_name_counts_its_rows_from_the_bottom_and_keeps_the_letter_i() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"size": 20})).await;
    let play = |body| game.post("/moves").json(body);
    for name in ["a1", " I9", "T20"] {
        play(json!({"at": name})).await.ok();
    }
    let moves = json!([{"row": 20, "column": 1}, {"row": 12, "column": 9}, {"row": 1, "column": 20}]);
    assert_has(&game.read().await["moves"], &moves);
    assert!(play(json!({"at": "a1"})).await.refused(409, "cell_occupied").contains("a1 is taken"));
    for name in ["u1", "a0", "a21"] {
        assert!(play(json!({"at": name})).await.refused(422, "off_board").contains("a1 to t20"));
    }
    for body in [json!({"at": "8h"}), json!({"at": 8}), json!({"at": "h8", "cell": 1}), json!({"at": "h8i9"})] {
        play(body).await.invalid("/at");
    }

    let names = ["a1i9t20", "A1 I9, t20", " a1,i9\nt20 ", "381 229 20", "381,i9,20"].map(Value::from);
    for written in [&names[..], &[json!(["a1", {"at": "i9"}, 20])]].concat() {
        assert_has(&server.create(json!({"size": 20, "moves": written})).await.read().await["moves"], &moves);
    }
    for (written, pointer) in
        [("8,8 9,9", "/moves/1"), ("h8 h8", "/moves/1"), ("h8 9", "/moves/0"), ("h8z1", "/moves/1")]
    {
        server.post("/games").json(json!({"size": 15, "moves": written})).await.invalid(pointer);
    }
    assert_eq!(server.post("/analysis?moves=b2a1").await.ok()["ply"], 2);
}

#[tokio::test]
async fn labels_are_drawn_only_when_asked_for() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"rows": 10, "columns": 3, "symbol1": "李", "symbol2": "o", "moves": "a1"})).await;
    let text = game.post("/moves?labels=true&at=c10").drawn().await.text;
    assert!(
        text.starts_with("10 _  _  o\n 9 _  _  _\n") && text.contains("\n 1 李 _  _\n   a  b  c\nPlayer 1"),
        "{text}"
    );
    assert!(game.get("?labels=false").drawn().await.text.starts_with("_  _  o\n"));
    assert_eq!(game.get("?labels=maybe").drawn().await.status, 422);
    let small = server.create(json!({"moves": "b2 b3"})).await;
    for (route, place) in [
        ("/moves", "row 1, column 2 (b3)"),
        ("/review", "row 1, column 1 (a3) was"),
        ("/analysis", "best: row 1, column 1 (a3)"),
    ] {
        assert!(small.get(&format!("{route}?labels=true")).drawn().await.text.contains(place), "{route}");
    }
    let picture = game.get("/board.svg?labels=true").await.text;
    assert!(picture.matches("<text ").count() == 2 + 10 + 3 && picture.contains(">10</text>"), "{picture}");
}

#[tokio::test]
async fn what_a_person_reads_comes_first_and_a_list_names_the_winner() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"players": ["Ann", "Bo"], "moves": [1, 4, 2, 5, 3]})).await;
    let read = game.read().await;
    assert_eq!(Vec::from_iter(read.as_object().unwrap().keys().take(5)), ["id", "status", "turn", "winner", "board"]);
    let listed = server.get("/games").bearer(ADMIN_KEY).drawn().await.text;
    assert_eq!(listed, format!("{} won 3x3 Ann (X) v Bo (O)\n  winner: Ann (X)\n", game.id));
}

#[tokio::test]
async fn a_hint_is_given_only_where_it_fits() {
    let server = Server::start(Backend::Memory).await;
    assert!(!server.get("/stats").await.refused(404, "route_not_found").contains("Did you mean"));
    let detail = server.get("/me").bearer(ADMIN_KEY).await.refused(401, "invalid_token");
    assert!(detail.contains("operator's key") && !detail.contains("replaced"), "{detail}");
    server.get("/seeks?size=15").await.invalid("size");
}
