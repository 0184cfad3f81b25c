//! What the benchmark needs to fit the weights and to play repeatable games. It may change in any release.

use std::time::Duration;

use fastrand::Rng;

use super::board::{Board, CELL_SLOTS, Urgency};
use super::budget::Budget;
pub use super::chance::Odds;
use super::finding::Goal;
pub use super::model::{
    HIDDEN, LINE_FEATURES, LOGIT, Model, NETWORK_WEIGHTS, POLICY_WEIGHTS, SUM_SCALE, TRAITS, WEIGHT_UNIT,
};
use super::model::{Situation, line_feature};
pub use super::openings::opening;
use super::search::{self, win_by_fours};
pub use super::search::{Choice, is_decisive};
use super::{Limits, Verdict, survey};
use crate::game::{Cell, Position, Strength};

/// The heuristic search alone, for a count of nodes. The game must be in play.
pub fn search(position: &Position, model: &Model, nodes: u64, rng: &mut Rng) -> (Cell, Choice) {
    let board = &mut Board::new(position);
    // A forced move needs only enough search for a score.
    let nodes = if board.forced(position.to_move()).is_some() { nodes / 8 } else { nodes };
    let choice = search::best_move(board, model, position.to_move(), board.free(), Budget::nodes(nodes), rng);
    let choice = choice.expect("a game in play has a legal move");
    (position.rules().cell_at(choice.cell), choice)
}

/// The computer's move at a strength from 1 to 10.
pub fn move_at(position: &Position, strength: u8, limits: Limits) -> Option<Cell> {
    super::move_at(position, Strength::new(strength.into())?, limits)
}

/// Reviews a game, and gives the index of its turning point and whether time ran out.
pub fn review(game: &Position, within: Duration) -> (Option<usize>, bool) {
    let review = super::review(game, 0, within);
    (review.turning_point, review.is_partial)
}

/// Of the moves that are proved to lose, but not within the opponent's next three, the one that `medium` likes best.
pub fn tempting_loss(position: &Position, nodes: u64) -> Option<Cell> {
    let (findings, board) = survey::survey(position, Goal::Outcome, &Budget::nodes(nodes));
    let (losses, board) = (findings.iter().filter(|one| one.verdict == Verdict::Loss && one.within > 3), board?);
    let tempting = losses.max_by_key(|loss| board.appeal(loss.cell, position.to_move()))?;
    Some(position.rules().cell_at(tempting.cell))
}

/// A position as the model sees it.
pub struct Features {
    /// For each free cell that has any, the mover's line features, all sorted. [`LINE_FEATURES`] stands for none.
    pub cells: Vec<[u8; 4]>,
    /// The moves that the search would rate.
    pub moves: Vec<Cell>,
    /// Each feature of those moves: the move's place among them, and the weight's among the policy's.
    pub move_features: Vec<[u16; 2]>,
}

/// The position before each move of a game, or `None` where the search would not ask the model.
pub fn features(game: &Position) -> Vec<Option<Features>> {
    let rules = game.rules();
    let mut board = Board::new(&Position::new(rules, game.first()));
    let mut before = |index: usize, cell: Cell| {
        let mover = game.mover(index);
        let is_open = matches!(board.urgency(mover), Urgency::Calm | Urgency::Parry)
            && win_by_fours(&mut board, mover, &mut Budget::nodes(1000)) == Ok(None);
        let features = is_open.then(|| {
            let feature = |pair| line_feature(pair, mover).unwrap_or(LINE_FEATURES) as u8;
            let cells = board.free().into_iter().map(|cell| board.prospect(cell).pairs().map(feature));
            let situation = Situation::of(&board, mover);
            let (mut moves, mut places, mut move_features) = (Vec::new(), [0; CELL_SLOTS], Vec::new());
            for cell in situation.candidates() {
                places[cell] = moves.len() as u16;
                moves.push(rules.cell_at(cell));
            }
            situation.for_each_feature(situation.candidates(), |cell, weight| {
                move_features.push([places[cell], weight as u16])
            });
            let mut cells: Vec<_> = cells.filter(|&lines| lines != [LINE_FEATURES as u8; 4]).collect();
            cells.iter_mut().for_each(|lines| lines.sort_unstable());
            cells.sort_unstable();
            Features { cells, moves, move_features }
        });
        _ = board.play(rules.index(cell), mover);
        features
    };
    game.moves().iter().enumerate().map(|(index, &cell)| before(index, cell)).collect()
}
