//! Two replicas that are never notified of each other's changes.

use tokio::time::sleep;

use super::*;
use crate::game::{Access, Applicant, Clock, OfferKind, Refusal, Rules};
use crate::model::Conditions;
use crate::store::tests::{per_turn, setup};

async fn replicas(setup: Setup) -> (Rig, Rig) {
    let one = Rig::on(Sharing::Shared, setup).await;
    let other = one.another().await;
    (one, other)
}

#[tokio::test(start_paused = true)]
async fn a_stale_cache_neither_refuses_nor_accepts_wrongly() {
    let (one, other) = replicas(setup(Access::Link)).await;
    one.play(1).await.unwrap();
    other.act(other.id, Action::Ask(OfferKind::Undo), &nobody()).await.unwrap();
    assert_eq!(one.play(1).await.unwrap().version, 4, "the cache has the cell as taken");
    other.play(2).await.unwrap();
    assert!(matches!(one.play(2).await, Err(Error::Refused(Refusal::CellOccupied { .. }))), "the cache has it as free");
}

#[tokio::test(start_paused = true)]
async fn a_stale_copy_of_a_finished_game_does_not_time_it_out() {
    let (one, other) = replicas(timed(per_turn(2))).await;
    let resigned = other.act(other.id, Action::Resign, &nobody()).await.unwrap();
    sleep(seconds(9)).await;
    assert_eq!(one.play(1).await, Err(Refusal::Over.into()));
    assert_eq!(one.read().await, resigned);
}

#[tokio::test(start_paused = true)]
async fn a_new_game_reaches_an_accounts_stream_once_and_within_a_second() {
    let (one, other) = replicas(setup(Access::Link)).await;
    let (_, adam) = one.account().await;
    let mut stream = other.service.streams.of_account(adam.identity.signed_in().unwrap(), HERE).await.unwrap();
    let created =
        one.service.games.create(None, Setup { guest: None, ..setup(Access::Private) }, &adam).await.unwrap().record;
    assert_eq!(hears(&mut stream, seconds(1)).await.as_ref(), Some(&created));
    one.service.games.change(created.id, &Command::Join(Applicant::default()), &nobody()).await.unwrap();
    assert_eq!(hears(&mut stream, seconds(1)).await.unwrap().version, 2);
    assert_eq!(hears(&mut stream, seconds(30)).await, None);
}

#[tokio::test(start_paused = true)]
async fn a_replaced_key_and_its_streams_end_within_two_seconds() {
    let (one, other) = replicas(setup(Access::Link)).await;
    let (key, _) = one.account().await;
    sleep(seconds(1)).await;
    let account = other.caller(&key).await.unwrap().identity.signed_in().unwrap();
    let mut stream = other.service.streams.of_account(account, HERE).await.unwrap();
    one.service.accounts.replace_key(Some(&key), None, HERE).await.unwrap();
    assert_eq!(one.caller(&key).await.err(), Some(Error::InvalidKey));
    assert!(timeout(seconds(2), stream.next()).await.unwrap().is_none());
    assert_eq!(other.caller(&key).await.err(), Some(Error::InvalidKey));
}

#[tokio::test(start_paused = true)]
async fn a_replica_that_cannot_hear_of_keys_ending_stops_trusting_them() {
    let (one, _) = replicas(setup(Access::Link)).await;
    let (key, _) = one.account().await;
    sleep(seconds(1)).await;
    one.world.faults.lock().is_down = true;
    assert!(one.caller(&key).await.is_ok());
    sleep(seconds(2)).await;
    assert_eq!(one.caller(&key).await.err(), Some(Error::StorageUnavailable));
}

fn wish(wait: Duration) -> Wish {
    Wish { conditions: Conditions::new(Rules::new(3, 3, None).unwrap(), Clock::default(), false), name: None, wait }
}

#[tokio::test(start_paused = true)]
async fn seeks_on_two_replicas_pair_within_half_a_second() {
    let (one, other) = replicas(setup(Access::Link)).await;
    let (wish, caller) = (wish(seconds(25)), nobody());
    let later = async {
        sleep(milliseconds(3030)).await;
        other.service.pairing.seek(&wish, &caller).await
    };
    let both = timeout(milliseconds(3530), async { tokio::join!(one.service.pairing.seek(&wish, &caller), later) });
    let [first, second] = <[_; 2]>::from(both.await.unwrap()).map(|paired| paired.unwrap().unwrap());
    assert_eq!(first.record.id, second.record.id);
    assert_ne!(first.tokens[0].0, second.tokens[0].0);
}

#[tokio::test(start_paused = true)]
async fn nobody_is_paired_with_one_who_has_left_or_whose_replica_has_died() {
    for dies in [false, true] {
        let (one, other) = replicas(setup(Access::Link)).await;
        assert!(timeout(milliseconds(1050), one.service.pairing.seek(&wish(seconds(25)), &nobody())).await.is_err());
        if dies {
            one.stopping.cancel();
        }
        assert!(other.service.pairing.seek(&wish(seconds(3)), &nobody()).await.unwrap().is_none());
    }
}

#[tokio::test(start_paused = true)]
async fn a_shown_game_is_read_once_and_never_stands_in_for_a_newer_version() {
    let playing = Rig::on(Sharing::Shared, setup(Access::Link)).await;
    let (showing, id) = (playing.another().await, playing.id);
    let (storage, limit) = (&showing.service.storage, TimeLimit::start);
    let version = |changes: Vec<crate::store::Change>| changes[0].record.as_ref().unwrap().version;
    let shown = async |least| storage.at_least(&[(id, least)], limit()).await.map(version);
    assert_eq!(shown(1).await, Ok(1));

    playing.world.faults.lock().is_down = true;
    assert_eq!(shown(1).await, Ok(1));
    playing.world.faults.lock().is_down = false;

    playing.play(1).await.unwrap();
    assert_eq!(shown(2).await, Ok(2));
    playing.play(2).await.unwrap();
    assert_eq!(storage.newest(&[id], limit()).await.map(version), Ok(3));
    assert_eq!(showing.read().await.version, 3);
}
