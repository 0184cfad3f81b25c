//! Every number that trades strength, speed and memory. None of them can make a verdict wrong.

use std::ops::RangeInclusive;
use std::time::Duration;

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
/// The memo of shapes grows sixteenfold with each step, and takes 512 KiB at five.
pub(super) const MEMOISED_WIN_LENGTH: usize = 5;

// Each stage may take this percentage of the time then left. The search gets what remains.

pub(super) const THREATS_SHARE_OF_MOVE: u32 = 15;
pub(super) const THREATS_SHARE_OF_ANALYSIS: u32 = 60;
pub(super) const THREATS_SHARE_BEFORE_SOLVER: u32 = 4;
pub(super) const SOLVER_SHARE_OF_MOVE: u32 = 80;
pub(super) const SOLVER_SHARE_OF_ANALYSIS: u32 = 97;
/// What the search takes when it only has to choose between proved draws.
pub(super) const DRAWN_GAME_SHARE: u32 = 5;

// Levels.

pub(super) const EASY_GLANCES: usize = 2;
/// `medium` overrates each move at random by up to this much.
pub(super) const MEDIUM_WHIM_PERCENT: i32 = 25;

// Chances and reviews.

/// The score at which the odds of winning are e to 1.
pub(super) const SCORE_PER_LOGIT: f64 = 250.0;
/// Only a proof gives a higher chance.
pub(super) const SUREST_GUESS: f64 = 0.99;
/// A short game's review takes no more than this for each move.
pub(super) const REVIEW_TIME_PER_MOVE: Duration = Duration::from_millis(250);
/// A move that gives up less chance than this is as good as the best.
pub(super) const BEST_DROP: f64 = 0.02;
pub(super) const INACCURACY_DROP: f64 = 0.1;
pub(super) const MISTAKE_DROP: f64 = 0.2;
/// At most a half, so that every move proved to lower the outcome is a blunder.
pub(super) const BLUNDER_DROP: f64 = 0.35;

// Search.

/// Moves further than this from every mark are searched only if they make a threat.
pub(super) const NEARBY: i64 = 2;
/// The depth that an ordinary move uses up. A forced block uses none.
pub(super) const PLY: i32 = 4;
pub(super) const PARRY_COST: i32 = 2;
/// In plies.
pub(super) const DEEPEST_SEARCH: i32 = 40;
/// The longest run of fours tried inside the search.
pub(super) const LEAF_FOURS: u8 = 8;
/// A node is cut off if its evaluation is this much too good for each ply of depth.
pub(super) const FUTILITY_MARGIN: i32 = 120;
/// A node counts as lost when this many of its moves all lose.
pub(super) const MOST_DEFENCES: usize = 40;

pub(super) fn moves_searched(depth: i32) -> usize {
    (5 + 3 * depth / PLY) as usize
}

pub(super) fn late_move_reduction(depth: i32, rank: usize, is_threat: bool) -> i32 {
    if depth < 2 * PLY || rank < 2 {
        return 0;
    }
    let reduction = (rank.ilog2() * depth.ilog2()) as i32 * 2 / 3;
    if is_threat { reduction / 2 } else { reduction }
}

// Move ordering.

/// How many times the solver's attacker values a line of its own above one that it blocks.
pub(super) const SOLVER_ATTACK_BIAS: u32 = 2;
pub(super) const BUILDING_PULL: i32 = 3;
pub(super) const BLOCKING_PULL: i32 = 2;
/// By `Shape`.
pub(super) const SHAPE_PULL: [i16; 12] = [0, 1, 2, 4, 10, 13, 12, 28, 34, 24, 200, 1000];
/// By `Threat`.
pub(super) const THREAT_PULL: [i16; 11] = [0, 6, 6, 0, 14, 80, 0, 14, 120, 200, 1000];

// Evaluation. Each pair is the worth of a free cell to the player to move, and to the one who waits.

pub(super) const TEMPO_WORTH: i32 = 20;
/// By `Shape`.
pub(super) const SHAPE_WORTH: [[i32; 2]; 12] =
    [[0, 0], [0, 0], [1, 1], [2, 2], [5, 4], [7, 6], [7, 6], [18, 13], [24, 17], [20, 15], [30, 30], [0, 0]];
/// By `Threat`.
pub(super) const THREAT_WORTH: [[i32; 2]; 11] =
    [[0, 0], [8, 5], [8, 5], [0, 0], [25, 12], [200, 40], [0, 0], [30, 15], [200, 60], [0, 0], [0, 0]];
/// Further cells with the same threat add nothing.
pub(super) const THREATS_COUNTED: u16 = 8;
