//! How a game begins.

use std::ops::RangeInclusive;

use super::{Access, Applicant, Game, Moment, Move, Offers, Parts, Position, Refusal, Rules, Seat};

pub(crate) const TURN_SECONDS: RangeInclusive<i64> = 1..=604_800;

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub rules: Rules,
    pub first: Seat,
    pub access: Access,
    pub host: Applicant,
    pub guest: Option<Applicant>,
    pub turn_seconds: Option<u32>,
    pub moves: Vec<Move>,
}

impl Setup {
    /// Two people at one screen, with no clock.
    pub fn on(rules: Rules) -> Setup {
        let (host, guest) = (Applicant::default(), Some(Applicant::default()));
        Setup { rules, first: Seat::One, access: Access::Link, host, guest, turn_seconds: None, moves: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum InvalidSetup {
    #[error("The two symbols must differ in more than case.")]
    SameSymbols,
    #[error("Only one player can be the computer.")]
    TwoComputers,
    #[error("A computer needs an opponent: give two players.")]
    LoneComputer,
    #[error("Starting moves are only for link games with both players.")]
    MovesNotAllowed,
    #[error("{refusal}")]
    Move { index: usize, refusal: Refusal },
}

impl Game {
    /// The computer may be left to move.
    pub fn new(setup: Setup, now: Moment) -> Result<Game, InvalidSetup> {
        let Setup { rules, first, access, host, guest, turn_seconds, moves } = setup;
        match &guest {
            None if host.computer.is_some() => return Err(InvalidSetup::LoneComputer),
            Some(guest) if guest.computer.and(host.computer).is_some() => return Err(InvalidSetup::TwoComputers),
            _ if !moves.is_empty() && (guest.is_none() || access != Access::Link) => {
                return Err(InvalidSetup::MovesNotAllowed);
            }
            _ => {}
        }
        let taken = guest.as_ref().and_then(|guest| guest.symbol.as_ref());
        let mut game = Game(Parts {
            position: Position::new(rules, first),
            access,
            host: host.seated(Seat::One, taken).ok_or(InvalidSetup::SameSymbols)?,
            guest: None,
            turn_seconds,
            deadline: None,
            stoppage: None,
            offers: Offers::default(),
        });
        if let Some(guest) = guest {
            game.join(guest, now).map_err(|_| InvalidSetup::SameSymbols)?;
        }
        for (index, starting) in moves.iter().enumerate() {
            game.play_starting_move(starting, now).map_err(|refusal| InvalidSetup::Move { index, refusal })?;
        }
        Ok(game)
    }

    /// Unlike a later move, it may name the computer's seat, so that any game can be copied.
    fn play_starting_move(&mut self, starting: &Move, now: Moment) -> Result<(), Refusal> {
        let mover = starting.player.as_ref().map(|hint| self.identify(hint)).transpose()?;
        self.play(mover, starting.target, now)
    }

    pub fn join(&mut self, guest: Applicant, now: Moment) -> Result<(), Refusal> {
        if self.0.guest.is_some() {
            return Err(Refusal::Full);
        }
        let host = &self.0.host;
        let guest = guest.seated(Seat::Two, Some(&host.symbol)).ok_or_else(|| Refusal::SymbolTaken(host.clone()))?;
        self.0.guest = Some(guest);
        self.begin_turn(now);
        Ok(())
    }

    /// The same players and rules on an empty board, with the other player first.
    pub fn rematch(&self, now: Moment) -> Game {
        let position = Position::new(self.0.position.rules(), self.0.position.first().other());
        let mut game = Game(Parts { position, stoppage: None, ..self.0.clone() });
        game.begin_turn(now);
        game
    }
}
