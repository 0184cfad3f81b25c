//! The reference: plain minimax over the game's own rules, sharing no code with the engine.

use std::collections::HashMap;

use super::after;
use crate::engine::{MoveValue, Verdict};
use crate::game::{Outcome, Position, Seat};

/// Remembers positions, so one value serves one set of rules.
#[derive(Default)]
pub(super) struct Minimax {
    best: HashMap<(Seat, Vec<Option<Seat>>), MoveValue>,
}

impl Minimax {
    /// Every legal move, best first, equal ones in reading order.
    pub(super) fn moves(&mut self, position: &Position) -> Vec<MoveValue> {
        let value = |cell| {
            let next = after(position, cell);
            let (verdict, plies) = match next.outcome() {
                Some(Outcome::Line(_)) => (Verdict::Win, Some(1)),
                Some(Outcome::FullBoard) => (Verdict::Draw, None),
                None => {
                    let reply = self.best(&next);
                    (opposite(reply.verdict), reply.plies.map(|plies| plies + 1))
                }
            };
            MoveValue { cell, verdict, plies }
        };
        let mut moves: Vec<MoveValue> = position.legal_moves().map(value).collect();
        moves.sort_by_key(|value| match (value.verdict, value.plies.map(i32::from)) {
            (Verdict::Win, Some(plies)) => plies - 1000,
            (Verdict::Loss, Some(plies)) => 1000 - plies,
            _ => 0,
        });
        moves
    }

    fn best(&mut self, position: &Position) -> MoveValue {
        let key = (position.to_move(), position.rows().flatten().copied().collect());
        if let Some(&known) = self.best.get(&key) {
            return known;
        }
        let best = self.moves(position)[0];
        self.best.insert(key, best);
        best
    }
}

fn opposite(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Loss => Verdict::Win,
        other => other,
    }
}
