use super::{Cell, OfferKind, Player, Rules, Word};

/// Why a game turned a player down. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("Row {}, column {} is taken by {by}. Choose another cell.", cell.row(), cell.column())]
    CellOccupied { cell: Cell, by: Player },
    #[error("The cell {name} is taken by {by}. Choose another cell.")]
    NamedCellOccupied { name: String, by: Player },
    #[error("Choose a row from 1 to {}: that one is off the board.", .0.rows())]
    RowOffBoard(Rules),
    #[error("Choose a column from 1 to {}: that one is off the board.", .0.columns())]
    ColumnOffBoard(Rules),
    #[error("Choose a cell from 1 to {}: that one is off the board.", .0.cell_count())]
    CellOffBoard(Rules),
    #[error("Choose a cell from a1 to {}: that one is off the board.", .0.cell_name(.0.cell_at(usize::from(.0.columns()) - 1)))]
    NameOffBoard(Rules),
    #[error("It is {}'s turn ({}). Wait for their move.", .0.name, .0.symbol)]
    NotYourTurn(Player),
    #[error("The game is over. Ask for a rematch, or start a new game.")]
    Over,
    #[error("The game has not started. Wait for a second player to join.")]
    NotStarted,
    #[error("The game is not over. Finish it before asking for a rematch.")]
    NotOver,
    #[error("Both seats are taken. Watch this game, or start another.")]
    Full,
    #[error("Nobody has that seat yet.")]
    SeatEmpty,
    #[error("That symbol is taken by {0}. Choose another.")]
    SymbolTaken(Player),
    #[error("There is no move by {0} to take back.")]
    NothingToUndo(Player),
    #[error("The computer declines the draw. Play on, or resign.")]
    ComputerDeclines,
    #[error("You have made this {} offer already, and it was not taken up. Each is made once between moves.", .0.word())]
    OfferRepeated(OfferKind),
    #[error("The rematch was not taken up. You may offer it again in {0} s.")]
    RematchTooSoon(u64),
    #[error("You have offered this rematch again three times, which is the most. Start a new game instead.")]
    RematchesUsedUp,
    #[error("Both players have moved, so the game cannot be aborted. Play on, offer a draw, or resign.")]
    TooLateToAbort,
    #[error("You have spoken already. Each player says one thing between moves, and one after the end.")]
    SaidAlready,
    #[error("Moves cannot be taken back in a rated game.")]
    UndoInRatedGame,
    #[error("A tournament's game cannot be aborted, undone or rematched.")]
    TournamentGame,
    #[error("Nobody joined this game, so it has no rematch. Start a new game.")]
    NobodyToRematch,
    #[error("That fits neither player. Use 1, 2, or a player's symbol or name.")]
    UnknownPlayer,
    #[error("That fits both players. Use 1 or 2.")]
    AmbiguousPlayer,
    #[error("Player {0} is the computer, which plays for itself.")]
    ComputersSeat(u8),
    #[error("You hold player {0}'s seat, and cannot act for the other player.")]
    OthersSeat(u8),
}
