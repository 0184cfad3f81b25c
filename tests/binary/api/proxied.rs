//! What proxies and browsers do to a request on its way.

use reqwest::Method;

use crate::support::*;

#[tokio::test]
async fn a_tag_that_a_proxy_rewrote_still_names_its_version() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"size": 19})).await;
    let forms = [r#""N-gzip""#, r#"W/"N-zstd""#, r#""N--gzip""#, r#""N;gzip""#, r#""N-br-gzip""#, "N-gzip"];
    let forms = forms.into_iter().chain([r#""N"-gzip"#, r#"W/W/"N""#]);
    for (version, form) in (1..).zip(forms) {
        let tag = form.replace('N', &version.to_string());
        let unchanged = game.get("").header("if-none-match", &tag).await;
        assert_eq!((unchanged.status, unchanged.headers.get("content-length")), (304, None), "{tag}");
        game.cell(version).header("if-match", &tag).await.ok();
        game.cell(99).header("if-match", &tag).await.refused(412, "version_mismatch");
    }
    for foreign in [r#""7a""#, r#""7-5f3c""#] {
        game.cell(99).header("if-match", foreign).await.refused(412, "version_mismatch");
    }
    for client in [Client::new(&server.url), server.http2()] {
        let unchanged = client.request(Method::HEAD, &game.path("")).header("if-none-match", "*").await;
        assert_eq!((unchanged.status, unchanged.headers.get("content-length")), (304, None));
    }
}

#[tokio::test]
async fn a_page_may_send_headers_of_its_own() {
    let server = Server::start(Backend::Memory).await;
    let asked = "baggage,noughts-token,sentry-trace,traceparent,x-anything";
    let preflight = server.request(Method::OPTIONS, "/games").header("origin", "https://a.example");
    let preflight = preflight.header("access-control-request-headers", asked).await;
    let allowed = Vec::from_iter(preflight.header("access-control-allow-headers").split(','));
    assert!(asked.split(',').all(|name| allowed.contains(&name)), "{allowed:?}");
}

#[tokio::test]
async fn a_token_may_come_in_our_own_header() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({"access": "private"})).await;
    game.cell(1).header("authorization", "Basic dTpw").header("noughts-token", game.token(1)).await.ok();
    game.cell(2).bearer("the proxy's").header("noughts-token", &format!("Bearer {}", game.token(2))).await.ok();
    game.cell_by(1, 3).header("noughts-token", "").await.ok();
    game.cell(4).header("noughts-token", "a guess").await.refused(401, "invalid_token");
    server.get("/metrics").header("noughts-token", ADMIN_KEY).await.ok();
}

#[tokio::test]
async fn a_quoted_key_is_the_same_as_a_bare_one() {
    let (server, key) = (Server::start(Backend::Memory).await, new_key());
    let first = server.post("/games?access=private").key(&format!("\"{key}\"")).await.expect(201);
    assert_eq!(server.post("/games?access=private").key(&key).await.expect(201), first);
}

#[tokio::test]
async fn location_follows_the_prefix_of_a_trusted_proxy() {
    let start_of = async |server: &Server, prefix| {
        let created = server.post("/games").header("x-forwarded-prefix", prefix).await;
        created.header("location").split("/games/").next().unwrap().to_owned()
    };
    let server = Server::start_with(Backend::Memory, &["--trusted-proxies=127.0.0.1"]).await;
    for (prefix, start) in [
        ("/play", "/play"),
        ("/a/b/", "/a/b"),
        ("/a, /b", "/a/b"),
        ("/", ""),
        ("//other.example", "/other.example"),
        ("/\\other.example", ""),
        ("https://other.example", ""),
    ] {
        assert_eq!(start_of(&server, prefix).await, start);
    }
    assert_eq!(start_of(&Server::start(Backend::Memory).await, "/play").await, "");
}

#[tokio::test]
async fn a_trace_id_reaches_the_log() {
    let server = Server::start_with(Backend::Memory, &["--log-format=json", "--access-log"]).await;
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    for traceparent in [format!("00-{trace}-00f067aa0ba902b7-01"), format!("00-{trace}-short-01")] {
        server.get("/games").header("traceparent", &traceparent).await.ok();
    }
    assert_eq!(server.stop().await.matches(&format!("\"trace_id\":\"{trace}\"")).count(), 1);
}
