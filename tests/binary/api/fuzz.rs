use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::*;

/// What the OpenAPI document says that a body can hold, at any depth.
#[derive(Default)]
struct Vocabulary {
    names: Vec<String>,
    words: Vec<Value>,
    examples: Vec<Value>,
}

impl Vocabulary {
    fn learn(&mut self, document: &Value, schema: &Value) {
        let list = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
        self.words.extend(list("enum").chain(list("x-extensible-enum")).cloned());
        self.examples.extend(list("examples").cloned());
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            self.names.push(name.clone());
            self.learn(document, field);
        }
        let referred = schema["$ref"].as_str().map(|reference| document.pointer(&reference[1..]).unwrap());
        list("oneOf").chain(schema.get("items")).chain(referred).for_each(|inner| self.learn(document, inner));
    }
}

fn any_json(known: &Vocabulary) -> impl Strategy<Value = Value> + use<> {
    let words = ["x", "O", "2", "", "_", "random", "x.o/.x./..."].map(Value::from);
    let names = [&known.names[..], &["unknown".into()]].concat();
    let leaf = prop_oneof![
        4 => (-1..22).prop_map(Value::from),
        2 => prop::sample::select([&known.words[..], &words].concat()),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => prop::collection::vec(any::<char>(), 0..4).prop_map(|text| String::from_iter(text).into()),
        1 => prop::option::of(any::<bool>()).prop_map(Value::from),
    ];
    let object = move |inner| {
        prop::collection::vec((prop::sample::select(names.clone()), inner), 0..3).prop_map(Value::from_iter)
    };
    let outermost = object.clone();
    let nested = leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from), object(inner)]
    });
    // Some start from an example, since chance alone seldom fills a required field well.
    let start =
        prop_oneof![3 => Just(json!({})), 1 => prop::sample::select([&known.examples[..], &[json!({})]].concat())];
    (start, outermost(nested.boxed())).prop_map(|(mut body, mut added)| {
        body.as_object_mut().unwrap().append(added.as_object_mut().unwrap());
        body
    })
}

/// JSON of roughly the right shape, that JSON with a few bytes spoilt, or noise.
fn any_body(known: &Vocabulary) -> impl Strategy<Value = Vec<u8>> + use<> {
    let json = || any_json(known).prop_map(|json| json.to_string().into_bytes());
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

/// The route's path, to something new for it to act on.
async fn fresh_path(server: &Server, route: &str, [owner, other]: &[Account; 2]) -> String {
    let id = match route {
        "/games/{id}/players" => server.create(json!({"players": [{}]})).await.id,
        _ if route.starts_with("/games/") => server.create(json!({"size": 5})).await.id,
        _ if route.starts_with("/tournaments/") => {
            let id = owner.post("/tournaments").await.expect(201)["id"].as_str().unwrap().to_owned();
            for account in [owner, other] {
                account.post(&format!("/tournaments/{id}/players")).await.ok();
            }
            if route.ends_with("{game}") {
                owner.post(&format!("/tournaments/{id}/start")).await.ok();
                let games = owner.get(&format!("/tournaments/{id}/games")).await.ok();
                let game = games["games"][0]["id"].as_str().unwrap();
                owner.post(&format!("/games/{game}/resign")).await.ok();
                return route.replace("{id}", &id).replace("{game}", game);
            }
            id
        }
        _ => other.id.clone(),
    };
    route.replace("{id}", &id).replace("{number}", "1")
}

/// Returns the statuses that the route answered with.
async fn fuzz(server: &Server, document: &Value, route: &str, method: &str) -> BTreeSet<u16> {
    let (operation, mut known) = (&document["paths"][route][method], Vocabulary::default());
    known.learn(document, &operation["requestBody"]["content"]["application/json"]["schema"]);
    known.words.push(Account::new(server, &new_key()).await.id.into());
    let (mut runner, bodies, mut statuses) = (TestRunner::deterministic(), any_body(&known), BTreeSet::new());
    let (schemes, method) = (operation["security"].as_array(), method.to_uppercase().parse::<Method>().unwrap());
    for round in 0..(5 * known.names.len()).clamp(2, 20) {
        let accounts = [Account::new(server, &new_key()).await, Account::new(server, &new_key()).await];
        let path = fresh_path(server, route, &accounts).await;
        let mut bearers = accounts.map(|account| match schemes.map(|schemes| &schemes[0]) {
            Some(first) if first.get("adminKey").is_some() => ADMIN_KEY.into(),
            Some(first) if first.get("accountKey").is_some() || round % 2 == 1 => account.key,
            _ => String::new(),
        });
        for _ in 0..50 {
            let body = bodies.new_tree(&mut runner).unwrap().current();
            let send = |bearer: &String| {
                let request = server.request(method.clone(), &path).bearer(bearer);
                request.header("content-type", "application/x-www-form-urlencoded").body(body.clone()).into_future()
            };
            // A seek waits until its like has come.
            for reply in join_all(bearers.iter().take(if route == "/seeks" { 2 } else { 1 }).map(send)).await {
                let is_sound = reply.status < 500 && (reply.json.is_object() || reply.status == 204);
                assert!(is_sound, "{route} {:?}: {reply:?}", String::from_utf8_lossy(&body));
                statuses.insert(reply.status);
                if let ("/me/key", Some(key)) = (route, reply.json["key"].as_str()) {
                    bearers[0] = key.into();
                }
            }
        }
    }
    statuses
}

#[tokio::test]
async fn no_body_makes_a_handler_fail() {
    let server = Server::start_with(Backend::Memory, &["--think-ms=10", "--rate-limit=0"]).await;
    let (document, mut all) = (server.get("/openapi.json").await.ok(), BTreeSet::new());
    for (route, operations) in document["paths"].as_object().unwrap() {
        // A record's readers have a fuzz target of their own.
        let takes_json = |operation: &Value| operation["requestBody"]["content"]["application/json"].is_object();
        for (method, _) in operations.as_object().unwrap().iter().filter(|(_, operation)| takes_json(operation)) {
            let statuses = fuzz(&server, &document, route, method).await;
            let reached_handler = [200, 201, 409].iter().any(|status| statuses.contains(status));
            assert!(reached_handler && statuses.contains(&400) && statuses.contains(&422), "{route}: {statuses:?}");
            all.extend(statuses);
        }
    }
    // Whether a seek with no time to wait finds its like is left to chance.
    all.remove(&204);
    assert_eq!(Vec::from_iter(all), [200, 201, 400, 401, 409, 422]);
    assert!(!server.stop().await.contains("panic"));
}
