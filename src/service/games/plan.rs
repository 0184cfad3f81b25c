//! From a command to the write that carries it out: the decision, the accounts in it, and the computer's reply.

use std::borrow::Cow;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use super::decide::{Decision, Draft, Times, decide};
use super::{Changed, Command, Games};
use crate::game::{Action, Game, Moment, OfferKind, Seat};
use crate::model::Record;
use crate::service::credentials::issue_token;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error};
use crate::store::Write;
use crate::store::challenges::Challenge;

const TIME_TO_SAVE: Duration = Duration::from_millis(250);

pub enum Plan {
    /// Unless it `is_answer`, the command has yet to be carried out.
    Save { write: Write, saved: Changed, is_answer: bool },
    /// There is nothing to save.
    Answer(Result<Changed, Error>),
}

impl Plan {
    pub fn save_first(old: &Arc<Record>, new: Record) -> Plan {
        let new = Arc::new(new);
        Plan::Save { write: Write::swap(old.clone(), Some(new.clone())), saved: new.into(), is_answer: false }
    }
}

impl Games {
    pub(super) async fn plan(
        &self,
        current: &Arc<Record>,
        command: &Command,
        caller: &Caller,
        times: Times,
        limit: &mut TimeLimit,
    ) -> Result<Plan, Error> {
        let base = match command {
            Command::Act(Action::Ask(OfferKind::Rematch), _) => {
                Box::pin(self.without_lost_rematch(current, *limit)).await?
            }
            _ => Cow::Borrowed(&**current),
        };
        let mut draft = match decide(&base, command, caller, times) {
            Ok(Decision::Save(draft)) => draft,
            Ok(Decision::Delete) => {
                let (write, saved) = (Write::swap(current.clone(), None), current.clone().into());
                return Ok(Plan::Save { write, saved, is_answer: true });
            }
            Ok(Decision::Nothing) => return Ok(Plan::Answer(Ok(current.clone().into()))),
            Ok(Decision::Replay) => return Ok(Plan::Answer(Ok(replay(current.clone(), caller)))),
            Err(refusal) => return Ok(Plan::Answer(Err(refusal))),
        };
        let Draft { game, rematch, now, .. } = &mut *draft;
        match (command, rematch.as_deref_mut()) {
            (Command::Join(guest), _) => Box::pin(self.introduce_at_join(game, guest, *limit)).await?,
            (_, Some(rematch)) => Box::pin(self.introduce_at_rematch(rematch, *limit)).await?,
            _ => {}
        }
        self.let_computer_move(
            rematch.as_deref_mut().unwrap_or(game),
            base.game.deadline(),
            caller.address,
            now,
            limit,
        )
        .await?;
        Ok(complete(current, &base, *draft, command, caller))
    }

    /// A rematch that has been removed is as if it had never been made.
    async fn without_lost_rematch<'a>(&self, record: &'a Record, limit: TimeLimit) -> Result<Cow<'a, Record>, Error> {
        let Some(rematch) = record.rematch_id else { return Ok(Cow::Borrowed(record)) };
        match self.storage.read(rematch, limit).await {
            Err(Error::NotFound) => {
                let mut record = Record { rematch_id: None, ..record.clone() };
                record.game.forget_rematch();
                Ok(Cow::Owned(record))
            }
            found => found.map(|_| Cow::Borrowed(record)),
        }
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
        let Some(level) = game.computer_to_move() else { return Ok(()) };
        let time_left =
            deadline.filter(|_| self.storage.is_shared()).map(|deadline| now.until(deadline.minus(TIME_TO_SAVE)));
        let cell =
            limit.paused_for(Box::pin(self.thinker.choose_move(client, game.position(), level, time_left))).await?;
        *now = self.storage.now();
        game.play(None, cell.into(), *now).map_err(|refusal| Error::Internal(format!("the computer erred: {refusal}")))
    }
}

/// The answer to a repeat: the game as it is, and any tokens that the request made.
pub(super) fn replay(record: Arc<Record>, caller: &Caller) -> Changed {
    let tokens = caller.keyed.as_ref().map(|keyed| keyed.tokens_in(&record)).unwrap_or_default();
    Changed { record, tokens, replayed: true }
}

/// Adds the record of any rematch, the joiner's token, the receipt, and the note of a declined challenge.
fn complete(old: &Arc<Record>, base: &Record, draft: Draft, command: &Command, caller: &Caller) -> Plan {
    let mut new = base.next(draft.game, draft.now);
    let created = Vec::from_iter(draft.rematch.map(|game| Arc::new(new.link_rematch(*game, draft.now))));
    let is_join = matches!(command, Command::Join(_));
    let token = is_join.then(|| issue_token(&mut new, Seat::Two, caller.keyed.as_ref())).flatten();
    match draft.receipt {
        Some(receipt) if is_join => new.secrets_mut().join = Some(receipt),
        Some(receipt) => new.secrets_mut().remember(receipt),
        None => {}
    }
    let is_by_the_challenged = old.game.terms().opponent == caller.identity.account();
    let declined = Challenge::of(old).filter(|_| is_by_the_challenged && new.game.is_aborted());
    let statements = Vec::from_iter(declined.map(|challenge| challenge.decline(draft.now)));
    let new = Arc::new(new);
    let write = Write { created, statements, ..Write::swap(old.clone(), Some(new.clone())) };
    Plan::Save { write, saved: Changed { tokens: Vec::from_iter(token), ..new.into() }, is_answer: true }
}
