//! Games that share one time, and are more than a sweep reads at once.

use tokio::time::sleep;

use super::*;
use crate::game::Moment;
use crate::store::Deadlines;
use crate::store::tests::per_turn;

const GAMES: usize = 999;

/// They are made in one instant of paused time, and are due 20 seconds later.
async fn tied_games() -> (Rig, Moment) {
    let rig = Rig::with(timed(per_turn(20))).await;
    for _ in 1..GAMES {
        rig.service.games.create(None, timed(per_turn(20)), &nobody()).await.unwrap();
    }
    let deadline = rig.read().await.game.deadline().unwrap();
    assert_eq!(due_by(&rig, deadline).await, GAMES);
    (rig, deadline)
}

/// From the store, since reading a game would settle it.
async fn due_by(rig: &Rig, time: Moment) -> usize {
    rig.world.store().deadlines(Deadlines::until(time, 2 * GAMES)).await.unwrap().len()
}

#[tokio::test(start_paused = true)]
async fn tied_games_time_out_in_one_sweep() {
    let (rig, deadline) = tied_games().await;
    sleep(milliseconds(20_500)).await;
    assert_eq!(due_by(&rig, deadline).await, 0);
}

#[tokio::test(start_paused = true)]
async fn tied_games_all_get_back_the_time_of_an_outage() {
    let (rig, deadline) = tied_games().await;
    rig.stopping.cancel();
    sleep(seconds(10)).await;
    let rig = rig.another().await;
    sleep(seconds(2)).await;
    assert_eq!([due_by(&rig, deadline).await, due_by(&rig, Moment::LATEST).await], [0, GAMES]);
}

#[tokio::test(start_paused = true)]
async fn tied_games_expire_in_one_sweep() {
    let (rig, deadline) = tied_games().await;
    sleep(seconds(2)).await;
    tokio::spawn(rig.service.games.clone().keep_expiring(seconds(1)));
    sleep(milliseconds(500)).await;
    assert_eq!(due_by(&rig, deadline).await, 0);
}

#[tokio::test(start_paused = true)]
async fn tied_games_that_are_in_use_hold_up_no_later_one() {
    let (rig, deadline) = tied_games().await;
    let mut locks = Vec::new();
    for entry in rig.world.store().deadlines(Deadlines::until(deadline, GAMES)).await.unwrap() {
        locks.push(rig.service.storage.locks.lock(entry.id()).await);
    }
    rig.service.games.create(None, timed(per_turn(21)), &nobody()).await.unwrap();
    sleep(milliseconds(21_500)).await;
    assert_eq!(due_by(&rig, Moment::LATEST).await, GAMES);
}
