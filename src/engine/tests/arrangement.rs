use fastrand::Rng;

use super::{empty, random_position};
use crate::engine::{Unplayable, arrange};
use crate::game::{Position, Seat};

fn marks(position: &Position) -> Vec<Option<Seat>> {
    position.rows().flatten().copied().collect()
}

#[test]
fn the_marks_of_any_game_in_play_give_its_position() {
    let rng = &mut Rng::with_seed(9);
    for count in 0..30 {
        let position = random_position(empty(5, 7, 4).rules(), count, rng);
        let arranged = arrange(position.rules(), &marks(&position), position.to_move()).unwrap();
        assert_eq!((marks(&arranged), arranged.to_move()), (marks(&position), position.to_move()));
    }
}

#[test]
fn a_board_that_is_not_in_play_is_refused_with_the_reason() {
    for (board, to_move, reason) in [
        ("xx.......", Seat::Two, Unplayable::Uneven),
        ("xx.......", Seat::One, Unplayable::Uneven),
        ("x........", Seat::One, Unplayable::OutOfTurn),
        ("xxxoo....", Seat::Two, Unplayable::Finished),
        ("xxxoo.o..", Seat::One, Unplayable::Finished),
        ("xoxxoooxx", Seat::Two, Unplayable::Finished),
    ] {
        let marks: Vec<_> = board.chars().map(|mark| "xo".find(mark).map(|index| Seat::BOTH[index])).collect();
        assert_eq!(arrange(empty(3, 3, 3).rules(), &marks, to_move), Err(reason), "{board}");
    }
}
