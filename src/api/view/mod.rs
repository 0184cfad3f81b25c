//! What several routes show, as JSON.

mod game;
mod parts;

pub use game::{GameView, MoveView, Moves};
pub use parts::{BoardView, CellView, ClockView, TallyView, Time};
