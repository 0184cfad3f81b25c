//! The parameters, headers and errors that operations have in common, added by what each one is.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::describe::{Describe, Operation};
use super::table::Route;
use crate::api::code::Code;
use crate::api::extract::{KEY_LENGTHS, Labelling, Query};
use crate::api::problem::Problem;

/// The traits of an operation that bring something with them.
struct Traits {
    is_probe: bool,
    uses_store: bool,
    changes_a_game: bool,
    is_post: bool,
    is_a_change: bool,
}

pub fn apply(document: &mut Value, routes: &[Route]) {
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
    let Value::Object(mut schemas) = document["components"]["schemas"].take() else { panic!("schemas have names") };
    for operations in document["paths"].as_object_mut().expect("paths are an object").values_mut() {
        for (method, operation) in operations.as_object_mut().expect("a path's operations are an object") {
            let (parameters, errors) = (Vec::new(), Vec::new());
            let mut takes = Operation { schemas: &mut schemas, parameters, body: None, errors, has_text_form: false };
            let route = routes.iter().find(|route| operation["operationId"] == route.name);
            (route.expect("an operation is named after its handler").describer)(&mut takes);
            let tag = &operation["tags"][0];
            let traits = Traits {
                is_probe: tag == "probes",
                uses_store: tag != "probes" && tag != "server",
                changes_a_game: takes.errors.contains(&Code::GameNotFound) && method != "get" && tag != "tournaments",
                is_post: method == "post",
                is_a_change: method != "get" && operation["operationId"] != "analyse_position",
            };
            let mut answers = operation["responses"].as_object().into_iter().flat_map(|responses| responses.values());
            if answers.any(is_game) && takes.parameters.iter().all(|parameter| parameter["name"] != "labels") {
                Query::<Labelling>::describe(&mut takes);
            }
            add_shared_headers(&mut takes, &traits);
            operation["parameters"] = takes.parameters.into();
            if let Some(body) = takes.body {
                operation["requestBody"] = body;
            }
            describe_successes(operation, &traits, takes.has_text_form);
            add_errors(operation, &traits, &takes.errors);
        }
    }
    schemas.sort_keys();
    document["components"]["schemas"] = schemas.into();
}

fn is_game(response: &Value) -> bool {
    response["content"]["application/json"]["schema"]["$ref"] == "#/components/schemas/Game"
}

fn add_shared_headers(takes: &mut Operation, traits: &Traits) {
    if traits.changes_a_game {
        let description = "An `ETag` such as `\"3\"`, weak or not. The change is made only to that version.";
        takes.header("If-Match", description, json!({"type": "string"}));
    }
    if traits.is_post {
        let description =
            "A random secret, such as a UUID. A repeat with it changes nothing, and returns the same tokens.";
        let (least, most) = KEY_LENGTHS.into_inner();
        let schema = json!({"type": "string", "minLength": least, "maxLength": most, "pattern": "^[!-~]+$"});
        takes.header("Idempotency-Key", description, schema);
    }
}

fn describe_successes(operation: &mut Value, traits: &Traits, has_text_form: bool) {
    for (status, response) in operation["responses"].as_object_mut().expect("responses are an object") {
        let is_game = is_game(response);
        if has_text_form && response.pointer("/content/application~1json/schema").is_some() {
            response["content"]["text/plain"] = json!({"schema": {"type": "string"}});
            if is_game {
                response["content"]["text/plain"]["example"] = json!("x _ _\n_ o _\n_ _ _\nAdam's turn (x)\n");
            }
        }
        let has_tag = is_game || status == "304";
        let (negotiated, replayable) = (traits.uses_store, traits.is_post);
        add_headers(response, [(has_tag, "ETag"), (negotiated, "Cache-Control"), (negotiated, "Vary")]);
        add_headers(response, [(replayable, "Idempotent-Replayed"), (true, "X-Request-Id")]);
    }
}

fn add_errors(operation: &mut Value, traits: &Traits, of_arguments: &[Code]) {
    use Code::*;
    let shared: [(bool, &[Code]); 8] = [
        (true, &[Internal]),
        (true, of_arguments),
        (!traits.is_probe, &[RateLimited, Busy]),
        (traits.uses_store, &[StorageUnavailable]),
        (traits.changes_a_game, &[VersionMismatch]),
        (traits.is_a_change, &[Forbidden, Suspended]),
        (traits.is_post, &[IdempotencyKeyReused]),
        (operation["security"].is_array(), &[TokenRequired, InvalidToken]),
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
    let example = Problem::example(codes[0]);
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
