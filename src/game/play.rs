//! Moves and turns.

use super::{Cell, Game, IllegalMove, Moment, NamedPlayer, Offers, Player, Refusal, Rules, Seat, Stoppage};

/// A move as somebody asked for it.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub target: Target,
    pub player: Option<NamedPlayer>,
}

/// A place that may be off the board.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    At { row: i64, column: i64 },
    Numbered(i64),
    Named { column: u8, from_bottom: u16 },
}

impl Target {
    pub fn on(self, rules: Rules) -> Result<Cell, Refusal> {
        match self {
            Target::At { row, .. } if rules.cell(row, 1).is_none() => Err(Refusal::RowOffBoard(rules)),
            Target::At { row, column } => rules.cell(row, column).ok_or(Refusal::ColumnOffBoard(rules)),
            Target::Numbered(number) => rules.numbered_cell(number).ok_or(Refusal::CellOffBoard(rules)),
            Target::Named { column, from_bottom } => {
                let row = i64::from(rules.rows()) + 1 - i64::from(from_bottom);
                rules.cell(row, column.into()).ok_or(Refusal::NameOffBoard(rules))
            }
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
    pub fn actor(&self, held: Option<Seat>, given: Option<&NamedPlayer>) -> Result<Option<Seat>, Refusal> {
        let Some(given) = given else { return Ok(held) };
        let named = self.identify(given)?;
        if self.player(named).is_some_and(|player| player.computer.is_some()) {
            return Err(Refusal::ComputersSeat(named.number()));
        }
        match held {
            Some(held) if held != named => Err(Refusal::OthersSeat(held.number())),
            _ => Ok(Some(named)),
        }
    }

    pub(super) fn identify(&self, given: &NamedPlayer) -> Result<Seat, Refusal> {
        let text = match given {
            NamedPlayer::Number(seat) => return Ok(*seat),
            NamedPlayer::SymbolOrName(text) => text,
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
        self.play_arrived(mover, target, now, now)
    }

    /// The mover's clock stopped when the move `arrived`, and the opponent's starts `now`.
    pub fn play_arrived(
        &mut self,
        mover: Option<Seat>,
        target: Target,
        arrived: Moment,
        now: Moment,
    ) -> Result<(), Refusal> {
        let turn = self.require_turn()?;
        if mover.is_some_and(|mover| mover != turn) {
            return Err(Refusal::NotYourTurn(self.seated(turn).clone()));
        }
        let rules = self.0.position.rules();
        let (cell, timed) = (target.on(rules)?, self.time_move(arrived));
        self.0.position.play(cell).map_err(|illegal| match illegal {
            IllegalMove::Occupied(owner) if matches!(target, Target::Named { .. }) => {
                Refusal::NamedCellOccupied { name: rules.cell_name(cell), by: self.seated(owner).clone() }
            }
            IllegalMove::Occupied(owner) => Refusal::CellOccupied { cell, by: self.seated(owner).clone() },
            IllegalMove::OffBoard => Refusal::CellOffBoard(rules),
            IllegalMove::Finished => Refusal::Over,
        })?;
        if let Some(bank) = self.bank_mut() {
            bank.moves.extend(timed);
        }
        self.begin_turn(now);
        Ok(())
    }

    pub(super) fn require_turn(&self) -> Result<Seat, Refusal> {
        self.turn().ok_or(if self.is_over() { Refusal::Over } else { Refusal::NotStarted })
    }

    /// After the board changes, offers lapse and the clock restarts, or stops if play has ended.
    pub(super) fn begin_turn(&mut self, now: Moment) {
        self.restart_clock(now);
        self.0.offers = Offers::default();
        self.let_players_speak();
    }

    pub(super) fn stop(&mut self, stoppage: Stoppage) {
        self.0.stoppage = Some(stoppage);
        self.0.deadline = None;
        self.0.offers = Offers::default();
        self.let_players_speak();
        self.release_open_seat();
    }

    pub(super) fn release_open_seat(&mut self) {
        if let Some(extras) = &mut self.0.extras {
            extras.terms.opponent = None;
        }
    }
}
