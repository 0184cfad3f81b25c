//! Fields that several bodies and queries share.

use std::time::Duration;

use crate::api::input::{Object, fields};
use crate::game::{Rules, TURN_SECONDS};

const USUAL_WAIT_SECONDS: u64 = 25;
/// Under the minute after which proxies tend to give up.
const LONGEST_WAIT_SECONDS: u64 = 55;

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
            [true, ..] => given.reject("size", "cannot be given with rows or columns: use one way or the other"),
            [_, false, _] => given.reject("rows", "is needed with columns. For a square board, give size"),
            [_, _, false] => given.reject("columns", "is needed with rows. For a square board, give size"),
        }
    }
}

fields! {
    /// 3×3 by default.
    struct Board -> Rules {
        /// At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
        win_length: i64 => {"minimum": 3, "maximum": 19},
        ..sides: Sides,
    }
}

impl Board {
    fn finish(self, given: &Object) -> Option<Rules> {
        let (rows, columns) = self.sides?.unwrap_or((3, 3));
        Rules::new(rows, columns, self.win_length).map_or_else(|invalid| given.reject("win_length", invalid), Some)
    }
}

fields! {
    struct Clock {
        /// The time for each move. Who runs out loses. No limit by default.
        turn_seconds: u32 = TURN_SECONDS,
    }
}

fields! {
    struct Wait -> Duration {
        /// The most seconds to wait: 25 by default, clamped to 55.
        wait: u64,
    }
}

impl Wait {
    fn finish(self, _: &Object) -> Option<Duration> {
        Some(Duration::from_secs(self.wait.unwrap_or(USUAL_WAIT_SECONDS).min(LONGEST_WAIT_SECONDS)))
    }
}

fields! {
    /// The version to pass, and how long to wait for that, if the request is a long poll.
    struct LongPoll -> Option<(u64, Duration)> {
        /// Answer once the version has passed this, or `wait` is up.
        after: u64,
        ..wait: Wait,
    }
}

impl LongPoll {
    fn finish(self, _: &Object) -> Option<Option<(u64, Duration)>> {
        Some(self.after.zip(self.wait))
    }
}
