//! The rules and a game's life, as pure values. Nothing here reads a clock or draws a random number.

mod level;
mod position;
mod rules;
mod seat;

pub use level::Level;
pub use position::{IllegalMove, Outcome, Position};
pub use rules::{Cell, InvalidRules, Rules};
pub use seat::Seat;
