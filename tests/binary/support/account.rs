use super::{Client, Game, Method, Request, Value, each, json};

/// An account on a server. Its requests carry its key.
#[derive(Clone)]
pub struct Account {
    pub id: String,
    pub key: String,
    client: Client,
}

impl Account {
    pub async fn new(client: &Client, name: &str) -> Account {
        Account::of(client, &client.post("/accounts").json(json!({"name": name})).await.expect(201))
    }

    pub fn of(client: &Client, created: &Value) -> Account {
        let text = |field: &str| created[field].as_str().unwrap().to_owned();
        Account { id: text("id"), key: text("key"), client: client.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> Request {
        self.client.request(method, path).bearer(&self.key)
    }

    pub fn get(&self, path: &str) -> Request {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str) -> Request {
        self.request(Method::POST, path)
    }

    pub fn delete(&self, path: &str) -> Request {
        self.request(Method::DELETE, path)
    }

    /// Its key stands as the first seat's token.
    pub async fn create(&self, setup: Value) -> Game {
        let mut game = Game::new(&self.client, &self.post("/games").json(setup).await.expect(201));
        game.tokens[0] = Some(self.key.clone());
        game
    }

    /// A running game, with both keys as its tokens.
    pub async fn against(&self, other: &Account, setup: Value) -> Game {
        let mut game = self.create(setup).await;
        other.post(&game.path("/players")).await.ok();
        game.tokens[1] = Some(other.key.clone());
        game
    }

    /// The ids on a page of games.
    pub async fn listed(&self, path: &str) -> Value {
        each(&self.get(path).await.ok()["games"], "id")
    }
}
