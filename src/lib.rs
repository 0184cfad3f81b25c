//! A game server for noughts and crosses.
//!
//! The product is the `noughts` binary and its HTTP API. The library exposes only what the binary
//! and the benchmarks need.

pub mod engine;
pub mod game;
mod metrics;
mod store;
mod service;
