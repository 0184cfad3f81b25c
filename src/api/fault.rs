//! The ways in which a field can be wrong.

use crate::game::{InvalidSetup, InvalidText, Refusal, word_enum};

word_enum! {
    /// `Range` is also for lengths and counts. `Conflict` is for a value that might do if the rest were otherwise.
    pub enum Fault {
        Missing = "missing",
        Unknown = "unknown",
        Repeated = "repeated",
        Type = "type",
        Range = "range",
        Conflict = "conflict",
        Value = "value",
    }
}

impl From<&InvalidText> for Fault {
    fn from(invalid: &InvalidText) -> Fault {
        match invalid {
            InvalidText::LongName(_) | InvalidText::LongSymbol | InvalidText::NotOneCharacter => Fault::Range,
            InvalidText::Blank | InvalidText::Unprintable(_) | InvalidText::Underscore => Fault::Value,
        }
    }
}

impl From<&InvalidSetup> for Fault {
    fn from(invalid: &InvalidSetup) -> Fault {
        match invalid {
            InvalidSetup::Move { refusal, .. } => match refusal {
                Refusal::RowOffBoard(_)
                | Refusal::ColumnOffBoard(_)
                | Refusal::CellOffBoard(_)
                | Refusal::NameOffBoard(_) => Fault::Range,
                Refusal::UnknownPlayer | Refusal::AmbiguousPlayer => Fault::Value,
                // The moves before it rule it out.
                _ => Fault::Conflict,
            },
            InvalidSetup::SameSymbols
            | InvalidSetup::TwoComputers
            | InvalidSetup::LoneComputer
            | InvalidSetup::MovesNotAllowed
            | InvalidSetup::RatedWithoutClock
            | InvalidSetup::RatedComputer
            | InvalidSetup::ChallengeWithoutSeat => Fault::Conflict,
        }
    }
}
