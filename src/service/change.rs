//! The one write path. Every change to an existing game comes through here.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::credentials::issue_token;
use super::decide::{Decision, Draft, authorise, decide};
use super::locks::GameLock;
use super::patience::Patience;
use super::{Caller, Changed, Command, Error, Record, Service};
use crate::game::{Game, Moment, Seat};
use crate::store::Write;

const TIME_TO_SAVE: Duration = Duration::from_millis(150);

impl Service {
    pub async fn change(&self, id: Uuid, command: &Command, caller: &Caller) -> Result<Changed, Error> {
        let patience = Patience::start();
        let lock = match self.locks.try_lock(id) {
            Some(lock) => lock,
            None => Box::pin(self.queue_for_lock(id, command, caller, patience)).await?,
        };
        self.change_locked(&lock, command, caller, patience).await
    }

    /// Only those who may change the game get to queue for it.
    async fn queue_for_lock(
        &self,
        id: Uuid,
        command: &Command,
        caller: &Caller,
        patience: Patience,
    ) -> Result<GameLock, Error> {
        authorise(&*self.storage.latest(id, patience).await?, command, caller, &self.admin_key)?;
        self.wait_for_lock(id, patience).await
    }

    pub(super) async fn wait_for_lock(&self, id: Uuid, patience: Patience) -> Result<GameLock, Error> {
        let gave_up = || if self.storage.health.is_failing() { Error::StorageUnavailable } else { Error::GameBusy };
        patience.within(self.locks.lock(id)).await.filter(|_| !patience.is_spent()).ok_or_else(gave_up)
    }

    pub(super) async fn change_locked(
        &self,
        lock: &GameLock,
        command: &Command,
        caller: &Caller,
        mut patience: Patience,
    ) -> Result<Changed, Error> {
        let (mut current, mut is_certain) = self.storage.recall(lock, patience).await?;
        loop {
            let now = self.storage.now();
            if let Some(new) = current.game.timed_out(now).map(|game| Arc::new(current.next(game, now))) {
                let timeout = Write::Replace { old: current, new: new.clone(), rematch: None };
                if self.storage.commit(lock, timeout, patience).await? {
                    (current, is_certain) = (new, true);
                    continue;
                }
            } else {
                match decide(&current, command, caller, &self.admin_key, now) {
                    Ok(Decision::Save(mut draft)) => {
                        let Draft { game, rematch, now, .. } = &mut *draft;
                        let deadline = current.game.deadline();
                        self.let_computer_move(rematch.as_deref_mut().unwrap_or(game), deadline, now, &mut patience)
                            .await?;
                        let (write, changed) = prepare(current, *draft, command, caller);
                        if self.storage.commit(lock, write, patience).await? {
                            return Ok(changed);
                        }
                    }
                    Ok(Decision::Delete) => {
                        if self.storage.commit(lock, Write::Delete(current.clone()), patience).await? {
                            return Ok(current.into());
                        }
                    }
                    // An answer that saves nothing must not rest on a cache that may be behind.
                    _ if !is_certain => {}
                    Ok(Decision::Nothing) => return Ok(current.into()),
                    Ok(Decision::Replay) => {
                        return Ok(caller.keyed.as_ref().expect("a repeat has a key").replay(current));
                    }
                    Err(refusal) => return Err(refusal),
                }
            }
            if patience.is_spent() {
                return Err(Error::GameBusy);
            }
            (current, is_certain) = (self.storage.reload(lock, patience).await?, true);
        }
    }

    /// If it is the computer's turn, plays its move. Its thinking is charged to neither clock nor patience.
    ///
    /// `deadline` is the one that the person has just met. Until their move is saved, another replica would
    /// still take it for missed, so the reply must come before it.
    pub(super) async fn let_computer_move(
        &self,
        game: &mut Game,
        deadline: Option<Moment>,
        now: &mut Moment,
        patience: &mut Patience,
    ) -> Result<(), Error> {
        let Some(level) = game.computer_to_move() else { return Ok(()) };
        let time_left = deadline.map(|deadline| now.until(deadline.minus(TIME_TO_SAVE)));
        let cell =
            patience.excusing(Box::pin(self.thinker.choose_move(game.position().clone(), level, time_left))).await?;
        *now = self.storage.now();
        game.play(None, cell.into(), *now).map_err(|refusal| Error::Internal(format!("the computer erred: {refusal}")))
    }
}

/// Completes a change with the record of any rematch, and with its token and key.
fn prepare(old: Arc<Record>, draft: Draft, command: &Command, caller: &Caller) -> (Write, Changed) {
    let mut new = old.next(draft.game, draft.now);
    let rematch = draft.rematch.map(|game| Arc::new(new.link_rematch(*game, draft.now)));

    let keyed = caller.keyed.as_ref();
    let is_join = matches!(command, Command::Join(_));
    let token = is_join.then(|| issue_token(&mut new, Seat::Two, keyed)).flatten();
    match keyed.map(|keyed| keyed.receipt(draft.held)) {
        Some(receipt) if is_join => new.secrets_mut().join = Some(receipt),
        Some(receipt) => new.secrets_mut().remember(receipt),
        None => {}
    }
    let new = Arc::new(new);
    let changed = Changed { record: new.clone(), tokens: token.into_iter().collect(), replayed: false };
    (Write::Replace { old, new, rematch }, changed)
}
