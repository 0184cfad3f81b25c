use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::*;

const NAMES: &[&str] = &[
    "players",
    "name",
    "symbol",
    "computer",
    "size",
    "rows",
    "columns",
    "win_length",
    "first_player",
    "access",
    "turn_seconds",
    "moves",
    "row",
    "column",
    "col",
    "cell",
    "player",
];

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        4 => (-1..21).prop_map(Value::from),
        2 => prop::sample::select(&["x", "O", "2", "easy", "private", "public", "", "_"][..]).prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => prop::collection::vec(any::<char>(), 0..4).prop_map(|text| String::from_iter(text).into()),
        1 => prop::option::of(any::<bool>()).prop_map(Value::from),
    ];
    let object = |inner| prop::collection::vec((prop::sample::select(NAMES), inner), 0..3).prop_map(Value::from_iter);
    let nested = leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from), object(inner)]
    });
    object(nested.boxed())
}

/// JSON of roughly the right shape, that JSON with a few bytes spoilt, or noise.
fn any_body() -> impl Strategy<Value = Vec<u8>> {
    let json = || any_json().prop_map(|json| json.to_string().into_bytes());
    let spoilt = (json(), any::<prop::sample::Index>(), prop::collection::vec(any::<u8>(), 0..3));
    let spoilt = spoilt.prop_map(|(mut bytes, at, noise)| {
        let at = at.index(bytes.len());
        bytes.splice(at..=at, noise);
        bytes
    });
    let mark = prop::sample::select(vec![&b""[..], b"\xFF\xFE", b"\xEF\xBB\xBF", b"name=%"]);
    let noise = (mark, prop::collection::vec(any::<u8>(), 0..12)).prop_map(|(mark, rest)| [mark, &rest].concat());
    prop_oneof![4 => json(), 2 => spoilt, 1 => noise]
}

#[tokio::test]
async fn no_body_makes_a_handler_fail() {
    let server = Server::start_with(Backend::Memory, &["--think-ms=10", "--rate-limit=0"]).await;
    let (mut runner, bodies, mut statuses) =
        (TestRunner::deterministic(), any_body(), std::collections::BTreeSet::new());
    for _ in 0..20 {
        let (game, open) = (server.create(json!({"size": 5})).await, server.create(json!({"players": [{}]})).await);
        for _ in 0..50 {
            let body = bodies.new_tree(&mut runner).unwrap().current();
            for request in [server.post("/games"), game.post("/moves"), game.post("/undo"), open.post("/players")] {
                let reply =
                    request.header("content-type", "application/x-www-form-urlencoded").body(body.clone()).await;
                assert!(
                    reply.status < 500 && reply.json.is_object(),
                    "{:?}: {reply:?}",
                    String::from_utf8_lossy(&body)
                );
                statuses.insert(reply.status);
            }
        }
    }
    assert_eq!(Vec::from_iter(statuses), [200, 201, 400, 409, 422]);
    assert!(!server.stop().await.contains("panic"));
}
