//! What a game is, and what can be read from it.

use super::{EndDetail, Extras, Moment, Offers, Outcome, Player, Position, Seat, Strength, word_enum};

/// A game that the rules could have reached. `setup`, `play` and `actions` make and change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game(pub(super) Parts);

/// A game's contents, unchecked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub position: Position,
    pub access: Access,
    pub host: Player,
    pub guest: Option<Player>,
    pub turn_seconds: Option<u32>,
    pub deadline: Option<Moment>,
    pub stoppage: Option<Stoppage>,
    pub offers: Offers,
    pub extras: Option<Box<Extras>>,
}

word_enum! {
    pub(crate) enum Access {
        Link = "link",
        Private = "private",
        Public = "public",
    }
}

word_enum! {
    pub(crate) enum Status {
        Waiting = "waiting",
        InProgress = "in_progress",
        Won = "won",
        Draw = "draw",
    }
}

/// An end that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stoppage {
    Resignation {
        loser: Seat,
    },
    Timeout,
    Agreement,
    /// Neither is known of one that an earlier release aborted.
    Aborted {
        why: Option<EndDetail>,
        by: Option<Seat>,
    },
}

word_enum! {
    pub(crate) enum EndReason {
        Line = "line",
        FullBoard = "full_board",
        Resignation = "resignation",
        Timeout = "timeout",
        Agreement = "agreement",
        Aborted = "aborted",
    }
}

impl Game {
    /// Rebuilds a stored game, or says which of its parts contradict each other.
    pub fn restore(parts: Parts) -> Result<Game, &'static str> {
        let game = Game(parts);
        let Parts { position, host, guest, turn_seconds, deadline, stoppage, .. } = game.parts();
        let bank = game.extras().bank.as_ref();
        if guest.is_none() && (!position.moves().is_empty() || stoppage.is_some() && !game.is_aborted()) {
            Err("it was played without a second player")
        } else if guest.as_ref().is_some_and(|guest| guest.symbol == host.symbol) {
            Err("both players have one symbol")
        } else if host.computer.is_some() && guest.as_ref().is_none_or(|guest| guest.computer.is_some()) {
            Err("no person plays in it")
        } else if position.outcome().is_some() && stoppage.is_some() {
            Err("it ended twice")
        } else if !game.clock().is_in_range() {
            Err("its time limit is out of range")
        } else if bank.is_some_and(|bank| turn_seconds.is_some() || bank.moves.len() != position.moves().len()) {
            Err("its time bank does not fit its moves")
        } else if deadline.is_some() != game.allowance().is_some() {
            Err("its deadline does not fit its state")
        } else if game.computer_to_move().is_some() {
            Err("it was left on the computer's turn")
        } else {
            Ok(game)
        }
    }

    pub fn parts(&self) -> &Parts {
        &self.0
    }

    pub fn position(&self) -> &Position {
        &self.0.position
    }

    pub fn access(&self) -> Access {
        self.0.access
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.0.deadline
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        match seat {
            Seat::One => Some(&self.0.host),
            Seat::Two => self.0.guest.as_ref(),
        }
    }

    /// The player in a seat that has moved, won, or is to move: such a seat is always filled.
    pub fn seated(&self, seat: Seat) -> &Player {
        self.player(seat).expect("play starts with both seats filled")
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> + Clone {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    /// The seats that people hold.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.players().filter(|(_, player)| player.computer.is_none()).map(|(seat, _)| seat)
    }

    pub fn status(&self) -> Status {
        match self.ending() {
            Some((_, Some(_))) => Status::Won,
            Some((_, None)) => Status::Draw,
            None if self.0.guest.is_none() => Status::Waiting,
            None => Status::InProgress,
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn is_aborted(&self) -> bool {
        matches!(self.0.stoppage, Some(Stoppage::Aborted { .. }))
    }

    /// Whether anybody may find it in the lobby.
    pub fn is_listed(&self) -> bool {
        self.0.access == Access::Public && self.terms().opponent.is_none() && !self.is_aborted()
    }

    pub fn turn(&self) -> Option<Seat> {
        (self.status() == Status::InProgress).then(|| self.0.position.to_move())
    }

    pub fn computer_to_move(&self) -> Option<Strength> {
        self.seated(self.turn()?).computer
    }

    pub fn winner(&self) -> Option<Seat> {
        self.ending()?.1
    }

    pub fn end_reason(&self) -> Option<EndReason> {
        Some(self.ending()?.0)
    }

    fn ending(&self) -> Option<(EndReason, Option<Seat>)> {
        Some(match (self.0.position.outcome(), self.0.stoppage) {
            (Some(Outcome::Line(winner)), _) => (EndReason::Line, Some(winner)),
            (Some(Outcome::FullBoard), _) => (EndReason::FullBoard, None),
            (None, Some(Stoppage::Resignation { loser })) => (EndReason::Resignation, Some(loser.other())),
            (None, Some(Stoppage::Timeout)) => (EndReason::Timeout, Some(self.0.position.to_move().other())),
            (None, Some(Stoppage::Agreement)) => (EndReason::Agreement, None),
            (None, Some(Stoppage::Aborted { .. })) => (EndReason::Aborted, None),
            (None, None) => return None,
        })
    }
}
