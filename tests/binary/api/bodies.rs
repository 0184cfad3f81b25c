use crate::support::*;

const FORM: &str = "application/x-www-form-urlencoded";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[tokio::test]
async fn a_move_is_understood_however_it_is_written() {
    let server = Server::start(Backend::Memory).await;
    let plain = r#"{"row": 2, "column": 3}"#;
    let cases: [(&str, Vec<u8>); 13] = [
        ("", plain.into()),
        (FORM, plain.into()),
        ("Text/Plain;charset=UTF-8", plain.into()),
        ("application/vnd.api+json", plain.into()),
        ("application/json", format!("\u{FEFF}{plain}").into()),
        ("application/json", utf16(plain, u16::to_le_bytes)),
        (FORM, utf16(plain, u16::to_be_bytes)),
        ("", "{\r\n\"row\":\r2,\n\"column\": 3}\r\n".into()),
        ("", r#"{"row": "2", "col": 3.0, "cell": null}"#.into()),
        ("", r#"{"cell": "6.0"}"#.into()),
        (FORM, "row=2&column=3".into()),
        (FORM, "cell=6&player=Player+%31\r\n".into()),
        (FORM, r#"{"cell": 6, "player": "="}"#.into()),
    ];
    for (content_type, body) in cases {
        let game = server.create(json!({"players": [{"symbol": "="}, {}]})).await;
        let mut request = server.post(&format!("/games/{}/moves/", game.id.to_uppercase()));
        if !content_type.is_empty() {
            request = request.header("content-type", content_type);
        }
        assert_eq!(request.body(body).await.ok()["moves"], json!([{"player": 1, "row": 2, "column": 3}]));
    }
}

#[tokio::test]
async fn a_body_is_read_in_the_charset_that_it_declares() {
    let server = Server::start(Backend::Memory).await;
    let json = r#"{"players": ["Åsa"]}"#;
    let cases: [(&str, &[u8]); 8] = [
        ("application/json; charset=iso-8859-1", b"{\"players\": [\"\xC5sa\"]}"),
        ("text/plain;Charset=\"Windows-1252\"", b"{\"players\": [\"\xC5sa\"]}"),
        ("application/x-www-form-urlencoded; charset=ISO-8859-1", b"player1=%C5sa"),
        ("application/x-www-form-urlencoded; charset=ISO-8859-1", b"player1=\xC5s%61"),
        ("application/json; charset=utf-16le", &utf16(json, u16::to_le_bytes)[2..]),
        ("application/json; charset=iso-8859-1", &utf16(json, u16::to_be_bytes)),
        ("application/json; charset=us-ascii", json.as_bytes()),
        ("application/json; charset=utf8mb4", json.as_bytes()),
    ];
    for (content_type, body) in cases {
        let game = server.post("/games").header("content-type", content_type).body(body).await.expect(201);
        assert_eq!(game["players"][0]["name"], "Åsa", "{content_type}");
    }
}

#[tokio::test]
async fn a_body_that_cannot_be_parsed_is_refused_with_its_line_and_column() {
    let server = Server::start(Backend::Memory).await;
    let cases: [(&[u8], &str, &str); 9] = [
        (b"{\"size\": 4,}", "line 1, column 12", "comma"),
        (b"{'size': 4}", "line 1, column 2", "double quotes"),
        (b"{\r\n  size: 4}", "line 2, column 3", "unexpected size."),
        (b"{\r\r\"a\" 4}", "line 3, column 5", "unexpected 4"),
        ("{\"é\": “a”}".as_bytes(), "line 1, column 7", "straight"),
        (b"{\"size\": 4", "line 1, column 11", "ends too early"),
        (b"{}\n{}", "line 2, column 1", "Nothing may follow"),
        (b"{\"a\": \"\xE9\"}", "line 1, column 8", "UTF-8"),
        (b"size=4", "line 1, column 1", "form fields"),
    ];
    for (body, place, cause) in cases {
        let detail = server.post("/games").body(body).await.refused(400, "malformed_request");
        assert!(detail.contains(place) && detail.contains(cause), "{detail}");
    }
}

#[tokio::test]
async fn a_move_that_is_unclear_names_its_field() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({})).await;
    for (body, pointer) in [
        ("", "/row"),
        (r#"{"row": 1}"#, "/column"),
        (r#"{"row": 1, "row": 2, "column": 1}"#, "/row"),
        ("row=1&column=1&column=2", "/column"),
        (r#"{"row": 1, "column": 1, "col": 1}"#, "/col"),
        (r#"{"row": 1, "column": 1, "cell": 1}"#, "/cell"),
        (r#"{"cell": 1.5}"#, "/cell"),
        (r#"{"cell": "one"}"#, "/cell"),
        (r#"{"cell": true}"#, "/cell"),
        (r#"{"cell": 1, "a/b~\u001b": 1}"#, "/a~1b~0\\u{1b}"),
        ("cell=1&player=%E9", "/player"),
    ] {
        game.post("/moves").header("content-type", FORM).body(body).await.invalid(pointer);
    }
    assert_eq!(game.read().await["version"], 1);
}

#[tokio::test]
async fn other_media_types_are_refused() {
    let server = Server::start(Backend::Memory).await;
    for header in [
        ("content-type", "application/xml"),
        ("content-type", "multipart/form-data; boundary=a"),
        ("content-encoding", "gzip"),
    ] {
        server.post("/games").header(header.0, header.1).body("{}").await.refused(415, "unsupported_media_type");
    }
}

#[tokio::test]
async fn a_bad_query_or_header_names_itself() {
    let server = Server::start(Backend::Memory).await;
    let game = server.create(json!({})).await;
    for (request, pointer) in [
        (game.get("?after=x"), "after"),
        (game.get("?after=-1"), "after"),
        (game.get("?after=1&after=2"), "after"),
        (game.get("?after=1&wait=soon"), "wait"),
        (game.get("/analysis?ply=1"), "ply"),
        (server.get("/games?limit=0"), "limit"),
        (server.get("/games?limit=101"), "limit"),
        (server.get("/games?status=over"), "status"),
        (server.get("/games?cursor=abc"), "cursor"),
        (game.cell(1).header("if-match", "latest"), "If-Match"),
        (game.get("").header("if-none-match", "\"1"), "If-None-Match"),
        (game.get("/events").header("last-event-id", "x"), "Last-Event-ID"),
        (game.cell(1).key("short"), "Idempotency-Key"),
        (game.cell(1).key("a key with spaces in it"), "Idempotency-Key"),
        (game.cell(1).key(&"k".repeat(129)), "Idempotency-Key"),
    ] {
        request.await.invalid(pointer);
    }
    assert_eq!(game.get("/?unknown=%FF").await.ok()["version"], 1);
}

#[tokio::test]
async fn a_boards_rows_may_be_padded_unless_that_could_be_a_column() {
    let server = Server::start(Backend::Memory).await;
    let analyse = |board: Value| server.post("/analysis").json(json!({"board": board}));
    let plain = analyse(json!(["x.o", ".x.", "..."])).await.ok();
    for board in
        [json!("x.o, .x., ..."), json!("x.o\r.x.\r...\r"), json!("x.o \r\n.x. \r\n..."), json!(["x o", " x.", ".  "])]
    {
        assert_eq!(analyse(board.clone()).await.ok(), plain, "{board}");
    }
    assert!(analyse(json!(["x.o ", ".x. ", "... "])).await.invalid("/board").contains("cells or padding"));
}
