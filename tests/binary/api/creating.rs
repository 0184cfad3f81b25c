use crate::support::*;

on_every_store!(
    what_is_left_out_gets_its_default,
    a_bad_setup_names_its_field_and_creates_nothing,
    any_game_can_be_copied
);

async fn what_is_left_out_gets_its_default(backend: Backend) {
    let server = Server::start(backend).await;
    let bare = server.post("/games").await;
    assert_eq!(bare.header("location"), format!("/games/{}", bare.expect(201)["id"].as_str().unwrap()));
    assert_eq!(bare.json.get("tokens"), None);
    for (setup, pointer, expected) in [
        (json!({"size": null, "players": null}), "/rows", json!(3)),
        (json!({}), "/players/0", player(1, "Player 1", "X", None)),
        (json!({}), "/players/1", player(2, "Player 2", "O", None)),
        (json!({"players": [{"symbol": "o"}, {}]}), "/players/1/symbol", json!("X")),
        (json!({"players": [{}, {"symbol": "x"}]}), "/players/0/symbol", json!("O")),
        (json!({"players": [{}, {"computer": "EASY"}]}), "/players/1/name", json!("Computer")),
        (json!({"players": [{"name": " Zoe\u{308}\t"}]}), "/players/0/name", json!("Zoë")),
        (json!({"players": [{}]}), "/status", json!("waiting")),
        (json!({"access": "Public"}), "/status", json!("waiting")),
        (json!({"access": "private"}), "/status", json!("in_progress")),
        (json!({"size": 4}), "/win_length", json!(3)),
        (json!({"rows": 19, "columns": 9}), "/win_length", json!(4)),
        (json!({"size": 10}), "/win_length", json!(5)),
        (json!({"first_player": 2}), "/turn/number", json!(2)),
    ] {
        let game = server.post("/games").json(setup.clone()).await.expect(201);
        assert_eq!(game.pointer(pointer), Some(&expected), "{setup}");
    }
}

async fn a_bad_setup_names_its_field_and_creates_nothing(backend: Backend) {
    let server = Server::start(backend).await;
    let named = |name: &str| json!({"players": [{"name": name}]});
    let marked = |symbol: &str| json!({"players": [{}, {"symbol": symbol}]});
    for (setup, pointer, cause) in [
        (json!({"win_lenght": 4}), "/win_lenght", "win_length"),
        (json!({"size": 2}), "/size", "3 to 20"),
        (json!({"size": 3.5}), "/size", "whole number"),
        (json!({"size": 4, "rows": 4}), "/size", "with rows or columns"),
        (json!({"rows": 4}), "/columns", "needed"),
        (json!({"rows": 21, "columns": 3}), "/rows", "3 to 20"),
        (json!({"size": 4, "win_length": 5}), "/win_length", "longer side, which is 4"),
        (json!({"first_player": 0}), "/first_player", "1 to 2"),
        (json!({"turn_seconds": 604_801}), "/turn_seconds", "1 to 604800"),
        (json!({"access": "secret"}), "/access", "link, private, public"),
        (json!({"players": []}), "/players", "one or two"),
        (json!({"players": [{}, {}, {}]}), "/players", "one or two"),
        (json!({"players": [7]}), "/players/0", "a name, or an object"),
        (json!({"players": ["Adam", " "]}), "/players/1", "empty"),
        (json!({"players": ["Adam"], "computer": "easy"}), "/computer", "with players"),
        (json!({"moves": [5, "middle"]}), "/moves/1", "a cell's number"),
        (json!({"moves": [5, 5]}), "/moves/1", "taken"),
        (json!({"winLength": 4}), "/winLength", "Did you mean win_length?"),
        (json!({"rounds": 4}), "/rounds", "An example is {"),
        (json!({"strength": 11}), "/strength", "1 to 10"),
        (json!({"computer": "easy", "strength": 9}), "/strength", "nearest to hard, but computer is easy"),
        (json!({"players": [{}, {"computer": "hard", "strength": 4}]}), "/players/1/strength", "medium"),
        (json!({"players": ["Adam"], "strength": 2}), "/strength", "with players"),
        (json!({"zzz": 4}), "/zzz", "An example is {"),
        (json!({"players": [{"name": 7}]}), "/players/0/name", "text"),
        (named(" "), "/players/0/name", "empty"),
        (named(&"é".repeat(65)), "/players/0/name", "64"),
        (named("a\u{202E}b"), "/players/0/name", "U+202E"),
        (named("a\u{1B}[2J"), "/players/0/name", "U+001B"),
        (marked("xo"), "/players/1/symbol", "one character"),
        (marked("_"), "/players/1/symbol", "empty cell"),
        (json!({"players": [{"symbol": "ω"}, {"symbol": "Ω"}]}), "/players/1/symbol", "differ"),
        (json!({"players": [{"computer": "easy"}]}), "/players/0/computer", "two players"),
        (json!({"players": [{"computer": "easy"}, {"computer": "hard"}]}), "/players/1/computer", "one player"),
        (json!({"moves": [{"cell": 1}, {"cell": 1}]}), "/moves/1", "taken"),
        (json!({"moves": [{"cell": 10}]}), "/moves/0", "off the board"),
        (json!({"moves": [{"cell": 1, "player": 2}]}), "/moves/0", "turn"),
        (json!({"moves": [{"row": 1}]}), "/moves/0/column", "missing"),
        (json!({"moves": [{"cell": 1}], "access": "private"}), "/moves", "link games"),
        (json!({"moves": [{"cell": 1}], "players": [{}]}), "/moves", "both players"),
        (json!([]), "", "object"),
    ] {
        let detail = server.post("/games").json(setup.clone()).await.invalid(pointer);
        assert!(detail.contains(cause), "{setup}: {detail}");
    }
    let several = server.post("/games").json(json!({"size": 1, "access": 1, "colour": 1})).await;
    assert_eq!(several.json["errors"].as_array().unwrap().len(), 3);
    assert_eq!(server.get("/games").bearer(ADMIN_KEY).await.ok()["games"], json!([]));
}

async fn any_game_can_be_copied(backend: Backend) {
    let server = Server::start(backend).await;
    let original = server.create(json!({"first_player": 2})).await.play(&[1, 4, 2, 5, 3]).await;
    let setup = json!({"first_player": 2, "moves": original["moves"], "turn_seconds": 5, "players": [{}, {"computer": "easy"}]});
    let copy = server.post("/games").json(setup).await.expect(201);
    for field in ["board", "moves", "status", "winning_line"] {
        assert_eq!(copy[field], original[field]);
    }
    assert_eq!((&copy["version"], &copy["deadline"]), (&json!(1), &Value::Null));
}

#[tokio::test]
async fn shorter_ways_make_the_same_game() {
    let server = Server::start(Backend::Memory).await;
    let players = json!([{"name": "Åsa"}, {"name": "Ali"}]);
    let long = json!({"players": players, "size": 4, "moves": [{"cell": 5}, {"cell": 1}]});
    let form = |body| server.post("/games").header("content-type", "application/x-www-form-urlencoded").body(body);
    let expected = server.post("/games").json(long).await.expect(201);
    for request in [
        server.post("/games").json(json!({"players": ["Åsa", "Ali"], "size": 4, "moves": [5, 1]})),
        server.post("/games?player1=%C3%85sa&player2=Ali&size=4&moves=5,1&_=123"),
        server.post("/games?size=9&moves=5&moves=1").json(json!({"players": players, "size": 4, "moves": null})),
        form("player1=Åsa&player2=Ali&size=4&moves=[5, 1]"),
    ] {
        let game = request.await.expect(201);
        for field in ["players", "board", "moves"] {
            assert_eq!(game[field], expected[field]);
        }
    }
    let flat = form("symbol1=a&symbol2=b&computer=easy").await.expect(201);
    assert_eq!(flat["players"][0]["symbol"], "a");
    assert_eq!(flat["players"][1], player(2, "Computer", "b", Some("easy")));
    assert!(form("players=Adam&players=Ali").await.invalid("/players").contains("player1"));
    assert!(form("players=Adam,Ali").await.invalid("/players").contains("player1"));
    form("symbol1=a&symbol2=A").await.invalid("/symbol2");
    assert_eq!(form("player1=Adam").await.expect(201)["status"], "waiting");
}

#[tokio::test]
async fn the_query_counts_as_the_body_on_any_post() {
    let server = Server::start(Backend::Memory).await;
    let key = new_key();
    let created = server.post("/games?access=private&size=15&player1=Adam").key(&key).await.expect(201);
    assert_eq!((&created["access"], &created["rows"]), (&json!("private"), &json!(15)));
    let same = json!({"access": "private", "size": 15, "player1": "Adam"});
    assert_eq!(server.post("/games").json(same).key(&key).await.header("idempotent-replayed"), "true");
    server.post("/games?size=4").key(&key).await.refused(422, "idempotency_key_reused");

    let game = Game::new(&server, &created);
    assert_eq!(game.post("/players?name=Ali").await.ok()["players"][1]["name"], "Ali");
    assert_eq!(game.post_by(1, "/moves?row=2&col=3").await.ok()["board"][1][2], "X");
    game.post_by(1, "/resign?player=2").await.refused(403, "forbidden");
    for (query, name) in [("size=99", "size"), ("size=4&size=5", "size"), ("player1=%E9", "player1")] {
        server.post(&format!("/games?{query}")).await.invalid(name);
    }
}

#[tokio::test]
async fn a_random_first_player_is_drawn_once() {
    let server = Server::start(Backend::Memory).await;
    let mut seen = std::collections::BTreeSet::new();
    for key in (0..40).map(|_| new_key()) {
        let create =
            async || server.post("/games?first_player=Random").key(&key).await.expect(201)["first_player"].take();
        let first = create().await;
        assert_eq!(create().await, first);
        seen.insert(first.as_u64().unwrap());
    }
    assert_eq!(Vec::from_iter(seen), [1, 2]);
}
