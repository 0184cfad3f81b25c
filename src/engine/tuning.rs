//! Every number that trades strength, speed and memory. None of them can make a verdict wrong.

use std::ops::RangeInclusive;

// Time and memory.

/// Boards up to this size are solved without looking at the clock.
pub(super) const ALWAYS_SOLVED_CELLS: usize = 16;
/// With this few free cells the solver is tried on a board of any size.
pub(super) const ENDGAME_FREE_CELLS: usize = 24;
/// Wins and losses that take this many further moves are found without looking at the clock.
pub(super) const ALWAYS_SEEN_MOVES: u8 = 2;
/// The most moves that the threat search gives an attacker.
pub(super) const LONGEST_ATTACK: u8 = 30;
pub(super) const NODES_PER_CLOCK_READING: u64 = 32;
pub(super) const NODES_PER_MILLISECOND: u32 = 2_000;
/// A slot takes 16 bytes, and a call holds one table at a time.
pub(super) const TABLE_SLOTS: RangeInclusive<usize> = 16..=1 << 19;
/// The memo of shapes grows sixteenfold with each step, and takes 4 MiB at six. All calls share it.
pub(super) const MEMOISED_WIN_LENGTH: usize = 6;

// Each stage may take this percentage of the time then left. The search gets what remains.

pub(super) const THREATS_SHARE_OF_MOVE: u32 = 2;
pub(super) const THREATS_SHARE_OF_REVIEW: u32 = 30;
pub(super) const THREATS_SHARE_OF_ANALYSIS: u32 = 60;
pub(super) const THREATS_SHARE_BEFORE_SOLVER: u32 = 4;
pub(super) const SOLVER_SHARE_OF_MOVE: u32 = 80;
pub(super) const SOLVER_SHARE_OF_ANALYSIS: u32 = 97;
/// What the search takes when it only has to choose between proved draws.
pub(super) const DRAWN_GAME_SHARE: u32 = 5;

// Levels.

/// How a move is chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// As `easy` does, from so many cells.
    Glance(usize),
    /// As `medium` does.
    ByRule,
    /// As `hard` does, with at most so many nodes.
    Search(u64),
}

/// For each strength: how it plays, and how it plays when it lapses. Between them is the range from which its percentage of
/// lapses is drawn for each game; what lies outside 0 to 100 counts as that.
pub(super) const STRENGTHS: [(Manner, RangeInclusive<i32>, Manner); 10] = {
    use Manner::*;
    [
        (Glance(2), 0..=0, Glance(2)),
        (ByRule, -10..=150, Glance(2)),
        (ByRule, -55..=100, Glance(4)),
        (ByRule, 0..=0, ByRule),
        (Search(50), 35..=35, ByRule),
        (Search(160), 3..=3, ByRule),
        (Search(800), 0..=0, ByRule),
        (Search(3_600), 0..=0, ByRule),
        (Search(22_000), 0..=0, ByRule),
        (Search(u64::MAX), 0..=0, ByRule),
    ]
};
/// The marks that settle a game's percentage.
pub(super) const MARKS_THAT_SET_FORM: usize = 8;
/// A search of more nodes than this takes long enough to wait its turn.
pub(super) const QUICK_NODES: u64 = 1_000;
/// `medium` overrates each move at random by up to this much.
pub(super) const MEDIUM_WHIM_PERCENT: i32 = 25;

// Chances and reviews.

/// The two parts of `Odds`, as the benchmark's `chances` finds them in the engine's own games.
pub(super) const SCORE_PER_LOGIT: [f64; 2] = [280.0, 1200.0];
/// Only a proof gives a higher chance.
pub(super) const SUREST_GUESS: f64 = 0.99;
pub(super) const REVIEW_NODES: u64 = 700_000;
/// A short game's review takes no more than this for each move.
pub(super) const REVIEW_NODES_PER_MOVE: u64 = 30_000;
/// A node takes about this many times as long with a line that is too long for the memo of shapes.
pub(super) const UNMEMOISED_NODE_COST: u64 = 8;
/// The percentage of a review's nodes that all its moves share equally.
pub(super) const FIRST_LOOK_SHARE: u64 = 10;
/// Each study of a position has this many times the nodes of the last.
pub(super) const STUDY_GROWTH: u64 = 3;
/// What it costs to set one up.
pub(super) const NODES_FOR_A_STUDY: u64 = 300;
/// Nodes go to a move in step with the chance that it gives up, plus the first of these, and both at the turning point.
pub(super) const LEAST_INTEREST: f64 = 0.03;
pub(super) const TURNING_INTEREST: f64 = 1.0;
/// A player with this chance stands level.
pub(super) const LEVEL_CHANCE: f64 = 0.45;
/// A move that gives up less chance than this is as good as the best.
pub(super) const BEST_DROP: f64 = 0.02;
pub(super) const INACCURACY_DROP: f64 = 0.1;
pub(super) const MISTAKE_DROP: f64 = 0.2;
/// At most a half, so that every move proved to lower the outcome is a blunder.
pub(super) const BLUNDER_DROP: f64 = 0.35;

// Search.

/// Moves further than this from every mark are not searched.
pub(super) const NEARBY: i64 = 2;
/// Along a row, column or diagonal the limit is this instead.
pub(super) const NEARBY_IN_LINE: i64 = 3;
/// The depth that an ordinary move uses up. A forced block uses none.
pub(super) const PLY: i32 = 8;
/// In plies.
pub(super) const DEEPEST_SEARCH: i32 = 31;
/// The search ends once this many rounds in a row have found a win or a loss.
pub(super) const DECISIVE_ROUNDS: u32 = 3;
/// The longest run of fours tried inside the search.
pub(super) const LEAF_FOURS: u8 = 12;
/// A node counts as lost when this many of its moves all lose.
pub(super) const MOST_DEFENCES: usize = 30;
/// How far a round's score is expected to stray from the last one's.
pub(super) const FIRST_WINDOW: i32 = 15;
/// The depth that an answer to a coming fork uses up.
pub(super) const PARRY_COST: i32 = 5;
/// Such answers are searched this far beyond the depth at which other lines end.
pub(super) const PARRY_OVERTIME: i32 = 12;
/// From this depth, a node with no remembered move is searched a ply less deeply.
pub(super) const UNGUIDED_DEPTH: i32 = 32;

// Pruning. A pair is a base and what each ply of depth adds. Scores and ratings are in 256ths of a logit.

/// A node whose evaluation beats beta by this much is not searched.
pub(super) const SAFE_MARGIN: [i32; 2] = [0, 45];
/// The same when it faces a fork.
pub(super) const PARRY_MARGIN: [i32; 2] = [200, 45];
/// Nor is one whose evaluation is this far below alpha.
pub(super) const HOPELESS_MARGIN: [i32; 2] = [200, 150];
/// A pass is tried from this depth, by a node this far above beta, and uses up this much depth.
pub(super) const PASS_DEPTH: i32 = 40;
pub(super) const PASS_MARGIN: i32 = 100;
pub(super) const PASS_COST: [i32; 2] = [24, 2];
/// In hundredths of a move.
pub(super) const MOVES_TRIED: [i32; 2] = [200, 150];
/// Moves rated this far below the best are not tried.
pub(super) const SHORTFALL_TRIED: [i32; 2] = [600, 110];
pub(super) const ROOT_SHORTFALL_TRIED: [i32; 2] = [600, 80];
pub(super) const REDUCTION_BY_RANK: i32 = 10;
pub(super) const REDUCTION_BY_SHORTFALL: i32 = 18;
/// Taken off reductions along the best line.
pub(super) const PRINCIPAL_RELIEF: i32 = 4;
pub(super) const ROOT_REDUCTION_PERCENT: i32 = 62;

// Move ordering.

/// Added to the rating of the move that last refuted another at the same ply.
pub(super) const KILLER_BONUS: i16 = 150;
/// What a refutation adds to its cell's rating for each ply of its depth, and the most that they add up to.
pub(super) const HISTORY_PER_PLY: i32 = 4;
pub(super) const HISTORY_LIMIT: i32 = 256;
/// How many times the solver's attacker values a line of its own above one that it blocks.
pub(super) const SOLVER_ATTACK_BIAS: u32 = 2;
pub(super) const BUILDING_PULL: i32 = 3;
pub(super) const BLOCKING_PULL: i32 = 2;
/// By `Shape`.
pub(super) const SHAPE_PULL: [i32; 13] = [0, 1, 2, 4, 10, 13, 13, 12, 28, 34, 24, 200, 1000];
/// By `Threat`.
pub(super) const THREAT_PULL: [i32; 11] = [0, 6, 6, 0, 14, 80, 0, 14, 120, 200, 1000];
