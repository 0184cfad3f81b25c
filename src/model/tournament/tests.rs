use super::*;
use crate::game::{Clock, Rules};

fn entered(players: u128) -> Tournament {
    let conditions = Conditions::new(Rules::new(3, 3, None).unwrap(), Clock::default(), false);
    let mut tournament = Tournament::new(Name::REMOVED, Uuid::nil(), conditions, Access::Private, Moment::EPOCH);
    for player in 0..players {
        tournament.enter(Uuid::from_u128(player), Name::new(&player.to_string()).unwrap()).unwrap();
    }
    tournament
}

fn play_out(tournament: &mut Tournament, mut score: impl FnMut(&mut Tournament, [usize; 2]) -> Option<Score>) {
    let mut round = tournament.start(Uuid::new_v4).unwrap();
    while !round.is_empty() {
        for fixture in round {
            assert!(tournament.advance(Uuid::new_v4).is_empty());
            let score = score(tournament, fixture.players);
            tournament.record(fixture.game, score);
            tournament.record(fixture.game, Some(Score::Draw));
        }
        round = tournament.advance(Uuid::new_v4);
    }
    assert_eq!(tournament.phase(), Phase::Finished);
}

#[test]
fn entries_close_at_64_and_at_the_start() {
    assert_eq!(entered(1).start(Uuid::new_v4), Err(TournamentRefusal::TooFew));
    assert_eq!(entered(64).enter(Uuid::max(), Name::REMOVED), Err(TournamentRefusal::Full));
    let mut started = entered(2);
    started.start(Uuid::new_v4).unwrap();
    assert_eq!(started.enter(Uuid::max(), Name::REMOVED), Err(TournamentRefusal::Started));
    assert_eq!(started.start(Uuid::new_v4), Err(TournamentRefusal::Started));
}

#[test]
fn a_tie_goes_to_whoever_beat_the_stronger_players() {
    // 0 and 1 have four points each. 1 took two from 0, who took theirs from the two last.
    let mut tournament = entered(4);
    play_out(&mut tournament, |_, players| {
        Some(match players {
            [0, 1] | [2, 0] | [3, 0] => Score::Loss,
            [1, 0] | [0, 2] | [0, 3] => Score::Win,
            _ => Score::Draw,
        })
    });
    let table = tournament.standings();
    let lines =
        Vec::from_iter(table.iter().map(|line| (line.rank, line.entrant.name.as_str(), line.tally.half_points())));
    assert_eq!(lines, [(1, "1", 8), (2, "0", 8), (3, "2", 4), (3, "3", 4)]);
}

#[test]
fn everybody_ends_with_all_their_games_whoever_leaves() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (players, mut played) = (rng.u128(2..12), 0);
        let mut tournament = entered(players);
        play_out(&mut tournament, |tournament, _| {
            match rng.u8(..40) {
                0 => tournament.withdraw(Uuid::from_u128(rng.u128(..players))),
                1 => tournament.forget(Uuid::from_u128(rng.u128(..players))),
                _ => {}
            }
            played += 1;
            Score::from_half_points(rng.i64(0..3))
        });
        let table = tournament.standings();
        assert!(table.iter().all(|line| u128::from(line.tally.games()) == 2 * (players - 1)), "seed {seed}");
        assert!(table.is_sorted_by(|a, b| a.rank <= b.rank && a.tally.half_points() >= b.tally.half_points()));
        let stayed = tournament.entrants.iter().all(|entrant| !entrant.has_withdrawn);
        let half_points: u32 = table.iter().map(|line| line.tally.half_points()).sum();
        assert!(!stayed || played == players * (players - 1) && u128::from(half_points) == 2 * played, "seed {seed}");
    }
}

#[test]
fn a_game_without_a_result_scores_nothing() {
    let mut tournament = entered(2);
    play_out(&mut tournament, |_, _| None);
    assert!(tournament.standings().iter().all(|line| line.tally.games() == 0));
}
