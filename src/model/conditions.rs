use uuid::Uuid;

use crate::game::{Access, Clock, Game, Moment, Rules, Seat, Setup, Terms};

/// What strangers agree to play, by seeking a game or entering a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conditions {
    pub rules: Rules,
    pub clock: Clock,
    pub rated: bool,
}

impl Conditions {
    pub fn new(rules: Rules, clock: Clock, rated: bool) -> Conditions {
        Conditions { rules, clock: clock.for_strangers(), rated }
    }

    /// A running game, with no hints, whose players have yet to be named.
    pub fn game(self, first: Seat, access: Access, tournament: Option<Uuid>, now: Moment) -> Game {
        let terms = Terms { rated: self.rated, hints: false, opponent: None, tournament };
        let setup = Setup { first, access, clock: self.clock, terms, ..Setup::on(self.rules) };
        Game::new(setup, now).expect("two people with a clock can play on any terms")
    }
}
