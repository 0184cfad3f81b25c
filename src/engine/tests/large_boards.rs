use fastrand::Rng;

use super::{after, analyse_within, empty, hard_within, played};
use crate::engine::Verdict;
use crate::game::{Outcome, Position, Seat};

const NODES: u64 = 5_000;

/// A 15×15 position with five in a row, from each player's marks in the order played.
fn gomoku(first: &[(i64, i64)], second: &[(i64, i64)]) -> Position {
    let turns = (0..first.len()).flat_map(|turn| [first.get(turn), second.get(turn)]);
    played(empty(15, 15, 5), &turns.flatten().copied().collect::<Vec<_>>())
}

fn hard_move(position: &Position, seed: u64) -> (u8, u8) {
    let cell = hard_within(position, NODES, &mut Rng::with_seed(seed));
    (cell.row(), cell.column())
}

/// A four in row 8 allows one in column 7, which allows an open four in row 12. The opponent has
/// two fours in hand, which makes any win by threes longer.
fn ladder_of_fours() -> Position {
    gomoku(
        &[(8, 4), (8, 5), (8, 6), (10, 7), (11, 7), (12, 5), (12, 6), (1, 15)],
        &[(8, 3), (7, 7), (1, 1), (1, 2), (1, 3), (15, 15), (15, 14), (15, 13)],
    )
}

#[test]
fn hard_blocks_a_four() {
    let position = gomoku(&[(8, 5), (8, 6), (8, 8), (8, 9)], &[(2, 2), (2, 3), (2, 4)]);
    assert_eq!(hard_move(&position, 0), (8, 7));
}

#[test]
fn hard_blocks_an_open_three() {
    let position = gomoku(&[(7, 7), (8, 8), (9, 9)], &[(7, 8), (2, 2)]);
    for seed in 0..4 {
        assert!([(6, 6), (10, 10)].contains(&hard_move(&position, seed)));
    }
}

#[test]
fn hard_wins_by_a_long_run_of_fours() {
    let mut position = ladder_of_fours();
    let analysis = analyse_within(&position, 4 * NODES);
    assert_eq!((analysis.verdict(), analysis.plies()), (Verdict::Win, Some(7)));
    let rng = &mut Rng::with_seed(0);
    for ply in 0..7 {
        if ply % 2 == 1 {
            let faces_a_four = analyse_within(&position, 0).moves.iter().any(|value| value.plies == Some(2));
            assert!(faces_a_four, "ply {ply}");
        }
        position = after(&position, hard_within(&position, NODES, rng));
    }
    assert_eq!(position.outcome(), Some(Outcome::Line(Seat::One)));
}

#[test]
fn a_longer_line_also_wins() {
    let position = gomoku(&[(8, 3), (8, 4), (8, 5), (8, 7), (8, 8)], &[(1, 1), (1, 3), (1, 15), (15, 1), (15, 15)]);
    assert_eq!(analyse_within(&position, 0).plies(), Some(1));
    assert_eq!(hard_move(&position, 0), (8, 6));
}

#[test]
fn an_open_position_is_unknown_and_leads_with_a_sensible_move() {
    let analysis = analyse_within(&gomoku(&[(8, 8)], &[]), NODES);
    assert_eq!((analysis.is_exact(), analysis.verdict(), analysis.plies()), (false, Verdict::Unknown, None));
    let (best, rest) = analysis.moves.split_first().unwrap();
    assert!(best.cell.row().abs_diff(8) <= 2 && best.cell.column().abs_diff(8) <= 2);
    assert!(rest.is_sorted_by_key(|value| value.cell) && rest.len() == 223);
}

#[test]
fn an_open_four_is_a_proved_loss() {
    let analysis = analyse_within(&gomoku(&[(8, 5), (8, 6), (8, 7), (8, 8)], &[(2, 2), (2, 3), (2, 4)]), 0);
    assert_eq!((analysis.is_exact(), analysis.verdict(), analysis.plies()), (true, Verdict::Loss, Some(2)));
}

#[test]
fn a_win_that_starts_without_a_threat_is_proved() {
    assert_eq!(analyse_within(&empty(7, 7, 4), 500_000).verdict(), Verdict::Win);
}

#[test]
fn the_largest_board_is_won_with_three_and_drawn_with_nineteen() {
    let three = analyse_within(&empty(19, 19, 3), 4 * NODES);
    assert_eq!((three.verdict(), three.plies()), (Verdict::Win, Some(5)));
    assert_eq!(analyse_within(&empty(19, 19, 19), NODES).verdict(), Verdict::Draw);
}
