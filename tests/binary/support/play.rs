use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::task::JoinSet;

use super::{Client, Game, Request, Value, eventually, json};

/// Players who keep playing until the server fails them, and remember what it acknowledged.
#[derive(Default)]
pub struct Crowd {
    /// The last answer for each game.
    acknowledged: Arc<Mutex<HashMap<String, Value>>>,
    players: JoinSet<()>,
}

const CELLS: [i64; 9] = [1, 2, 3, 5, 4, 6, 8, 7, 9];

impl Crowd {
    /// Returns once play is well under way.
    pub async fn start(&mut self, client: &Client) {
        let games_before = self.acknowledged.lock().unwrap().len();
        for _ in 0..12 {
            let (client, acknowledged) = (client.clone(), self.acknowledged.clone());
            self.players.spawn(async move { while play_one(&client, &acknowledged).await.is_some() {} });
        }
        eventually("play", async || self.acknowledged.lock().unwrap().len() > games_before + 15).await;
    }

    /// Once the players have all failed, checks the games on another server. One change more than was
    /// acknowledged is allowed: its answer may have been lost. Returns how many games were cut off in mid-play.
    pub async fn verify(&mut self, client: &Client) -> usize {
        while let Some(player) = self.players.join_next().await {
            player.unwrap();
        }
        let acknowledged = std::mem::take(&mut *self.acknowledged.lock().unwrap());
        for told in acknowledged.values() {
            let stored = Game::new(client, told).read().await;
            let (moves, version) = (stored["moves"].as_array().unwrap(), stored["version"].as_u64().unwrap());
            if stored["version"] == told["version"] {
                assert_eq!(&stored, told);
            } else {
                assert_eq!(version, told["version"].as_u64().unwrap() + 1, "{stored} {told}");
            }
            let cells: Vec<_> =
                moves.iter().map(|at| at["row"].as_i64().unwrap() * 3 + at["column"].as_i64().unwrap() - 3).collect();
            assert_eq!(cells, CELLS[..version as usize - 1]);
        }
        acknowledged.values().filter(|told| told["version"] != 1 && told["status"] == "in_progress").count()
    }
}

async fn play_one(client: &Client, acknowledged: &Mutex<HashMap<String, Value>>) -> Option<()> {
    let send = async |request: Request, status| {
        let game = request.try_send().await.ok()?.expect(status);
        acknowledged.lock().unwrap().insert(game["id"].to_string(), game.clone());
        Some(game)
    };
    let game = Game::new(client, &send(client.post("/games").json(json!({})), 201).await?);
    for cell in CELLS {
        send(game.cell(cell), 200).await?;
    }
    Some(())
}
