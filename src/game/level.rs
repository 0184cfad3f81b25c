use std::ops::RangeInclusive;

use super::word_enum;

word_enum! {
    /// How well the computer plays.
    pub enum Level {
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
    }
}

/// The same in finer steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(u8);

impl Strength {
    pub const NUMBERS: RangeInclusive<i64> = 1..=10;

    pub fn new(number: i64) -> Option<Strength> {
        Self::NUMBERS.contains(&number).then_some(Strength(number as u8))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The nearest word.
    pub fn level(self) -> Level {
        match self.0 {
            ..=2 => Level::Easy,
            3..=6 => Level::Medium,
            _ => Level::Hard,
        }
    }

    /// Its number, if no word says as much.
    pub fn between_words(self) -> Option<u8> {
        (self != self.level().into()).then_some(self.0)
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Strength {
        Strength(match level {
            Level::Easy => 1,
            Level::Medium => 4,
            Level::Hard => 10,
        })
    }
}
