//! Every route against every kind of caller, on an open server and a closed one.

use std::collections::BTreeSet;

use crate::support::*;

const READ_KEY: &str = "a-key-that-only-reads";

/// A route, what it is sent, and a letter for each of: nobody, a seat's token, a suspended account and another,
/// with no part in the game, the read key and the admin; first open, then closed. `.` is any
/// answer that is not about the caller.
const TABLE: &str = "
    POST   /games                            .            ..S.F.  RRS.F.
    POST   /games/import                     .            ..S.F.  RRS.F.
    GET    /games                            .            .I....  RR....
    GET    /games/{id}                       .            ......  ......
    DELETE /games/{id}                       .            RFSFF.  RFSFF.
    POST   /games/{id}/moves                 cell=9       R.SFFI  R.SFFI
    GET    /games/{id}/moves                 .            ......  ......
    POST   /games/{id}/players               .            ..S.F.  RRS.F.
    PATCH  /games/{id}/players/{number}      name=Bo      RISIF.  RISIF.
    GET    /games/{id}/events                .            ......  ......
    GET    /events                           games={id}   ......  ......
    GET    /games/{id}/presence              .            ......  ......
    GET    /games/{id}/board.svg             .            ......  ......
    GET    /games/{id}/record.sgf            .            ......  ......
    GET    /games/{id}/record.psq            .            ......  ......
    GET    /games/{id}/analysis              .            ......  HHHH..
    GET    /games/{id}/review                .            ......  HHHH..
    POST   /analysis                         .            ......  HHHH..
    POST   /games/{id}/resign                .            R.FFFI  R.FFFI
    POST   /games/{id}/draw                  .            R.SFFI  R.SFFI
    POST   /games/{id}/undo                  .            R.SFFI  R.SFFI
    POST   /games/{id}/rematch               .            R.SFFI  R.SFFI
    DELETE /games/{id}/offer                 .            R.SFFI  R.SFFI
    POST   /games/{id}/abort                 .            R.SFFI  R.SFFI
    POST   /games/{id}/messages              phrase=hello R.SFFI  R.SFFI
    POST   /games/{id}/void                  .            RISIF.  RISIF.
    POST   /accounts                         .            ..S.F.  FFSFF.
    GET    /accounts                         name=Bo      ......  RR....
    GET    /accounts/{id}                    .            ......  ......
    DELETE /accounts/{id}                    .            RISIF.  RISIF.
    PATCH  /accounts/{id}                    name=Cy      RISIF.  RISIF.
    POST   /accounts/{id}/key                .            RISIF.  RISIF.
    GET    /accounts/{id}/versus/{other}     .            ......  ......
    GET    /me                               .            RI..II  RI..II
    PATCH  /me                               name=Bo      RIS.FI  RIS.FI
    DELETE /me                               .            RIS.FI  RIS.FI
    POST   /me/key                           .            RIS.FI  RIS.FI
    GET    /me/games                         .            RI..II  RI..II
    GET    /me/events                        .            RI..II  RI..II
    GET    /me/blocks                        .            RI..II  RI..II
    PUT    /me/blocks/{account}              .            RIS.FI  RIS.FI
    DELETE /me/blocks/{account}              .            RIS.FI  RIS.FI
    GET    /seeks                            .            ......  RR....
    POST   /seeks                            wait=0       ..S.F.  RRS.F.
    GET    /leaderboard                      .            ......  RR....
    GET    /leaderboards                     .            ......  RR....
    POST   /tournaments                      .            RIS.F.  RIS.F.
    GET    /tournaments                      .            ......  RR....
    GET    /me/tournaments                   .            RI..II  RI..II
    GET    /tournaments/{id}                 .            ......  ......
    DELETE /tournaments/{id}                 .            RISFF.  RISFF.
    POST   /tournaments/{id}/players         .            RIS.FI  RIS.FI
    DELETE /tournaments/{id}/players/me      .            RIS.FI  RIS.FI
    POST   /tournaments/{id}/start           .            RISFF.  RISFF.
    POST   /tournaments/{id}/finish          .            RISFF.  RISFF.
    DELETE /tournaments/{id}/players/{account} .          RISFF.  RISFF.
    PUT    /tournaments/{id}/results/{game}  result=draw  RISFF.  RISFF.
    GET    /tournaments/{id}/standings.csv   .            ......  ......
    GET    /tournaments/{id}/games.csv       .            RIFF..  RRFF..
    GET    /tournaments/{id}/games           .            RIFF..  RRFF..
    GET    /feed                             .            RIII..  RIII..
    POST   /webhook/test                     .            RISIF.  RISIF.
    GET    /capabilities                     .            ......  ......
    GET    /healthz                          .            ......  ......
    GET    /readyz                           .            ......  ......
    GET    /readyz/reads                     .            ......  ......
    GET    /metrics                          .            RIII..  RIII..
    GET    /openapi.json                     .            ......  ......
    GET    /docs                             .            ......  ......
    GET    /                                 .            ......  ......";

fn rows() -> impl Iterator<Item = [&'static str; 5]> {
    TABLE.trim().lines().map(|line| Vec::from_iter(line.split_whitespace()).try_into().unwrap())
}

async fn start(flags: &[&str]) -> Server {
    Server::start_with(Backend::Memory, &[&["--read-key", READ_KEY, "--think-ms=10"], flags].concat()).await
}

async fn account(server: &Server) -> Account {
    Account::of(server, &server.post("/accounts").bearer(ADMIN_KEY).await.expect(201))
}

/// With a game, accounts and a tournament of its own, since a request may remove them.
async fn answers(server: &Server, [method, route, query, ..]: [&str; 5]) -> String {
    let (owner, stranger) = (account(server).await, account(server).await);
    let suspended = account(server).await;
    server.request(Method::PATCH, &format!("/accounts/{}?suspended=true", suspended.id)).bearer(ADMIN_KEY).await.ok();
    let game = server.post("/games?access=private&player1=A&player2=B").bearer(ADMIN_KEY).await.expect(201);
    let game = Game::new(server, &game);
    let tournament = owner.post("/tournaments").await.expect(201);
    let id = match route.split('/').nth(1) {
        Some("accounts") => &owner.id,
        Some("tournaments") => tournament["id"].as_str().unwrap(),
        _ => &game.id,
    };
    let path = format!("{}{route}?{}", server.url, query.trim_matches('.'));
    let path = path
        .replace("{id}", id)
        .replace("{other}", &stranger.id)
        .replace("{account}", &owner.id)
        .replace("{game}", &game.id)
        .replace("{number}", "1");
    let (http, mut letters) = (reqwest::Client::builder().no_proxy().build().unwrap(), String::new());
    for bearer in ["", game.token(1), &suspended.key, &stranger.key, READ_KEY, ADMIN_KEY] {
        let response = http.request(method.parse().unwrap(), &path).header("noughts-token", bearer);
        let response = response.body(if route == "/games/import" { "(;)" } else { "" }).send().await.unwrap();
        letters.push(match response.status().as_u16() {
            200..=204 => '.',
            status => match response.text().await.unwrap().parse::<Value>().unwrap()["code"].as_str().unwrap() {
                "token_required" => 'R',
                "invalid_token" => 'I',
                "forbidden" => 'F',
                "hints_off" => 'H',
                "suspended" => 'S',
                "account_not_found" | "game_not_found" if route.starts_with("/tournaments") => '.',
                _ if status == 409 => '.',
                code => panic!("{method} {path} got {code}"),
            },
        });
    }
    letters
}

#[tokio::test]
async fn every_route_lets_in_only_those_it_should() {
    let (open, closed) = tokio::join!(start(&[]), start(&["--sign-up=false", "--guests=false", "--analysis=false"]));
    let mut wrong = Vec::new();
    for row @ [method, route, _, if_open, if_closed] in rows() {
        let found = tokio::join!(answers(&open, row), answers(&closed, row));
        if found != (if_open.into(), if_closed.into()) {
            wrong.push(format!("{method} {route}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");

    let document = open.get("/openapi.json").await.ok();
    let routes = document["paths"].as_object().unwrap().iter().flat_map(|(route, operations)| {
        operations.as_object().unwrap().keys().map(move |method| format!("{} {route}", method.to_uppercase()))
    });
    for [method, route, ..] in rows() {
        let preflight = open.request(Method::OPTIONS, route).header("origin", "https://site.example");
        let allowed = preflight.header("access-control-request-method", method).await;
        assert!(allowed.header("access-control-allow-methods").contains(method), "{method} {route}");
        assert!(open.request(Method::TRACE, route).await.refused(405, "method_not_allowed").contains(method));
    }
    let metrics = open.get("/metrics").bearer(ADMIN_KEY).await.text;
    assert!(rows().all(|[method, route, ..]| metrics.contains(&format!(r#"method="{method}",route="{route}""#))));
    let listed = rows().map(|[method, route, ..]| format!("{method} {route}"));
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(routes));
}

#[tokio::test]
async fn each_door_closes_by_itself_and_capabilities_says_so() {
    for (flag, name, statuses) in [
        ("--sign-up=no", "sign_up", [403, 201, 200]),
        ("--guests=OFF", "guests", [201, 401, 401]),
        ("--analysis=0", "analysis", [201, 201, 409]),
    ] {
        let (server, mut expected) =
            (start(&[flag]).await, json!({"sign_up": true, "guests": true, "analysis": true, "jwt_issuer": null}));
        expected[name] = false.into();
        assert_eq!(server.get("/capabilities").await.ok(), expected);
        let replies = join_all(["/accounts", "/games", "/analysis"].map(|path| server.post(path).into_future())).await;
        assert_eq!(Vec::from_iter(replies.iter().map(|reply| reply.status)), statuses, "{flag}");
    }
}

#[tokio::test]
async fn the_read_key_lists_every_game_and_cannot_change_even_a_link_game() {
    let server = start(&[]).await;
    let game = server.create(json!({})).await;
    let listed = server.get("/games").bearer(READ_KEY).await;
    assert_eq!((each(&listed.ok()["games"], "id"), listed.header("cache-control")), (json!([game.id]), "no-store"));
    for change in [game.cell(1), game.delete("")] {
        change.bearer(READ_KEY).await.refused(403, "forbidden");
    }
    assert_eq!(game.read().await["version"], 1);
    assert!(!server.stop().await.contains(READ_KEY));

    let same = ["--port=0", "--database-url=memory", "--admin-key=same", "--read-key=same"];
    assert!(finish(&mut noughts(&same), "").await.complaint().contains("NOUGHTS_READ_KEY"));
}
