//! The log of what is done with the admin key.

use uuid::Uuid;

use super::{Caller, Identity};
use crate::model::ShortId;

pub enum Subject {
    Game(Uuid),
    Account(Uuid),
    Tournament(Uuid),
}

/// Call it once the change is saved. Nobody else's is logged.
pub fn log(caller: &Caller, change: &str, subject: Subject) {
    const MESSAGE: &str = "the admin made a change";
    match subject {
        _ if caller.identity != Identity::Admin => {}
        Subject::Game(id) => tracing::info!(change, game = %ShortId(id), "{MESSAGE}"),
        Subject::Account(id) => tracing::info!(change, account = %ShortId(id), "{MESSAGE}"),
        Subject::Tournament(id) => tracing::info!(change, tournament = %ShortId(id), "{MESSAGE}"),
    }
}
