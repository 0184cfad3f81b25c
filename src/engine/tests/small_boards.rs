use std::collections::HashSet;

use fastrand::Rng;

use super::minimax::Minimax;
use super::{after, analyse_within, empty, no_time, played, random_position};
use crate::engine::{Analysis, Verdict, analyse, choose_move, is_small};
use crate::game::{Level, Position};

fn solved(position: &Position) -> Analysis {
    analyse(position, no_time(0)).unwrap()
}

fn assert_agrees(analysis: &Analysis, position: &Position, minimax: &mut Minimax) {
    let expected = minimax.moves(position);
    assert_eq!(analysis.moves, expected, "{position:?}");
    assert!(analysis.is_exact());
    assert_eq!((analysis.verdict(), analysis.plies()), (expected[0].verdict, expected[0].plies));
}

#[test]
fn every_unfinished_3x3_position_agrees_with_minimax() {
    let (mut minimax, mut seen) = (Minimax::default(), HashSet::new());
    let mut pending = vec![empty(3, 3, 3)];
    while let Some(position) = pending.pop() {
        if position.outcome().is_none() && seen.insert(position.rows().flatten().copied().collect::<Vec<_>>()) {
            assert_agrees(&solved(&position), &position, &mut minimax);
            pending.extend(position.legal_moves().map(|cell| after(&position, cell)));
        }
    }
    assert_eq!(seen.len(), 4_520);
}

/// The reference takes about three times as long for each mark fewer.
fn compare_small_boards(each: usize, extra_marks: usize) {
    let rng = &mut Rng::with_seed(1);
    for (rows, columns, length, fewest_marks) in
        [(3, 4, 3, 0), (4, 3, 4, 3), (4, 4, 3, 6), (4, 4, 4, 7), (3, 5, 3, 5), (5, 3, 4, 6), (3, 5, 5, 7)]
    {
        let (rules, mut minimax) = (empty(rows, columns, length).rules(), Minimax::default());
        for _ in 0..each {
            let position = random_position(rules, rng.usize(fewest_marks + extra_marks..rules.cell_count()), rng);
            assert_agrees(&solved(&position), &position, &mut minimax);
        }
    }
}

#[test]
fn samples_of_other_small_boards_agree_with_minimax() {
    compare_small_boards(15, 3);
}

#[test]
#[ignore = "slow: plain minimax from nearly empty boards"]
fn exhaustive_samples_of_other_small_boards_agree_with_minimax() {
    compare_small_boards(80, 0);
}

#[test]
fn endgames_of_larger_boards_agree_with_minimax() {
    let rng = &mut Rng::with_seed(2);
    for (rows, columns, length) in [(5, 5, 4), (6, 6, 5), (3, 12, 4), (7, 7, 6), (3, 19, 5)] {
        let (rules, mut minimax) = (empty(rows, columns, length).rules(), Minimax::default());
        for _ in 0..15 {
            let position = random_position(rules, rules.cell_count() - rng.usize(1..=8), rng);
            assert_agrees(&analyse_within(&position, 100_000), &position, &mut minimax);
        }
    }
}

#[test]
fn exactly_3584_games_of_3x3_keep_the_draw_at_every_move() {
    fn drawn_games(position: &Position) -> usize {
        let Some(analysis) = analyse(position, no_time(0)) else { return 1 };
        let draws = analysis.moves.iter().filter(|value| value.verdict == Verdict::Draw);
        draws.map(|value| drawn_games(&after(position, value.cell))).sum()
    }
    assert_eq!(drawn_games(&empty(3, 3, 3)), 3_584);
}

#[test]
fn empty_boards_have_their_published_values() {
    for (rows, columns, length, expected) in
        [(3, 3, 3, Verdict::Draw), (3, 4, 3, Verdict::Win), (4, 4, 3, Verdict::Win), (4, 4, 4, Verdict::Draw)]
    {
        assert_eq!(solved(&empty(rows, columns, length)).verdict(), expected);
    }
}

#[test]
fn every_opening_of_5x5_with_four_is_a_draw() {
    let analysis = analyse_within(&empty(5, 5, 4), 2_000_000);
    assert_eq!(analysis.moves.iter().filter(|value| value.verdict == Verdict::Draw).count(), 25);
}

#[test]
fn a_finished_game_has_no_move_and_no_analysis() {
    let won = played(empty(3, 3, 3), &[(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)]);
    let full = played(empty(3, 3, 3), &[(1, 1), (2, 2), (3, 3), (1, 2), (3, 2), (3, 1), (1, 3), (2, 3), (2, 1)]);
    for position in [won, full] {
        assert_eq!(analyse(&position, no_time(0)), None);
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            assert_eq!(choose_move(&position, level, no_time(0)), None);
        }
    }
}

#[test]
fn small_means_at_most_16_cells() {
    assert_eq!(
        [(4, 4), (3, 5), (3, 6)].map(|(rows, columns)| is_small(empty(rows, columns, 3).rules())),
        [true, true, false]
    );
}
