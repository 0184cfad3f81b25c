//! What lapses after an hour or a day. Time jumps, since no job needs to run through it.

use tokio::time::{advance, sleep};

use super::*;
use crate::game::{Access, EndDetail, Terms};
use crate::model::Programme;
use crate::store::tests::setup;

const DAY: Duration = Duration::from_secs(86_400);

#[tokio::test(start_paused = true)]
async fn a_game_that_has_waited_an_hour_leaves_the_public_list() {
    let rig = Rig::with(Setup { guest: None, ..setup(Access::Public) }).await;
    let page = PageRequest { limit: 9, ..PageRequest::default() };
    let listed = async |caller| rig.service.lists.lobby(&page, &caller).await.unwrap().games.len();
    advance(seconds(3599)).await;
    assert_eq!(listed(nobody()).await, 1);
    advance(seconds(2)).await;
    assert_eq!([listed(nobody()).await, listed(rig.caller("admin").await.unwrap()).await], [0, 1]);
}

#[tokio::test(start_paused = true)]
async fn a_challenge_lapses_in_a_day_and_a_decline_holds_for_ten_minutes() {
    let rig = Rig::with(setup(Access::Link)).await;
    let ((_, adam), (_, ali)) = (rig.account().await, rig.account().await);
    let terms = Terms { opponent: ali.identity.account(), ..Terms::CASUAL };
    let challenge = async || {
        let made = rig.service.games.create(None, Setup { guest: None, terms, ..setup(Access::Private) }, &adam).await;
        made.map(|made| made.record.id)
    };
    let (page, account) = (PageRequest { limit: 9, ..PageRequest::default() }, ali.identity.signed_in().unwrap());
    let listed =
        async || rig.service.lists.of_account(account, &page, false, Duration::ZERO, HERE).await.unwrap().games.len();

    let lapsing = challenge().await.unwrap();
    advance(DAY - seconds(1)).await;
    assert_eq!((challenge().await, listed().await), (Err(TooMany::ChallengeStands.into()), 1));
    sleep(seconds(2)).await;
    assert_eq!(listed().await, 0);
    assert_eq!(rig.service.games.read(lapsing).await.unwrap().game.end_detail(), Some(EndDetail::Lapsed));

    rig.act(challenge().await.unwrap(), Action::Abort, &ali).await.unwrap();
    advance(seconds(599)).await;
    assert_eq!((challenge().await, listed().await), (Err(TooMany::ChallengeDeclined.into()), 0));
    advance(seconds(2)).await;
    assert!(challenge().await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_key_is_given_again_for_a_day() {
    let rig = Rig::with(setup(Access::Link)).await;
    let (accounts, keyed) = (&rig.service.accounts, Keyed::new("an idempotency key", "route", b"{}"));
    let create = async || {
        accounts
            .create(None, None, &nobody().with_key(Some(keyed.clone())))
            .await
            .map(|issued| issued.key.reveal().to_owned())
    };
    let first = create().await.unwrap();
    advance(DAY - seconds(1)).await;
    assert_eq!(create().await.as_ref(), Ok(&first));
    advance(seconds(2)).await;
    assert_eq!(create().await, Err(Error::KeyNoLongerGiven));

    let replace = async || {
        accounts.replace_key(Some(&first), Some(&keyed), HERE).await.map(|issued| issued.key.reveal().to_owned())
    };
    let second = replace().await.unwrap();
    advance(DAY - seconds(1)).await;
    assert_eq!(replace().await, Ok(second));
    advance(seconds(2)).await;
    assert_eq!(replace().await, Err(Error::InvalidKey));
}

#[tokio::test(start_paused = true)]
async fn a_tournaments_creation_is_repeated_after_its_start() {
    let rig = Rig::with(setup(Access::Link)).await;
    let programme = Programme { starts_at: Some(rig.world.now().plus(seconds(60))), ..Programme::USUAL };
    let create = async |key| {
        let caller = Caller::new(Identity::Admin, HERE).with_key(Some(Keyed::new(key, "tournaments", b"{}")));
        let saved = rig.service.tournaments.create(work::plan(programme), &caller).await;
        saved.map(|saved| (saved.tournament.id, saved.replayed))
    };
    let (id, _) = create("one key").await.unwrap();
    advance(DAY).await;
    assert_eq!([create("one key").await, create("another").await], [Ok((id, true)), Err(Error::StartOutOfRange)]);
}
