//! What a command would do to a game. Pure, and the checks run in the order that clients are promised.

use super::credentials::{AdminKey, held_seat};
use super::{Caller, Command, Error, Record};
use crate::game::{Action, Effect, Game, Moment, OfferKind, Seat};

pub enum Decision {
    Nothing,
    Replay,
    Delete,
    Save(Box<Draft>),
}

/// A change that the rules allow.
pub struct Draft {
    pub game: Game,
    /// A new game to be made with it.
    pub rematch: Option<Box<Game>>,
    /// The seat of the caller's token.
    pub held: Option<Seat>,
    pub now: Moment,
}

/// The seat that the caller's token holds, if the command needs one.
pub fn authorise(record: &Record, command: &Command, caller: &Caller, admin: &AdminKey) -> Result<Option<Seat>, Error> {
    let bearer = caller.bearer.as_deref();
    match command {
        Command::Move(_) | Command::Act(..) => held_seat(record, bearer),
        Command::Delete if admin.require(bearer).is_err() => match held_seat(record, bearer)? {
            Some(_) if record.game.people().count() > 1 => Err(Error::SharedGame),
            held => Ok(held),
        },
        Command::Delete | Command::Join(_) | Command::Expire(_) | Command::Settle => Ok(None),
    }
}

pub fn decide(
    record: &Record,
    command: &Command,
    caller: &Caller,
    admin: &AdminKey,
    now: Moment,
) -> Result<Decision, Error> {
    let held = authorise(record, command, caller, admin)?;
    let actor = match command {
        Command::Move(asked) => record.game.actor(held, asked.player.as_ref())?,
        Command::Act(_, named) => record.game.actor(held, named.as_ref())?,
        _ => None,
    };
    if caller.keyed.as_ref().map_or(Ok(false), |keyed| keyed.is_repeat(record, held))? {
        return Ok(Decision::Replay);
    }
    if caller.expected.as_ref().is_some_and(|expected| !expected.includes(record.version)) {
        return Err(Error::VersionMismatch(record.version));
    }
    let mut game = record.game.clone();
    let effect = match command {
        Command::Delete => return Ok(Decision::Delete),
        Command::Expire(cutoff) if record.updated_at <= *cutoff => return Ok(Decision::Delete),
        Command::Expire(_) | Command::Settle => Effect::Unchanged,
        Command::Act(Action::Ask(OfferKind::Rematch), _) if record.rematch_id.is_some() => Effect::Unchanged,
        Command::Act(action, _) => game.act(actor, *action, now)?,
        Command::Move(asked) => game.play(actor, asked.target, now).map(|()| Effect::Changed)?,
        Command::Join(guest) => game.join(guest.clone(), now).map(|()| Effect::Changed)?,
    };
    let rematch = match effect {
        Effect::Unchanged => return Ok(Decision::Nothing),
        Effect::Changed => None,
        Effect::RematchAgreed => Some(Box::new(game.rematch(now))),
    };
    Ok(Decision::Save(Box::new(Draft { game, rematch, held, now })))
}
