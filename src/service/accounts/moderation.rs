//! What the admin can do to an account, short of removing it.

use uuid::Uuid;

use super::{Accounts, Issued, Profile, keys};
use crate::game::Name;
use crate::model::{Account, AccountKey};
use crate::service::audit::{self, Subject};
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error};
use crate::store::accounts;

impl Accounts {
    /// The name goes first, so that if it is refused nothing has changed.
    pub async fn moderate(
        &self,
        id: Uuid,
        name: Option<Name>,
        suspended: Option<bool>,
        caller: &Caller,
    ) -> Result<Profile, Error> {
        caller.identity.require_admin()?;
        if let Some(name) = name {
            self.set_name(id, name, caller.address).await?;
            audit::log(caller, "rename_account", Subject::Account(id));
        }
        if let Some(suspended) = suspended {
            let change = accounts::set_suspended(id, suspended, self.storage.latest_time());
            if self.storage.transact(caller.address, change, TimeLimit::start()).await? {
                audit::log(caller, if suspended { "suspend_account" } else { "restore_account" }, Subject::Account(id));
            }
        }
        self.profile(id).await
    }

    /// Whoever has the old key can do nothing more with it, not even repeat a request.
    pub async fn issue_key(&self, id: Uuid, caller: &Caller) -> Result<Issued, Error> {
        caller.identity.require_admin()?;
        let (limit, keyed) = (TimeLimit::start(), caller.keyed.as_ref());
        while !limit.is_spent() {
            let account = self.find(id, limit).await?;
            if let Some(repeat) = self.give_key_again(account.clone(), false, keyed, limit).await? {
                return Ok(repeat);
            }
            let (key, kept) = keys::make(false, keyed, self.storage.latest_time());
            let replace = accounts::replace_key(id, account.key.map(|AccountKey { hash, .. }| hash), kept);
            if self.storage.transact(caller.address, replace, limit).await? {
                audit::log(caller, "replace_key", Subject::Account(id));
                return Ok(Issued { account: Account { key: Some(kept), ..account }, key, replayed: false });
            }
        }
        Err(Error::Busy)
    }
}
