//! Games as SGF and PSQ files. The readers' own tests are beside them.

use crate::support::*;

on_every_store!(an_export_is_imported_with_its_names_moves_and_result);

async fn an_export_is_imported_with_its_names_moves_and_result(backend: Backend) {
    let server = Server::start(backend).await;
    let setup = json!({"rows": 20, "columns": 7, "win_length": 4, "players": [r"A]d\am 李", "1,2"], "moves": "a1g20"});
    let game = server.create(setup).await;
    let resigned = game.post("/resign?player=2").await.ok();
    for ending in ["sgf", "psq"] {
        let file = game.get(&format!("/record.{ending}")).await;
        assert_eq!(file.header("content-disposition"), format!("attachment; filename=game-{}.{ending}", &game.id[..8]));
        let reply = server.post("/games/import").header("content-type", "image/png").body(file.text).await;
        let copy = Game::new(&server, &reply.expect(201));
        assert_eq!(reply.header("location"), copy.path(""));
        let copy = copy.read().await;
        for field in ["players", "board", "moves", "win_length", "access", "winner", "end_reason", "ended_by"] {
            assert_eq!(copy[field], resigned[field], "{ending}: {field}");
        }
        assert_eq!(copy["finished_at"], copy["created_at"]);
    }
    let late = server.post("/games/import?clock_seconds=60").body("(;RE[W+T];B[hh];W[ii])").await.expect(201);
    let late = Game::new(&server, &late);
    let server = if backend == Backend::Memory { server } else { Server::on(&server.kill().await, &[]).await };
    assert_has(&late.via(&server).read().await, &json!({"end_reason": "timeout", "ended_by": 1, "deadline": null}));
}

#[tokio::test]
async fn other_settings_go_in_the_query() {
    let server = Server::start(Backend::Memory).await;
    let import =
        |query: &str| server.post(&format!("/games/import?{query}")).body("(;B[aa])(;PB[Ann]PW[Bo]SZ[9];B[ee])");
    assert!(import("").await.invalid("game").contains("2 games"));
    for (query, name) in [("game=3", "game"), ("game=2&win_length=10", "win_length"), ("game=1&size=9", "size")] {
        import(query).await.invalid(name);
    }
    let game = import("game=2&win_length=4&strength=2&symbol1=Ω&metadata[room]=7").await.expect(201);
    let players = json!([{"name": "Ann", "symbol": "Ω"}, {"name": "Computer", "strength": 2}]);
    assert_has(
        &game,
        &json!({"win_length": 4, "players": players, "metadata": {"room": "7"}, "moves": [{"row": 5}, {}]}),
    );
    assert!(import("game=1&labels=true").drawn().await.text.starts_with("15 X _"));
    assert!(server.post("/games/import").body("(;B[hh];W[hh])").await.invalid("").contains("Move 2, h8"));
    server.post("/games/import").body(format!("(;C[{}])", "x".repeat(65_536))).await.refused(413, "body_too_large");
}

#[tokio::test]
async fn a_retry_makes_no_second_game_and_a_key_is_for_one_file() {
    let (server, key) = (Server::start(Backend::Memory).await, new_key());
    let import = |file: &str| server.post("/games/import").key(&key).body(file);
    let (first, again) = (import("(;B[aa])").await, import("(;B[aa])").await);
    assert_eq!((again.expect(201), again.header("idempotent-replayed")), (first.expect(201), "true"));
    import("(;B[bb])").await.refused(422, "idempotency_key_reused");
}
