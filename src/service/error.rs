use crate::game::{InvalidSetup, Name, Refusal, Seat};
use crate::model::TournamentRefusal;
use crate::sign_in::Rejection;
use crate::store::blocks::MOST_BLOCKS;
use crate::store::challenges::{MOST_RECEIVED, MOST_SENT};
use crate::store::tournaments::{MOST_ENTERED, MOST_OWNED};

/// Why a request failed. Only after `StorageUnavailable` or `Internal` may it have changed something.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    InvalidSetup(#[from] InvalidSetup),
    #[error(transparent)]
    Tournament(#[from] TournamentRefusal),
    #[error(transparent)]
    Forbidden(#[from] Forbidden),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    Jwt(#[from] Rejection),
    #[error("There is no game with this id. Check the id, or create a game with POST /games.")]
    NotFound,
    #[error("There is no account with this id. It may have been removed. GET /accounts?name= finds an id by its name.")]
    AccountNotFound,
    #[error("There is no tournament with this id. Check the id, or create one with POST /tournaments.")]
    TournamentNotFound,
    #[error("This game needs your seat's token. Send it as Authorization: Bearer <token>.")]
    TokenRequired,
    #[error("That is not a token of this game. Send the one you got when you created or joined it.")]
    InvalidToken,
    #[error(
        "This needs an account's key, sent as Authorization: Bearer <key>. If you have none, POST /accounts makes one where sign-up is open."
    )]
    KeyRequired,
    #[error("That is no account's key. It may have been replaced, or its account removed.")]
    InvalidKey,
    #[error("This needs an account's key, which begins with nk_. {0}")]
    NoAccountsKey(&'static str),
    #[error("This account is suspended. It can read, and resign its games.")]
    Suspended,
    #[error("This needs the admin key. Send it as Authorization: Bearer <key>.")]
    AdminKeyRequired,
    #[error("That is not the admin key.")]
    InvalidAdminKey,
    #[error(
        "This needs the server's NOUGHTS_READ_KEY or NOUGHTS_ADMIN_KEY. Send either as Authorization: Bearer <key>."
    )]
    OperatorKeyRequired,
    #[error("That is neither the read key nor the admin key.")]
    InvalidOperatorKey,
    #[error("This Idempotency-Key was used for a different request. Make a new key for each request.")]
    KeyReused,
    #[error("This Idempotency-Key made an account whose key is no longer given out. Make a new one for a new account.")]
    KeyNoLongerGiven,
    #[error("The game is now at version {0}. Read it again, and decide afresh.")]
    VersionMismatch(u64),
    #[error("That name, or one that looks like it, is taken or reserved. Choose another.")]
    NameTaken,
    #[error("Player {} names no account. A user has one once they have signed in, or POST /accounts has made it.", .0.number())]
    PlayerNotFound(Seat),
    #[error("Player {}'s account is suspended, and could not move. Restore it first.", .0.number())]
    PlayerSuspended(Seat),
    #[error("Find an account with ?name=. Listing them all needs an operator's key.")]
    NameOrKeyRequired,
    #[error("This server keeps no feed. Its operator can set NOUGHTS_FEED=true.")]
    FeedOff,
    #[error("This server has no webhook. Its operator can set NOUGHTS_WEBHOOK_URL and NOUGHTS_WEBHOOK_SECRET.")]
    WebhookOff,
    #[error(
        "Events after this cursor are no longer kept, or it is from another database or from after a restored backup. \
        Start again without it, and pass over the ids that you have."
    )]
    CursorExpired,
    #[error("These two accounts cannot play each other.")]
    Blocked,
    #[error("An account cannot block itself.")]
    OwnBlock,
    #[error("The start must be from now to 90 days ahead.")]
    StartOutOfRange,
    #[error("No account with that id is in this tournament. Give the `account` from its standings, and not a name.")]
    NoSuchEntrant,
    #[error("That is not one of this tournament's games.")]
    NotItsGame,
    #[error("The game has not ended. Only a result can be corrected.")]
    StillRunning,
    #[error("The admin has voided that game, so it scores nothing.")]
    VoidedGame,
    #[error("Both players are the same account.")]
    SameAccount,
    #[error("Another account has that external_id. Find it with GET /accounts?external_id=.")]
    ExternalIdTaken,
    #[error("An account's name needs a character that can be seen.")]
    InvisibleName,
    #[error("An account plays under its own name, which is {0}. Leave the name out, or rename the account.")]
    NotOwnName(Name),
    #[error(
        "An account takes one seat, so give only your own player and perhaps a computer. Or use \"access\": \"link\"."
    )]
    SecondPerson,
    #[error("An account cannot challenge itself.")]
    OwnOpponent,
    #[error("You hold this game's first seat, and an account takes only one. Wait for somebody else to join.")]
    SeatedAlready,
    #[error("The other player's account has been removed. Start a new game.")]
    OpponentRemoved,
    #[error("Play has ended in this position, so there is no move to analyse. Ask for an earlier ply.")]
    NothingToAnalyse,
    #[error("This game is played without hints. It can be analysed and reviewed once it has ended.")]
    HintsOff,
    #[error("This server offers no analysis or review.")]
    AnalysisClosed,
    #[error("This server is only for those with an account. Send its key or JWT as Authorization: Bearer <key>.")]
    GuestsKeptOut,
    #[error("This is busy with other requests. Nothing was changed: try again.")]
    Busy,
    #[error("The computer is busy with other games. Nothing was changed: try again.")]
    EngineBusy,
    #[error("Too many {0} are waiting on this server. Try again in a moment.")]
    Crowded(&'static str),
    #[error("This server is shutting down. Try again, to reach another.")]
    Stopping,
    #[error("The server holds as many games as it can. Delete one, or try again later.")]
    AtCapacity,
    #[error(
        "The database is not answering. If this was a change, it may have been made: repeat it with the same Idempotency-Key."
    )]
    StorageUnavailable,
    /// The cause is for the log only.
    #[error("{0}")]
    Internal(String),
}

/// The caller is known, and may not do this.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Forbidden {
    #[error("A game between two people cannot be removed by one of them. Resign instead.")]
    SharedGame,
    #[error("Your account has no seat in this game.")]
    NoSeat,
    #[error("You have yet to accept this challenge. Do so with POST /games/{{id}}/players, or decline with /abort.")]
    NotAccepted,
    #[error("This game is a challenge, and its open seat is kept for one account.")]
    SeatKept,
    #[error("Only the tournament's owner can do that.")]
    NotOwner,
    #[error("The games of a private tournament are listed only for its owner and its players.")]
    NotEntered,
    #[error("Accounts on this server are made by its operator.")]
    SignUpClosed,
    #[error("The read key changes nothing.")]
    ReadOnly,
    #[error("A JWT cannot make a key, which would outlast it. Get a fresh token from the sign-in provider instead.")]
    NoKeyToReplace,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TooMany {
    #[error("A challenge of yours to that account stands already. Wait for the answer, or abort it.")]
    ChallengeStands,
    #[error("That account has declined your challenge. You can challenge it again ten minutes after that.")]
    ChallengeDeclined,
    #[error("{MOST_SENT} challenges of yours stand, which is the most. Abort one, or wait for an answer.")]
    ChallengesSent,
    #[error("{MOST_RECEIVED} challenges to that account stand, which is the most. Try again later.")]
    ChallengesReceived,
    #[error("You own {MOST_OWNED} unfinished tournaments, which is the most. Finish or delete one.")]
    TournamentsOwned,
    #[error("You are in {MOST_ENTERED} unfinished tournaments, which is the most. Finish one, or withdraw.")]
    TournamentsEntered,
    #[error("You have blocked {MOST_BLOCKS} accounts, which is the most. Unblock one first.")]
    Blocks,
}
