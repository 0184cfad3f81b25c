//! The stored form of a record: JSON with a format number. `docs/storage.md` describes it.
//! A released format never changes. Add a new one, and keep reading this.

use std::borrow::Cow;
use std::error::Error;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::digest::Digest;
use super::{Receipt, Record, Secrets, StoreError};
use crate::game::{Game, Moment, Name, Offer, Offers, Parts, Player, Position, Rules, Seat, Stoppage, Symbol, Word};

const FORMAT: u32 = 1;

type Checked<T> = Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<'a> {
    format: u32,
    version: u64,
    created_at: i64,
    updated_at: i64,
    rows: u8,
    columns: u8,
    win_length: u8,
    access: &'a str,
    first_player: u8,
    players: Vec<StoredPlayer<'a>>,
    /// Cell numbers, from 1.
    moves: Vec<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deadline: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stoppage: Option<StoredStoppage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<StoredOffer<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    offers_made: Vec<StoredOffer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rematch_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secrets: Option<StoredSecrets>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPlayer<'a> {
    name: Cow<'a, str>,
    symbol: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    computer: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredStoppage {
    ResignedBy(u8),
    Timeout,
    Agreement,
}

/// Its kind, and who made it.
type StoredOffer<'a> = (&'a str, u8);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSecrets {
    tokens: [Option<Digest<32>>; 2],
    creation: Option<StoredReceipt>,
    join: Option<StoredReceipt>,
    recent: Vec<StoredReceipt>,
}

/// The hashes of a key and of its request.
type StoredReceipt = (Digest<16>, Digest<16>);

pub fn encode(record: &Record) -> String {
    serde_json::to_string(&Document::of(record)).expect("a document is plain data")
}

pub fn decode(id: Uuid, text: &str) -> Result<Arc<Record>, StoreError> {
    let read = || serde_json::from_str::<Document>(text)?.into_record(id);
    read().map(Arc::new).map_err(|cause| StoreError::Unreadable { id, cause: cause.to_string() })
}

/// Leaves out, and logs, a game that cannot be read, so that one bad row does not hide the rest.
pub fn decode_among_many(id: Uuid, text: &str) -> Option<Arc<Record>> {
    decode(id, text).inspect_err(|error| tracing::error!(cause = error.to_string(), "skipped a game")).ok()
}

impl<'a> Document<'a> {
    fn of(record: &'a Record) -> Document<'a> {
        let Parts { position, access, turn_seconds, deadline, stoppage, offers, .. } = record.game.parts();
        let rules = position.rules();
        let offer = |offer: Offer| (offer.kind.word(), offer.by.number());
        Document {
            format: FORMAT,
            version: record.version,
            created_at: record.created_at.0,
            updated_at: record.updated_at.0,
            rows: rules.rows(),
            columns: rules.columns(),
            win_length: rules.win_length(),
            access: access.word(),
            first_player: position.first().number(),
            players: record.game.players().map(|(_, player)| StoredPlayer::of(player)).collect(),
            moves: position.moves().iter().map(|&cell| rules.index(cell) as u16 + 1).collect(),
            turn_seconds: *turn_seconds,
            deadline: deadline.map(|deadline| deadline.0),
            stoppage: stoppage.map(|stoppage| match stoppage {
                Stoppage::Resignation { loser } => StoredStoppage::ResignedBy(loser.number()),
                Stoppage::Timeout => StoredStoppage::Timeout,
                Stoppage::Agreement => StoredStoppage::Agreement,
            }),
            offer: offers.standing().map(offer),
            offers_made: offers.made().map(offer).collect(),
            rematch_id: record.rematch_id,
            secrets: record.secrets.as_deref().map(StoredSecrets::of),
        }
    }

    fn into_record(self, id: Uuid) -> Checked<Record> {
        if self.format != FORMAT {
            return Err(format!("its format is {}, and this release reads {FORMAT}", self.format).into());
        }
        Ok(Record {
            id,
            version: self.version,
            game: Game::restore(self.parts()?)?,
            rematch_id: self.rematch_id,
            created_at: moment(self.created_at)?,
            updated_at: moment(self.updated_at)?,
            secrets: self.secrets.map(|secrets| Box::new(secrets.into_secrets())),
        })
    }

    fn parts(&self) -> Checked<Parts> {
        let (host, guest) = match &self.players[..] {
            [host] => (host.player()?, None),
            [host, guest] => (host.player()?, Some(guest.player()?)),
            _ => return Err("it must have one or two players".into()),
        };
        let offer = |&(kind, by): &StoredOffer| Ok(Offer { kind: word(kind)?, by: seat(by)? });
        let made = self.offers_made.iter().map(offer).collect::<Checked<Vec<_>>>()?;
        Ok(Parts {
            position: self.position()?,
            access: word(self.access)?,
            host,
            guest,
            turn_seconds: self.turn_seconds,
            deadline: self.deadline.map(moment).transpose()?,
            stoppage: match self.stoppage {
                Some(StoredStoppage::ResignedBy(loser)) => Some(Stoppage::Resignation { loser: seat(loser)? }),
                Some(StoredStoppage::Timeout) => Some(Stoppage::Timeout),
                Some(StoredStoppage::Agreement) => Some(Stoppage::Agreement),
                None => None,
            },
            offers: Offers::restore(self.offer.as_ref().map(offer).transpose()?, made),
        })
    }

    fn position(&self) -> Checked<Position> {
        let rules = Rules::new(self.rows.into(), self.columns.into(), Some(self.win_length.into()))?;
        let mut position = Position::new(rules, seat(self.first_player)?);
        for &number in &self.moves {
            position.play(rules.numbered_cell(number.into()).ok_or("a move is off the board")?)?;
        }
        Ok(position)
    }
}

impl<'a> StoredPlayer<'a> {
    fn of(player: &'a Player) -> StoredPlayer<'a> {
        let Player { name, symbol, computer } = player;
        StoredPlayer { name: name.as_str().into(), symbol: symbol.as_str().into(), computer: computer.map(Word::word) }
    }

    fn player(&self) -> Checked<Player> {
        let computer = self.computer.map(word).transpose()?;
        Ok(Player { name: Name::restore(&self.name)?, symbol: Symbol::restore(&self.symbol)?, computer })
    }
}

impl StoredSecrets {
    fn of(secrets: &Secrets) -> StoredSecrets {
        let pair = |receipt: Receipt| (receipt.key, receipt.request);
        let recent = secrets.recent.iter().copied().map(pair).collect();
        StoredSecrets {
            tokens: secrets.tokens,
            creation: secrets.creation.map(pair),
            join: secrets.join.map(pair),
            recent,
        }
    }

    fn into_secrets(self) -> Secrets {
        let receipt = |(key, request): StoredReceipt| Receipt { key, request };
        let recent = self.recent.into_iter().map(receipt).collect();
        Secrets { tokens: self.tokens, creation: self.creation.map(receipt), join: self.join.map(receipt), recent }
    }
}

fn word<W: Word>(text: &str) -> Checked<W> {
    Ok(W::from_word(text).ok_or_else(|| format!("{text:?} is not a known value"))?)
}

fn seat(number: u8) -> Checked<Seat> {
    Ok(Seat::from_number(number.into()).ok_or("a player's number must be 1 or 2")?)
}

fn moment(micros: i64) -> Checked<Moment> {
    let in_range = (Moment::EPOCH..=Moment::LATEST).contains(&Moment(micros));
    Ok(in_range.then_some(Moment(micros)).ok_or("a time is out of range")?)
}

#[cfg(test)]
mod tests;
