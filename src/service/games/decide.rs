//! What a command would do to a game. Pure, and the checks run in the order that clients are promised.

use std::sync::Arc;

use uuid::Uuid;

use super::access::authorise;
use super::{Changed, Chore, Command, introduce};
use crate::game::{Access, Acted, Action, EndDetail, Game, Moment, OfferKind, Refusal, Seat};
use crate::model::{Receipt, Record};
use crate::service::credentials::issue_token;
use crate::service::{Caller, Error, draw_opening};
use crate::store::Write;
use crate::store::accounts::Introductions;

pub enum Decision {
    Nothing,
    Replay,
    /// It depends on these accounts' names, ratings and blocks.
    LookUp(Vec<Uuid>),
    Delete,
    Save(Box<Draft>),
}

/// What one request has read from the store.
#[derive(Default)]
pub struct LookedUp {
    pub newest: Option<Arc<Record>>,
    pub asked_for: Vec<Uuid>,
    pub accounts: Introductions,
    /// Between those two.
    pub has_block: bool,
    /// A rematch that has been removed is as if it had never been made.
    pub lost_rematch: Option<Uuid>,
}

/// A change that the rules allow.
pub struct Draft {
    pub game: Game,
    /// A new game to be made with it.
    pub rematch: Option<Box<Game>>,
    pub receipt: Option<Receipt>,
    pub now: Moment,
}

#[derive(Clone, Copy)]
pub struct Times {
    pub now: Moment,
    /// When the mover's clock stops.
    pub arrived: Moment,
}

pub fn decide(
    record: &Record,
    command: &Command,
    caller: &Caller,
    times: Times,
    known: &LookedUp,
) -> Result<Decision, Error> {
    let is_repeat =
        |held| caller.keyed.as_ref().map_or(Ok(false), |keyed| keyed.is_repeat(record.receipt(keyed.key_hash()), held));
    // An account's receipt says who it is, and still holds when it has left the game by declining it.
    let is_account = caller.identity.account().is_some();
    if is_account && is_repeat(None)? {
        return Ok(Decision::Replay);
    }
    let held = authorise(record, command, caller.identity)?;
    let actor = match command {
        Command::Move(asked, _) => record.game.actor(held, asked.player.as_ref())?,
        Command::Act(_, named) => record.game.actor(held, named.as_ref())?,
        _ => None,
    };
    let token_seat = held.filter(|_| !is_account);
    if !is_account && is_repeat(token_seat)? {
        return Ok(Decision::Replay);
    }
    if caller.expected.as_ref().is_some_and(|expected| !expected.includes(record.version)) {
        return Err(Error::VersionMismatch(record.version));
    }
    let (mut game, Times { now, arrived }) = (record.game.clone(), times);
    let has_rematch = record.rematch_id.is_some_and(|id| known.lost_rematch != Some(id));
    if record.rematch_id.is_some() && !has_rematch {
        game.forget_rematch();
    }
    let acted = match command {
        Command::Delete => return Ok(Decision::Delete),
        Command::Chore(Chore::Expire(cutoff)) if record.updated_at <= *cutoff => return Ok(Decision::Delete),
        Command::Act(Action::Ask(OfferKind::Rematch), _) if has_rematch => Acted::Unchanged,
        Command::Act(Action::Ask(OfferKind::Rematch), _) if has_lost_a_player(record) => {
            return Err(Error::OpponentRemoved);
        }
        Command::Act(action, _) => game.act(actor, *action, now)?,
        Command::Move(asked, _) => game.play_arrived(actor, asked.target, arrived, now).map(|()| Acted::Changed)?,
        Command::Join(guest) => {
            game.join(guest.clone(), now)?;
            if let Some(account) = caller.identity.account().filter(|_| game.access() != Access::Link) {
                game.seat_account(Seat::Two, account);
            }
            Acted::Changed
        }
        Command::Rename(seat, name) => {
            game.rename(*seat, name.clone()).then_some(()).ok_or(Refusal::SeatEmpty)?;
            compare(&game, &record.game)
        }
        // What is to be taken back must be known, and will be in a moment.
        Command::Void if game.counts_for_rating() && game.rating_changes().is_none() => return Err(Error::Busy),
        Command::Void => {
            game.void();
            compare(&game, &record.game)
        }
        Command::Chore(chore) => {
            do_chore(&mut game, *chore, now);
            compare(&game, &record.game)
        }
    };
    let mut rematch = match acted {
        Acted::Unchanged => return Ok(Decision::Nothing),
        Acted::Changed => None,
        Acted::RematchAgreed => Some(Box::new(game.rematch(|| draw_opening(game.position().rules()), now))),
    };
    if matches!(command, Command::Join(_) | Command::Act(Action::Ask(OfferKind::Rematch), _)) {
        let ids = Vec::from_iter(game.accounts().into_iter().flatten());
        match (command, &mut rematch) {
            _ if ids != known.asked_for => return Ok(Decision::LookUp(ids)),
            _ if known.has_block => return Err(Error::Blocked),
            (Command::Join(guest), _) => introduce::at_join(&mut game, guest.name.as_ref(), &known.accounts)?,
            (_, rematch) => rematch.iter_mut().try_for_each(|game| introduce::at_rematch(game, &known.accounts))?,
        }
    }
    let receipt = caller.keyed.as_ref().map(|keyed| keyed.receipt(token_seat));
    Ok(Decision::Save(Box::new(Draft { game, rematch, receipt, now })))
}

impl Draft {
    /// Adds the record of any rematch, the joiner's token and the receipt. Returns the write, and its answer.
    pub fn complete(self, old: Arc<Record>, command: &Command, caller: &Caller) -> (Write, Changed) {
        let mut new = old.next(self.game, self.now);
        if matches!(command, Command::Act(Action::Ask(OfferKind::Rematch), _)) {
            new.rematch_id = None;
        }
        let created = self.rematch.map(|game| Arc::new(new.link_rematch(*game, self.now)));
        let is_join = matches!(command, Command::Join(_));
        let token = is_join.then(|| issue_token(&mut new, Seat::Two, caller.keyed.as_ref())).flatten();
        match self.receipt {
            Some(receipt) if is_join => new.secrets_mut().join = Some(receipt),
            Some(receipt) => new.secrets_mut().remember(receipt),
            None => {}
        }
        let new = Arc::new(new);
        let write = Write { created, ..Write::swap(old, Some(new.clone()), self.now) };
        (write, Changed { tokens: Vec::from_iter(token), ..new.into() })
    }
}

fn do_chore(game: &mut Game, chore: Chore, now: Moment) {
    match chore {
        Chore::Settle | Chore::Expire(_) => {}
        Chore::ShowRatingChanges(changes) => game.show_rating_changes(changes),
        // Or an owner who is losing could escape.
        Chore::CallOff if game.terms().rated && game.have_both_moved() => {}
        Chore::CallOff => game.call_off(EndDetail::TournamentEnded),
        Chore::EndChallenge(account) => game.end_challenge(account),
        Chore::Abandon(account) => game.abandon(account, now),
        Chore::Forget(account) => game.forget(account),
    }
}

fn compare(new: &Game, old: &Game) -> Acted {
    if new == old { Acted::Unchanged } else { Acted::Changed }
}

/// Whether a person's seat has neither a token nor an account, as is left when an account is removed.
fn has_lost_a_player(record: &Record) -> bool {
    let is_held = |seat: Seat| record.tokens()[seat.index()].is_some() || record.game.member(seat).account.is_some();
    record.game.access() != Access::Link && !record.game.people().all(is_held)
}
