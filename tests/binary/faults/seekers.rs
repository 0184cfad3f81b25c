//! Strangers who ask to be paired, each time under a new name.

use super::caller::{Call, Caller};
use super::history::text;
use crate::support::*;

pub async fn seek(caller: Caller) {
    while caller.goes_on() {
        caller.pause(0..300).await;
        seek_once(&caller).await;
    }
}

async fn seek_once(caller: &Caller) -> Option<()> {
    let name = new_key();
    let reply = caller.insist(&Call::post("/seeks", json!({"name": name, "wait": 1})), &[201, 204]).await?;
    let game = (reply.status == 201).then(|| text(&reply.json["id"]));
    caller.recorder.history().seeks.push((name, game.clone()));
    // Only the seat's own token gets either answer.
    let resign = Call::post(format!("/games/{}/resign", game?), json!({}));
    caller.insist(&resign.bearer(&text(&reply.json["tokens"][0]["token"])), &[200, 409]).await.map(drop)
}
