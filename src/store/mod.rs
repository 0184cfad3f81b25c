//! Where games are kept: one trait, with memory, SQLite and PostgreSQL behind it.

mod contract;
#[allow(dead_code)]
mod db;
mod digest;
mod document;
mod listing;
mod location;
mod memory;
mod postgres;
mod queue;
mod record;
mod row;
mod sqlite;

pub use contract::{Change, OpenError, Residence, Saved, Store, StoreError, Write};
pub use digest::{KeyHash, TokenHash};
pub use listing::{Cursor, Listing, Page, Section, Shelf};
pub use location::{Location, Needs};
pub use record::{Receipt, Record, Secrets, ShortId};

#[cfg(test)]
pub mod tests;
