//! Principal variation search, with late moves reduced and then dropped.

use super::score::{DECISIVE, INFINITE, is_decisive, seen_from, win_at};
use crate::engine::board::{Board, Threat, Urgency};
use crate::engine::budget::{Budget, Spent};
use crate::engine::table::Table;
use crate::engine::tuning::{FUTILITY_MARGIN, MOST_DEFENCES, PARRY_COST, PLY, late_move_reduction, moves_searched};
use crate::game::Seat;

pub(super) struct Searcher<'a> {
    pub(super) board: &'a mut Board,
    pub(super) budget: Budget,
    table: Table<Entry>,
    stack: Vec<(i32, u16)>,
}

/// The question put to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) mover: Seat,
    /// In fractions of a ply: see [`PLY`].
    pub(super) depth: i32,
    pub(super) ply: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Visit {
    fn reply(self, cost: i32) -> Visit {
        Visit {
            mover: self.mover.other(),
            depth: self.depth - cost,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

#[derive(Clone, Copy)]
struct Entry {
    score: i16,
    depth: i16,
    best: u16,
    bound: Bound,
}

#[derive(Clone, Copy)]
enum Bound {
    AtLeast,
    AtMost,
    Exact,
}

impl Entry {
    fn answer(self, visit: Visit) -> Option<i32> {
        let score = seen_from(self.score.into(), -visit.ply);
        let settles = match self.bound {
            Bound::AtLeast => score >= visit.beta,
            Bound::AtMost => score <= visit.alpha,
            Bound::Exact => true,
        };
        (settles && (i32::from(self.depth) >= visit.depth || is_decisive(score))).then_some(score)
    }
}

impl Searcher<'_> {
    pub(super) fn new(board: &mut Board, budget: Budget) -> Searcher<'_> {
        let table = Table::new(board.free().into_iter().count(), budget.expected_nodes());
        Searcher { board, budget, table, stack: Vec::new() }
    }

    /// The score of the move that comes `rank`th in its node, from 0.
    pub(super) fn score_move(&mut self, visit: Visit, cell: usize, rank: usize) -> Result<i32, Spent> {
        let threat = self.board.threat(cell, visit.mover);
        if threat == Threat::Five {
            return Ok(win_at(visit.ply + 1));
        }
        let parrying = self.board.has(visit.mover.other(), Threat::Fork) && threat < Threat::Four;
        let cost = if parrying { PARRY_COST } else { PLY };
        let reduction = if parrying { 0 } else { late_move_reduction(visit.depth, rank, threat >= Threat::OpenThree) };
        let played = self.board.play(cell, visit.mover);
        let score = if rank == 0 {
            self.score(visit.reply(cost)).map(|score| -score)
        } else {
            self.scout(visit, cost, reduction)
        };
        self.board.undo(played);
        score
    }

    /// Expects the move just made to be no better than an earlier one, and looks harder only if it is.
    fn scout(&mut self, visit: Visit, cost: i32, reduction: i32) -> Result<i32, Spent> {
        let narrow = Visit { beta: visit.alpha + 1, ..visit };
        let mut score = -self.score(narrow.reply(cost + reduction))?;
        if score > visit.alpha && reduction > 0 {
            score = -self.score(narrow.reply(cost))?;
        }
        if score > visit.alpha && score < visit.beta {
            score = -self.score(visit.reply(cost))?;
        }
        Ok(score)
    }

    fn score(&mut self, visit: Visit) -> Result<i32, Spent> {
        self.budget.spend()?;
        match self.board.urgency(visit.mover) {
            Urgency::Five => Ok(win_at(visit.ply + 1)),
            Urgency::Lost => Ok(-win_at(visit.ply + 2)),
            Urgency::Fork => Ok(win_at(visit.ply + 3)),
            Urgency::Block(cell) => {
                let played = self.board.play(cell, visit.mover);
                let score = self.score(visit.reply(0));
                self.board.undo(played);
                Ok(-score?)
            }
            Urgency::Calm if self.board.free().is_empty() => Ok(0),
            Urgency::Calm if visit.depth <= 0 => self.score_leaf(visit),
            urgency => self.recall_or_expand(visit, urgency == Urgency::Parry),
        }
    }

    fn recall_or_expand(&mut self, visit: Visit, must_parry: bool) -> Result<i32, Spent> {
        let key = self.board.key(visit.mover);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.answer(visit)) {
            return Ok(score);
        }
        if let Some(plies) = self.win_by_fours(visit.mover)? {
            return Ok(win_at(visit.ply + plies));
        }
        if !must_parry && !visit.is_principal() && !is_decisive(visit.beta) {
            let estimate = self.estimate(visit.mover);
            if estimate - FUTILITY_MARGIN * visit.depth / PLY >= visit.beta {
                return Ok(estimate);
            }
        }
        let start = self.stack.len();
        self.push_moves(visit, must_parry, known.map(|entry| entry.best));
        let (score, best) = self.expand(visit, start, must_parry)?;
        self.stack.truncate(start);
        let bound = match score {
            _ if score >= visit.beta => Bound::AtLeast,
            _ if score <= visit.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        self.table
            .set(key, Entry { score: seen_from(score, visit.ply) as i16, depth: visit.depth as i16, best, bound });
        Ok(score)
    }

    fn push_moves(&mut self, visit: Visit, must_parry: bool, remembered: Option<u16>) {
        let (board, mover) = (&*self.board, visit.mover);
        let cells = match must_parry {
            true if visit.depth <= 0 => board.parries(mover),
            true => board.parries(mover) | board.fours(mover),
            false => board.nearby() | board.threats(mover, Threat::OpenThree, Threat::FourAndOpenThree),
        };
        let start = self.stack.len();
        board.push_by_appeal(cells, mover, &mut self.stack);
        if let Some(rank) = self.stack[start..].iter().position(|&(_, cell)| Some(cell) == remembered) {
            self.stack[start..=start + rank].rotate_right(1);
        }
    }

    /// The score of a node in which no move that is tried helps.
    fn worst_case(&self, visit: Visit, must_parry: bool) -> i32 {
        // Past the horizon the mover's fours go untried, and one of them might have saved the game.
        let has_untried_fours = visit.depth <= 0 && !self.board.fours(visit.mover).is_empty();
        match must_parry {
            true if has_untried_fours => -DECISIVE,
            true => -win_at(visit.ply + 4),
            false => -INFINITE,
        }
    }

    /// The best score among the moves on the stack from `start`, and its move.
    fn expand(&mut self, mut visit: Visit, start: usize, must_parry: bool) -> Result<(i32, u16), Spent> {
        let (mut best_score, mut best) = (self.worst_case(visit, must_parry), u16::MAX);
        for rank in 0..self.stack.len() - start {
            // While every move so far loses, the search must go on looking for a defence.
            if !must_parry && rank >= moves_searched(visit.depth) && (best_score > -DECISIVE || rank >= MOST_DEFENCES) {
                break;
            }
            let cell = self.stack[start + rank].1;
            let score = self.score_move(visit, cell.into(), rank)?;
            if score > best_score {
                (best_score, best) = (score, cell);
                visit.alpha = visit.alpha.max(score);
            }
            if score >= visit.beta {
                break;
            }
        }
        Ok((best_score, best))
    }
}
