//! A position from marks whose order is not known.

use crate::game::{Cell, Position, Rules, Seat};

/// Why a board of marks is not a game in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("players take turns, so one can have at most one mark more than the other")]
    Uneven,
    #[error("the player with more marks cannot be the one to move")]
    OutOfTurn,
    #[error("the board has a complete line or no free cell, so the game is over")]
    Finished,
}

/// The position with these marks, one for each cell in reading order. Its order of moves is made up.
pub(crate) fn arrange(rules: Rules, marks: &[Option<Seat>], to_move: Seat) -> Result<Position, Unplayable> {
    let cells_of = |seat| -> Vec<Cell> {
        rules.cells().zip(marks).filter(|&(_, &mark)| mark == Some(seat)).map(|(cell, _)| cell).collect()
    };
    let (movers, waiters) = (cells_of(to_move), cells_of(to_move.other()));
    let (first, leading, following) = match waiters.len() as isize - movers.len() as isize {
        0 => (to_move, movers, waiters),
        1 => (to_move.other(), waiters, movers),
        -1 => return Err(Unplayable::OutOfTurn),
        _ => return Err(Unplayable::Uneven),
    };
    let mut position = Position::new(rules, first);
    for &cell in (0..leading.len()).flat_map(|turn| [leading.get(turn), following.get(turn)]).flatten() {
        position.play(cell).map_err(|_| Unplayable::Finished)?;
    }
    if position.outcome().is_some() { Err(Unplayable::Finished) } else { Ok(position) }
}
