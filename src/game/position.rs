use std::iter::successors;

use super::{Cell, Rules, Seat};

/// Horizontal, vertical, `\` and `/`: the order in which a winning line is chosen. Each step goes
/// forward in reading order.
pub(crate) const DIRECTIONS: [(i64, i64); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A board and the legal moves that led to it.
///
/// ```
/// use noughts::game::{Outcome, Position, Rules, Seat};
///
/// let rules = Rules::new(3, 3, None).unwrap();
/// let mut position = Position::new(rules, Seat::One);
/// for (row, column) in [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)] {
///     position.play(rules.cell(row, column).unwrap()).unwrap();
/// }
/// assert_eq!(position.outcome(), Some(Outcome::Line(Seat::One)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    first: Seat,
    outcome: Option<Outcome>,
    marks: Box<[Option<Seat>]>,
    moves: Vec<Cell>,
}

/// How play on the board has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Line(Seat),
    FullBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("the game is over")]
    Finished,
    #[error("the cell is off the board")]
    OffBoard,
    #[error("the cell is taken")]
    Occupied(Seat),
}

impl Position {
    pub fn new(rules: Rules, first: Seat) -> Position {
        let marks = vec![None; rules.cell_count()].into();
        Position { rules, first, outcome: None, marks, moves: Vec::new() }
    }

    /// From marks in different cells, which no game need have led to. They stand as its moves, so only
    /// [`Position::mark`] says whose each is. `None` if play would have ended.
    pub(crate) fn composed(rules: Rules, marks: &[(Cell, Seat)], to_move: Seat) -> Option<Position> {
        let mut position = Position::new(rules, if marks.len().is_multiple_of(2) { to_move } else { to_move.other() });
        for &(cell, seat) in marks {
            position.marks[rules.index(cell)] = Some(seat);
            position.moves.push(cell);
        }
        let has_line = position.moves.iter().any(|&cell| position.line_through(cell).is_some());
        (!has_line && position.marks.contains(&None)).then_some(position)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn first(&self) -> Seat {
        self.first
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn to_move(&self) -> Seat {
        self.mover(self.moves.len())
    }

    /// Who makes the move with that index, from 0.
    pub(crate) fn mover(&self, index: usize) -> Seat {
        if index.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// Whose mark is in a cell of this board.
    pub(crate) fn mark(&self, cell: Cell) -> Option<Seat> {
        self.marks[self.rules.index(cell)]
    }

    /// The marks, a slice per row.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Option<Seat>]> {
        self.marks.chunks(self.rules.columns().into())
    }

    /// The free cells in reading order, or none once play has ended.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.rules.cells().filter(|&cell| self.outcome.is_none() && self.mark(cell).is_none())
    }

    /// Marks the cell for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.to_move();
        self.place(cell)?;
        if self.line_through(cell).is_some() {
            self.outcome = Some(Outcome::Line(mover));
        } else if self.moves.len() == self.marks.len() {
            self.outcome = Some(Outcome::FullBoard);
        }
        Ok(())
    }

    /// Like [`Position::play`] for a move that is known not to have ended play, so no line is looked for.
    pub(crate) fn place(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::Finished);
        }
        self.rules.cell(cell.row().into(), cell.column().into()).ok_or(IllegalMove::OffBoard)?;
        if let Some(owner) = self.mark(cell) {
            return Err(IllegalMove::Occupied(owner));
        }
        self.marks[self.rules.index(cell)] = Some(self.to_move());
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back every move after the first `kept`.
    pub(crate) fn rewind(&mut self, kept: usize) {
        for cell in self.moves.drain(kept.min(self.moves.len())..) {
            self.marks[self.rules.index(cell)] = None;
            self.outcome = None;
        }
    }

    /// The whole winning run, in reading order.
    pub(crate) fn winning_line(&self) -> Option<Vec<Cell>> {
        let Some(Outcome::Line(_)) = self.outcome else { return None };
        Some(self.line_through(*self.moves.last()?)?.collect())
    }

    fn line_through(&self, cell: Cell) -> Option<impl Iterator<Item = Cell>> {
        DIRECTIONS.into_iter().find_map(|(down, right)| {
            let start = self.run(cell, (-down, -right)).last()?;
            let line = self.run(start, (down, right));
            (line.clone().count() >= self.rules.win_length().into()).then_some(line)
        })
    }

    /// `from` and the unbroken like marks that follow it in one direction.
    fn run(&self, from: Cell, direction: (i64, i64)) -> impl Iterator<Item = Cell> + Clone {
        let owner = self.mark(from);
        successors(Some(from), move |&cell| self.rules.step(cell, direction).filter(|&next| self.mark(next) == owner))
    }
}

#[cfg(test)]
mod tests;
