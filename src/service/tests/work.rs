//! Ratings, rounds and removal: done once, by whichever replica is there, and past rows that fail.

use tokio::time::sleep;

use super::*;
use crate::game::{Access, Applicant, Clock, Name, Rules, Seat, Terms, Word};
use crate::model::{Conditions, Phase, Programme};
use crate::store::claims::Work;
use crate::store::tests::{execute, per_turn, setup};

pub(super) fn plan(programme: Programme) -> Plan {
    let conditions = Conditions::new(Rules::new(3, 3, None).unwrap(), Clock::default(), false);
    Plan {
        name: Name::new("Cup").unwrap(),
        conditions,
        programme,
        access: Access::Private,
        metadata: Default::default(),
    }
}

impl Rig {
    pub(super) async fn shared() -> Rig {
        Rig::start(World::new(Sharing::Shared).await, Uuid::nil()).await
    }

    pub(super) async fn rated_game(&self, host: &Caller, guest: &Caller) -> Uuid {
        let terms = Terms { rated: true, hints: false, ..Terms::CASUAL };
        let setup = Setup { guest: None, clock: per_turn(600), terms, ..setup(Access::Private) };
        let id = self.service.games.create(None, setup, host).await.unwrap().record.id;
        self.service.games.change(id, &Command::Join(Applicant::default()), guest).await.unwrap();
        self.play_as(id, 1, host).await.unwrap();
        self.play_as(id, 2, guest).await.unwrap();
        id
    }

    async fn rating_change(&self, id: Uuid) -> Option<i32> {
        self.service.games.read(id).await.unwrap().game.member(Seat::One).rating_change
    }

    /// Owned by the first, and not started.
    async fn tournament(&self, players: &[&Caller]) -> Uuid {
        self.tournament_with(Programme::USUAL, players).await
    }

    async fn tournament_with(&self, programme: Programme, players: &[&Caller]) -> Uuid {
        let id = self.service.tournaments.create(plan(programme), players[0]).await.unwrap().tournament.id;
        for player in players {
            self.service.tournaments.change(id, Step::Enter(None), player).await.unwrap();
        }
        id
    }

    fn set_aside(&self, work: Work) -> i64 {
        self.service.storage.metrics.work_set_aside.with_label_values(&[work.word()]).get()
    }
}

#[tokio::test(start_paused = true)]
async fn games_are_rated_once_and_in_order_though_a_replica_dies_with_a_claim() {
    let one = Rig::shared().await;
    let (other, (_, adam), (_, ali)) = (one.another().await, one.account().await, one.account().await);
    let (first, second) = (one.rated_game(&adam, &ali).await, one.rated_game(&adam, &ali).await);
    one.stopping.cancel();
    one.act(first, Action::Resign, &ali).await.unwrap();
    one.service.storage.transact(HERE, Work::Rating.claim(one.world.now()), TimeLimit::start()).await.unwrap();
    sleep(milliseconds(10)).await;
    other.act(second, Action::Resign, &adam).await.unwrap();
    sleep(milliseconds(100)).await;
    assert_eq!([other.rating_change(first).await, other.rating_change(second).await], [None, Some(-234)]);
    sleep(seconds(5)).await;
    assert_eq!(other.rating_change(first).await, Some(162));
    let profile = other.service.accounts.profile(adam.identity.account().unwrap()).await.unwrap();
    assert_eq!((profile.ratings[0].1.points(), profile.ratings[0].1.tally.won), (1500 + 162 - 234, 1));
}

#[tokio::test(start_paused = true)]
async fn a_row_that_keeps_failing_is_set_aside_alone_and_taken_up_once_repaired() {
    let rig = Rig::shared().await;
    let ((_, adam), (_, ali)) = (rig.account().await, rig.account().await);
    let (spoilt, sound) = (rig.rated_game(&adam, &ali).await, rig.rated_game(&adam, &ali).await);
    rig.stopping.cancel();
    rig.act(spoilt, Action::Resign, &ali).await.unwrap();
    execute(rig.world.store(), "UPDATE noughts_finishes SET half_points = 9").await;
    sleep(milliseconds(10)).await;
    rig.act(sound, Action::Resign, &ali).await.unwrap();

    let rig = rig.another().await;
    sleep(milliseconds(100)).await;
    assert_eq!((rig.rating_change(sound).await, rig.set_aside(Work::Rating)), (Some(162), 0));
    sleep(seconds(20)).await;
    assert_eq!((rig.rating_change(spoilt).await, rig.set_aside(Work::Rating)), (None, 1));
    execute(rig.world.store(), "UPDATE noughts_finishes SET half_points = 2").await;
    sleep(seconds(26)).await;
    assert_eq!((rig.rating_change(spoilt).await, rig.set_aside(Work::Rating)), (Some(56), 0));
}

#[tokio::test(start_paused = true)]
async fn each_round_is_made_once_through_an_outage_that_sets_nothing_aside() {
    let one = Rig::shared().await;
    let (other, (_, adam), (_, ali)) = (one.another().await, one.account().await, one.account().await);
    let id = one.tournament(&[&adam, &ali]).await;
    let mut tournament = one.service.tournaments.change(id, Step::Start, &adam).await.unwrap().tournament;
    for outage in [90, 0] {
        one.act(tournament.playing[0].game, Action::Resign, &ali).await.unwrap();
        one.world.faults.lock().is_down = outage > 0;
        sleep(seconds(outage)).await;
        one.world.faults.lock().is_down = false;
        let next = other.service.tournaments.read_after(id, tournament.version, seconds(25), Identity::Nobody);
        tournament = timeout(seconds(1), next).await.unwrap().unwrap();
    }
    assert_eq!((tournament.phase(), tournament.standings()[0].tally.won), (Phase::Finished, 2));
    let page = PageRequest { limit: 9, ..PageRequest::default() };
    assert_eq!(other.service.tournaments.games(id, &page, &adam).await.unwrap().games.len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_tournament_that_cannot_be_read_holds_up_no_removal_of_games_or_of_others() {
    let rig = Rig::shared().await;
    let ((_, adam), (_, ali), (_, eve)) = (rig.account().await, rig.account().await, rig.account().await);
    let (id, games) =
        (rig.tournament(&[&adam]).await, [rig.rated_game(&adam, &eve).await, rig.rated_game(&ali, &eve).await]);
    execute(rig.world.store(), "UPDATE noughts_tournaments SET document = '!' || document").await;
    for (leaver, game) in [&adam, &ali].into_iter().zip(games) {
        rig.service.accounts.remove(leaver.identity.account().unwrap(), leaver).await.unwrap();
        let ended = rig.service.games.read(game).await.unwrap();
        assert_eq!((ended.game.winner(), ended.game.accounts()[0]), (Some(Seat::Two), None));
    }
    sleep(seconds(20)).await;
    assert_eq!(rig.set_aside(Work::AccountRemoval), 1);
    execute(rig.world.store(), "UPDATE noughts_tournaments SET document = substr(document, 2)").await;
    sleep(seconds(26)).await;
    assert_eq!(
        (rig.set_aside(Work::AccountRemoval), rig.service.tournaments.read(id).await),
        (0, Err(Error::TournamentNotFound))
    );
}

#[tokio::test(start_paused = true)]
async fn a_game_whose_resignation_fails_at_first_is_still_rated() {
    let rig = Rig::shared().await;
    let ((_, adam), (_, ali)) = (rig.account().await, rig.account().await);
    let game = rig.rated_game(&adam, &ali).await;
    let busy = rig.service.storage.locks.lock(game).await;
    rig.service.accounts.remove(adam.identity.account().unwrap(), &adam).await.unwrap();
    sleep(seconds(2)).await;
    drop(busy);
    sleep(seconds(5)).await;
    assert_eq!(rig.rating_change(game).await, Some(-162));
}

#[tokio::test(start_paused = true)]
async fn an_owner_who_is_being_removed_starts_nothing() {
    let rig = Rig::shared().await;
    let ((_, adam), (_, ali), (_, eve)) = (rig.account().await, rig.account().await, rig.account().await);
    let id = rig.tournament(&[&adam, &ali, &eve]).await;
    rig.stopping.cancel();
    rig.service.accounts.remove(adam.identity.account().unwrap(), &adam).await.unwrap();
    assert_eq!(rig.service.tournaments.change(id, Step::Start, &adam).await.err(), Some(Error::InvalidKey));
    // As the release before left it.
    let spoil = r#"UPDATE noughts_tournaments SET is_deleted = 1,
        document = replace(document, '"results":"","is_deleted":false', '"results":"....","is_deleted":true')"#;
    execute(rig.world.store(), spoil).await;
    let rig = rig.another().await;
    sleep(seconds(3)).await;
    assert!(!execute(rig.world.store(), "SELECT 1 FROM noughts_tournaments UNION SELECT 1 FROM noughts_entries").await);
}

#[tokio::test(start_paused = true)]
async fn a_tournament_that_has_not_started_in_thirty_days_is_removed() {
    let rig = Rig::shared().await;
    let ((_, adam), (_, ali)) = (rig.account().await, rig.account().await);
    let (idle, started) = (rig.tournament(&[&adam]).await, rig.tournament(&[&adam, &ali]).await);
    rig.service.tournaments.change(started, Step::Start, &adam).await.unwrap();
    // As in those that an earlier release made.
    execute(rig.world.store(), "UPDATE noughts_tournaments SET lapses_at = 0").await;
    let exists = async |id| rig.service.tournaments.read(id).await.is_ok();
    tokio::time::advance(seconds(30 * 86_400 - 9)).await;
    sleep(seconds(5)).await;
    assert!(exists(idle).await);
    sleep(seconds(6)).await;
    assert_eq!([exists(idle).await, exists(started).await], [false, true]);
}

#[tokio::test(start_paused = true)]
async fn a_wait_on_a_tournament_hears_at_once_of_an_entry_whose_caller_has_gone() {
    let rig = Rig::with(setup(Access::Link)).await;
    let ((_, adam), (_, ali)) = (rig.account().await, rig.account().await);
    let (id, tournaments) = (rig.tournament(&[&adam]).await, &rig.service.tournaments);
    rig.world.faults.lock().transaction_takes = seconds(1);
    let hang_up = timeout(milliseconds(100), tournaments.change(id, Step::Enter(None), &ali));
    let (heard, entered) = tokio::join!(
        timeout(milliseconds(1010), tournaments.read_after(id, 2, seconds(25), Identity::Nobody)),
        hang_up
    );
    assert_eq!((heard.unwrap().unwrap().entrants.len(), entered.is_err()), (2, true));
}

#[tokio::test(start_paused = true)]
async fn a_tournament_starts_at_its_time_and_pauses_between_rounds_on_any_replica() {
    let rig = Rig::shared().await;
    let ((_, adam), (_, ali)) = (rig.account().await, rig.account().await);
    let programme =
        Programme { starts_at: Some(rig.world.now().plus(seconds(60))), pause_seconds: 100, ..Programme::USUAL };
    let (empty, id) =
        (rig.tournament_with(programme, &[&adam]).await, rig.tournament_with(programme, &[&adam, &ali]).await);
    rig.stopping.cancel();
    let rig = rig.another().await;
    let after = async |wait: u64, id| {
        sleep(seconds(wait)).await;
        rig.service.tournaments.read(id).await.unwrap()
    };
    assert_eq!(after(59, id).await.phase(), Phase::Waiting);
    rig.act(after(3, id).await.playing[0].game, Action::Resign, &ali).await.unwrap();
    assert_eq!((after(0, empty).await.phase(), after(0, empty).await.round), (Phase::Finished, 0));
    let paused = after(99, id).await;
    assert!(paused.round == 1 && paused.next_round_at.is_some() && paused.phase() == Phase::InProgress);
    let resumed = after(3, id).await;
    assert_eq!((resumed.round, resumed.next_round_at), (2, None));
    rig.act(resumed.playing[0].game, Action::Resign, &ali).await.unwrap();
    assert_eq!(after(1, id).await.phase(), Phase::Finished);
}
