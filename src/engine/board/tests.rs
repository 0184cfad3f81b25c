use fastrand::Rng;

use super::{Board, CellSet, Threat, Urgency};
use crate::engine::lines::for_each_live_line;
use crate::engine::tests::{after, empty, random_position};
use crate::game::{Position, Seat};

/// Rows, columns, win length, and the most marks to make.
const BOARDS: [(i64, i64, i64, usize); 7] = [
    (3, 19, 4, 24),
    (20, 3, 20, 50),
    (20, 20, 3, 12),
    (9, 9, 5, 50),
    (15, 15, 5, 90),
    (8, 19, 6, 110),
    (20, 20, 7, 300),
];

fn samples(each: usize) -> Vec<Position> {
    let rng = &mut Rng::with_seed(8);
    let boards = BOARDS.into_iter().flat_map(|board| [board].repeat(each));
    boards
        .map(|(rows, columns, length, marks)| {
            random_position(empty(rows, columns, length).rules(), rng.usize(..=marks), rng)
        })
        .collect()
}

fn assert_same(board: &Board, expected: &Board) {
    for seat in Seat::BOTH {
        let view = |board: &Board| {
            (board.key(seat), board.latest(seat), board.fours(seat), board.nearby(), board.attacks(seat))
        };
        assert_eq!(view(board), view(expected));
        for cell in 0..board.rules.cell_count() {
            assert_eq!(board.prospect(cell), expected.prospect(cell));
        }
    }
}

#[test]
fn playing_and_undoing_match_a_board_built_afresh() {
    for position in samples(4) {
        let mut board = Board::new(&position);
        for cell in position.legal_moves().step_by(23) {
            let played = board.play(position.rules().index(cell), position.to_move());
            assert_same(&board, &Board::new(&after(&position, cell)));
            board.undo(played);
        }
        assert_same(&board, &Board::new(&position));
    }
}

#[test]
fn fives_and_forks_match_a_count_of_lines() {
    for position in samples(10) {
        let (board, seat) = (Board::new(&position), position.to_move());
        let mut fives = CellSet::default();
        let mut partners = vec![CellSet::default(); position.rules().cell_count()];
        for_each_live_line(&position, seat, |lacking| match *lacking {
            [only] => fives.insert(only),
            [first, second] => {
                partners[first].insert(second);
                partners[second].insert(first);
            }
            _ => {}
        });
        let forks: CellSet = (0..partners.len()).filter(|&cell| partners[cell].into_iter().count() >= 2).collect();
        assert_eq!(board.threats(seat, Threat::Five, Threat::Five), fives);
        assert_eq!(board.threats(seat, Threat::Fork, Threat::Five), forks | fives);
    }
}

#[test]
fn the_parries_are_exactly_the_moves_that_leave_no_fork() {
    let mut checked = 0;
    for position in samples(25) {
        let mut board = Board::new(&position);
        for mover in Seat::BOTH {
            if board.urgency(mover) == Urgency::Parry {
                let parries = board.parries(mover);
                let leaves_no_fork = |&cell: &usize| {
                    let played = board.play(cell, mover);
                    let has_fork = board.has(mover.other(), Threat::Fork);
                    board.undo(played);
                    !has_fork
                };
                let free = position.legal_moves().map(|cell| position.rules().index(cell));
                assert_eq!(parries, free.filter(leaves_no_fork).collect());
                checked += 1;
            }
        }
    }
    assert!(checked >= 10, "only {checked} positions called for a parry");
}
