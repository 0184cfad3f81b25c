//! A tournament's life: entries, rounds and results.

mod entries;
mod results;
mod rounds;
mod schedule;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

pub use results::{Correction, Ended, Ruling, Seating};
pub use swiss::{Field, Pairs};

use std::time::Duration;

use uuid::Uuid;

use super::{Conditions, KeyHash, Receipt, Score};
use crate::game::{Access, Metadata, Moment, Name, Strength, word_enum};

const WAITS_FOR: Duration = Duration::from_secs(30 * 86_400);
/// An entry that is repeated changes nothing, so only the other changes need theirs.
const RECEIPTS_KEPT: usize = 72;

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub id: Uuid,
    pub version: u64,
    pub name: Name,
    /// `None` if it is the admin's, and once that account has been removed.
    pub owner: Option<Uuid>,
    pub conditions: Conditions,
    pub programme: Programme,
    pub access: Access,
    pub metadata: Metadata,
    pub created_at: Moment,
    pub entrants: Vec<Entrant>,
    /// Hashes of the accounts that the owner has taken out.
    pub barred: Vec<KeyHash>,
    /// From 1, and 0 before the start.
    pub round: usize,
    pub next_round_at: Option<Moment>,
    /// The games of this round that have no result yet.
    pub playing: Vec<Fixture>,
    /// A row for each entrant as the one who starts, with a column for each opponent. Empty before the start.
    pub results: Vec<Played>,
    pub corrections: Vec<Correction>,
    /// This round of a round robin has changed places with the next.
    pub has_swapped_rounds: bool,
    /// It makes no more games.
    pub is_closed: bool,
    /// It is gone for its users, and its games are being called off.
    pub is_deleted: bool,
    /// A release with schema 2 made it, so its rounds keep their order and absence costs only the game.
    pub is_from_schema_2: bool,
    pub creation: Option<Receipt>,
    /// Oldest first.
    pub receipts: Vec<Receipt>,
}

word_enum! {
    pub enum TournamentFormat {
        RoundRobin = "round_robin",
        Swiss = "swiss",
    }
}

/// How it is run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Programme {
    pub format: TournamentFormat,
    pub games_per_pair: usize,
    /// Only of a Swiss. If none was asked for, it is set at the start.
    pub rounds: Option<usize>,
    pub starts_at: Option<Moment>,
    pub pause_seconds: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// `None` for the computer, and once it has been removed.
    pub account: Option<Uuid>,
    pub computer: Option<Strength>,
    pub name: Name,
    pub has_withdrawn: bool,
    pub history: History,
}

/// What the results do not show of an entrant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct History {
    pub byes: u32,
    /// Games lost by a missed first move, or by having withdrawn.
    pub forfeits: u32,
    /// First moves missed since it last made one.
    pub misses: u32,
    pub has_come: bool,
    /// Games started less games not started.
    pub balance: i32,
    /// How many of its last games it has started or, if negative, not started.
    pub run: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixture {
    pub game: Uuid,
    /// Places among the entrants. The first starts.
    pub players: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Played {
    Not,
    /// It was voided, or deleted before its end.
    Void,
    /// For the player who started.
    Scored(Score),
    BothForfeited,
}

word_enum! {
    pub enum Phase {
        Waiting = "waiting",
        InProgress = "in_progress",
        Finished = "finished",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TournamentRefusal {
    #[error(
        "The tournament has started or finished already. Only a Swiss takes late entries, until its last round is paired or its owner finishes it."
    )]
    Started,
    #[error("The tournament has had all the players that it can: 64 in a round robin, and 256 in a Swiss.")]
    Full,
    #[error(
        "A tournament needs two players to start. Each enters with POST /tournaments/{{id}}/players, its owner too."
    )]
    TooFew,
    #[error("This account cannot enter again: the owner has taken it out, or it has withdrawn since the start.")]
    Barred,
    #[error("The computer is in this tournament already, at another strength.")]
    ComputerEntered,
}

impl Programme {
    pub const USUAL: Programme = Programme {
        format: TournamentFormat::RoundRobin,
        games_per_pair: 2,
        rounds: None,
        starts_at: None,
        pause_seconds: 0,
    };

    /// For that many players.
    fn rounds(&self, players: usize) -> usize {
        let cycle = schedule::cycle(players);
        match self.format {
            TournamentFormat::RoundRobin => cycle * self.games_per_pair,
            TournamentFormat::Swiss => self.rounds.unwrap_or(swiss::usual_rounds(players)).min(cycle),
        }
    }

    pub fn game_count(&self, players: usize) -> usize {
        let rounds = self.rounds(players);
        players / 2 * if self.format == TournamentFormat::Swiss { rounds * self.games_per_pair } else { rounds }
    }
}

impl Tournament {
    pub fn new(name: Name, owner: Option<Uuid>, conditions: Conditions, access: Access, now: Moment) -> Tournament {
        Tournament {
            id: Uuid::new_v4(),
            version: 1,
            name,
            owner,
            conditions,
            programme: Programme::USUAL,
            access,
            metadata: Metadata::NONE,
            created_at: now,
            entrants: Vec::new(),
            barred: Vec::new(),
            round: 0,
            next_round_at: None,
            playing: Vec::new(),
            results: Vec::new(),
            corrections: Vec::new(),
            has_swapped_rounds: false,
            is_closed: false,
            is_deleted: false,
            is_from_schema_2: false,
            creation: None,
            receipts: Vec::new(),
        }
    }

    pub fn rounds(&self) -> usize {
        self.programme.rounds(self.entrants.len())
    }

    pub fn phase(&self) -> Phase {
        match self.round {
            0 if !self.is_closed => Phase::Waiting,
            round if self.playing.is_empty() && (self.is_closed || round >= self.rounds()) => Phase::Finished,
            _ => Phase::InProgress,
        }
    }

    /// When it is removed, if it has not started by then.
    pub fn lapses_at(&self) -> Option<Moment> {
        let since = self.programme.starts_at.map_or(self.created_at, |time| time.max(self.created_at));
        (self.round == 0 && !self.is_deleted).then(|| since.plus(WAITS_FOR))
    }

    /// When it starts, or goes on, by itself.
    pub fn due_at(&self) -> Option<Moment> {
        let time = if self.round == 0 { self.programme.starts_at } else { self.next_round_at };
        time.filter(|_| !self.is_closed && !self.is_deleted)
    }

    pub fn has_entrant(&self, account: Uuid) -> bool {
        self.place_of(account).is_some()
    }

    pub fn remember(&mut self, receipt: Receipt) {
        self.receipts.drain(..self.receipts.len().saturating_sub(RECEIPTS_KEPT - 1));
        self.receipts.push(receipt);
    }

    fn is_swiss(&self) -> bool {
        self.programme.format == TournamentFormat::Swiss
    }

    fn place_of(&self, account: Uuid) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.account == Some(account))
    }

    fn played(&self, [first, second]: [usize; 2]) -> Played {
        self.results.get(first * self.entrants.len() + second).copied().unwrap_or(Played::Not)
    }

    fn set_played(&mut self, [first, second]: [usize; 2], played: Played) {
        self.results[first * self.entrants.len() + second] = played;
    }
}
