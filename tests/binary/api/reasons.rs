//! Every refusal that has a reason gives its own.

use std::collections::BTreeSet;

use crate::support::*;

async fn accounts(server: &Server, name: &str, count: usize) -> Vec<Account> {
    join_all((0..count).map(async |number| Account::new(server, &format!("{name} {number}")).await)).await
}

fn challenge(from: &Account, to: &Account) -> Request {
    from.post("/games").json(json!({"opponent": to.id}))
}

async fn tournament(owner: &Account, players: &[Account]) -> String {
    let created = owner.post("/tournaments?start_seconds=600").await.expect(201);
    let path = format!("/tournaments/{}", created["id"].as_str().unwrap());
    join_all(players.iter().map(async |player| player.post(&format!("{path}/players")).await.ok())).await;
    path
}

type Cases = Vec<(&'static str, &'static str, Request)>;

async fn of_games(server: &Server) -> Cases {
    let [ann, bo, eve, zed] = &accounts(server, "Player", 4).await[..] else { unreachable!() };
    let rated = ann.against(bo, json!({"rated": true, "turn_seconds": 600})).await;
    rated.play(&[1, 2]).await;
    let (computer, open) = (server.create(json!({"computer": "easy"})).await, ann.create(json!({})).await);
    let (unjoined, left) = (ann.create(json!({})).await, ann.against(zed, json!({})).await);
    unjoined.post_by(1, "/abort").await.ok();
    zed.delete("/me").await.expect(204);
    left.once(|game| game["players"][1]["account"].is_null()).await;
    vec![
        ("forbidden", "no_seat", eve.post(&rated.path("/resign"))),
        ("forbidden", "others_seat", rated.post_by(1, "/resign?player=2")),
        ("forbidden", "computers_seat", computer.post("/resign?player=2")),
        ("forbidden", "shared_game", ann.delete(&rated.path(""))),
        ("too_late", "both_moved", rated.post_by(1, "/abort")),
        ("not_allowed", "rated_game", rated.post_by(1, "/undo")),
        ("not_allowed", "nobody_joined", unjoined.post_by(1, "/rematch")),
        ("not_allowed", "opponent_removed", left.post_by(1, "/rematch")),
        ("not_allowed", "already_seated", open.post_by(1, "/players")),
    ]
}

async fn of_challenges(server: &Server, crowd: &[Account]) -> Cases {
    let [ann, bo, eve, eager, famous] = &accounts(server, "Challenger", 5).await[..] else { unreachable!() };
    let (pending, declined) =
        tokio::join!(ann.create(json!({"opponent": bo.id})), ann.create(json!({"opponent": eve.id})));
    eve.post(&declined.path("/abort")).await.ok();
    join_all(crowd[..20].iter().map(async |other| challenge(eager, other).await.expect(201))).await;
    join_all(crowd.iter().map(async |other| challenge(other, famous).await.expect(201))).await;
    vec![
        ("forbidden", "seat_reserved", eve.post(&pending.path("/players"))),
        ("forbidden", "challenge_not_accepted", bo.post(&pending.path("/resign"))),
        ("too_many", "challenge_pending", challenge(ann, bo)),
        ("too_many", "challenge_declined", challenge(ann, eve)),
        ("too_many", "challenges_sent", challenge(eager, ann)),
        ("too_many", "challenges_received", challenge(ann, famous)),
    ]
}

async fn of_tournaments(server: &Server, crowd: &[Account]) -> Cases {
    let [ann, eve, keen] = &accounts(server, "Organiser", 3).await[..] else { unreachable!() };
    let (empty, full) = tokio::join!(tournament(ann, &[]), tournament(ann, &crowd[..64]));
    let started = tournament(ann, &crowd[..2]).await;
    ann.post(&format!("{started}/start")).await.ok();
    let voided = Game::new(server, &ann.get(&format!("{started}/games")).await.ok()["games"][0]);
    server.post(&voided.path("/void")).bearer(ADMIN_KEY).await.ok();
    super::tournaments::once(server, &started, "round", json!(2)).await;
    let game = Game::new(server, &ann.get(&format!("{started}/games?status=in_progress")).await.ok()["games"][0]);
    let other = tournament(ann, &crowd[..1]).await;
    ann.post(&format!("{other}/players?computer=easy")).await.ok();
    ann.delete(&format!("{other}/players/{}", crowd[0].id)).await.ok();
    join_all((0..20).map(|_| tournament(eve, &[]))).await;
    join_all(crowd[..50].iter().map(|owner| tournament(owner, std::slice::from_ref(keen)))).await;
    vec![
        ("not_allowed", "taken_out", crowd[0].post(&format!("{other}/players"))),
        ("not_allowed", "computer_entered", ann.post(&format!("{other}/players?computer=hard"))),
        (
            "not_allowed",
            "voided_game",
            ann.request(Method::PUT, &format!("{started}/results/{}?result=draw", voided.id)),
        ),
        ("forbidden", "not_owner", eve.post(&format!("{full}/start"))),
        ("forbidden", "not_entered", eve.get(&format!("{started}/games"))),
        ("too_late", "tournament_started", eve.post(&format!("{started}/players"))),
        ("too_many", "tournaments_owned", eve.post("/tournaments")),
        ("too_many", "tournaments_entered", keen.post(&format!("{empty}/players"))),
        ("too_many", "tournament_full", eve.post(&format!("{full}/players"))),
        ("not_allowed", "tournament_game", crowd[0].post(&game.path("/abort"))),
        ("not_allowed", "too_few_players", ann.post(&format!("{empty}/start"))),
    ]
}

#[tokio::test]
async fn every_documented_reason_is_given_for_its_cause() {
    let server = &Server::start(Backend::Memory).await;
    let crowd = &accounts(server, "Number", 100).await;
    let closed = Server::start_with(Backend::Memory, &["--sign-up=false", "--read-key=reader"]).await;
    let (issuer, (one, two)) = (Issuer::start().await, (&crowd[0], Account::new(server, "Suspended").await));
    let site = issuer.server(&Database::new(Backend::Memory).await, &[]).await;
    server.request(Method::PATCH, &format!("/accounts/{}?suspended=true", two.id)).bearer(ADMIN_KEY).await.ok();
    let players = json!({"players": [{"account": one.id}, {"account": two.id}]});
    let (blocker, too_many) = (Account::new(server, "Blocker").await, accounts(server, "Pest", 1001).await);
    let block = |other: &Account| blocker.request(Method::PUT, &format!("/me/blocks/{}", other.id));
    for other in too_many[..1000].iter().chain(&too_many[..1]) {
        block(other).await.expect(204);
    }
    let of_operators = vec![
        ("too_many", "blocks", block(&too_many[1000])),
        ("not_allowed", "blocked", too_many[0].post(&format!("/games?opponent={}", blocker.id))),
        ("not_allowed", "feed_off", server.get("/feed").bearer(ADMIN_KEY)),
        ("not_allowed", "webhook_off", server.post("/webhook/test").bearer(ADMIN_KEY)),
        ("forbidden", "signed_in_by_jwt", site.post("/me/key").bearer(&issuer.token(json!({})))),
        ("not_allowed", "player_suspended", server.post("/games").json(players).bearer(ADMIN_KEY)),
        ("forbidden", "sign_up_closed", closed.post("/accounts")),
        ("forbidden", "read_only", closed.post("/games").bearer("reader")),
    ];
    let cases =
        [of_operators, of_games(server).await, of_challenges(server, crowd).await, of_tournaments(server, crowd).await];
    let mut given = BTreeSet::new();
    for (code, reason, request) in cases.into_iter().flatten() {
        let reply = request.await;
        assert_eq!(reply.json["reason"], reason, "{}", reply.text);
        reply.refused(if code == "forbidden" { 403 } else { 409 }, code);
        given.insert(reason);
    }
    let spec = server.get("/openapi.json").await.ok();
    let documented = spec["components"]["schemas"]["ErrorReason"]["x-extensible-enum"].as_array().unwrap();
    assert_eq!(given, documented.iter().map(|reason| reason.as_str().unwrap()).collect());
}

#[track_caller]
fn assert_fault(reply: &Reply, code: &str, pointer: &str, reason: &str) {
    reply.refused(422, code);
    assert_has(&reply.json["errors"], &json!([{"pointer": pointer, "reason": reason}]));
}

#[tokio::test]
async fn a_bodys_faults_say_how_each_field_is_wrong() {
    let server = Server::start(Backend::Memory).await;
    let (ann, moves) = (Account::new(&server, "Ann").await, server.create(json!({})).await.path("/moves"));
    let (long_name, own) = (json!({"player1": "a".repeat(65)}).to_string(), json!({"opponent": ann.id}).to_string());
    let of_games = [
        (r#"{"rows": 4}"#, "/columns", "missing"),
        (r#"{"players": [{"nmae": "A"}]}"#, "/players/0/nmae", "unknown"),
        (r#"{"size": 4, "size": 4}"#, "/size", "repeated"),
        ("[]", "", "type"),
        (r#"{"size": 3.5}"#, "/size", "type"),
        (r#"{"access": 1}"#, "/access", "type"),
        (r#"{"first_player": true}"#, "/first_player", "type"),
        (r#"{"players": "A"}"#, "/players", "type"),
        (r#"{"size": 21}"#, "/size", "range"),
        (r#"{"win_length": 4}"#, "/win_length", "range"),
        (r#"{"first_player": 3}"#, "/first_player", "range"),
        (r#"{"players": ["A", "B", "C"]}"#, "/players", "range"),
        (&long_name, "/player1", "range"),
        (r#"{"symbol1": "xo"}"#, "/symbol1", "range"),
        (r#"{"access": "link", "moves": [10]}"#, "/moves/0", "range"),
        (r#"{"access": "link", "moves": [1, 1]}"#, "/moves/1", "conflict"),
        (r#"{"access": "link", "symbol1": "x", "symbol2": "X"}"#, "/symbol2", "conflict"),
        (r#"{"turn_seconds": 9, "clock_seconds": 9}"#, "/clock_seconds", "conflict"),
        (r#"{"rated": true}"#, "/rated", "conflict"),
        (r#"{"player1": "Bo"}"#, "/player1", "conflict"),
        (r#"{"access": "secret"}"#, "/access", "value"),
        (r#"{"first_player": "me"}"#, "/first_player", "value"),
        (r#"{"player1": " "}"#, "/player1", "value"),
        (r#"{"opponent": "Bo"}"#, "/opponent", "value"),
        (&own, "/opponent", "conflict"),
    ];
    let of_moves = [
        ("{}", "/row", "missing"),
        (r#"{"cell": 1, "player": []}"#, "/player", "type"),
        (r#"{"cell": 1, "row": 1}"#, "/cell", "conflict"),
        (r#"{"cell": 1, "player": 3}"#, "/player", "value"),
        (r#"{"cell": 1, "player": "3"}"#, "/player", "value"),
    ];
    let of_positions = [
        (r#"{"board": "xo./.../..."}"#, "/turn", "missing"),
        (r#"{"board": "x./.."}"#, "/board", "range"),
        (r#"{"moves": [10]}"#, "/moves/0", "range"),
        (r#"{"board": "xo./.../...", "turn": "z"}"#, "/turn", "conflict"),
        (r#"{"board": "xoz/.../..."}"#, "/board", "value"),
    ];
    for (path, cases) in [("/games", &of_games[..]), (&moves, &of_moves), ("/analysis", &of_positions)] {
        for &(body, pointer, reason) in cases {
            assert_fault(&ann.post(path).body(body).await, "invalid_field", pointer, reason);
        }
    }
    let several = server.post("/games").json(json!({"colour": 1, "hints": [], "size": 2})).await;
    assert_eq!(each(&several.json["errors"], "reason"), json!(["unknown", "type", "range"]));
}

#[tokio::test]
async fn forms_and_queries_give_the_same_reasons() {
    let server = Server::start(Backend::Memory).await;
    for (fields, name, reason) in [
        ("rows=4", "columns", "missing"),
        ("acess=private", "acess", "unknown"),
        ("size=4&size=4", "size", "repeated"),
        ("size=big", "size", "type"),
        ("size=21", "size", "range"),
        ("size=4&rows=4", "size", "conflict"),
        ("access=secret", "access", "value"),
    ] {
        let form = server.post("/games").header("content-type", "application/x-www-form-urlencoded").body(fields);
        assert_fault(&form.await, "invalid_field", &format!("/{name}"), reason);
        // What was not sent is not known to belong in the query.
        let pointer = if reason == "missing" { &format!("/{name}") } else { name };
        assert_fault(&server.post(&format!("/games?{fields}")).await, "invalid_field", pointer, reason);
    }
}

#[tokio::test]
async fn parameters_headers_and_the_other_422s_give_reasons() {
    let server = Server::start(Backend::Memory).await;
    let (game, key) = (server.create(json!({})).await, new_key());
    let rename = server.request(Method::PATCH, &game.path("/players/3?name=A")).bearer(ADMIN_KEY);
    for (request, pointer, reason) in [
        (server.get("/events"), "games", "missing"),
        (server.get("/games?limit=1&limit=1"), "limit", "repeated"),
        (game.get("?after=soon"), "after", "type"),
        (game.get("?after=-1"), "after", "range"),
        (game.get("/board.svg?ply=1"), "ply", "range"),
        (server.get("/games?size=3&rows=3"), "size", "conflict"),
        (server.get("/games?cursor=next"), "cursor", "value"),
        (rename, "number", "range"),
        (game.cell(1).key(&key).key(&key), "Idempotency-Key", "repeated"),
        (game.cell(1).key("short"), "Idempotency-Key", "range"),
        (game.cell(1).key("long enough, but with spaces"), "Idempotency-Key", "value"),
        (game.cell(1).header("if-match", "newest"), "If-Match", "value"),
        (game.get("/events").header("last-event-id", "newest"), "Last-Event-ID", "value"),
    ] {
        assert_fault(&request.await, "invalid_field", pointer, reason);
    }
    for (request, pointer) in [(game.cell(10), "/cell"), (game.at(4, 1), "/row"), (game.at(1, 0), "/column")] {
        assert_fault(&request.await, "off_board", pointer, "range");
    }
    game.cell(1).key(&key).await.ok();
    assert_fault(&game.cell(2).key(&key).await, "idempotency_key_reused", "Idempotency-Key", "conflict");
}
