//! Openings that neither side should win by force, so that a game's result says something of its players.

use fastrand::Rng;
use noughts::engine::lab::{self, Model};
use noughts::game::{Position, Rules, Seat};

/// Some boards have no balanced opening. The nearest of this many will do.
const MOST_TRIES: usize = 60;

/// How an opening is chosen.
#[derive(Clone, Copy)]
pub struct Balance {
    /// The search that judges it.
    pub nodes: u64,
    /// How far its score may be from 0.
    pub tolerance: i32,
}

/// As the server deals them. A board that has none gets the empty one.
pub fn dealt(rules: Rules, count: usize) -> Vec<Position> {
    let deal = |seed| {
        let mut position = Position::new(rules, Seat::One);
        for cell in lab::opening(rules, seed).unwrap_or_default() {
            position.play(cell).expect("the book is sound");
        }
        position
    };
    (0..count as u64).map(deal).collect()
}

/// New ones, but the same on every run.
pub fn for_match(rules: Rules, count: usize) -> Vec<Position> {
    let (rng, balance) = (&mut Rng::with_seed(2), Balance { nodes: 10_000, tolerance: 100 });
    (0..count).map(|_| balanced(rules, Model::built_in(rules), balance, rng)).collect()
}

pub fn balanced(rules: Rules, model: &Model, balance: Balance, rng: &mut Rng) -> Position {
    let mut nearest = (i32::MAX, Position::new(rules, Seat::One));
    for _ in 0..MOST_TRIES {
        let position = scattered(rules, rng);
        let mut tilt_at = |nodes| lab::search(&position, model, nodes, rng).1.score.abs();
        let glance = tilt_at(balance.nodes / 20);
        let tilt = if glance > 2 * balance.tolerance { glance } else { tilt_at(balance.nodes) };
        if tilt <= balance.tolerance {
            return position;
        }
        if tilt < nearest.0 {
            nearest = (tilt, position);
        }
    }
    nearest.1
}

/// Up to six random marks around a random cell, which is more often near the middle. None ends the game.
pub fn scattered(rules: Rules, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules, Seat::One);
    let [row, column] =
        [rules.rows(), rules.columns()].map(|side| i64::from(rng.u8(1..=side) + rng.u8(1..=side + 1)) / 2);
    let (spread, marks) = (rng.i64(2..=4), rng.usize(2..=6).min(2 * usize::from(rules.win_length()) - 2));
    while position.moves().len() < marks {
        if let Some(cell) = rules.cell(row + rng.i64(-spread..=spread), column + rng.i64(-spread..=spread)) {
            // A taken cell is refused, and another is drawn.
            _ = position.play(cell);
        }
    }
    position
}
