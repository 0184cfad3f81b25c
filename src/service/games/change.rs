//! The one write path. Every change to an existing game comes through here.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::access::authorise;
use super::decide::{Decision, Draft, LookedUp, Times, decide};
use super::{Changed, Chore, Command, Games};
use crate::game::{Action, Cell, Game, Moment, OfferKind, Position, Strength};
use crate::model::{Couple, Record};
use crate::service::audit::{self, Subject};
use crate::service::storage::Lock;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error};
use crate::store::{Saved, Write, accounts, blocks};

/// Long enough for a pending move to take the lock.
const GIVE_WAY_FOR: Duration = Duration::from_millis(5);
const TIME_TO_SAVE: Duration = Duration::from_millis(250);

impl Games {
    pub async fn change(&self, id: Uuid, command: &Command, caller: &Caller) -> Result<Changed, Error> {
        let limit = TimeLimit::start();
        loop {
            match self.try_change(id, command, caller, true, limit).await {
                Err(Error::Busy) if !limit.is_spent() => Box::pin(tokio::time::sleep(GIVE_WAY_FOR)).await,
                answer => return answer.inspect(|_| audit::log(caller, name_in_log(command), Subject::Game(id))),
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

    /// Once the game is in the cache, its lock is held over a wait only by a change that is being saved. So no
    /// number of refusals can keep a player from moving.
    pub(super) async fn try_change(
        &self,
        id: Uuid,
        command: &Command,
        caller: &Caller,
        may_queue: bool,
        mut limit: TimeLimit,
    ) -> Result<Changed, Error> {
        let (storage, mut known, mut held) = (&self.storage, LookedUp::default(), None);
        while !limit.is_spent() {
            let lock = match held.take().or_else(|| storage.locks.try_lock(id)) {
                Some(lock) => lock,
                None if may_queue => Box::pin(self.queue_for_lock(id, command, caller, limit)).await?,
                None => break,
            };
            let current = storage.load(&lock, &mut known.newest, limit).await?;
            caller.identity.attend(storage, &current);
            let (times, settled) = self.settle(&current, command.arrived(), limit).await?;
            let decision = match settled {
                // The clock's change is saved first, as one of its own.
                Some(game) => {
                    let next = current.next(game, times.now).into();
                    storage.save(&lock, Write::swap(current, Some(next), times.now), limit).await?;
                    held = Some(lock);
                    continue;
                }
                None => decide(&current, command, caller, times, &known),
            };
            let (write, answer) = match decision {
                Ok(Decision::Delete) => (Write::swap(current.clone(), None, times.now), current.into()),
                Ok(Decision::Save(mut draft)) => {
                    let Draft { game, rematch, now, .. } = &mut *draft;
                    let game = rematch.as_deref_mut().unwrap_or(game);
                    self.let_computer_move(game, current.game.deadline(), caller.address, now, &mut limit).await?;
                    draft.complete(current, command, caller)
                }
                unsaved => {
                    drop(lock);
                    match Box::pin(self.answer_unsaved(current, unsaved, command, caller, &mut known, limit)).await? {
                        Some(answer) => return Ok(answer),
                        None => continue,
                    }
                }
            };
            let (saved, news) = storage.save(&lock, write, limit).await?;
            match saved {
                Saved::Done => {
                    if matches!(command, Command::Join(_)) {
                        caller.identity.attend(storage, &answer.record);
                    }
                    return Ok(Changed { news: news.filter(|news| news.record.is_some()), ..answer });
                }
                Saved::AccountRemoved if matches!(command, Command::Join(_)) => return Err(Error::InvalidKey),
                Saved::AccountRemoved => return Err(Error::OpponentRemoved),
                Saved::Lost | Saved::KeyTaken => held = Some(lock),
            }
        }
        Err(Error::Busy)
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
        let is_known_key = caller.keyed.as_ref().is_some_and(|keyed| record.receipt(keyed.key_hash()).is_some());
        match command {
            Command::Join(_) => {
                _ = decide(&record, command, caller, Times { now, arrived: now }, &LookedUp::default())?
            }
            _ if is_known_key => {}
            _ => _ = authorise(&record, command, caller.identity)?,
        }
        self.storage.lock(id, limit).await
    }

    /// `None` if more has been looked up, and the command is to be decided afresh.
    async fn answer_unsaved(
        &self,
        record: Arc<Record>,
        decision: Result<Decision, Error>,
        command: &Command,
        caller: &Caller,
        known: &mut LookedUp,
        limit: TimeLimit,
    ) -> Result<Option<Changed>, Error> {
        let storage = &self.storage;
        if let Ok(Decision::LookUp(ids)) = decision {
            let rules = record.game.position().rules();
            let couple = Vec::from_iter(if let [one, other] = ids[..] { Some(Couple::of(one, other)) } else { None });
            let (accounts, blocks) = tokio::try_join!(
                storage.ask(limit, |store| accounts::introduce(store, ids.clone(), rules)),
                storage.ask(limit, |store| blocks::of_couples(store, couple)),
            )?;
            (known.accounts, known.has_block) = (accounts, !blocks.is_empty());
            known.asked_for = ids;
            return Ok(None);
        }
        if !storage.is_newest(&record, &mut known.newest, limit).await? {
            return Ok(None);
        }
        let answer = match (decision?, command, record.rematch_id) {
            (Decision::Replay, ..) => Changed::replay(record, caller),
            (_, Command::Act(Action::Ask(OfferKind::Rematch), _), Some(rematch))
                if known.lost_rematch != Some(rematch) =>
            {
                match storage.read(rematch, limit).await {
                    Err(Error::NotFound) => {
                        known.lost_rematch = Some(rematch);
                        return Ok(None);
                    }
                    found => found.map(|_| record.into())?,
                }
            }
            _ => record.into(),
        };
        // A success that saved nothing still tells its caller that the change is safe.
        if !matches!(command, Command::Chore(_)) {
            storage.confirm_durable(limit).await?;
        }
        Ok(Some(answer))
    }

    /// For a game that is about to be made in a transaction, which cannot wait for a search.
    pub(in crate::service) async fn first_move(
        &self,
        position: &Position,
        strength: Strength,
        client: IpAddr,
    ) -> Result<Cell, Error> {
        self.thinker.choose_move(client, position, strength, None).await
    }

    /// If it is the computer's turn, plays its move. Its thinking is charged to neither clock nor time limit.
    ///
    /// `deadline` is the one that the person has just met. Until their move is saved, another replica would
    /// still take it for missed, so where there can be one the reply must come before it.
    pub(super) async fn let_computer_move(
        &self,
        game: &mut Game,
        deadline: Option<Moment>,
        client: IpAddr,
        now: &mut Moment,
        limit: &mut TimeLimit,
    ) -> Result<(), Error> {
        let Some(strength) = game.computer_to_move() else { return Ok(()) };
        let time_left =
            deadline.filter(|_| self.storage.is_shared()).map(|deadline| now.until(deadline.minus(TIME_TO_SAVE)));
        let cell =
            limit.paused_for(Box::pin(self.thinker.choose_move(client, game.position(), strength, time_left))).await?;
        *now = self.storage.now();
        game.play(None, cell.into(), *now).map_err(|refusal| Error::Internal(format!("the computer erred: {refusal}")))
    }
}

fn name_in_log(command: &Command) -> &'static str {
    match command {
        Command::Delete => "delete_game",
        Command::Rename(..) => "rename_player",
        Command::Void => "void_game",
        _ => "change_game",
    }
}
