use reqwest::Method;

use super::{Client, Events, Request, Value, json};

/// A game on a server, with any tokens that its creation gave.
#[derive(Clone)]
pub struct Game {
    pub id: String,
    pub tokens: [Option<String>; 2],
    client: Client,
}

impl Game {
    pub fn new(client: &Client, game: &Value) -> Game {
        let mut new = Game { id: game["id"].as_str().unwrap().into(), tokens: [None, None], client: client.clone() };
        new.keep_tokens(game);
        new
    }

    pub fn keep_tokens(&mut self, game: &Value) {
        for token in game["tokens"].as_array().into_iter().flatten() {
            self.tokens[token["player"].as_u64().unwrap() as usize - 1] = Some(token["token"].as_str().unwrap().into());
        }
    }

    /// The same game, reached through another server.
    pub fn via(&self, client: &Client) -> Game {
        Game { client: client.clone(), ..self.clone() }
    }

    pub fn token(&self, player: usize) -> &str {
        self.tokens[player - 1].as_ref().unwrap()
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.id)
    }

    pub fn get(&self, rest: &str) -> Request {
        self.client.get(&self.path(rest))
    }

    pub fn post(&self, rest: &str) -> Request {
        self.client.post(&self.path(rest))
    }

    pub fn delete(&self, rest: &str) -> Request {
        self.client.request(Method::DELETE, &self.path(rest))
    }

    pub async fn read(&self) -> Value {
        self.get("").await.ok()
    }

    /// Waits for a state.
    pub async fn once(&self, holds: impl Fn(&Value) -> bool) -> Value {
        super::eventually(&format!("a state of {}", self.id), async || holds(&self.read().await)).await;
        self.read().await
    }

    pub async fn events(&self) -> Events {
        self.get("/events").events().await
    }

    pub fn cell(&self, cell: i64) -> Request {
        self.post("/moves").json(json!({"cell": cell}))
    }

    pub fn at(&self, row: i64, column: i64) -> Request {
        self.post("/moves").json(json!({"row": row, "column": column}))
    }

    pub fn cell_by(&self, player: usize, cell: i64) -> Request {
        self.cell(cell).bearer(self.token(player))
    }

    pub fn post_by(&self, player: usize, action: &str) -> Request {
        self.post(action).bearer(self.token(player))
    }

    /// Plays the cells for whoever is to move, and returns the game after the last.
    pub async fn play(&self, cells: &[i64]) -> Value {
        let mut game = self.read().await;
        for &cell in cells {
            let token = self.tokens[game["turn"]["number"].as_u64().unwrap() as usize - 1].as_deref();
            game = self.cell(cell).bearer(token.unwrap_or_default()).await.ok();
        }
        game
    }
}

/// A player as a plain game shows one.
pub fn player(number: u8, name: &str, symbol: &str, computer: Option<&str>) -> Value {
    let strength =
        computer.and_then(|word| [("easy", 1), ("medium", 4), ("hard", 10)].into_iter().find(|one| one.0 == word));
    json!({"number": number, "name": name, "symbol": symbol, "computer": computer, "strength": strength.map(|one| one.1),
        "account": null, "remaining_ms": null, "rating": null, "rating_change": null})
}
