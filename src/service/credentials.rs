//! Seat tokens, account keys and idempotency keys. None needs a server secret, and only hashes are kept.

use std::sync::{Arc, OnceLock};

use uuid::Uuid;

use super::Error;
use crate::game::{Access, Seat};
use crate::model::{KeyHash, Receipt, Record, TokenHash};

const ACCOUNT_KEY_PREFIX: &str = "nk_";

/// The right to play one seat, or to act for an account: 256 bits, in hexadecimal.
///
/// The same idempotency key gives the same one, so a repeated request gets back what was never stored.
pub struct Token(String);

impl Token {
    fn for_seat(game: Uuid, seat: Seat, keyed: Option<&Keyed>) -> Token {
        Token(derive(&[b"seat", game.as_bytes(), &[seat.number()]], keyed))
    }

    /// It is made before there is a game or a seat.
    pub(super) fn for_seek(keyed: Option<&Keyed>) -> Token {
        Token(derive(&[b"seek token"], keyed))
    }

    pub(super) fn for_account(salt: TokenHash, is_first: bool, keyed: Option<&Keyed>) -> Token {
        Token(ACCOUNT_KEY_PREFIX.to_owned() + &derive(&[b"account", &salt.0, &[is_first.into()]], keyed))
    }

    pub(super) fn hash(&self) -> TokenHash {
        hash_token(&self.0)
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

fn derive(parts: &[&[u8]], keyed: Option<&Keyed>) -> String {
    let hash = |secret: &[u8]| hex::encode(TokenHash::of(&[parts, &[secret]].concat()).0);
    keyed.map_or_else(|| hash(&random_secret().0), |keyed| hash(keyed.key.as_bytes()))
}

pub(super) fn random_secret() -> TokenHash {
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).expect("the operating system supplies random numbers");
    crate::model::Digest(secret)
}

pub(super) fn hash_token(token: &str) -> TokenHash {
    TokenHash::of(&[b"token", token.as_bytes()])
}

pub(super) fn looks_like_account_key(token: &str) -> bool {
    token.starts_with(ACCOUNT_KEY_PREFIX)
}

/// Gives a seat its token, unless the game does without them or an account holds the seat.
pub(super) fn issue_token(record: &mut Record, seat: Seat, keyed: Option<&Keyed>) -> Option<(Seat, Token)> {
    if record.game.access() == Access::Link || record.game.member(seat).account.is_some() {
        return None;
    }
    let token = Token::for_seat(record.id, seat, keyed);
    record.secrets_mut().tokens[seat.index()] = Some(token.hash());
    Some((seat, token))
}

/// An idempotency key, and the request that it came with.
#[derive(Clone)]
pub struct Keyed {
    key: String,
    account: Option<Uuid>,
    /// Not worked out until it is known whose the key is.
    key_hash: OnceLock<KeyHash>,
    request: KeyHash,
}

impl Keyed {
    pub fn new(key: &str, route: &str, body: &[u8]) -> Keyed {
        let request = KeyHash::of(&[route.as_bytes(), body]);
        Keyed { key: key.into(), account: None, key_hash: OnceLock::new(), request }
    }

    /// An account's keys meet nobody else's.
    pub(super) fn belonging_to(self, account: Option<Uuid>) -> Keyed {
        Keyed { account, key_hash: OnceLock::new(), ..self }
    }

    pub(super) fn key_hash(&self) -> KeyHash {
        *self.key_hash.get_or_init(|| match self.account {
            Some(account) => KeyHash::of(&[b"account key", account.as_bytes(), self.key.as_bytes()]),
            None => KeyHash::of(&[b"key", self.key.as_bytes()]),
        })
    }

    /// `held` is the seat of the token that came with it.
    pub(super) fn receipt(&self, held: Option<Seat>) -> Receipt {
        Receipt { key: self.key_hash(), request: KeyHash::of(&[&self.request.0, &[held.map_or(0, Seat::number)]]) }
    }

    /// Whether this very request has succeeded before, given any receipt that is kept for its key.
    pub(super) fn is_repeat(&self, kept: Option<&Receipt>, held: Option<Seat>) -> Result<bool, Error> {
        match kept {
            Some(receipt) if *receipt != self.receipt(held) => Err(Error::KeyReused),
            kept => Ok(kept.is_some()),
        }
    }

    /// The tokens of a game that this key made.
    pub(super) fn tokens_in(&self, record: &Arc<Record>) -> Vec<(Seat, Token)> {
        let derived = Seat::BOTH.map(|seat| (seat, Token::for_seat(record.id, seat, Some(self))));
        derived.into_iter().filter(|(seat, token)| record.tokens()[seat.index()] == Some(token.hash())).collect()
    }
}
