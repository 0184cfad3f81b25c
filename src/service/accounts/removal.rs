//! Removing an account. One transaction ends its key and marks it. The rest is claimed work.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::Accounts;
use crate::game::{Moment, Status};
use crate::model::ShortId;
use crate::service::audit::{self, Subject};
use crate::service::games::Chore;
use crate::service::jobs::Forever;
use crate::service::storage::Job;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error, PageRequest, Step, work};
use crate::store::claims::Work;
use crate::store::{ReadKind, accounts, tournaments};

const BATCH: usize = 128;
/// After this long, an account with many games is left for its next claim.
const ONE_TURN: Duration = Duration::from_secs(1);
const WAIT_FOR_RATINGS: Duration = Duration::from_millis(25);

impl Accounts {
    /// For the admin, or for the account itself.
    pub async fn remove(&self, id: Uuid, caller: &Caller) -> Result<(), Error> {
        let own_key = caller.identity.signed_in().ok().filter(|account| account.id == id).map(|account| account.key);
        own_key.map_or_else(|| caller.identity.require_admin(), |_| Ok(()))?;
        let (storage, limit) = (&self.storage, TimeLimit::start());
        if !storage.transact(caller.address, accounts::begin_removal(id, own_key, storage.latest_time()), limit).await?
        {
            // This replica may not have heard yet that the key has ended.
            return Err(if own_key.is_some() { Error::InvalidKey } else { Error::AccountNotFound });
        }
        audit::log(caller, "delete_account", Subject::Account(id));
        let remains = || storage.ask(TimeLimit::start(), |store| accounts::has_row(store, id));
        work::wait_for(storage, Work::AccountRemoval, remains).await;
        Ok(())
    }

    pub(in crate::service) async fn keep_removing(self: Arc<Self>) -> Forever {
        work::keep_working(&self.storage, Work::AccountRemoval, |ids| work::each(ids, |id| self.clear(id))).await
    }

    /// A tournament or a game that fails does not keep the account in the others.
    async fn clear(&self, id: Uuid) -> Result<(), Error> {
        let (storage, until) = (&self.storage, Instant::now() + ONE_TURN);
        let (mut after, mut failure) = (Some(Uuid::nil()), Ok(()));
        while let Some(last) = after {
            let entered =
                storage.ask(TimeLimit::start(), |store| tournaments::of_account(store, id, last, BATCH)).await?;
            for &tournament in &entered {
                let left = self.tournaments.do_chore(tournament, Step::Forget(id)).await;
                failure = failure.and(left.map_err(|error| match error {
                    Error::Internal(cause) => Error::Internal(format!("tournament {}: {cause}", ShortId(tournament))),
                    error => error,
                }));
                if failure.is_ok() && Instant::now() > until {
                    return Ok(());
                }
            }
            after = entered.get(BATCH - 1).copied();
        }
        // A rated game's result is recorded while the account is still in it.
        let (unfinished, finished) = (vec![Status::Waiting, Status::InProgress], vec![Status::Won, Status::Draw]);
        for (statuses, chore) in [(unfinished, Chore::Abandon(id)), (finished, Chore::Forget(id))] {
            let request = PageRequest { statuses, limit: BATCH, ..PageRequest::default() };
            let mut scan = request.activity(id, false, Moment::EPOCH);
            while let entries @ [.., last] =
                &storage.ask(TimeLimit::start(), |store| store.scan(ReadKind::Background, &scan)).await?[..]
            {
                let results = join_all(entries.iter().map(|entry| self.games.do_chore(entry.id(), chore))).await;
                failure = results.into_iter().fold(failure, Result::and);
                // Each game that is done leaves the scan, and one that changes meanwhile moves to its front.
                if failure.is_err() {
                    scan.before = last.cursor;
                } else if Instant::now() > until {
                    return Ok(());
                }
            }
        }
        failure?;
        let until = Instant::now() + ONE_TURN;
        while !storage.transact_for(Job::Work, accounts::finish_removal(id)).await? {
            if Instant::now() > until {
                return Err(Error::Internal("a game of its has yet to be rated".into()));
            }
            sleep(WAIT_FOR_RATINGS).await;
        }
        Ok(())
    }
}
