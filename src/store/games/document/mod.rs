//! The stored form of a record: JSON with a format number. `docs/stored-format.md` describes it.
//! A released format never changes. Add a new one, and keep reading this.

pub mod additions;
pub mod ending;
mod extras;
mod values;

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use self::additions::StoredAdditions;
use self::ending::StoredEnding;
use self::extras::StoredExtras;
use self::values::{Checked, moment, seat, word};
use crate::game::{
    Extras, Game, Level, Name, Offer, OfferKind, Offers, Parts, Player, Position, RematchOffers, Rules, Stoppage,
    Strength, Symbol, Word,
};
use crate::model::{Digest, Receipt, Record, Secrets};
use crate::store::{Found, StoreError};

const NEWEST_FORMAT: u32 = 2;
/// Room for a 3×3 game.
const PLAIN_BYTES: usize = 512;
const BYTES_WITH_KEYS: usize = 1536;

/// How closely the moves are checked.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    /// No move before the last may have ended the game.
    EveryLine,
    LastLine,
}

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
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    extras: Option<StoredExtras<'a>>,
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
    Aborted,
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
    let mut bytes = Vec::with_capacity(if record.secrets.is_some() { BYTES_WITH_KEYS } else { PLAIN_BYTES });
    serde_json::to_writer(&mut bytes, &Document::of(record)).expect("a document is plain data");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// The columns that hold a record.
pub struct Stored {
    pub document: String,
    pub ending: Option<String>,
    pub additions: Option<String>,
}

pub fn decode(id: Uuid, stored: &Stored) -> Found<Arc<Record>> {
    read(id, stored, Check::EveryLine)
}

/// Quicker, for a game that will not be played on. It leaves out, and logs, one that cannot be read, so that one
/// bad row does not hide the rest.
pub fn decode_to_show(id: Uuid, stored: &Stored) -> Option<Arc<Record>> {
    read(id, stored, Check::LastLine)
        .inspect_err(|error| tracing::error!(cause = error.to_string(), "skipped a game"))
        .ok()
}

fn read(id: Uuid, stored: &Stored, check: Check) -> Found<Arc<Record>> {
    let read = || serde_json::from_str::<Document>(&stored.document)?.into_record(id, stored, check);
    read().map(Arc::new).map_err(|cause| StoreError::Unreadable { id, cause: cause.to_string() })
}

impl<'a> Document<'a> {
    fn of(record: &'a Record) -> Document<'a> {
        let Parts { position, access, turn_seconds, deadline, stoppage, offers, extras, .. } = record.game.parts();
        let extras = extras.as_deref().and_then(StoredExtras::of);
        let rules = position.rules();
        let offer = |offer: Offer| (offer.kind.word(), offer.by.number());
        Document {
            // The release that knows only format 1 refuses any other, so it is kept wherever it will do.
            format: if extras.is_some() || record.game.is_aborted() { 2 } else { 1 },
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
                Stoppage::Aborted { .. } => StoredStoppage::Aborted,
            }),
            offer: offers.standing().map(offer),
            offers_made: offers.made().map(offer).collect(),
            rematch_id: record.rematch_id,
            secrets: record.secrets.as_deref().map(StoredSecrets::of),
            extras,
        }
    }

    fn into_record(self, id: Uuid, stored: &Stored, check: Check) -> Checked<Record> {
        if !(1..=NEWEST_FORMAT).contains(&self.format) {
            return Err(format!("its format is {}, and this release reads up to {NEWEST_FORMAT}", self.format).into());
        }
        let (mut parts, updated_at) = (self.parts(check)?, moment(self.updated_at)?);
        if let Some(additions) = &stored.additions {
            serde_json::from_str::<StoredAdditions>(additions)?.add_to(&mut parts)?;
        }
        let ending = stored.ending.as_deref().map(serde_json::from_str::<StoredEnding>).transpose()?;
        let finished_at = ending.map(|ending| ending.add_to(&mut parts)).transpose()?;
        let game = Game::restore(parts)?;
        Ok(Record {
            id,
            version: self.version,
            finished_at: finished_at.unwrap_or_else(|| ending::work_out(&game, self.rematch_id.is_some(), updated_at)),
            game,
            rematch_id: self.rematch_id,
            created_at: moment(self.created_at)?,
            updated_at,
            secrets: self.secrets.map(|secrets| Box::new(secrets.into_secrets())),
        })
    }

    fn parts(&self, check: Check) -> Checked<Parts> {
        let (host, guest) = match &self.players[..] {
            [host] => (host.player()?, None),
            [host, guest] => (host.player()?, Some(guest.player()?)),
            _ => return Err("it must have one or two players".into()),
        };
        let offer = |&(kind, by): &StoredOffer| Ok(Offer { kind: word(kind)?, by: seat(by)? });
        let made = self.offers_made.iter().map(offer).collect::<Checked<Vec<_>>>()?;
        Ok(Parts {
            position: self.position(check)?,
            access: word(self.access)?,
            host,
            guest,
            turn_seconds: self.turn_seconds,
            deadline: self.deadline.map(moment).transpose()?,
            stoppage: match self.stoppage {
                Some(StoredStoppage::ResignedBy(loser)) => Some(Stoppage::Resignation { loser: seat(loser)? }),
                Some(StoredStoppage::Timeout) => Some(Stoppage::Timeout),
                Some(StoredStoppage::Agreement) => Some(Stoppage::Agreement),
                Some(StoredStoppage::Aborted) => Some(Stoppage::Aborted { why: None, by: None }),
                None => None,
            },
            extras: self.extras()?.map(Box::new),
            offers: Offers::restore(self.offer.as_ref().map(offer).transpose()?, made),
        })
    }

    fn position(&self, check: Check) -> Checked<Position> {
        let rules = Rules::new(self.rows.into(), self.columns.into(), Some(self.win_length.into()))?;
        let mut position = Position::new(rules, seat(self.first_player)?);
        for (count, &number) in (1..).zip(&self.moves) {
            let cell = rules.numbered_cell(number.into()).ok_or("a move is off the board")?;
            if check == Check::EveryLine || count == self.moves.len() {
                position.play(cell)
            } else {
                position.place(cell)
            }?;
        }
        Ok(position)
    }

    fn extras(&self) -> Checked<Option<Extras>> {
        let is_rematch = |offer: &StoredOffer| offer.0 == OfferKind::Rematch.word();
        let was_cleared = self.offers_made.iter().any(|made| is_rematch(made) && self.offer != Some(*made));
        match &self.extras {
            Some(stored) => stored.extras().map(Some),
            None if was_cleared && self.rematch_id.is_none() => {
                let rematch_offers =
                    RematchOffers { cleared_at: Some(moment(self.updated_at)?), ..RematchOffers::NONE };
                Ok(Some(Extras { rematch_offers, ..Extras::NONE }))
            }
            None => Ok(None),
        }
    }
}

impl<'a> StoredPlayer<'a> {
    fn of(player: &'a Player) -> StoredPlayer<'a> {
        let Player { name, symbol, computer } = player;
        let computer = computer.map(|strength| strength.level().word());
        StoredPlayer { name: name.as_str().into(), symbol: symbol.as_str().into(), computer }
    }

    fn player(&self) -> Checked<Player> {
        let computer = self.computer.map(word::<Level>).transpose()?.map(Strength::from);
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

#[cfg(test)]
mod tests;
