//! Accounts: a name, and usually a key.

mod blocks;
mod external;
mod finding;
mod keys;
mod moderation;
mod names;
mod removal;

pub use finding::Search;

use std::net::IpAddr;
use std::sync::Arc;

use uuid::Uuid;

use super::audit::{self, Subject};
use super::games::Games;
use super::lists::Lists;
use super::storage::Storage;
use super::time_limit::TimeLimit;
use super::tournaments::Tournaments;
use super::{Caller, Error, Token};
use crate::game::{Name, Rules};
use crate::model::{Account, ExternalId, Rating, Tally};
use crate::store::accounts::{self, Created, Renamed};
use crate::store::names::Unfit;
use crate::store::ratings;

pub struct Accounts {
    storage: Arc<Storage>,
    games: Arc<Games>,
    lists: Arc<Lists>,
    tournaments: Arc<Tournaments>,
}

pub struct Profile {
    pub account: Account,
    pub ratings: Vec<(Rules, Rating)>,
}

/// An account with a key that has just been made, or made by the request that this one repeats.
pub struct Issued {
    pub account: Account,
    pub key: Token,
    pub replayed: bool,
}

impl Accounts {
    pub(super) fn new(
        storage: Arc<Storage>,
        games: Arc<Games>,
        lists: Arc<Lists>,
        tournaments: Arc<Tournaments>,
    ) -> Accounts {
        Accounts { storage, games, lists, tournaments }
    }

    /// Without a name, makes up a guest's.
    pub async fn create(
        &self,
        name: Option<Name>,
        external_id: Option<ExternalId>,
        caller: &Caller,
    ) -> Result<Issued, Error> {
        if external_id.is_some() {
            caller.identity.require_admin()?;
        }
        // This key cannot belong to the account that it makes, and does not belong to any other.
        let (limit, keyed) = (TimeLimit::start(), caller.keyed.clone().map(|keyed| keyed.belonging_to(None)));
        while !limit.is_spent() {
            let (key, kept) = keys::make(true, keyed.as_ref(), self.storage.now());
            let account = Account::new(name.clone().unwrap_or_else(guest_name), kept.made_at);
            let account = Account { key: Some(kept), external_id: external_id.clone(), ..account };
            let create = accounts::create(&account, keyed.as_ref().map(|keyed| keyed.receipt(None)));
            match (self.storage.transact(caller.address, create, limit).await?, &keyed) {
                (Created::Done, _) => {
                    audit::log(caller, "create_account", Subject::Account(account.id));
                    return Ok(Issued { account, key, replayed: false });
                }
                (Created::Earlier(account, receipt), Some(keyed)) => {
                    keyed.is_repeat(Some(&receipt), None)?;
                    return self
                        .give_key_again(*account, true, Some(keyed), limit)
                        .await?
                        .ok_or(Error::KeyNoLongerGiven);
                }
                (Created::ExternalIdTaken(_), _) => return Err(Error::ExternalIdTaken),
                (Created::Refused(Unfit::Taken), _) if name.is_none() => {}
                (Created::Refused(unfit), _) => self.refuse_or_wait(unfit, limit).await?,
                _ => {}
            }
        }
        Err(Error::Busy)
    }

    pub async fn profile(&self, id: Uuid) -> Result<Profile, Error> {
        let limit = TimeLimit::start();
        let ratings = self.storage.ask(limit, |store| ratings::of_account(store, id));
        let (account, ratings) = tokio::try_join!(self.find(id, limit), ratings)?;
        Ok(Profile { account, ratings })
    }

    /// In rated games, for the first of the two.
    pub async fn versus(&self, accounts: [Uuid; 2]) -> Result<Tally, Error> {
        let limit = TimeLimit::start();
        let tally = self.storage.ask(limit, |store| ratings::versus(store, accounts));
        Ok(tokio::try_join!(tally, self.find(accounts[0], limit), self.find(accounts[1], limit))?.0)
    }

    pub async fn rename(&self, name: Name, caller: &Caller) -> Result<Profile, Error> {
        let id = caller.identity.signed_in()?.id;
        self.set_name(id, name, caller.address).await?;
        self.profile(id).await
    }

    async fn set_name(&self, id: Uuid, name: Name, client: IpAddr) -> Result<(), Error> {
        let limit = TimeLimit::start();
        loop {
            match self.storage.transact(client, accounts::rename(id, name.clone()), limit).await? {
                Renamed::Done => return Ok(()),
                Renamed::Refused(unfit) => self.refuse_or_wait(unfit, limit).await?,
                Renamed::Gone => return Err(Error::AccountNotFound),
            }
        }
    }

    async fn find(&self, id: Uuid, limit: TimeLimit) -> Result<Account, Error> {
        self.storage.ask(limit, |store| accounts::by_id(store, id)).await?.ok_or(Error::AccountNotFound)
    }
}

fn guest_name() -> Name {
    Name::new(&format!("Guest {}", fastrand::u32(1_000_000..10_000_000))).expect("a guest's name is plain")
}
