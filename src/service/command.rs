//! What goes into the write path, and what comes out.

use std::sync::Arc;

use super::{Keyed, Record, Token};
use crate::game::{Action, Applicant, Moment, Move, PlayerHint, Seat};

#[derive(Clone, Debug)]
pub enum Command {
    Move(Move),
    Join(Applicant),
    Act(Action, Option<PlayerHint>),
    Delete,
    /// Removes the game if it has not changed since this time.
    Expire(Moment),
    /// Asks for nothing: like any command, it loads the game and saves a timeout that is due.
    Settle,
}

/// What a request says about itself. It has no `Debug`, which keeps its secrets out of logs.
#[derive(Default)]
pub struct Caller {
    pub bearer: Option<String>,
    pub keyed: Option<Keyed>,
    /// The change is made only to one of these versions.
    pub expected: Option<Versions>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Versions {
    Any,
    OneOf(Vec<u64>),
}

impl Versions {
    pub fn includes(&self, version: u64) -> bool {
        match self {
            Versions::Any => true,
            Versions::OneOf(versions) => versions.contains(&version),
        }
    }
}

pub struct Changed {
    /// The game as it now is, or as it last was if the command removed it.
    pub record: Arc<Record>,
    /// For the seats that this request filled.
    pub tokens: Vec<(Seat, Token)>,
    pub replayed: bool,
}

impl From<Arc<Record>> for Changed {
    fn from(record: Arc<Record>) -> Changed {
        Changed { record, tokens: Vec::new(), replayed: false }
    }
}
