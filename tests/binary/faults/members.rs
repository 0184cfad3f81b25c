//! People with accounts: regulars who play rated games, and guests who then remove themselves.

use super::caller::{Call, Caller};
use super::history::text;
use crate::support::*;

#[derive(Clone, Debug, Default)]
pub struct Account {
    pub id: String,
    /// Nothing else stored has it.
    pub name: String,
    pub key: String,
}

impl Account {
    pub async fn create(caller: &Caller) -> Option<Account> {
        let name = new_key();
        let made = caller.expect(&Call::post("/accounts", json!({"name": name})), 201).await?;
        Some(Account { id: text(&made["id"]), name, key: text(&made["key"]) })
    }

    pub fn post(&self, path: impl Into<String>, body: Value) -> Call {
        Call::post(path, body).bearer(&self.key)
    }

    /// A 401 means that an attempt whose answer was lost has ended the key.
    pub async fn remove(self, caller: &Caller) -> Option<()> {
        caller.insist(&Call::delete("/me").bearer(&self.key), &[204, 401]).await?;
        caller.recorder.history().removed.push(self);
        Some(())
    }
}

/// So long that no game ends on time.
pub fn rated() -> Value {
    json!({"rated": true, "clock_seconds": 86_400, "start_seconds": 86_400})
}

pub fn two_regulars(caller: &Caller) -> [Account; 2] {
    let mut regulars = caller.recorder.history().regulars.clone();
    [(); 2].map(|()| regulars.swap_remove(caller.draw(0..regulars.len() as u64) as usize))
}

pub async fn play_rated(caller: Caller) {
    while caller.goes_on() {
        caller.pause(0..200).await;
        let [one, two] = two_regulars(&caller);
        finish_game(&caller, [&one, &two]).await;
    }
}

pub async fn visit(caller: Caller) {
    while caller.goes_on() {
        caller.pause(0..200).await;
        visit_once(&caller).await;
    }
}

/// Leaves a finished game, a running one, a waiting one and a challenge for the removal to clear.
async fn visit_once(caller: &Caller) -> Option<()> {
    let (guest, [regular, _]) = (Account::create(caller).await?, two_regulars(caller));
    start_game(caller, [&regular, &guest]).await?;
    caller.expect(&guest.post("/games", json!({"access": "public"})), 201).await?;
    caller.expect(&regular.post("/games", json!({"opponent": guest.id})), 201).await?;
    finish_game(caller, [&guest, &regular]).await?;
    guest.remove(caller).await
}

/// Returns its path, once each has moved.
async fn start_game(caller: &Caller, players: [&Account; 2]) -> Option<String> {
    let game = format!("/games/{}", text(&caller.expect(&players[0].post("/games", rated()), 201).await?["id"]));
    caller.expect(&players[1].post(format!("{game}/players"), json!({})), 200).await?;
    for (player, cell) in players.into_iter().zip(1..) {
        caller.expect(&player.post(format!("{game}/moves"), json!({"cell": cell})), 200).await?;
    }
    Some(game)
}

async fn finish_game(caller: &Caller, players: [&Account; 2]) -> Option<Value> {
    let (game, loser) = (start_game(caller, players).await?, caller.pick(players.into())?);
    caller.expect(&loser.post(format!("{game}/resign"), json!({})), 200).await
}
