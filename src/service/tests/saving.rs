//! The write path when a save is slow, hangs or has no answer.

use tokio::time::sleep;

use super::*;
use crate::game::{Access, Applicant, Refusal};
use crate::store::tests::setup;

#[tokio::test(start_paused = true)]
async fn a_save_is_unseen_until_it_is_durable_and_finishes_if_its_caller_goes() {
    let rig = Rig::with(setup(Access::Link)).await;
    let mut watcher = rig.watcher().await;
    rig.world.faults.lock().save_takes = seconds(3);
    assert!(timeout(seconds(1), rig.play(1)).await.is_err());
    assert_eq!(hears(&mut watcher, seconds(1)).await, None);
    assert_eq!(rig.read().await.version, 1);
    assert!(rig.service.storage.locks.try_lock(rig.id).is_none());

    rig.service.close().await;
    assert_eq!(hears(&mut watcher, Duration::ZERO).await.unwrap().version, 2);
    assert_eq!(rig.read().await.version, 2);
}

#[tokio::test(start_paused = true)]
async fn a_hung_store_is_reported_within_five_seconds_to_everyone_waiting() {
    let rig = Rig::with(setup(Access::Link)).await;
    rig.world.faults.lock().save_takes = seconds(600);
    let queued = async {
        sleep(seconds(1)).await;
        timeout(seconds(5), rig.play(2)).await
    };
    let unavailable = || Ok(Err(Error::StorageUnavailable));
    assert_eq!(tokio::join!(timeout(seconds(5), rig.play(1)), queued), (unavailable(), unavailable()));
}

#[tokio::test(start_paused = true)]
async fn a_save_with_an_unknown_result_is_published_but_never_repeated() {
    for sharing in [Sharing::Exclusive, Sharing::Shared] {
        let rig = Rig::on(sharing, setup(Access::Link)).await;
        let mut watcher = rig.watcher().await;
        rig.world.faults.lock().loses_answer = true;
        assert_eq!(rig.play(1).await, Err(Error::StorageUnavailable));
        assert_eq!(hears(&mut watcher, seconds(1)).await.unwrap().version, 2);
        assert_eq!(rig.read().await.version, 2);
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_wait_for_the_lock_is_busy_and_a_stranger_does_not_wait() {
    for (access, error) in [(Access::Link, Error::Busy), (Access::Private, Error::TokenRequired)] {
        let rig = Rig::with(setup(access)).await;
        let _held = rig.service.storage.locks.lock(rig.id).await;
        assert_eq!(rig.play(1).await, Err(error));
        let join = (Command::Join(Applicant::default()), nobody());
        let refusal = timeout(Duration::ZERO, rig.service.games.change(rig.id, &join.0, &join.1)).await;
        assert_eq!(refusal.unwrap().err(), Some(Refusal::Full.into()));
        assert_eq!(rig.read().await.version, 1);
    }
}
