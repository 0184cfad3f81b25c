//! Reaching each kind of database. Nothing here knows of games.

pub mod postgres;
