//! The OpenAPI document, generated from the handlers.

mod conventions;
mod describe;
mod generators;
mod table;
mod webhooks;

pub use describe::{Describe, Operation, describer};
pub(super) use table::routes;
pub use table::{AnyHandler, Route, Routes};

use serde_json::{Value, json};
use utoipa::OpenApi;
use uuid::uuid;

use super::problem::ProblemBody;
use super::view::GameView;
use crate::feed::{GameResult, Round, Turn, Who};
use crate::game::{Applicant, Game, Moment, Move, Name, Rules, Setup, Symbol, Target};
use crate::model::Record;

#[derive(OpenApi)]
#[openapi(
    info(description = include_str!("introduction.md")),
    components(schemas(ProblemBody, GameResult, Turn, Round, Who)),
    tags(
        (name = "games", description = "Create, join, list and remove games"),
        (name = "play", description = "Moves and offers"),
        (name = "watch", description = "Read, follow and analyse a game"),
        (name = "accounts", description = "An optional name and key, with all its games in one list and one stream"),
        (name = "competition", description = "Pairing and ratings"),
        (name = "tournaments", description = "Round robins and Swiss tournaments between accounts"),
        (name = "feed", description = "What has happened, for a site's backend"),
        (name = "webhooks", description = "The same events, posted to `NOUGHTS_WEBHOOK_URL`"),
        (name = "probes", description = "For orchestrators and load balancers"),
        (name = "server", description = "Metrics and pages"),
    ),
)]
struct Outline;

pub fn document(routes: Routes) -> Value {
    let mut outline = Outline::openapi().merge_from((routes.described)());
    outline.info.license = None;
    let mut document = json!(outline);
    let bearer = |description| json!({"type": "http", "scheme": "bearer", "description": description});
    document["components"]["securitySchemes"] = json!({
        "seatToken": bearer("From `tokens`, when creating or joining a `private` or `public` game."),
        "accountKey": bearer("From `POST /accounts`. It starts with `nk_`, and acts for every seat of its account. Where sign-in is set up, a JWT serves too."),
        "adminKey": bearer("The operator's `NOUGHTS_ADMIN_KEY`. It can list, rename and remove, but not play. `NOUGHTS_READ_KEY` serves for reading."),
    });
    document["components"]["schemas"]["Game"]["examples"] = json!([example_game()]);
    document["components"]["schemas"]["GameSummary"] = summary_of(document["components"]["schemas"]["Game"].clone());
    for (name, schema) in ["GameEvent", "GamesEvent"].into_iter().zip(event_schemas()) {
        document["components"]["schemas"][name] = schema;
    }
    document["webhooks"] = webhooks::describe();
    conventions::apply(&mut document, &routes.handlers);
    generators::adapt(&mut document);
    document
}

fn summary_of(mut game: Value) -> Value {
    let moves = game["properties"]["moves"].clone();
    let is_kept = |name: &str| !["board", "moves", "tokens"].contains(&name);
    for fields in ["/properties", "/examples/0"] {
        game.pointer_mut(fields).and_then(Value::as_object_mut).expect("an object").retain(|name, _| is_kept(name));
    }
    game["required"].as_array_mut().expect("a list").retain(|name| name.as_str().is_some_and(is_kept));
    game["properties"]["moves"] = moves;
    game["description"] = json!("A game without its `board`, and with its `moves` only under `include=moves`.");
    game
}

/// OpenAPI 3.1 cannot describe a stream, so tools take its schema to be that of each event.
fn event_schemas() -> [Value; 2] {
    let game = json!({"type": "string", "contentMediaType": "application/json",
        "contentSchema": {"$ref": "#/components/schemas/Game"}});
    let version = json!({"type": "string", "pattern": "^[0-9]+$", "description": "The game's version."});
    let named = |title: &str, name: &str, data: Value| {
        json!({"title": title, "type": "object", "required": ["event", "data"],
            "properties": {"event": {"const": name}, "data": data}})
    };
    let holding = |field: &str| json!({"type": "string", "pattern": format!("^\\{{\"{field}\":")});
    // Generators name a class for each title, so no two may be the same.
    let (gone, ping) = (|title| named(title, "gone", holding("id")), |title| named(title, "ping", holding("now")));
    let presence = |title| {
        let schema = json!({"$ref": "#/components/schemas/Presence"});
        named(
            title,
            "presence",
            json!({"type": "string", "contentMediaType": "application/json", "contentSchema": schema}),
        )
    };
    let of_one = json!([
        {"title": "Change", "type": "object", "required": ["id", "data"],
            "properties": {"event": {"const": "message"}, "id": version, "data": game}},
        named("Removal", "gone", json!({"const": "{}"})), gone("Named removal"), ping("Ping"), presence("Change of presence"),
    ]);
    let of_many = json!([
        {"title": "Change of a game", "type": "object", "required": ["data"],
            "properties": {"event": {"const": "message"}, "data": game}},
        gone("Removal of a game"), ping("Ping among games"), presence("Change of presence at a game"),
    ]);
    let description = "One server-sent event. `EventSource` calls an unnamed one `message`.";
    [of_one, of_many].map(|kinds| json!({"description": description, "oneOf": kinds}))
}

/// Played by the real rules, so that it cannot fall out of date.
fn example_game() -> Value {
    let player =
        |name, symbol| Applicant { name: Name::new(name).ok(), symbol: Symbol::new(symbol).ok(), computer: None };
    let setup = Setup {
        host: player("Adam", "x"),
        guest: Some(player("Ali", "o")),
        moves: [1, 5].map(|cell| Move { target: Target::Numbered(cell), player: None }).into(),
        ..Setup::on(Rules::new(3, 3, None).expect("the classic board"))
    };
    let now = Moment(1_798_189_200_000_000);
    let record = Record::new(Game::new(setup, now).expect("a legal game"), now);
    json!(GameView::of(&Record { id: uuid!("0b9e3c1e-7a55-4f0e-9a3b-5d1c2e8f6a41"), version: 3, ..record }))
}
