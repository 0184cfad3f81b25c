//! Who has challenged whom, which is kept to limit challenges.

use std::time::Duration;

use uuid::Uuid;

use super::{Found, one};
use crate::game::{Moment, Seat};
use crate::model::{CHALLENGE_STANDS_FOR, Record};
use crate::store::Store;
use crate::store::db::{Row, Statement, sql};

pub const MOST_SENT: i64 = 20;
pub const MOST_RECEIVED: i64 = 100;
const DECLINE_HOLDS_FOR: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub struct Challenge {
    sender: Uuid,
    recipient: Uuid,
    game: Uuid,
    made_at: Moment,
}

/// Why a challenge cannot be made.
pub enum Obstacle {
    OneStands,
    Declined,
    TooManySent,
    TooManyReceived,
}

/// A null, or the number of the first obstacle.
macro_rules! obstacle {
    () => {
        "coalesce(
            (SELECT CASE WHEN game IS NULL THEN 1 ELSE 0 END FROM noughts_challenges
                WHERE sender = ?1 AND recipient = ?2 AND ends_at > ?3),
            CASE WHEN (SELECT count(game) FROM noughts_challenges WHERE sender = ?1 AND ends_at > ?3) >= ?4 THEN 2
                WHEN (SELECT count(game) FROM noughts_challenges WHERE recipient = ?2 AND ends_at > ?3) >= ?5 THEN 3
            END)"
    };
}

impl Challenge {
    /// The challenge that a game is, while it stands.
    pub fn of(record: &Record) -> Option<Challenge> {
        let (sender, recipient) = (record.game.member(Seat::One).account?, record.game.terms().opponent?);
        Some(Challenge { sender, recipient, game: record.id, made_at: record.created_at })
    }

    pub async fn obstacle(self, store: &dyn Store) -> Found<Option<Obstacle>> {
        let number = one(store, self.with_limits(concat!("SELECT ", obstacle!())), Row::take::<Option<usize>>).await?;
        let obstacles = [Obstacle::OneStands, Obstacle::Declined, Obstacle::TooManySent, Obstacle::TooManyReceived];
        Ok(number.flatten().and_then(|number| obstacles.into_iter().nth(number)))
    }

    pub(in crate::store) fn open(self) -> [Statement; 3] {
        [
            self.with_limits(concat!("SELECT 1 WHERE ", obstacle!(), " IS NULL")).guard(),
            sql!("DELETE FROM noughts_challenges WHERE sender = ?1 AND ends_at <= ?2", self.sender, self.made_at),
            self.keep(Some(self.game), self.made_at.plus(CHALLENGE_STANDS_FOR)),
        ]
    }

    pub(in crate::store) fn close(self) -> Statement {
        let sql = "DELETE FROM noughts_challenges WHERE sender = ?1 AND recipient = ?2 AND game = ?3";
        sql!(sql, self.sender, self.recipient, self.game)
    }

    /// Stops its sender for a while.
    pub fn decline(self, now: Moment) -> Statement {
        self.keep(None, now.plus(DECLINE_HOLDS_FOR))
    }

    fn keep(self, game: Option<Uuid>, until: Moment) -> Statement {
        let sql = "INSERT INTO noughts_challenges VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING";
        sql!(sql, self.sender, self.recipient, game, until)
    }

    fn with_limits(self, sql: &'static str) -> Statement {
        sql!(sql, self.sender, self.recipient, self.made_at, MOST_SENT, MOST_RECEIVED)
    }
}
