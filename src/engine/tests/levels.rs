use std::collections::HashSet;

use fastrand::Rng;

use super::{after, empty, hard_within, no_time, played};
use crate::engine::{choose_move, move_at};
use crate::game::{Cell, Level, Outcome, Position, Seat, Strength};

const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

/// The moves that a level makes over many seeds.
fn repertoire(position: &Position, level: Level, seeds: u64) -> HashSet<Cell> {
    (0..seeds).map(|seed| choose_move(position, level, no_time(seed)).unwrap()).collect()
}

fn cells(position: &Position, places: &[(i64, i64)]) -> HashSet<Cell> {
    places.iter().map(|&(row, column)| position.rules().cell(row, column).unwrap()).collect()
}

/// How games can end when the other seat tries every sequence of moves: a winner, or `None` for a draw.
fn endings(position: &Position, computer: Seat, level: Level) -> HashSet<Option<Seat>> {
    let moves = match position.outcome() {
        Some(Outcome::Line(winner)) => return HashSet::from([Some(winner)]),
        Some(Outcome::FullBoard) => return HashSet::from([None]),
        None if position.to_move() == computer => repertoire(position, level, 4),
        None => position.legal_moves().collect(),
    };
    moves.into_iter().flat_map(|cell| endings(&after(position, cell), computer, level)).collect()
}

#[test]
fn hard_never_loses_on_3x3() {
    for seat in Seat::BOTH {
        assert_eq!(endings(&empty(3, 3, 3), seat, Level::Hard), HashSet::from([Some(seat), None]));
    }
}

#[test]
fn hard_always_wins_4x4_with_three_when_it_starts() {
    assert_eq!(endings(&empty(4, 4, 3), Seat::One, Level::Hard), HashSet::from([Some(Seat::One)]));
}

#[test]
fn hard_varies_among_equal_moves_and_repeats_for_a_seed() {
    let start = empty(3, 3, 3);
    assert_eq!(repertoire(&start, Level::Hard, 100).len(), 9);
    assert_eq!(
        repertoire(&played(start.clone(), &[(2, 2)]), Level::Hard, 100),
        cells(&start, &[(1, 1), (1, 3), (3, 1), (3, 3)])
    );
    assert_eq!(repertoire(&start, Level::Hard, 3), repertoire(&start, Level::Hard, 3));
}

#[test]
fn every_level_takes_a_win_rather_than_block() {
    let small = played(empty(3, 3, 3), &[(1, 1), (2, 1), (1, 2), (2, 2)]);
    let large = played(empty(15, 15, 5), &[(1, 4), (9, 1), (1, 5), (9, 2), (1, 2), (9, 3), (1, 1), (9, 4)]);
    for level in LEVELS {
        for position in [&small, &large] {
            assert_eq!(repertoire(position, level, 10), cells(position, &[(1, 3)]));
        }
    }
}

#[test]
fn every_strength_takes_a_win_stays_near_the_marks_and_blocks_as_often_as_the_one_below() {
    let start = empty(15, 15, 5);
    let cell = |row: u8, column: u8| start.rules().cell(row.into(), column.into()).unwrap();
    // A game's first marks settle its form, so each try is another game, with a four that runs from the edge.
    let games = (1..=13).flat_map(|row| [2, 3, 4, 5, 6].map(|gap| (row, gap))).filter(|(row, gap)| row + gap <= 15);
    let blocks = Strength::NUMBERS.map(|number| {
        let blocked = games.clone().zip(0..).filter(|&((row, gap), seed)| {
            let marks = (1..=4).flat_map(|column| [cell(row, column), cell(row + gap, column)]).take(7);
            let threatened = marks.fold(start.clone(), |position, mark| after(&position, mark));
            let choice = |position| move_at(position, Strength::new(number).unwrap(), no_time(seed)).unwrap();
            let winning = after(&threatened, cell(row + gap, 4));
            assert_eq!(choice(&winning), cell(row, 5));
            let reply = choice(&threatened);
            assert!(reply.row() + 3 >= row && reply.row() <= row + gap + 3 && reply.column() <= 7);
            reply == cell(row, 5)
        });
        blocked.count()
    });
    let (blocks, all) = (Vec::from_iter(blocks), games.clone().count());
    assert!(blocks.is_sorted() && blocks[0] < blocks[1] && blocks[2] < all && blocks[3] == all, "{blocks:?}");
}

#[test]
fn medium_always_blocks_and_easy_does_not() {
    let position = played(empty(3, 3, 3), &[(1, 1), (2, 2), (1, 2)]);
    assert_eq!(repertoire(&position, Level::Medium, 50), cells(&position, &[(1, 3)]));
    assert!(repertoire(&position, Level::Easy, 50).len() > 3);
}

#[test]
fn medium_can_be_beaten_on_3x3() {
    assert!(endings(&empty(3, 3, 3), Seat::Two, Level::Medium).contains(&Some(Seat::One)));
}

#[test]
fn each_level_beats_the_one_below_on_15x15_from_the_second_seat() {
    let rng = &mut Rng::with_seed(7);
    for (weaker, stronger) in [(Level::Easy, Level::Medium), (Level::Medium, Level::Hard)] {
        let mut position = empty(15, 15, 5);
        while position.outcome().is_none() {
            let cell = match if position.to_move() == Seat::One { weaker } else { stronger } {
                Level::Hard => hard_within(&position, 3_000, rng),
                level => choose_move(&position, level, no_time(rng.u64(..))).unwrap(),
            };
            position = after(&position, cell);
        }
        assert_eq!(position.outcome(), Some(Outcome::Line(Seat::Two)), "{stronger:?}");
    }
}
