//! The parameters, headers and errors that operations have in common, added by what each one is.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::api::{Code, Problem};

/// The traits of an operation that bring something with them.
struct Kind {
    is_probe: bool,
    uses_store: bool,
    names_a_game: bool,
    changes_a_game: bool,
    is_post: bool,
    has_body: bool,
    has_parameters: bool,
    takes_bearer: bool,
}

pub fn apply(document: &mut Value) {
    let header = |description, schema| json!({"description": description, "schema": {"type": schema}});
    document["components"]["headers"] = json!({
        "X-Request-Id": header("Names the request in the server's log. It is the one sent, if that was plain.", "string"),
        "ETag": header("The version in double quotes, for `If-Match` and `If-None-Match`. With JSON only.", "string"),
        "Cache-Control": header("`no-store` with tokens, and otherwise `no-cache`.", "string"),
        "Vary": header("`Accept`, and `Origin` where only some are allowed.", "string"),
        "Idempotent-Replayed": header("`true` if the request had been carried out before.", "boolean"),
        "Retry-After": header("Seconds to wait before trying again.", "integer"),
        "WWW-Authenticate": header("`Bearer`", "string"),
    });
    let schemas = document["components"]["schemas"].clone();
    for (path, operations) in document["paths"].as_object_mut().expect("paths are an object") {
        for (method, operation) in operations.as_object_mut().expect("a path's operations are an object") {
            let kind = Kind::of(path, method, operation);
            add_parameters(operation, &kind);
            describe_body(operation, &schemas);
            describe_successes(operation, &kind);
            add_errors(operation, &kind);
        }
    }
}

impl Kind {
    fn of(path: &str, method: &str, operation: &Value) -> Kind {
        Kind {
            is_probe: operation["tags"][0] == "probes",
            uses_store: path.starts_with("/games"),
            names_a_game: path.contains("{id}"),
            changes_a_game: path.contains("{id}") && method != "get",
            is_post: method == "post",
            has_body: operation["requestBody"].is_object(),
            has_parameters: operation["parameters"].is_array(),
            takes_bearer: operation["security"].is_array(),
        }
    }
}

fn add_parameters(operation: &mut Value, kind: &Kind) {
    let id = json!({"name": "id", "in": "path", "required": true, "description": "The game's id.",
        "schema": {"type": "string", "format": "uuid"}});
    let if_match = json!({"name": "If-Match", "in": "header", "schema": {"type": "string"},
        "description": "An `ETag` such as `\"3\"`, weak or not. The change is made only to that version."});
    let key = json!({"name": "Idempotency-Key", "in": "header",
        "schema": {"type": "string", "minLength": 16, "maxLength": 128, "pattern": "^[!-~]+$"},
        "description": "A random secret, such as a UUID. A repeat with it changes nothing, and returns the same tokens."});
    let shared = [(kind.names_a_game, id), (kind.changes_a_game, if_match), (kind.is_post, key)];
    let mut parameters: Vec<_> =
        shared.into_iter().filter_map(|(applies, parameter)| applies.then_some(parameter)).collect();
    parameters.extend(operation["parameters"].as_array().cloned().unwrap_or_default());
    operation["parameters"] = parameters.into();
}

/// A body may be left out if `{}` would do.
fn describe_body(operation: &mut Value, schemas: &Value) {
    let Some(body) = operation.get_mut("requestBody") else { return };
    let reference = body["content"]["application/json"]["schema"]["$ref"].as_str().expect("a named schema");
    let schema = &schemas[reference.trim_start_matches("#/components/schemas/")];
    body["required"] = json!(schema["type"] != "object" || schema["required"].is_array());
}

fn describe_successes(operation: &mut Value, kind: &Kind) {
    for (status, response) in operation["responses"].as_object_mut().expect("responses are an object") {
        let schema = response.pointer("/content/application~1json/schema/$ref");
        let is_game = schema.is_some_and(|schema| schema == "#/components/schemas/Game");
        if is_game {
            let drawing = "x _ _\n_ o _\n_ _ _\nAdam's turn (x)\n";
            response["content"]["text/plain"] = json!({"schema": {"type": "string"}, "example": drawing});
        }
        let has_tag = is_game || status == "304";
        let (negotiated, replayable) = (kind.uses_store, kind.is_post);
        add_headers(response, [(has_tag, "ETag"), (negotiated, "Cache-Control"), (negotiated, "Vary")]);
        add_headers(response, [(replayable, "Idempotent-Replayed"), (true, "X-Request-Id")]);
    }
}

fn add_errors(operation: &mut Value, kind: &Kind) {
    use Code::*;
    let shared: [(bool, &[Code]); 9] = [
        (true, &[Internal]),
        (!kind.is_probe, &[RateLimited, Busy]),
        (kind.uses_store, &[StorageUnavailable]),
        (kind.names_a_game, &[GameNotFound]),
        (kind.changes_a_game, &[VersionMismatch, InvalidField]),
        (kind.is_post, &[IdempotencyKeyReused]),
        (kind.has_body, &[MalformedRequest, RequestTimeout, BodyTooLarge, UnsupportedMediaType, InvalidField]),
        (kind.has_parameters, &[InvalidField]),
        (kind.takes_bearer, &[TokenRequired, InvalidToken]),
    ];
    let own = operation.as_object_mut().and_then(|operation| operation.shift_remove("x-errors")).unwrap_or(json!([]));
    let is_own = |code: &Code| own.as_array().is_some_and(|own| own.contains(&json!(code)));
    let is_shared = |code: &Code| shared.iter().any(|(applies, codes)| *applies && codes.contains(code));
    let mut by_status = BTreeMap::<u16, Vec<Code>>::new();
    for &code in Code::ALL.iter().filter(|code| is_own(code) || is_shared(code)) {
        by_status.entry(code.status().as_u16()).or_default().push(code);
    }
    for (status, codes) in by_status {
        operation["responses"][status.to_string()] = error_response(status, &codes);
    }
}

fn error_response(status: u16, codes: &[Code]) -> Value {
    let meanings: Vec<_> = codes.iter().map(|code| format!("- `{}`: {}", code.name(), code.meaning())).collect();
    let example = Problem::new(codes[0], codes[0].meaning());
    let example = if status == 422 { example.at("/row") } else { example };
    let mut response = json!({
        "description": meanings.join("\n"),
        "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}, "example": example.body()}},
    });
    let retryable = matches!(status, 429 | 503);
    add_headers(
        &mut response,
        [(retryable, "Retry-After"), (status == 401, "WWW-Authenticate"), (true, "X-Request-Id")],
    );
    response
}

fn add_headers<const N: usize>(response: &mut Value, headers: [(bool, &str); N]) {
    for (_, name) in headers.into_iter().filter(|(applies, _)| *applies) {
        response["headers"][name] = json!({"$ref": format!("#/components/headers/{name}")});
    }
}
