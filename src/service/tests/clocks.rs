//! A player is charged only for time in which they could have moved.

use tokio::time::sleep;

use super::*;
use crate::game::{Access, Clock, EndReason, Pace, Phrase, Refusal, Seat};
use crate::store::tests::{per_turn, setup};

fn time_left(rig: &Rig, record: &Record) -> Duration {
    rig.world.now().until(record.game.deadline().expect("the game is running"))
}

#[tokio::test(start_paused = true)]
async fn watchers_hear_of_a_timeout_within_a_second_and_leave_nothing_behind() {
    let rig = Rig::with(timed(per_turn(60))).await;
    let mut watcher = rig.watcher().await;
    assert_eq!(hears(&mut watcher, milliseconds(59_990)).await, None);
    assert_eq!(hears(&mut watcher, seconds(1)).await.unwrap().game.end_reason(), Some(EndReason::Timeout));
    drop(watcher);
    assert_eq!(rig.service.storage.bus.topics(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_read_past_the_deadline_saves_the_timeout_unless_a_save_is_under_way() {
    let rig = Rig::with(timed(per_turn(1))).await;
    let saving = rig.service.storage.locks.lock(rig.id).await;
    sleep(milliseconds(1100)).await;
    assert_eq!(rig.read().await.version, 1);
    drop(saving);
    assert_eq!(rig.read().await.version, 2);
}

#[tokio::test(start_paused = true)]
async fn a_move_counts_from_its_arrival_whatever_it_waits_for() {
    for (arrives_after, is_in_time) in [(200, true), (1100, false)] {
        let rig = Rig::with(timed(per_turn(2))).await;
        sleep(seconds(1)).await;
        rig.world.stall_for(milliseconds(1400));
        let late_move = async {
            sleep(milliseconds(arrives_after)).await;
            rig.play(1).await
        };
        let somebody = nobody();
        let (said, played) = tokio::join!(rig.act(rig.id, Action::Say(Phrase::Hello), &somebody), late_move);
        assert_eq!(said.unwrap().version, 2);
        assert_eq!(played.map(|record| record.version), if is_in_time { Ok(3) } else { Err(Refusal::Over.into()) });
    }
}

#[tokio::test(start_paused = true)]
async fn a_game_does_not_time_out_under_a_move_that_has_yet_to_reach_its_lock() {
    let rig = Rig::with(timed(per_turn(1))).await;
    let pending = rig.service.games.note_move(rig.id);
    sleep(milliseconds(1500)).await;
    assert!(!rig.read().await.game.is_over());
    drop(pending);
    assert!(rig.read().await.game.is_over());
}

#[tokio::test(start_paused = true)]
async fn a_player_who_retries_through_a_database_outage_keeps_the_game() {
    let rig = Rig::with(timed(per_turn(5))).await;
    sleep(milliseconds(300)).await;
    rig.world.faults.lock().is_down = true;
    let recovery = async {
        sleep(seconds(9)).await;
        rig.world.faults.lock().is_down = false;
    };
    let retries = async {
        loop {
            match rig.play(1).await {
                Err(Error::StorageUnavailable) => sleep(milliseconds(200)).await,
                answer => break answer,
            }
        }
    };
    assert_eq!(tokio::join!(recovery, retries).1.unwrap().game.position().moves().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn the_time_in_which_no_server_ran_is_given_back_once_and_a_late_player_still_loses() {
    let rig = Rig::with(timed(per_turn(20))).await;
    sleep(seconds(8)).await;
    rig.stopping.cancel();
    sleep(seconds(100)).await;
    let (rig, twin) = (rig.another().await, rig.another().await);
    let credited = rig.read().await;
    assert!((seconds(12)..milliseconds(12_600)).contains(&time_left(&rig, &credited)));
    sleep(seconds(11)).await;
    assert_eq!(twin.read().await, credited);
    sleep(seconds(2)).await;
    assert_eq!(rig.play(1).await, Err(Refusal::Over.into()));
}

#[tokio::test(start_paused = true)]
async fn a_deadline_that_passed_before_the_outage_stands() {
    let rig = Rig::with(timed(per_turn(1))).await;
    let saving = rig.service.storage.locks.lock(rig.id).await;
    sleep(seconds(2)).await;
    rig.stopping.cancel();
    drop(saving);
    sleep(seconds(9)).await;
    assert_eq!(rig.another().await.read().await.game.end_reason(), Some(EndReason::Timeout));
}

#[tokio::test(start_paused = true)]
async fn a_slow_sync_is_not_charged_to_the_opponent_who_cannot_see_the_move() {
    let rig = Rig::with(timed(per_turn(2))).await;
    let mut watcher = rig.watcher().await;
    sleep(milliseconds(500)).await;
    rig.world.faults.lock().save_takes = milliseconds(2200);
    rig.play(1).await.unwrap();
    rig.world.faults.lock().save_takes = Duration::ZERO;
    assert_eq!(hears(&mut watcher, Duration::ZERO).await.unwrap().version, 2);
    let credited = hears(&mut watcher, seconds(1)).await.unwrap();
    assert!(time_left(&rig, &credited) > seconds(4));
}

#[tokio::test(start_paused = true)]
async fn a_move_from_within_an_outage_gains_no_time_by_it() {
    let rig = Rig::with(timed(Clock::new(Some(Pace::Bank { seconds: 60, increment: 0 }), None))).await;
    for cell in [1, 2] {
        rig.play(cell).await.unwrap();
    }
    sleep(seconds(10)).await;
    rig.world.stall_for(seconds(5));
    sleep(seconds(2)).await;
    let left = rig.play(3).await.unwrap().game.remaining_ms(Seat::One).unwrap();
    assert!((50_000..50_300).contains(&left), "{left}");
}

#[tokio::test(start_paused = true)]
async fn neither_idleness_nor_one_replica_restarting_is_an_outage() {
    let rig = Rig::on(Sharing::Shared, setup(Access::Link)).await;
    let steady = rig.another().await;
    sleep(seconds(90)).await;
    assert_eq!(*rig.world.writes.lock(), 1, "an idle server wrote");
    let created = rig.service.games.create(None, timed(per_turn(30)), &nobody()).await.unwrap().record;
    sleep(seconds(3)).await;
    rig.stopping.cancel();
    sleep(seconds(9)).await;
    for replica in [&rig.another().await, &steady] {
        sleep(seconds(1)).await;
        assert_eq!(replica.service.games.read(created.id).await.unwrap(), created);
    }
}

#[tokio::test(start_paused = true)]
async fn a_watched_game_times_out_ahead_of_a_backlog() {
    let rig = Rig::with(setup(Access::Link)).await;
    for _ in 0..700 {
        rig.service.games.create(None, timed(per_turn(2)), &nobody()).await.unwrap();
    }
    sleep(milliseconds(300)).await;
    let id = rig.service.games.create(None, timed(per_turn(2)), &nobody()).await.unwrap().record.id;
    let mut watcher = rig.service.streams.of_game(id, Identity::Nobody).await.unwrap().1;
    // In its turn, it would wait 1.4 seconds.
    rig.world.faults.lock().save_takes = milliseconds(2);
    assert!(hears(&mut watcher, milliseconds(2600)).await.unwrap().game.is_over());
}

#[tokio::test(start_paused = true)]
async fn a_clock_that_jumps_forward_costs_no_time_and_gives_it_once_at_most() {
    for (lasts, version) in [(1, 1), (20, 2)] {
        let rig = Rig::on(Sharing::Shared, timed(per_turn(60))).await;
        let other = rig.another().await;
        for (error, lasts) in [(0, 1), (30, lasts), (0, 5)] {
            rig.world.faults.lock().clock_error_seconds = error;
            sleep(seconds(lasts)).await;
        }
        let later = other.service.games.create(None, timed(per_turn(9)), &nobody()).await.unwrap().record;
        sleep(seconds(8)).await;
        assert_eq!(rig.service.games.read(later.id).await.unwrap(), later);
        let game = other.read().await;
        let left = other.service.now().until(game.game.deadline().unwrap()).as_secs_f64();
        assert!(game.version == version && (left - (46 - lasts) as f64).abs() < 1.0, "{left} s at {}", game.version);
    }
}

#[tokio::test(start_paused = true)]
async fn a_clock_that_steps_back_stops_no_game_and_hides_no_outage_on_any_replica() {
    let rig = Rig::on(Sharing::Shared, setup(Access::Link)).await;
    rig.world.faults.lock().clock_error_seconds = -60;
    sleep(seconds(5)).await;
    let newcomer = rig.another().await;
    let id = newcomer.service.games.create(None, timed(per_turn(10)), &nobody()).await.unwrap().record.id;
    let mut watcher = rig.service.streams.of_game(id, Identity::Nobody).await.unwrap().1;
    assert_eq!(hears(&mut watcher, seconds(3)).await, None);
    rig.world.stall_for(seconds(9));
    assert!(!hears(&mut watcher, seconds(11)).await.unwrap().game.is_over());
    assert_eq!(hears(&mut watcher, seconds(5)).await, None);
    assert!(hears(&mut watcher, seconds(4)).await.unwrap().game.is_over());
}

#[tokio::test(start_paused = true)]
async fn a_clock_that_was_a_day_out_is_followed_back_and_its_outage_forgotten() {
    let rig = Rig::with(timed(per_turn(60))).await;
    for error in [86_400, 0] {
        rig.world.faults.lock().clock_error_seconds = error;
        sleep(seconds(15)).await;
    }
    let later = rig.service.games.create(None, timed(per_turn(9)), &nobody()).await.unwrap().record;
    sleep(seconds(3)).await;
    assert_eq!((rig.service.games.read(later.id).await.unwrap().version, rig.service.now()), (1, rig.world.now()));
    rig.world.stall_for(seconds(9));
    sleep(seconds(11)).await;
    assert_eq!(rig.service.games.read(later.id).await.unwrap().game.end_reason(), None);
}

#[tokio::test(start_paused = true)]
async fn a_clock_set_back_by_over_an_hour_times_out_no_new_game_then_or_later() {
    let rig = Rig::on(Sharing::Shared, timed(per_turn(60))).await;
    sleep(seconds(1)).await;
    rig.world.faults.lock().clock_error_seconds = -3700;
    sleep(seconds(2)).await;
    let newcomer = rig.another().await;
    for _ in 0..4 {
        let made = newcomer.service.games.create(None, timed(per_turn(50)), &nobody()).await.unwrap().record;
        sleep(seconds(45)).await;
        assert_eq!(rig.service.games.read(made.id).await.unwrap().game.end_reason(), None);
        _ = rig.service.games.change(rig.id, &Command::Chore(games::Chore::Settle), &Caller::SERVER).await;
        assert_eq!(rig.service.now(), rig.world.now().minus(seconds(3700)));
    }
}
