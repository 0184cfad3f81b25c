//! What goes into the write path, and what comes out.

use std::sync::Arc;

use uuid::Uuid;

use crate::game::{Action, Applicant, Moment, Move, Name, NamedPlayer, Seat};
use crate::model::Record;
use crate::service::{Caller, News, Token};

#[derive(Clone, Debug)]
pub enum Command {
    /// With the time at which it arrived.
    Move(Move, Moment),
    Join(Applicant),
    Act(Action, Option<NamedPlayer>),
    Delete,
    /// For the admin, as is the next.
    Rename(Seat, Name),
    Void,
    Chore(Chore),
}

/// What the server does to a game by itself. Doing one twice changes nothing more.
#[derive(Clone, Copy, Debug)]
pub enum Chore {
    /// Asks for nothing: like any command, it brings the game's clock up to date.
    Settle,
    /// Removes the game if it has not changed since this time.
    Expire(Moment),
    ShowRatingChanges([i32; 2]),
    /// For a tournament that has been deleted.
    CallOff,
    /// Declines or withdraws it for that account, if it is still a challenge.
    EndChallenge(Uuid),
    /// Ends the game for an account that is being removed.
    Abandon(Uuid),
    /// Takes that account out of the game.
    Forget(Uuid),
}

pub struct Changed {
    /// The game as it now is, or as it last was if the command removed it.
    pub record: Arc<Record>,
    /// For the seats that this request filled.
    pub tokens: Vec<(Seat, Token)>,
    pub replayed: bool,
    /// What watchers were told of this version, whose encoding the answer can share.
    pub news: Option<Arc<News>>,
}

impl Command {
    pub(super) fn arrived(&self) -> Option<Moment> {
        if let Command::Move(_, arrived) = self { Some(*arrived) } else { None }
    }
}

impl Changed {
    /// The answer to a repeat: the game as it is, and any tokens that the request made.
    pub(super) fn replay(record: Arc<Record>, caller: &Caller) -> Changed {
        let tokens = caller.keyed.as_ref().map(|keyed| keyed.tokens_in(&record)).unwrap_or_default();
        Changed { record, tokens, replayed: true, news: None }
    }
}

impl From<Arc<Record>> for Changed {
    fn from(record: Arc<Record>) -> Changed {
        Changed { record, tokens: Vec::new(), replayed: false, news: None }
    }
}
