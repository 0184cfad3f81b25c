//! What runs with no server: `noughts play`, `noughts review` and `noughts piskvork`.

mod boards;
mod console;
pub mod piskvork;
pub mod play;
pub mod review;
mod saving;
mod wishes;
