//! Onlookers at the newest games, by every way of reading one.

use tokio::time::timeout;

use super::caller::{Call, Caller};
use super::history::State;
use crate::support::*;

const FOLLOW_FOR: Duration = Duration::from_secs(2);

pub async fn read(caller: Caller) {
    while caller.goes_on() {
        caller.pause(0..40).await;
        let Some(game) = caller.pick(caller.recorder.newest_games()) else { continue };
        let call = match caller.draw(0..10) {
            0 => Call::get("/games?limit=10").bearer(ADMIN_KEY),
            1 => Call::get(format!("/games/{game}?after=2&wait=1")),
            _ => Call::get(format!("/games/{game}")),
        };
        // The checker judges a 404, as a game gone back to before its creation.
        caller.insist(&call, &[200, 404]).await;
    }
}

pub async fn follow(caller: Caller) {
    while caller.goes_on() {
        caller.pause(0..100).await;
        if let Some(game) = caller.recorder.newest_games().first() {
            _ = timeout(FOLLOW_FOR, follow_one(&caller, game)).await;
        }
    }
}

/// A stream may break at any point, which the other tests' reader would take for a failure.
async fn follow_one(caller: &Caller, game: &str) -> reqwest::Result<()> {
    let (asked, stream) = (caller.recorder.now(), Some(caller.draw(0..u64::MAX)));
    let url = format!("{}/games/{game}/events", caller.either_replica().url);
    let mut response = reqwest::Client::builder().no_proxy().build()?.get(url).send().await?;
    let mut unread = Vec::new();
    if response.status() == 404 {
        caller.recorder.note_sighting(game.into(), State::default(), asked, stream);
    }
    while let Some(chunk) = response.chunk().await? {
        unread.extend(chunk);
        while let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
            let line = Vec::from_iter(unread.drain(..=end));
            let Some(data) = line.strip_prefix(b"data: ") else { continue };
            let shown: Value = serde_json::from_slice(data).unwrap();
            let is_gone = shown["version"].is_null();
            let state = if is_gone { State::default() } else { State::of(&shown) };
            caller.recorder.note_sighting(game.into(), state, asked, stream);
        }
    }
    Ok(())
}
