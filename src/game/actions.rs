//! Resigning, and the things that two players agree on.

use super::{Access, Game, Moment, Offer, OfferKind, Refusal, Seat, Stoppage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Resign,
    Ask(OfferKind),
    ClearOffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Unchanged,
    Changed,
    /// The caller now makes the next game, with [`Game::rematch`].
    RematchAgreed,
}

impl Game {
    pub fn act(&mut self, actor: Option<Seat>, action: Action, now: Moment) -> Result<Effect, Refusal> {
        let actor = actor.unwrap_or_else(|| self.default_actor(action));
        match action {
            Action::Resign => {
                self.require_turn()?;
                self.stop(Stoppage::Resignation { loser: actor });
                Ok(Effect::Changed)
            }
            Action::Ask(kind) => self.ask(Offer { kind, by: actor }, now),
            Action::ClearOffer => Ok(self.0.offers.withdraw().map_or(Effect::Unchanged, |_| Effect::Changed)),
        }
    }

    fn default_actor(&self, action: Action) -> Seat {
        let to_move = self.0.position.to_move();
        match self.computer() {
            Some(computer) => computer.other(),
            None if action == Action::Ask(OfferKind::Undo) => to_move.other(),
            None => to_move,
        }
    }

    fn computer(&self) -> Option<Seat> {
        self.players().find(|(_, player)| player.computer.is_some()).map(|(seat, _)| seat)
    }

    fn ask(&mut self, offer: Offer, now: Moment) -> Result<Effect, Refusal> {
        let opponents = Offer { by: offer.by.other(), ..offer };
        if self.0.offers.standing() == Some(opponents) {
            return self.carry_out(opponents, now);
        }
        self.check_possible(offer)?;
        if self.0.access == Access::Link || self.computer().is_some() {
            self.carry_out(offer, now)
        } else if self.0.offers.standing() == Some(offer) {
            Ok(Effect::Unchanged)
        } else if self.0.offers.was_made(offer) {
            Err(Refusal::OfferRepeated(offer.kind))
        } else {
            self.0.offers.make(offer);
            Ok(Effect::Changed)
        }
    }

    fn check_possible(&self, offer: Offer) -> Result<(), Refusal> {
        if offer.kind == OfferKind::Rematch {
            return self.end_reason().map(drop).ok_or(Refusal::NotOver);
        }
        self.require_turn()?;
        match offer.kind {
            OfferKind::Undo => self.last_move_by(offer.by).map(drop),
            _ if self.computer().is_some() => Err(Refusal::ComputerDeclines),
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, offer: Offer, now: Moment) -> Result<Effect, Refusal> {
        match offer.kind {
            OfferKind::Draw => self.stop(Stoppage::Agreement),
            OfferKind::Undo => {
                let kept = self.last_move_by(offer.by)?;
                self.0.position.rewind(kept);
                self.begin_turn(now);
            }
            OfferKind::Rematch => {
                self.0.offers.withdraw();
                return Ok(Effect::RematchAgreed);
            }
        }
        Ok(Effect::Changed)
    }

    /// The index of the seat's latest move.
    fn last_move_by(&self, seat: Seat) -> Result<usize, Refusal> {
        let position = &self.0.position;
        let latest = (0..position.moves().len()).rfind(|&index| position.mover(index) == seat);
        latest.ok_or_else(|| Refusal::NothingToUndo(self.seated(seat).clone()))
    }
}
