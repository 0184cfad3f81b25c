//! Moves, turns and the clock.

use std::time::Duration;

use super::{Cell, Game, IllegalMove, Moment, Offers, Player, PlayerHint, Refusal, Rules, Seat, Stoppage};

/// A move as somebody asked for it.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub target: Target,
    pub player: Option<PlayerHint>,
}

/// A place that may be off the board.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    At { row: i64, column: i64 },
    Numbered(i64),
}

impl Target {
    fn on(self, rules: Rules) -> Result<Cell, Refusal> {
        match self {
            Target::At { row, .. } if rules.cell(row, 1).is_none() => Err(Refusal::RowOffBoard(rules)),
            Target::At { row, column } => rules.cell(row, column).ok_or(Refusal::ColumnOffBoard(rules)),
            Target::Numbered(number) => rules.numbered_cell(number).ok_or(Refusal::CellOffBoard(rules)),
        }
    }
}

impl From<Cell> for Target {
    fn from(cell: Cell) -> Target {
        Target::At { row: cell.row().into(), column: cell.column().into() }
    }
}

impl Game {
    /// Who a request acts for, given the seat that its token holds and the player that it names.
    pub fn actor(&self, held: Option<Seat>, hint: Option<&PlayerHint>) -> Result<Option<Seat>, Refusal> {
        let Some(hint) = hint else { return Ok(held) };
        let named = self.identify(hint)?;
        if self.player(named).is_some_and(|player| player.computer.is_some()) {
            return Err(Refusal::ComputersSeat(named.number()));
        }
        match held {
            Some(held) if held != named => Err(Refusal::OthersSeat(held.number())),
            _ => Ok(Some(named)),
        }
    }

    pub(super) fn identify(&self, hint: &PlayerHint) -> Result<Seat, Refusal> {
        let text = match hint {
            PlayerHint::Number(seat) => return Ok(*seat),
            PlayerHint::SymbolOrName(text) => text,
        };
        let fits = |player: &Player| player.symbol.resembles(text) || player.name.resembles(text);
        match Seat::BOTH.map(|seat| self.player(seat).is_some_and(fits)) {
            [true, false] => Ok(Seat::One),
            [false, true] => Ok(Seat::Two),
            [true, true] => Err(Refusal::AmbiguousPlayer),
            [false, false] => Err(Refusal::UnknownPlayer),
        }
    }

    /// Without a `mover`, plays for whoever is to move.
    pub fn play(&mut self, mover: Option<Seat>, target: Target, now: Moment) -> Result<(), Refusal> {
        let turn = self.require_turn()?;
        if mover.is_some_and(|mover| mover != turn) {
            return Err(Refusal::NotYourTurn(self.seated(turn).clone()));
        }
        let rules = self.0.position.rules();
        let cell = target.on(rules)?;
        self.0.position.play(cell).map_err(|illegal| match illegal {
            IllegalMove::Occupied(owner) => Refusal::CellOccupied { cell, by: self.seated(owner).clone() },
            IllegalMove::OffBoard => Refusal::CellOffBoard(rules),
            IllegalMove::Finished => Refusal::Over,
        })?;
        self.begin_turn(now);
        Ok(())
    }

    pub fn is_overdue(&self, now: Moment) -> bool {
        self.0.deadline.is_some_and(|deadline| deadline <= now)
    }

    /// The game as lost on time, if its deadline has come.
    pub fn timed_out(&self, now: Moment) -> Option<Game> {
        self.is_overdue(now).then(|| {
            let mut game = self.clone();
            game.stop(Stoppage::Timeout);
            game
        })
    }

    pub(super) fn require_turn(&self) -> Result<Seat, Refusal> {
        self.turn().ok_or(if self.0.guest.is_none() { Refusal::NotStarted } else { Refusal::Over })
    }

    /// After the board changes, offers lapse and the clock restarts, or stops if play has ended.
    pub(super) fn begin_turn(&mut self, now: Moment) {
        let seconds = self.turn().and(self.0.turn_seconds);
        self.0.deadline = seconds.map(|seconds| now.plus(Duration::from_secs(seconds.into())));
        self.0.offers = Offers::default();
    }

    pub(super) fn stop(&mut self, stoppage: Stoppage) {
        self.0.stoppage = Some(stoppage);
        self.0.deadline = None;
        self.0.offers = Offers::default();
    }
}
