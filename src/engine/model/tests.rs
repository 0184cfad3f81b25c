use fastrand::Rng;

use super::{Evaluator, Model, NETWORK_WEIGHTS, POLICY_WEIGHTS, Situation, rated};
use crate::engine::board::{Board, CELL_SLOTS};
use crate::engine::tests::{after, empty, random_position};
use crate::game::{Position, Seat};

fn samples() -> Vec<Position> {
    let rng = &mut Rng::with_seed(12);
    let boards = [(5, 12, 4, 14), (9, 9, 5, 30), (15, 15, 5, 50), (8, 19, 7, 70)].repeat(3).into_iter();
    boards
        .map(|(rows, columns, length, marks)| random_position(empty(rows, columns, length).rules(), marks, rng))
        .collect()
}

fn fresh_score(position: &Position) -> i32 {
    let board = Board::new(position);
    Evaluator::new(&Model::built_in(position.rules()).network, &board).score(&board, position.to_move())
}

#[test]
fn an_evaluation_kept_move_by_move_matches_a_fresh_one() {
    for position in samples() {
        let (mut board, mover) = (Board::new(&position), position.to_move());
        let mut evaluator = Evaluator::new(&Model::built_in(position.rules()).network, &board);
        for cell in position.legal_moves().step_by(37) {
            let (next, played) = (after(&position, cell), board.play(position.rules().index(cell), mover));
            if next.outcome().is_none() {
                assert_eq!(evaluator.score(&board, mover.other()), fresh_score(&next));
            }
            board.undo(played);
            evaluator.forget_undone(&board);
        }
        assert_eq!(evaluator.score(&board, mover), fresh_score(&position));
    }
}

#[test]
fn the_evaluation_is_the_same_from_either_seat_and_in_a_mirror() {
    for position in samples() {
        let rules = position.rules();
        let start = Position::new(rules, position.first().other());
        let twin = position.moves().iter().fold(start, |twin, cell| {
            after(&twin, rules.cell(cell.row().into(), (rules.columns() + 1 - cell.column()).into()).unwrap())
        });
        assert_eq!(fresh_score(&twin), fresh_score(&position));
    }
}

/// Fitting sees the features, and the search sees the ratings.
#[test]
fn a_rating_is_the_sum_of_the_weights_of_the_features() {
    let rng = &mut Rng::with_seed(13);
    let weights: Vec<i32> = (0..NETWORK_WEIGHTS + POLICY_WEIGHTS).map(|_| rng.i32(-99..99)).collect();
    let model = Model::parse(&weights.iter().map(|weight| format!("{weight} ")).collect::<String>()).unwrap();
    for board in samples().iter().map(Board::new) {
        for situation in Seat::BOTH.map(|mover| Situation::of(&board, mover)) {
            let (mut sums, mut ratings) = ([0; CELL_SLOTS], [0; CELL_SLOTS]);
            situation.for_each_feature(board.nearby(), |cell, index| sums[cell] += weights[NETWORK_WEIGHTS + index]);
            let mut entries = Vec::new();
            model.policy.rate(&situation, board.nearby(), &[0; CELL_SLOTS], &mut entries);
            entries.into_iter().map(rated).for_each(|(cell, rating)| ratings[cell] = rating);
            assert_eq!(ratings, sums);
        }
    }
}

#[test]
fn weights_of_the_wrong_count_or_kind_are_refused() {
    let whole = "1 ".repeat(NETWORK_WEIGHTS + POLICY_WEIGHTS);
    assert!(Model::parse(&whole).is_some());
    for text in ["", &whole[2..], &format!("{whole} 1"), &format!("0.5 {}", &whole[2..])] {
        assert!(Model::parse(text).is_none());
    }
}
