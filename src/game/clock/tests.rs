use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::{Action, EndReason, OfferKind, Outage, Rules, Setup, Target, Terms};

const BANK: Pace = Pace::Bank { seconds: 60, increment: 2 };

fn at(milliseconds: u64) -> Moment {
    Moment::EPOCH.plus(Duration::from_millis(milliseconds))
}

fn setup(pace: Pace) -> Setup {
    Setup { clock: Clock::new(Some(pace), None), ..Setup::on(Rules::new(9, 9, Some(9)).unwrap()) }
}

/// Plays the next free cells at these times.
fn played(pace: Pace, times: &[u64]) -> Game {
    let mut game = Game::new(setup(pace), at(0)).unwrap();
    for (cell, &time) in (1..).zip(times) {
        game.play(None, Target::Numbered(cell), at(time)).unwrap();
    }
    game
}

fn remaining(game: &Game) -> [u64; 2] {
    Seat::BOTH.map(|seat| game.remaining_ms(seat).unwrap())
}

fn outage(began: u64, ended: u64) -> Outage {
    Outage::between(at(began), at(ended)).unwrap()
}

#[test]
fn first_moves_are_off_the_clock_and_later_ones_earn_the_increment() {
    assert_eq!(played(BANK, &[]).deadline(), Some(at(30_000)));
    let opened = played(BANK, &[10_000, 25_000]);
    assert_eq!((remaining(&opened), opened.deadline()), ([60_000; 2], Some(at(85_000))));
    let game = played(BANK, &[10_000, 25_000, 30_000, 30_500]);
    assert_eq!((remaining(&game), game.deadline()), ([57_000, 61_500], Some(at(87_500))));
    assert_eq!([0, 1, 2, 3].map(|index| game.spent_ms(index).unwrap()), [10_000, 15_000, 5000, 500]);
}

#[test]
fn an_undo_gives_the_clocks_back_without_the_increments() {
    let mut game = played(BANK, &[0, 0, 5000, 6000, 9000, 20_000]);
    game.act(Some(Seat::One), Action::Ask(OfferKind::Undo), at(40_000)).unwrap();
    assert_eq!((remaining(&game), game.deadline()), ([57_000, 61_000], Some(at(97_000))));
    assert_eq!(game.spent_ms(4), None);
}

#[test]
fn a_move_is_charged_until_it_arrived_and_never_for_less_than_nothing() {
    for (arrived, left) in [(11_000, 61_000), (3000, 62_000)] {
        let mut game = played(BANK, &[0, 10_000]);
        game.play_arrived(None, Target::Numbered(9), at(arrived), at(15_000)).unwrap();
        assert_eq!((remaining(&game), game.deadline()), ([left, 60_000], Some(at(75_000))));
    }
}

#[test]
fn a_missed_first_move_aborts_but_loses_a_tournament_game_unrated() {
    for (times, reason) in [(&[][..], EndReason::Aborted), (&[1], EndReason::Aborted), (&[1, 2], EndReason::Timeout)] {
        let mut game = played(BANK, times);
        game.time_out();
        assert_eq!(game.end_reason(), Some(reason));
        assert_eq!(game.remaining_ms(Seat::One) == Some(0), reason == EndReason::Timeout);
    }
    let terms = Terms { rated: true, hints: false, opponent: None, tournament: Some(uuid::Uuid::max()) };
    let mut game = Game::new(Setup { terms, ..setup(BANK) }, at(0)).unwrap();
    game.time_out();
    assert_eq!((game.winner(), game.counts_for_rating()), (Some(Seat::Two), false));
}

#[test]
fn an_outage_moves_the_deadline_by_its_overlap_once_and_leaves_five_seconds() {
    let game = played(Pace::PerTurn { seconds: 20 }, &[10_000]);
    let after = |outages: &[Outage], changed| game.deadline_after(outages, at(changed));
    assert_eq!(after(&[outage(12_000, 15_000)], 10_000), Some(at(33_000)));
    assert_eq!(after(&[outage(9000, 13_000)], 10_000), Some(at(33_000)), "only since the turn began");
    assert_eq!(after(&[outage(29_000, 40_000)], 10_000), Some(at(45_000)), "at least five seconds");
    assert_eq!(after(&[outage(12_000, 15_000), outage(31_000, 34_000)], 10_000), Some(at(39_000)));
    assert_eq!(after(&[outage(30_000, 40_000)], 10_000), None, "it was late already");
    assert_eq!(after(&[outage(12_000, 15_000)], 15_000), None, "settled by a later change");
    assert_eq!(played(Pace::PerTurn { seconds: 4000 }, &[]).deadline_after(&[outage(1, 9000)], at(0)), None);
    assert_eq!(Outage::between(at(0), at(1999)), None);
}

#[test]
fn time_given_back_shows_in_the_bank_and_is_not_spent() {
    let mut game = played(BANK, &[0, 0]);
    game.move_deadline(game.deadline_after(&[outage(1000, 11_000)], at(0)).unwrap());
    assert_eq!(remaining(&game), [70_000, 60_000]);
    game.play(None, Target::Numbered(9), at(12_000)).unwrap();
    assert_eq!((remaining(&game), game.spent_ms(2)), ([60_000; 2], Some(2000)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_bank_is_what_was_given_less_what_was_spent(steps in prop::collection::vec((0..2000_u64, 0..5), 0..40)) {
        let (mut game, mut now) = (played(BANK, &[]), 0);
        for (pause, choice) in steps {
            now += pause;
            let free = game.position().legal_moves().next().unwrap();
            match choice {
                0 => _ = game.act(None, Action::Ask(OfferKind::Undo), at(now)),
                _ => game.play(None, free.into(), at(now)).unwrap(),
            }
            let mut expected = [60_000; 2];
            for index in 2..game.position().moves().len() {
                expected[index % 2] = expected[index % 2] + 2000 - game.spent_ms(index).unwrap();
            }
            prop_assert_eq!(remaining(&game), expected);
            prop_assert_eq!(&Game::restore(game.parts().clone()).unwrap(), &game);
        }
    }
}
