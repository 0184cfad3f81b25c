use fastrand::Rng;

use super::minimax::Minimax;
use super::{analyse_within, empty, no_time};
use crate::engine::{Verdict, analyse};
use crate::game::{Position, Seat};

fn composed(side: i64, win_length: i64, board: &str, to_move: Seat) -> Option<Position> {
    let rules = empty(side, side, win_length).rules();
    let marks = rules.cells().zip(board.chars()).filter_map(|(cell, mark)| Some((cell, Seat::BOTH["xo".find(mark)?])));
    Position::composed(rules, &Vec::from_iter(marks), to_move)
}

#[test]
fn boards_with_any_counts_of_marks_are_solved_as_minimax_solves_them() {
    let (rng, mut solved) = (&mut Rng::with_seed(9), 0);
    for _ in 0..200 {
        let board = String::from_iter((0..9).map(|_| rng.choice(['x', 'o', '.', '.']).unwrap()));
        let to_move = Seat::BOTH[rng.usize(..2)];
        let Some(position) = composed(3, 3, &board, to_move) else { continue };
        assert_eq!(position.to_move(), to_move);
        assert_eq!(analyse(&position, no_time(0)).unwrap().moves, Minimax::default().moves(&position), "{board}");
        solved += 1;
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn on_a_large_board_each_mark_stays_its_owners() {
    let verdict = |to_move| analyse_within(&composed(15, 5, "...xxxx", to_move).unwrap(), 1000).verdict();
    assert_eq!(Seat::BOTH.map(verdict), [Verdict::Win, Verdict::Loss]);
}

#[test]
fn a_board_with_a_line_or_no_free_cell_is_not_in_play() {
    for board in ["xxxoo....", "x..ooo...", "xoxxoooxx"] {
        assert_eq!(composed(3, 3, board, Seat::One), None, "{board}");
    }
}
