//! Principal variation search, with unlikely moves reduced and then dropped.

use super::fours::win_by_fours;
use super::memory::Entry;
use super::moves::Order;
use super::score::{DECISIVE, is_decisive, win_at};
use super::visit::{Move, Visit};
use crate::engine::board::{Board, Played, Threat, Urgency};
use crate::engine::budget::{Budget, Spent};
use crate::engine::model::{Evaluator, Model};
use crate::engine::table::Table;
use crate::engine::tuning::{
    HOPELESS_MARGIN, MOST_DEFENCES, PARRY_COST, PARRY_MARGIN, PARRY_OVERTIME, PASS_COST, PASS_DEPTH, PASS_MARGIN, PLY,
    SAFE_MARGIN, UNGUIDED_DEPTH,
};
use crate::game::Seat;

pub(super) struct Searcher<'a> {
    board: &'a mut Board,
    budget: Budget,
    order: Order<'a>,
    evaluator: Evaluator<'a>,
    table: Table<Entry>,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(board: &'a mut Board, model: &'a Model, budget: Budget) -> Searcher<'a> {
        Searcher {
            table: Table::new(board.free().len(), budget.expected_nodes()),
            evaluator: Evaluator::new(&model.network, board),
            order: Order::new(&model.policy),
            board,
            budget,
        }
    }

    pub(super) fn estimate(&mut self, mover: Seat) -> i32 {
        self.evaluator.score(self.board, mover).clamp(-DECISIVE + 1, DECISIVE - 1)
    }

    pub(super) fn score_move(&mut self, visit: Visit, next: Move) -> Result<i32, Spent> {
        let cost = match self.board.threat(next.cell, visit.mover) {
            Threat::Five => return Ok(win_at(visit.ply + 1)),
            threat if threat < Threat::Four && self.board.has(visit.mover.other(), Threat::Fork) => PARRY_COST,
            _ => PLY,
        };
        let played = self.board.play(next.cell, visit.mover);
        let score = match next.rank {
            0 => self.score(visit.reply(cost)).map(|score| -score),
            _ => self.scout(visit, cost, visit.reduction(next)),
        };
        self.undo(played);
        score
    }

    fn undo(&mut self, played: Played) {
        self.board.undo(played);
        self.evaluator.forget_undone(self.board);
    }

    /// Expects the move just made to be no better than an earlier one, and looks harder only if it is.
    fn scout(&mut self, visit: Visit, cost: i32, reduction: i32) -> Result<i32, Spent> {
        let narrow = Visit { beta: visit.alpha + 1, ..visit };
        let mut score = -self.score(narrow.reply(cost + reduction))?;
        if score > visit.alpha && reduction > 0 && visit.depth > cost {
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
                self.undo(played);
                Ok(-score?)
            }
            Urgency::Calm if self.board.free().is_empty() => Ok(0),
            // A quicker win is already known.
            _ if win_at(visit.ply + 5) <= visit.alpha => Ok(visit.alpha),
            urgency => self.recall_or_search(visit, urgency == Urgency::Parry),
        }
    }

    fn recall_or_search(&mut self, mut visit: Visit, must_parry: bool) -> Result<i32, Spent> {
        let key = self.board.key(visit.mover);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.answer(visit)) {
            return Ok(score);
        }
        let estimate = known.map_or_else(|| self.estimate(visit.mover), |entry| entry.estimate.into());
        let guess = known.map_or(estimate, Entry::best_guess);
        let is_leaf = visit.depth <= if must_parry { -PARRY_OVERTIME } else { 0 };
        let may_prune = !visit.is_principal() && !is_decisive(visit.beta);

        let margin = visit.by_depth(if must_parry { PARRY_MARGIN } else { SAFE_MARGIN });
        if (is_leaf && guess >= visit.beta) || (may_prune && guess - margin >= visit.beta) {
            if known.is_none() {
                self.remember(key, Entry::unsearched(estimate, false));
            }
            return Ok(guess);
        }
        let tried_fours = known.is_some_and(Entry::tried_fours);
        if !tried_fours && let Some(plies) = win_by_fours(self.board, visit.mover, &mut self.budget)? {
            let score = win_at(visit.ply + plies);
            self.remember(key, Entry::new(Visit { beta: score, ..visit }, score, estimate, None));
            return Ok(score);
        }
        if is_leaf || (may_prune && guess + visit.by_depth(HOPELESS_MARGIN) <= visit.alpha) {
            if !tried_fours {
                self.remember(key, Entry::unsearched(estimate, true));
            }
            return Ok(guess);
        }
        // A mark never hurts its owner, so a position that is good enough after a pass is good enough.
        if may_prune && !must_parry && guess >= visit.beta + PASS_MARGIN && visit.depth >= PASS_DEPTH {
            let score = -self.score(visit.reply(visit.by_depth(PASS_COST)))?;
            if score >= visit.beta {
                return Ok(score.min(guess));
            }
        }

        let remembered = known.and_then(Entry::best).filter(|&cell| self.board.free().contains(cell));
        if remembered.is_none() && visit.depth >= UNGUIDED_DEPTH {
            visit.depth -= PLY;
        }
        let (score, best) = self.expand(visit, remembered, must_parry, guess)?;
        self.remember(key, Entry::new(visit, score, estimate, best.or(remembered)));
        Ok(score)
    }

    fn remember(&mut self, key: u64, entry: Entry) {
        self.table.set_unless(key, entry, |other| i32::from(other.depth) > i32::from(entry.depth) + 2 * PLY);
    }

    /// The best score among the moves worth trying, and its move if it beats alpha.
    fn expand(
        &mut self,
        mut visit: Visit,
        remembered: Option<usize>,
        must_parry: bool,
        guess: i32,
    ) -> Result<(i32, Option<usize>), Spent> {
        let (mut best_score, mut best) = (-win_at(visit.ply + 4), None);
        let mut moves = self.order.start(visit, remembered);
        for rank in 0..MOST_DEFENCES {
            // While every move so far loses, the search must go on looking for a defence.
            let may_stop = best_score > -DECISIVE;
            if may_stop && visit.is_too_late(rank) {
                break;
            }
            let next = self.order.pick(&mut moves, self.board, rank);
            let Some(next) = next.filter(|&next| !(may_stop && visit.is_too_unlikely(next, guess))) else { break };
            let score = self.score_move(visit, next)?;
            best_score = best_score.max(score);
            if score > visit.alpha {
                (visit.alpha, best) = (score, Some(next.cell));
            }
            if !must_parry {
                self.order.note(visit, next.cell, score >= visit.beta);
            }
            if score >= visit.beta {
                break;
            }
        }
        self.order.finish(moves);
        Ok((best_score, best))
    }
}
