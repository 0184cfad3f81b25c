//! The one write path. Every change to an existing game comes through here.

use std::time::Duration;

use uuid::Uuid;

use super::access::authorise;
use super::decide::{Times, decide};
use super::plan::Plan;
use super::settle::Settled;
use super::{Changed, Chore, Command, Games};
use crate::model::ShortId;
use crate::service::storage::{Loaded, Lock};
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error, Identity};

/// Long enough for a pending move to take the lock.
const GIVE_WAY_FOR: Duration = Duration::from_millis(5);

impl Games {
    pub async fn change(&self, id: Uuid, command: &Command, caller: &Caller) -> Result<Changed, Error> {
        let limit = TimeLimit::start();
        loop {
            // Anybody can ask to join, so a join is never let straight in.
            let free = if matches!(command, Command::Join(_)) { None } else { self.storage.locks.try_lock(id) };
            let lock = match free {
                Some(lock) => lock,
                None => Box::pin(self.queue_for_lock(id, command, caller, limit)).await?,
            };
            match self.change_locked(lock, command, caller, limit).await {
                Err(Error::Busy) if !limit.is_spent() => Box::pin(tokio::time::sleep(GIVE_WAY_FOR)).await,
                answer => return answer.inspect(|_| log_if_by_admin(id, command, caller)),
            }
        }
    }

    /// A game that has gone needs no chore.
    pub(in crate::service) async fn do_chore(&self, id: Uuid, chore: Chore) -> Result<(), Error> {
        match self.change(id, &Command::Chore(chore), &Caller::SERVER).await {
            Ok(_) | Err(Error::NotFound) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Only those who may change the game get to queue for it.
    async fn queue_for_lock(
        &self,
        id: Uuid,
        command: &Command,
        caller: &Caller,
        limit: TimeLimit,
    ) -> Result<Lock, Error> {
        let (record, now) = (self.storage.read(id, limit).await?, self.storage.now());
        let is_known_key = caller.keyed.as_ref().is_some_and(|keyed| record.receipt(keyed.key_hash).is_some());
        match command {
            Command::Join(_) => _ = decide(&record, command, caller, Times { now, arrived: now })?,
            _ if is_known_key => {}
            _ => _ = authorise(&record, command, caller.identity)?,
        }
        self.storage.lock(id, limit).await
    }

    pub(super) async fn change_locked(
        &self,
        lock: Lock,
        command: &Command,
        caller: &Caller,
        mut limit: TimeLimit,
    ) -> Result<Changed, Error> {
        let storage = &self.storage;
        let mut current = storage.load(&lock, limit).await?;
        loop {
            let plan = match self.settle(&current.record, command.arrived(), limit).await? {
                Settled::Into(next) => Plan::save_first(&current.record, *next),
                Settled::Already(times) => self.plan(&current.record, command, caller, times, &mut limit).await?,
            };
            current = match plan {
                Plan::Save { write, saved, is_answer } => match storage.commit(Some(&lock), write, limit).await? {
                    true if is_answer => return Ok(saved),
                    true => Loaded::just_saved(saved.record),
                    false if limit.is_spent() => return Err(Error::Busy),
                    false => Box::pin(storage.reload(&lock, limit)).await?,
                },
                Plan::Answer(answer) => match Box::pin(storage.newer_than(&lock, &current, limit)).await? {
                    Some(newer) => newer,
                    None => return Box::pin(self.stand_by(answer?, lock, command, limit)).await,
                },
            };
        }
    }

    /// A success that saved nothing still tells its caller that the change is safe.
    async fn stand_by(
        &self,
        answer: Changed,
        lock: Lock,
        command: &Command,
        limit: TimeLimit,
    ) -> Result<Changed, Error> {
        drop(lock);
        if !matches!(command, Command::Chore(_)) {
            self.storage.confirm_durable(limit).await?;
        }
        Ok(answer)
    }
}

fn log_if_by_admin(id: Uuid, command: &Command, caller: &Caller) {
    let change = match command {
        _ if caller.identity != Identity::Admin => return,
        Command::Delete => "delete_game",
        Command::Rename(..) => "rename_player",
        _ => return,
    };
    tracing::info!(change, game = %ShortId(id), "the admin made a change");
}
