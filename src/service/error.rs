use crate::game::{InvalidSetup, Refusal};

/// Why a request failed. Only after `StorageUnavailable` or `Internal` may it have changed something.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    InvalidSetup(#[from] InvalidSetup),
    #[error("There is no game with this id. Check the id, or create a game with POST /games.")]
    NotFound,
    #[error("This game needs your seat's token. Send it as Authorization: Bearer <token>.")]
    TokenRequired,
    #[error("That is not a token of this game. Send the one you got when you created or joined it.")]
    InvalidToken,
    #[error("This needs the admin key. Send it as Authorization: Bearer <key>.")]
    AdminKeyRequired,
    #[error("That is not the admin key, the only bearer token that this route takes.")]
    InvalidAdminKey,
    #[error("A game between two people cannot be removed by one of them. Resign instead.")]
    SharedGame,
    #[error("This Idempotency-Key was used for a different request. Make a new key for each request.")]
    KeyReused,
    #[error("The game is now at version {0}. Read it again, and decide afresh.")]
    VersionMismatch(u64),
    #[error("Choose a ply from 0 to {0}, the number of moves played.")]
    NoSuchPly(usize),
    #[error("Play has ended in this position, so there is no move to analyse. Ask for an earlier ply.")]
    NothingToAnalyse,
    #[error("This game is busy with other requests. Nothing was changed: try again.")]
    GameBusy,
    #[error("The computer is busy with other games. Nothing was changed: try again.")]
    EngineBusy,
    #[error("This server is shutting down. Try again, to reach another.")]
    Stopping,
    #[error("The server holds as many games as it can. Delete one, or try again later.")]
    AtCapacity,
    #[error("The database is not answering. A change may have been made: repeat it with the same Idempotency-Key.")]
    StorageUnavailable,
    /// The cause is for the log only.
    #[error("{0}")]
    Internal(String),
}
