//! Whatever is reported with too little budget, or by the large-board provers alone, must be true.

use fastrand::Rng;

use super::{after, analyse_within, empty, hard_within, no_time, played, random_position};
use crate::engine::board::Board;
use crate::engine::budget::Budget;
use crate::engine::finding::{Finding, Goal};
use crate::engine::{Analysis, MoveValue, Verdict, choose_move, exact, potential, threats};
use crate::game::{Level, Position};

/// Rows, columns, win length, and the fewest marks that leave a position quick to solve.
const SOLVABLE: [(i64, i64, i64, usize); 11] = [
    (3, 3, 3, 0),
    (4, 4, 3, 0),
    (4, 4, 4, 0),
    (5, 5, 4, 4),
    (6, 6, 3, 0),
    (6, 6, 4, 9),
    (6, 6, 5, 20),
    (3, 12, 4, 16),
    (9, 4, 4, 12),
    (3, 10, 6, 10),
    (7, 7, 5, 28),
];

fn samples(seed: u64, each: usize) -> Vec<Position> {
    let rng = &mut Rng::with_seed(seed);
    let mut positions = Vec::new();
    for (rows, columns, length, fewest) in SOLVABLE {
        let rules = empty(rows, columns, length).rules();
        positions.extend((0..each).map(|_| random_position(rules, fewest + rng.usize(..7), rng)));
    }
    positions
}

fn published(position: &Position, mut findings: Vec<Finding>) -> Analysis {
    findings.sort_by(Finding::by_published_merit);
    Analysis { moves: findings.iter().map(|finding| finding.publish(position.rules())).collect() }
}

fn by_solver_alone(position: &Position) -> Analysis {
    let mut findings = Finding::blanks(position);
    exact::solve(position, &mut findings, Goal::EveryMove, Budget::unlimited()).unwrap();
    published(position, findings)
}

fn by_large_board_provers(position: &Position) -> Analysis {
    let mut findings = Finding::blanks(position);
    potential::prove_draws(position, &mut findings);
    let board = &mut Board::new(position);
    _ = threats::prove(board, position.to_move(), &mut findings, Goal::EveryMove, Budget::nodes(10_000));
    published(position, findings)
}

/// Each claim beside the truth about the same move.
fn paired<'a>(claims: &'a Analysis, truth: &'a Analysis) -> impl Iterator<Item = (MoveValue, MoveValue)> + 'a {
    assert_eq!(claims.moves.len(), truth.moves.len());
    claims.moves.iter().map(|&claim| (claim, *truth.moves.iter().find(|value| value.cell == claim.cell).unwrap()))
}

fn assert_sound(claims: &Analysis, truth: &Analysis, position: &Position) {
    for (claim, fact) in paired(claims, truth) {
        assert!([Verdict::Unknown, fact.verdict].contains(&claim.verdict), "{claim:?} {fact:?} {position:?}");
        assert!([None, fact.plies].contains(&claim.plies), "{claim:?} {fact:?} {position:?}");
        // `Analysis::plies` relies on this.
        assert!(fact.plies.is_none_or(|plies| plies > 5) || claim == fact, "missed {fact:?} {position:?}");
    }
    assert!([Verdict::Unknown, truth.verdict()].contains(&claims.verdict()), "{position:?}");
    assert!([None, truth.plies()].contains(&claims.plies()), "{position:?}");
}

/// Gives the kinds of claim that were checked.
fn compare_provers_with_solver(each: usize) -> Vec<(Verdict, Option<u16>)> {
    let mut claimed = Vec::new();
    for position in samples(3, each) {
        let claims = by_large_board_provers(&position);
        assert_sound(&claims, &by_solver_alone(&position), &position);
        claimed.extend(claims.moves.iter().map(|value| (value.verdict, value.plies)));
    }
    claimed
}

#[test]
fn the_large_board_provers_agree_with_the_solver() {
    let claimed = compare_provers_with_solver(8);
    for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
        assert!(claimed.iter().any(|claim| claim.0 == verdict), "the sample never exercised {verdict:?}");
    }
}

#[test]
#[ignore = "slow: solves 1,650 positions"]
fn exhaustive_comparison_of_the_large_board_provers_with_the_solver() {
    let claimed = compare_provers_with_solver(150);
    let (win, loss) = (Verdict::Win, Verdict::Loss);
    for kind in [(win, Some(9)), (win, None), (loss, Some(8)), (loss, None), (Verdict::Draw, None)] {
        assert!(claimed.contains(&kind), "the sample never exercised {kind:?}");
    }
}

#[test]
fn an_analysis_cut_short_says_only_what_is_true() {
    let mut unfinished = 0;
    for position in samples(4, 10) {
        let truth = by_solver_alone(&position);
        for nodes in [0, 300, 3_000] {
            let claims = analyse_within(&position, nodes);
            assert_sound(&claims, &truth, &position);
            unfinished += usize::from(!claims.is_exact());
        }
    }
    assert!(unfinished > 50, "only {unfinished} analyses were cut short");
}

#[test]
fn hard_plays_a_best_move_wherever_it_can_solve() {
    let rng = &mut Rng::with_seed(5);
    // Every move here loses, and the only one that no run of fours refutes is not the slowest.
    let lost =
        played(empty(6, 6, 4), &[(6, 5), (5, 4), (2, 2), (2, 6), (5, 2), (5, 5), (1, 2), (4, 3), (6, 1), (3, 1)]);
    for position in samples(5, 4).into_iter().chain([lost]) {
        let (truth, cell) = (by_solver_alone(&position), hard_within(&position, 300_000, rng));
        let chosen = truth.moves.iter().find(|value| value.cell == cell).unwrap();
        assert_eq!((chosen.verdict, chosen.plies), (truth.verdict(), truth.plies()), "{position:?}");
    }
}

#[test]
fn every_level_finishes_games_on_extreme_boards() {
    let rng = &mut Rng::with_seed(6);
    for (rows, columns, length) in [(3, 19, 3), (19, 3, 4), (3, 20, 20), (20, 20, 3), (20, 20, 20), (12, 13, 7)] {
        let rules = empty(rows, columns, length).rules();
        let mut position = if length < 7 {
            empty(rows, columns, length)
        } else {
            random_position(rules, rules.cell_count() - 40, rng)
        };
        while position.outcome().is_none() {
            assert_eq!(analyse_within(&position, 500).moves.len(), position.legal_moves().count());
            let cell = match rng.choice([Level::Easy, Level::Medium, Level::Hard]).unwrap() {
                Level::Hard => hard_within(&position, 2_000, rng),
                level => choose_move(&position, level, no_time(rng.u64(..))).unwrap(),
            };
            position = after(&position, cell);
        }
    }
}
