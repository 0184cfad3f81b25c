//! Tests of the whole engine. Large boards get a budget of nodes, so no result depends on the machine's speed.

mod composed;
mod large_boards;
mod levels;
mod minimax;
mod review;
mod small_boards;
mod soundness;

use std::time::Duration;

use fastrand::Rng;

use super::budget::Budget;
use super::{Analysis, Limits, survey};
use crate::game::{Cell, Position, Rules, Seat};

/// No time at all, which is enough for whatever the engine promises regardless of the clock.
fn no_time(seed: u64) -> Limits {
    Limits { think: Duration::ZERO, seed }
}

pub(super) fn empty(rows: i64, columns: i64, win_length: i64) -> Position {
    Position::new(Rules::new(rows, columns, Some(win_length)).unwrap(), Seat::One)
}

pub(super) fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).unwrap();
    next
}

/// Plays moves given as row and column.
fn played(start: Position, moves: &[(i64, i64)]) -> Position {
    moves.iter().fold(start, |position, &(row, column)| after(&position, position.rules().cell(row, column).unwrap()))
}

/// Adds up to `marks` random moves that do not end the game. Either seat may have started.
pub(super) fn random_position(rules: Rules, marks: usize, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules, Seat::BOTH[rng.usize(..2)]);
    for _ in 0..marks {
        let mut moves: Vec<Cell> = position.legal_moves().collect();
        rng.shuffle(&mut moves);
        match moves.into_iter().map(|cell| after(&position, cell)).find(|next| next.outcome().is_none()) {
            Some(next) => position = next,
            None => break,
        }
    }
    position
}

fn analyse_within(position: &Position, nodes: u64) -> Analysis {
    survey::assess(position, Budget::nodes(nodes), &mut Rng::with_seed(0)).analysis
}

fn hard_within(position: &Position, nodes: u64, rng: &mut Rng) -> Cell {
    position.rules().cell_at(super::levels::hard(position, Budget::nodes(nodes), rng).unwrap())
}
