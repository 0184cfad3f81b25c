//! Who is calling: the one place where a token or key becomes somebody.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use uuid::Uuid;

use super::attendance::Sign;
use super::bus::{Subscription, Topic};
use super::credentials::{hash_token, looks_like_account_key};
use super::storage::{Holder, Storage};
use super::{Error, Forbidden, Keyed};
use crate::game::{Moment, Seat};
use crate::model::{Record, TokenHash};
use crate::sign_in::{SignIn, User, looks_like_jwt};
use crate::store::accounts;

#[derive(Clone, Copy, PartialEq)]
pub enum Identity {
    Nobody,
    /// Some seat's, or nobody's: only a game can tell.
    Token(TokenHash),
    Account(SignedIn),
    /// Reads all that the admin does, and changes nothing.
    Reader,
    Admin,
}

#[derive(Clone, Copy, PartialEq)]
pub struct SignedIn {
    pub id: Uuid,
    pub is_suspended: bool,
    /// The hash of its key or, with a JWT, of its external id.
    pub(super) key: TokenHash,
    /// With a JWT, when that expires.
    ends_at: Option<Moment>,
}

pub enum Identified {
    Known(Identity),
    /// A good JWT, whose account has yet to be made.
    Newcomer(Arc<User>),
}

/// It has no `Debug`, which keeps its secrets out of logs.
pub struct Caller {
    pub identity: Identity,
    /// Those at one address share their turns at the computer and at lists.
    pub address: IpAddr,
    pub(super) keyed: Option<Keyed>,
    /// A change is made only to one of these versions.
    pub expected: Option<Versions>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Versions {
    Any,
    OneOf(Vec<u64>),
}

pub struct Identities {
    storage: Arc<Storage>,
    admin_key: Option<TokenHash>,
    read_key: Option<TokenHash>,
    sign_in: Option<SignIn>,
}

impl Identities {
    pub(super) fn new(
        storage: Arc<Storage>,
        admin_key: Option<&str>,
        read_key: Option<&str>,
        sign_in: Option<SignIn>,
    ) -> Identities {
        Identities { storage, admin_key: admin_key.map(hash_token), read_key: read_key.map(hash_token), sign_in }
    }

    pub async fn identify(&self, bearer: Option<&str>) -> Result<Identified, Error> {
        let Some(bearer) = bearer else { return Ok(Identified::Known(Identity::Nobody)) };
        let key = hash_token(bearer);
        Ok(Identified::Known(if self.admin_key == Some(key) {
            Identity::Admin
        } else if self.read_key == Some(key) {
            Identity::Reader
        } else if looks_like_account_key(bearer) {
            let holder = self.storage.holder(key, |store| accounts::by_key(store, key)).await?;
            let Holder { account: id, is_suspended } = holder.ok_or(Error::InvalidKey)?;
            Identity::Account(SignedIn { id, is_suspended, key, ends_at: None })
        } else if let Some(sign_in) = self.sign_in_for(bearer) {
            let now = self.storage.now();
            let user = sign_in.user(bearer, key, now).await?;
            match self.storage.holder(user.hash, |store| accounts::by_external_id(store, &user.external_id)).await? {
                Some(holder) => Identity::of_user(&user, holder, now),
                None => return Ok(Identified::Newcomer(user)),
            }
        } else {
            Identity::Token(key)
        }))
    }

    fn sign_in_for(&self, bearer: &str) -> Option<&SignIn> {
        self.sign_in.as_ref().filter(|_| looks_like_jwt(bearer))
    }

    /// For the one route that is not for them.
    pub async fn refuse_jwt(&self, bearer: &str) -> Result<(), Error> {
        let is_jwt = self.sign_in_for(bearer).is_some();
        match if is_jwt { self.identify(Some(bearer)).await? } else { return Ok(()) } {
            Identified::Known(identity) if identity.is_operator() => Ok(()),
            _ => Err(Forbidden::NoKeyToReplace.into()),
        }
    }

    pub fn jwt_issuer(&self) -> Option<&str> {
        self.sign_in.as_ref().map(SignIn::issuer)
    }

    pub fn is_read_key(&self, bearer: &str) -> bool {
        self.read_key.is_some_and(|key| key == hash_token(bearer))
    }

    /// Lets anybody in if the operator has no key.
    pub fn admit_operator(&self, identity: Identity) -> Result<(), Error> {
        self.admin_key.or(self.read_key).map_or(Ok(()), |_| identity.require_operator())
    }
}

impl SignedIn {
    /// Hears of those topics until its key ends or its JWT expires. It must then be confirmed, since its key may have
    /// ended before there was anybody to tell.
    pub(super) fn subscribe(self, storage: &Storage, topics: &[Topic]) -> Subscription {
        Identity::Account(self).subscribe(storage, [topics, &[Topic::Key(self.key.as_id())]].concat())
    }

    /// The account as it is now, unless its key has ended.
    pub(super) async fn confirm(self, storage: &Storage) -> Result<Holder, Error> {
        let holder = storage.holder(self.key, |store| accounts::by_id(store, self.id)).await?;
        holder.filter(|holder| holder.account == self.id).ok_or(Error::InvalidKey)
    }
}

impl Identity {
    pub(super) fn of_user(user: &User, Holder { account: id, is_suspended }: Holder, now: Moment) -> Identity {
        Identity::Account(SignedIn { id, is_suspended, key: user.hash, ends_at: Some(user.ends_at(now)) })
    }

    /// Hears of those topics until any JWT expires. An account is present meanwhile.
    pub(super) fn subscribe(self, storage: &Storage, topics: impl Into<Box<[Topic]>>) -> Subscription {
        let mut watch = storage.bus.subscribe(topics);
        if let Identity::Account(SignedIn { id, ends_at, .. }) = self {
            ends_at.inspect(|&time| watch.end_after(storage.now().until(time)));
            watch.stays = vec![storage.attendance.stay(Sign::of(id))];
        }
        watch
    }

    pub(super) fn seat_in(self, record: &Record) -> Option<Seat> {
        match self {
            Identity::Token(token) => record.seat_with_token(token),
            Identity::Account(account) => record.game.seat_of(account.id),
            Identity::Nobody | Identity::Reader | Identity::Admin => None,
        }
    }

    /// Notes a request to the game, if it is from one of its players.
    pub(super) fn attend(self, storage: &Storage, record: &Record) {
        self.seat_in(record).inspect(|&seat| storage.attendance.note(Sign::of_seat(record.id, seat)));
    }

    pub fn account(self) -> Option<Uuid> {
        self.signed_in().ok().map(|account| account.id)
    }

    pub fn signed_in(self) -> Result<SignedIn, Error> {
        match self {
            Identity::Account(account) => Ok(account),
            Identity::Nobody => Err(Error::KeyRequired),
            Identity::Token(_) => Err(Error::NoAccountsKey(
                "This was taken for a seat's token. A JWT has two dots in it, and needs sign-in to be set up.",
            )),
            Identity::Reader | Identity::Admin => Err(Error::NoAccountsKey("An operator's key belongs to no account.")),
        }
    }

    pub fn is_operator(self) -> bool {
        matches!(self, Identity::Reader | Identity::Admin)
    }

    pub fn require_operator(self) -> Result<(), Error> {
        match self {
            Identity::Reader | Identity::Admin => Ok(()),
            Identity::Nobody => Err(Error::OperatorKeyRequired),
            _ => Err(Error::InvalidOperatorKey),
        }
    }

    pub fn require_admin(self) -> Result<(), Error> {
        match self {
            Identity::Admin => Ok(()),
            Identity::Nobody => Err(Error::AdminKeyRequired),
            Identity::Token(_) | Identity::Account(_) | Identity::Reader => Err(Error::InvalidAdminKey),
        }
    }
}

impl Caller {
    /// The server, acting by itself.
    pub(super) const SERVER: Caller = Caller::new(Identity::Nobody, IpAddr::V4(Ipv4Addr::UNSPECIFIED));

    pub const fn new(identity: Identity, address: IpAddr) -> Caller {
        Caller { identity, address, keyed: None, expected: None }
    }

    pub fn with_key(self, keyed: Option<Keyed>) -> Caller {
        Caller { keyed: keyed.map(|keyed| keyed.belonging_to(self.identity.account())), ..self }
    }
}

impl Versions {
    pub fn includes(&self, version: u64) -> bool {
        match self {
            Versions::Any => true,
            Versions::OneOf(versions) => versions.contains(&version),
        }
    }
}
