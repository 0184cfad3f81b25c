//! How a game begins.

use super::{
    Access, Applicant, Clock, Game, Metadata, Moment, Move, Offers, Opening, Parts, Player, Position, Refusal, Rules,
    Seat, Slot, Stoppage, Terms,
};

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub rules: Rules,
    pub first: Seat,
    pub access: Access,
    pub host: Applicant,
    pub guest: Option<Applicant>,
    pub clock: Clock,
    pub terms: Terms,
    pub moves: Vec<Move>,
    /// Ends it after those moves, unless they have.
    pub stoppage: Option<Stoppage>,
    pub metadata: Metadata,
    pub opening: Option<Opening>,
    pub slot: Option<Slot>,
}

impl Setup {
    /// Two people at one screen, with no clock.
    pub fn on(rules: Rules) -> Setup {
        let (host, guest) = (Applicant::default(), Some(Applicant::default()));
        Setup {
            rules,
            first: Seat::One,
            access: Access::Link,
            host,
            guest,
            clock: Clock::default(),
            terms: Terms::CASUAL,
            moves: Vec::new(),
            stoppage: None,
            metadata: Metadata::NONE,
            opening: None,
            slot: None,
        }
    }
}

impl Access {
    pub fn usual(has_account: bool) -> Access {
        if has_account { Access::Private } else { Access::Link }
    }

    /// The host and any guest, where a game's creator names no players.
    pub fn usual_players(self, has_account: bool) -> (Applicant, Option<Applicant>) {
        let has_guest = self == Access::Link || (self == Access::Private && !has_account);
        (Applicant::default(), has_guest.then(Applicant::default))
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
    #[error("A rated game needs a clock: give clock_seconds or turn_seconds.")]
    RatedWithoutClock,
    #[error("A rated game is between two accounts, so the computer cannot play in it.")]
    RatedComputer,
    #[error("A challenge keeps the second seat for its opponent, so give only your own player.")]
    ChallengeWithoutSeat,
    #[error("{refusal}")]
    Move { index: usize, refusal: Refusal },
}

impl Game {
    /// The computer may be left to move.
    pub fn new(setup: Setup, now: Moment) -> Result<Game, InvalidSetup> {
        let Setup { rules, first, access, host, guest, clock, terms, moves, stoppage, metadata, opening, slot } = setup;
        match &guest {
            None if host.computer.is_some() => return Err(InvalidSetup::LoneComputer),
            Some(guest) if guest.computer.and(host.computer).is_some() => return Err(InvalidSetup::TwoComputers),
            Some(guest) if terms.rated && guest.computer.or(host.computer).is_some() => {
                return Err(InvalidSetup::RatedComputer);
            }
            Some(_) if terms.opponent.is_some() => return Err(InvalidSetup::ChallengeWithoutSeat),
            _ if terms.rated && clock.pace.is_none() => return Err(InvalidSetup::RatedWithoutClock),
            _ if !moves.is_empty() && (guest.is_none() || access != Access::Link) => {
                return Err(InvalidSetup::MovesNotAllowed);
            }
            _ => {}
        }
        let taken = guest.as_ref().and_then(|guest| guest.symbol.as_ref());
        let host = host.seated(Seat::One, taken).ok_or(InvalidSetup::SameSymbols)?;
        let mut game = Game::waiting(Position::new(rules, first), access, host, terms);
        game.0.add(metadata, opening, slot);
        game.set_clock(if terms.rated { clock.with_start() } else { clock }, now);
        if let Some(guest) = guest {
            game.join(guest, now).map_err(|_| InvalidSetup::SameSymbols)?;
        }
        for (index, starting) in moves.iter().enumerate() {
            game.play_starting_move(starting, now).map_err(|refusal| InvalidSetup::Move { index, refusal })?;
        }
        if let Some(stoppage) = stoppage.filter(|_| !game.is_over()) {
            game.stop_clock_and_end(stoppage, now);
        }
        Ok(game)
    }

    fn waiting(position: Position, access: Access, host: Player, terms: Terms) -> Game {
        let mut game = Game(Parts {
            position,
            access,
            host,
            guest: None,
            turn_seconds: None,
            deadline: None,
            stoppage: None,
            offers: Offers::default(),
            extras: None,
        });
        if terms != Terms::CASUAL {
            game.extras_mut().terms = terms;
        }
        game
    }

    /// Unlike a later move, it may name the computer's seat, so that any game can be copied.
    fn play_starting_move(&mut self, starting: &Move, now: Moment) -> Result<(), Refusal> {
        let mover = starting.player.as_ref().map(|given| self.identify(given)).transpose()?;
        self.play(mover, starting.target, now)
    }

    pub fn join(&mut self, guest: Applicant, now: Moment) -> Result<(), Refusal> {
        if self.0.guest.is_some() {
            return Err(Refusal::Full);
        }
        if self.is_over() {
            return Err(Refusal::Over);
        }
        let host = &self.0.host;
        let guest = guest.seated(Seat::Two, Some(&host.symbol)).ok_or_else(|| Refusal::SymbolTaken(host.clone()))?;
        self.0.guest = Some(guest);
        self.release_open_seat();
        self.place_opening();
        self.begin_turn(now);
        Ok(())
    }

    /// The same players and rules on an empty board, with the other player first unless this was aborted.
    pub fn rematch(&self, fresh_opening: impl FnOnce() -> Option<Opening>, now: Moment) -> Game {
        let first = self.0.position.first();
        let position = Position::new(self.0.position.rules(), if self.is_aborted() { first } else { first.other() });
        let mut game = Game::waiting(position, self.0.access, self.0.host.clone(), self.terms());
        game.0.guest = self.0.guest.clone();
        game.0.add(self.metadata().clone(), self.next_opening(fresh_opening), None);
        for seat in Seat::BOTH {
            if let Some(account) = self.member(seat).account {
                game.seat_account(seat, account);
            }
        }
        game.set_clock(self.clock(), now);
        game.place_opening();
        game.begin_turn(now);
        game
    }
}
