//! Seat tokens, idempotency keys and the admin key. None needs a server secret, and only hashes are kept.

use uuid::Uuid;

use super::{Changed, Error, Record};
use crate::game::{Access, Seat};
use crate::store::{KeyHash, Receipt, TokenHash};

/// The right to play one seat: 256 bits, in hexadecimal.
pub struct Token(String);

impl Token {
    /// The same key gives the same token, so a repeated request gets back what was never stored.
    fn derive(game: Uuid, seat: Seat, key: &[u8]) -> Token {
        Token(hex::encode(TokenHash::of(&[b"seat", game.as_bytes(), &[seat.number()], key]).0))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

fn hash_token(token: &str) -> TokenHash {
    TokenHash::of(&[b"token", token.as_bytes()])
}

/// Gives a seat its token, unless the game does without them.
pub(super) fn issue_token(record: &mut Record, seat: Seat, keyed: Option<&Keyed>) -> Option<(Seat, Token)> {
    if record.game.access() == Access::Link {
        return None;
    }
    let token = match keyed {
        Some(keyed) => Token::derive(record.id, seat, keyed.key.as_bytes()),
        None => {
            let mut key = [0; 32];
            getrandom::fill(&mut key).expect("the operating system supplies random numbers");
            Token::derive(record.id, seat, &key)
        }
    };
    record.secrets_mut().tokens[seat.index()] = Some(hash_token(token.reveal()));
    Some((seat, token))
}

/// The seat that the bearer holds, or `None` in a game where the id is enough.
pub(super) fn held_seat(record: &Record, bearer: Option<&str>) -> Result<Option<Seat>, Error> {
    if record.game.access() == Access::Link {
        return Ok(None);
    }
    let presented = Some(hash_token(bearer.ok_or(Error::TokenRequired)?));
    let seat = Seat::BOTH.into_iter().find(|seat| record.tokens()[seat.index()] == presented);
    seat.map(Some).ok_or(Error::InvalidToken)
}

/// An idempotency key, and the request that it came with.
pub struct Keyed {
    key: String,
    pub(super) key_hash: KeyHash,
    request: KeyHash,
}

impl Keyed {
    pub fn new(key: &str, route: &str, body: &[u8]) -> Keyed {
        let key_hash = KeyHash::of(&[b"key", key.as_bytes()]);
        Keyed { key: key.into(), key_hash, request: KeyHash::of(&[route.as_bytes(), body]) }
    }

    pub(super) fn receipt(&self, held: Option<Seat>) -> Receipt {
        Receipt { key: self.key_hash, request: KeyHash::of(&[&self.request.0, &[held.map_or(0, Seat::number)]]) }
    }

    /// Whether this very request has succeeded before.
    pub(super) fn is_repeat(&self, record: &Record, held: Option<Seat>) -> Result<bool, Error> {
        match record.receipt(self.key_hash) {
            Some(receipt) if *receipt != self.receipt(held) => Err(Error::KeyReused),
            receipt => Ok(receipt.is_some()),
        }
    }

    /// The answer to a repeat: the game as it is, and any tokens that this key made.
    pub(super) fn replay(&self, record: std::sync::Arc<Record>) -> Changed {
        let derived = Seat::BOTH.map(|seat| (seat, Token::derive(record.id, seat, self.key.as_bytes())));
        let was_issued = |(seat, token): &(Seat, Token)| record.tokens()[seat.index()] == Some(hash_token(&token.0));
        Changed { tokens: derived.into_iter().filter(was_issued).collect(), record, replayed: true }
    }
}

pub(super) struct AdminKey(Option<TokenHash>);

impl AdminKey {
    pub fn new(key: Option<&str>) -> AdminKey {
        AdminKey(key.map(hash_token))
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    pub fn require(&self, bearer: Option<&str>) -> Result<(), Error> {
        let presented = hash_token(bearer.ok_or(Error::AdminKeyRequired)?);
        if self.0 == Some(presented) { Ok(()) } else { Err(Error::InvalidAdminKey) }
    }
}
