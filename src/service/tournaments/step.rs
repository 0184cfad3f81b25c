//! What a step does to a tournament, and the games that it makes. Pure: what is slow is asked for, and found elsewhere.

use uuid::Uuid;

use super::unless_deleted;
use crate::game::{Applicant, Cell, Game, Moment, Position, Seat, Setup, Slot, Strength};
use crate::model::{Correction, Field, Fixture, Pairs, Phase, Record, Seating, Tournament};
use crate::service::games::introduce;
use crate::service::openings::opening_for;
use crate::service::{Error, Forbidden, Identity, Keyed, TooMany};
use crate::store::accounts::Introductions;
use crate::store::tournaments::Situation;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// The caller or, for the admin, that account.
    Enter(Option<Uuid>),
    Withdraw,
    /// By the owner or the admin, as are the next five.
    EnterComputer(Strength),
    Bar(Uuid),
    Start,
    Correct(Correction, Seating),
    Finish,
    Delete,
    /// By the server, as are the rest: for an account that is being removed.
    Forget(Uuid),
    /// Takes in its results, and does whatever is due.
    GoOn,
    /// Deletes it if it has waited too long to start.
    Lapse,
}

/// A step, with all that a transaction needs to take it.
#[derive(Clone)]
pub(super) struct Request {
    pub step: Step,
    pub identity: Identity,
    pub keyed: Option<Keyed>,
    pub now: Moment,
    pub paired: Option<(Field, Option<Pairs>)>,
    /// The computer's, in that position.
    pub first_move: Option<(Position, Cell)>,
}

pub(super) enum Setback {
    Refused(Error),
    NeedsPairs(Field),
    NeedsFirstMove(Position, Strength),
}

impl<E: Into<Error>> From<E> for Setback {
    fn from(refusal: E) -> Setback {
        Setback::Refused(refusal.into())
    }
}

impl Request {
    /// The account whose name and limits matter.
    pub fn asker(&self) -> Option<Uuid> {
        if let Step::Enter(Some(account)) = self.step { Some(account) } else { self.identity.account() }
    }

    /// Returns whether it is a repeat, and the games that are to be made.
    pub fn apply(&self, tournament: &mut Tournament, situation: Situation) -> Result<(bool, Vec<Record>), Setback> {
        let before = tournament.clone();
        if self.identity != Identity::Nobody {
            unless_deleted(&before)?;
        }
        if let Some(keyed) = &self.keyed {
            let mut receipts = before.creation.iter().chain(&before.receipts);
            if keyed.is_repeat(receipts.find(|receipt| receipt.key == keyed.key_hash()), None)? {
                return Ok((true, Vec::new()));
            }
        }
        self.step.authorise(&before, self.identity)?;
        self.take_step(tournament, &situation)?;
        let fixtures = match self.step {
            Step::Start | Step::GoOn => {
                tournament.advance(self.now, self.paired.as_ref()).map_err(Setback::NeedsPairs)?
            }
            _ => Vec::new(),
        };
        if let Some(keyed) = self.keyed.as_ref().filter(|_| *tournament != before) {
            tournament.remember(keyed.receipt(None));
        }
        let games = fixtures.into_iter().map(|fixture| self.game_of(tournament, fixture, &situation.accounts));
        Ok((false, games.collect::<Result<_, _>>()?))
    }

    fn take_step(&self, tournament: &mut Tournament, situation: &Situation) -> Result<(), Error> {
        let Situation { accounts, asker, may_enter_another, results, voided } = situation;
        match self.step {
            Step::Enter(named) => {
                let gone = || if named.is_some() { Error::AccountNotFound } else { Error::InvalidKey };
                let (account, name) = self.asker().zip(asker.clone()).ok_or_else(gone)?;
                let is_new = !tournament.has_entrant(account);
                tournament.enter(account, name)?;
                if is_new && !may_enter_another {
                    return Err(TooMany::TournamentsEntered.into());
                }
            }
            Step::Withdraw => tournament.withdraw(self.identity.signed_in()?.id),
            Step::EnterComputer(strength) => tournament.enter_computer(strength)?,
            Step::Bar(account) => tournament.bar(account).then_some(()).ok_or(Error::NoSuchEntrant)?,
            // Its owner's removal deletes it.
            Step::Start if asker.is_none() && self.identity != Identity::Admin => return Err(Error::InvalidKey),
            Step::Start => {
                call_roll(tournament, accounts);
                tournament.start()?;
            }
            Step::Correct(correction, seating) => {
                tournament.correct(correction, seating).then_some(()).ok_or(Error::NotItsGame)?
            }
            Step::Finish => tournament.close(),
            Step::Delete => tournament.is_deleted = true,
            Step::Forget(account) => tournament.forget(account),
            Step::Lapse => tournament.is_deleted |= tournament.lapses_at().is_some_and(|lapse| lapse <= self.now),
            Step::GoOn => {
                results.iter().for_each(|&ended| tournament.record(ended));
                voided.iter().for_each(|&(game, seating)| tournament.void(game, seating));
                call_roll(tournament, accounts);
                let is_due =
                    tournament.phase() == Phase::Waiting && tournament.due_at().is_some_and(|time| time <= self.now);
                if is_due && tournament.start().is_err() {
                    tournament.close();
                }
            }
        }
        Ok(())
    }

    fn game_of(&self, tournament: &Tournament, fixture: Fixture, accounts: &Introductions) -> Result<Record, Setback> {
        let (Tournament { id, conditions, .. }, [one, two]) = (tournament, fixture.players);
        let entrants = fixture.players.map(|place| &tournament.entrants[place]);
        let [host, guest] = entrants.map(|entrant| Applicant { computer: entrant.computer, ..Applicant::default() });
        // The same for both of a pair's games.
        let seed = id.as_u64_pair().1 ^ (one.min(two) << 16 | one.max(two)) as u64;
        let mut setup = conditions.setup(tournament.access, Some(*id), || opening_for(conditions.rules, seed));
        setup.terms.rated &= host.computer.or(guest.computer).is_none();
        let slot = Some(Slot { round: tournament.round as u16, places: [one as u16, two as u16] });
        let mut game = Game::new(
            Setup { host, guest: Some(guest), metadata: tournament.metadata.clone(), slot, ..setup },
            self.now,
        )?;
        for (seat, account) in
            Seat::BOTH.into_iter().zip(entrants).filter_map(|(seat, entrant)| Some((seat, entrant.account?)))
        {
            introduce::seat(&mut game, seat, account, accounts)
                .expect("only those who answered the roll are given games");
        }
        if let Some(strength) = game.computer_to_move() {
            let known = self.first_move.as_ref().filter(|(position, _)| position == game.position());
            let &(_, cell) = known.ok_or_else(|| Setback::NeedsFirstMove(game.position().clone(), strength))?;
            game.play(None, cell.into(), self.now)?;
        }
        Ok(Record { id: fixture.game, ..Record::new(game, self.now) })
    }
}

impl Step {
    pub(super) fn authorise(self, tournament: &Tournament, identity: Identity) -> Result<(), Error> {
        match self {
            Step::Enter(Some(_)) => identity.require_admin(),
            Step::Enter(None) | Step::Withdraw => identity.signed_in().map(drop),
            Step::Forget(_) | Step::GoOn | Step::Lapse => Ok(()),
            _ if identity == Identity::Admin || tournament.owner == Some(identity.signed_in()?.id) => Ok(()),
            _ => Err(Forbidden::NotOwner.into()),
        }
    }
}

/// Before games are made, players take their present names. One whose account has gone forfeits.
fn call_roll(tournament: &mut Tournament, accounts: &Introductions) {
    let mut gone = Vec::new();
    for entrant in tournament.entrants.iter_mut().filter(|entrant| !entrant.has_withdrawn) {
        match entrant.account.and_then(|account| accounts.get(&account)) {
            Some((name, _)) => entrant.name = name.clone(),
            None => gone.extend(entrant.account),
        }
    }
    gone.into_iter().for_each(|account| tournament.forget(account));
}
