//! What several routes show.

mod game;
mod parts;
mod text;

pub use game::{GameView, MoveView, Moves};
pub use parts::{BoardView, CellView, ClockView, TallyView, Time};
pub use text::drawing;
