//! Rated tournaments of two regulars and a guest, who sometimes removes their account half-way.

use super::caller::{Call, Caller};
use super::history::{Tournament, text};
use super::members::{Account, rated, two_regulars};
use crate::support::*;

pub async fn organise(caller: Caller) {
    while caller.goes_on() {
        organise_one(&caller).await;
    }
}

async fn organise_one(caller: &Caller) -> Option<()> {
    let ([owner, rival], guest) = (two_regulars(caller), Account::create(caller).await?);
    let id = text(&caller.expect(&owner.post("/tournaments", rated()), 201).await?["id"]);
    let path = format!("/tournaments/{id}");
    for entrant in [&owner, &rival, &guest] {
        caller.expect(&entrant.post(format!("{path}/players"), json!({})), 200).await?;
    }
    caller.expect(&owner.post(format!("{path}/start"), json!({})), 200).await?;
    let (entrants, leaves_in_round) = ([&owner, &rival, &guest].map(|entrant| entrant.id.clone()), caller.draw(1..12));
    caller.recorder.history().tournaments.push(Tournament { id, entrants: entrants.into() });

    let mut guest = Some(guest);
    loop {
        let shown = caller.expect(&Call::get(&path).bearer(&owner.key), 200).await?;
        if shown["status"] == "finished" {
            return Some(());
        }
        if let Some(guest) = guest.take_if(|_| shown["round"] == leaves_in_round) {
            guest.remove(caller).await?;
        }
        let running = Call::get(format!("{path}/games?status=in_progress")).bearer(&owner.key);
        for game in caller.expect(&running, 200).await?["games"].as_array().unwrap() {
            let is_seated = |account: &&Account| (0..2).any(|seat| game["players"][seat]["account"] == account.id);
            let loser = caller.pick([&owner, &rival].into_iter().filter(is_seated).collect()).unwrap();
            caller.insist(&loser.post(format!("/games/{}/resign", text(&game["id"])), json!({})), &[200, 409]).await?;
        }
        caller.pause(20..100).await;
    }
}
