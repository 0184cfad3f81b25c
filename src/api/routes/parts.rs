//! Fields that several bodies and queries share.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::api::fault::Fault;
use crate::api::input::{Object, fields};
use crate::api::problem::Problem;
use crate::game::{
    self, CLOCK_SECONDS, Game, INCREMENT_SECONDS, Level, Pace, Position, Rules, Strength, Word, word_enum,
};
use crate::model::Conditions;
use crate::service::boards_with_openings;

pub const PAGE_SIZES: RangeInclusive<i64> = 1..=100;
pub const USUAL_PAGE: usize = 20;
const USUAL_WAIT_SECONDS: u64 = 25;
/// Under the minute after which proxies tend to give up.
pub const LONGEST_WAIT_SECONDS: u64 = 55;

fields! {
    /// Rows and columns, if any are given.
    struct Sides -> Option<(i64, i64)> {
        /// The side of a square board. Not with `rows` and `columns`.
        size: i64 = Rules::SIDES,
        rows: i64 = Rules::SIDES,
        columns: i64 = Rules::SIDES,
    }
}

impl Sides {
    fn finish(self, given: &Object) -> Option<Option<(i64, i64)>> {
        match ["size", "rows", "columns"].map(|name| given.has(name)) {
            [false, false, false] => Some(None),
            [true, false, false] => Some(Some((self.size?, self.size?))),
            [false, true, true] => Some(Some((self.rows?, self.columns?))),
            [true, ..] => {
                given.reject("size", Fault::Conflict, "cannot be given with rows or columns: use one way or the other")
            }
            [_, false, _] => {
                given.reject("rows", Fault::Missing, "is needed with columns. For a square board, give size")
            }
            [_, _, false] => {
                given.reject("columns", Fault::Missing, "is needed with rows. For a square board, give size")
            }
        }
    }
}

fields! {
    /// 3×3 by default.
    struct Board -> Rules {
        /// At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
        win_length: i64 => {"minimum": Rules::SHORTEST, "maximum": Rules::LONGEST},
        ..sides: Sides,
    }
}

impl Board {
    fn finish(self, given: &Object) -> Option<Rules> {
        rules(self.sides?, self.win_length, given)
    }
}

pub fn rules(sides: Option<(i64, i64)>, win_length: Option<i64>, given: &Object) -> Option<Rules> {
    let (rows, columns) = sides.unwrap_or((3, 3));
    Rules::new(rows, columns, win_length).map_or_else(|invalid| given.reject("win_length", Fault::Range, invalid), Some)
}

fields! {
    struct Clock -> game::Clock {
        /// The time for each move. Who runs out loses. Not with `clock_seconds`.
        turn_seconds: u32 = CLOCK_SECONDS,
        /// Each player's time for the whole game. Who runs out loses.
        clock_seconds: u32 = CLOCK_SECONDS,
        /// Added to `clock_seconds` after each move that is made on the clock. 0 by default.
        increment_seconds: u32 = INCREMENT_SECONDS,
        /// The time for each side's first move, which is off the clock. Missing it aborts the game, or in a
        /// tournament loses it. With `clock_seconds`, and in rated, paired and tournament games, it is by default the
        /// greatest of 30, `turn_seconds` and a twentieth of `clock_seconds`.
        start_seconds: u32 = CLOCK_SECONDS,
    }
}

impl Clock {
    fn finish(self, given: &Object) -> Option<game::Clock> {
        let increment = self.increment_seconds.unwrap_or(0);
        let pace = match (given.has("turn_seconds"), given.has("clock_seconds")) {
            (true, true) => {
                return given.reject(
                    "clock_seconds",
                    Fault::Conflict,
                    "cannot be given with turn_seconds: choose one kind of clock",
                );
            }
            (_, false) if increment > 0 => {
                return given.reject("increment_seconds", Fault::Conflict, "needs clock_seconds, to which it is added");
            }
            (true, false) => Some(Pace::PerTurn { seconds: self.turn_seconds? }),
            (false, true) => Some(Pace::Bank { seconds: self.clock_seconds?, increment }),
            (false, false) => None,
        };
        Some(game::Clock::new(pace, self.start_seconds))
    }
}

fields! {
    struct StrangersTerms -> Conditions {
        /// Whether the results change ratings. False by default.
        rated: bool,
        /// With `balanced`, the server places the first few marks, so that neither side is favoured.
        opening: OpeningKind,
        ..board: Board,
        ..clock: Clock,
    }
}

impl StrangersTerms {
    fn finish(self, given: &Object) -> Option<Conditions> {
        let has_opening = has_opening(self.opening, self.board?, given);
        Some(Conditions { has_opening, ..Conditions::new(self.board?, self.clock?, self.rated.unwrap_or(false)) })
    }
}

word_enum! {
    pub(crate) enum OpeningKind {
        Balanced = "balanced",
    }
}

impl OpeningKind {
    pub fn shown(conditions: Conditions) -> Option<&'static str> {
        conditions.has_opening.then(|| OpeningKind::Balanced.word())
    }
}

pub fn has_opening(asked: Option<OpeningKind>, rules: Rules, given: &Object) -> bool {
    if let Some(boards) = asked.map(|_| boards_with_openings()).filter(|boards| !boards.contains(&rules)) {
        let name = |board: &Rules| format!("{}×{} with {} in a row", board.rows(), board.columns(), board.win_length());
        let why = match rules.identity() {
            [4, 4, 3] => "after a few marks each, one side can nearly always force a win",
            _ => "none has been worked out for that board",
        };
        let (board, others) = (name(&rules), Vec::from_iter(boards.iter().map(name)).join(", "));
        given.reject::<()>(
            "opening",
            Fault::Conflict,
            format_args!("cannot be balanced on {board}: {why}. It can on {others}"),
        );
    }
    asked.is_some()
}

fields! {
    struct Computer -> Option<Strength> {
        /// Asks for the computer, at strength 1, 4 or 10.
        computer: Level,
        /// The same in finer steps. With both, `computer` must be the nearest word: `medium` from 3, and `hard` from 7.
        strength: i64 = Strength::NUMBERS,
    }
}

impl Computer {
    fn finish(self, given: &Object) -> Option<Option<Strength>> {
        match (self.computer, self.strength.and_then(Strength::new)) {
            (Some(level), Some(strength)) if strength.level() != level => {
                let (nearest, word) = (strength.level().word(), level.word());
                given.reject(
                    "strength",
                    Fault::Conflict,
                    format_args!("is nearest to {nearest}, but computer is {word}: give only one"),
                )
            }
            (level, strength) => Some(strength.or(level.map(Strength::from))),
        }
    }
}

fields! {
    /// No field is taken.
    struct Nothing {}
}

fields! {
    struct AtPly {
        /// The position after this many moves; all by default.
        ply: usize => {"maximum": Rules::MOST_CELLS},
    }
}

impl AtPly {
    pub fn of(&self, game: &Game) -> Result<Position, Problem> {
        let (mut position, played) = (game.position().clone(), game.position().moves().len());
        let ply = self.ply.unwrap_or(played);
        if ply > played {
            let detail = format!("Choose a ply from 0 to {played}, the number of moves played.");
            return Err(Problem::invalid("ply", Fault::Range, detail));
        }
        position.rewind(ply);
        Ok(position)
    }
}

fields! {
    struct Wait -> Duration {
        /// The most seconds to wait: 25 by default, clamped to 55.
        wait: u64,
    }
    => Duration::from_secs(wait.unwrap_or(USUAL_WAIT_SECONDS).min(LONGEST_WAIT_SECONDS))
}

fields! {
    /// The version to pass, and how long to wait for that, if the request is a long poll.
    struct LongPoll -> Option<(u64, Duration)> {
        /// Answer once the version has passed this, or `wait` is up.
        after: u64,
        ..wait: Wait,
    }
    => after.zip(wait)
}
