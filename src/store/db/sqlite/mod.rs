//! SQLite, owned by one process.

mod backup;
pub mod file;
mod values;
mod worker;

pub use backup::back_up;
pub use values::{query, run_all};
pub use worker::Worker;
