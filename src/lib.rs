//! A game server for noughts and crosses, from 3×3 to 20×20.
//!
//! This library exists for the `noughts` binary and its benchmarks. Programs should use the HTTP API.

pub mod engine;
pub mod game;

mod api;
mod cli;
mod feed;
mod metrics;
mod model;
mod outbound;
mod records;
mod server;
mod service;
mod sign_in;
mod store;
mod terminal;
mod vital;
mod web;

pub use cli::run;
