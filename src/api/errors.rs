//! The one mapping from the service's errors to problems.

use super::code::BareCode;
use super::fault::Fault;
use super::problem::Problem;
use super::reason::Reason;
use crate::game::{InvalidSetup, Refusal};
use crate::model::TournamentRefusal;
use crate::service::{Error, Forbidden, TooMany};
use crate::sign_in::Rejection;

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let detail = error.to_string();
        let code = match error {
            Error::Refused(refusal) => return refused(&refusal, detail),
            Error::InvalidSetup(invalid) => {
                return Problem::invalid(setup_pointer(&invalid), Fault::from(&invalid), detail);
            }
            Error::NotOwnName(_) => return Problem::invalid("/name", Fault::Conflict, detail),
            Error::InvisibleName => return Problem::invalid("/name", Fault::Value, detail),
            Error::SecondPerson => return Problem::invalid("/players/1", Fault::Conflict, detail),
            Error::SameAccount => return Problem::invalid("/players/1", Fault::Conflict, detail),
            Error::PlayerSuspended(_) => return Problem::because(Reason::PlayerSuspended, detail),
            Error::OwnOpponent => return Problem::invalid("/opponent", Fault::Conflict, detail),
            Error::KeyReused | Error::KeyNoLongerGiven => return Problem::key_reused(detail),
            Error::Internal(cause) => return Problem::internal(cause),
            Error::NotFound | Error::NotItsGame => BareCode::GameNotFound,
            Error::AccountNotFound | Error::PlayerNotFound(_) | Error::NoSuchEntrant => BareCode::AccountNotFound,
            Error::TournamentNotFound => BareCode::TournamentNotFound,
            Error::TokenRequired
            | Error::KeyRequired
            | Error::AdminKeyRequired
            | Error::OperatorKeyRequired
            | Error::GuestsKeptOut
            | Error::NameOrKeyRequired => BareCode::TokenRequired,
            Error::InvalidToken
            | Error::InvalidKey
            | Error::NoAccountsKey(_)
            | Error::InvalidAdminKey
            | Error::InvalidOperatorKey => BareCode::InvalidToken,
            Error::Forbidden(cause) => return Problem::because(forbidden(cause), detail),
            Error::TooMany(cause) => return Problem::because(too_many(cause), detail),
            Error::Tournament(cause) => return Problem::because(of_tournament(cause), detail),
            Error::SeatedAlready => return Problem::because(Reason::AlreadySeated, detail),
            Error::OpponentRemoved => return Problem::because(Reason::OpponentRemoved, detail),
            Error::Jwt(Rejection::Invalid(_)) => BareCode::InvalidToken,
            Error::Jwt(Rejection::Expired) => BareCode::TokenExpired,
            Error::Jwt(Rejection::NoKeys) => BareCode::SignInUnavailable,
            Error::Blocked => return Problem::because(Reason::Blocked, detail),
            Error::OwnBlock => return Problem::invalid("account", Fault::Conflict, detail),
            Error::StartOutOfRange => return Problem::invalid("/starts_at", Fault::Range, detail),
            Error::StillRunning => BareCode::GameNotOver,
            Error::VoidedGame => return Problem::because(Reason::VoidedGame, detail),
            Error::FeedOff => return Problem::because(Reason::FeedOff, detail),
            Error::WebhookOff => return Problem::because(Reason::WebhookOff, detail),
            Error::CursorExpired => BareCode::CursorExpired,
            Error::ExternalIdTaken => BareCode::ExternalIdTaken,
            Error::Suspended => BareCode::Suspended,
            Error::NameTaken => BareCode::NameTaken,
            Error::HintsOff | Error::AnalysisClosed => BareCode::HintsOff,
            Error::VersionMismatch(_) => BareCode::VersionMismatch,
            Error::NothingToAnalyse => BareCode::GameOver,
            Error::Busy | Error::EngineBusy | Error::Crowded(_) | Error::Stopping => BareCode::Busy,
            Error::AtCapacity => BareCode::AtCapacity,
            Error::StorageUnavailable => BareCode::StorageUnavailable,
        };
        Problem::new(code, detail)
    }
}

fn refused(refusal: &Refusal, detail: String) -> Problem {
    let code = match refusal {
        Refusal::UnknownPlayer | Refusal::AmbiguousPlayer => return Problem::invalid("/player", Fault::Value, detail),
        Refusal::RowOffBoard(_) => return Problem::off_board("/row", detail),
        Refusal::ColumnOffBoard(_) => return Problem::off_board("/column", detail),
        Refusal::CellOffBoard(_) => return Problem::off_board("/cell", detail),
        Refusal::NameOffBoard(_) => return Problem::off_board("/at", detail),
        Refusal::CellOccupied { .. } | Refusal::NamedCellOccupied { .. } => BareCode::CellOccupied,
        Refusal::NotYourTurn(_) => BareCode::NotYourTurn,
        Refusal::Over => BareCode::GameOver,
        Refusal::NotStarted | Refusal::SeatEmpty => BareCode::GameNotStarted,
        Refusal::NotOver => BareCode::GameNotOver,
        Refusal::Full => BareCode::GameFull,
        Refusal::SymbolTaken(_) => BareCode::SymbolTaken,
        Refusal::NothingToUndo(_) => BareCode::NothingToUndo,
        Refusal::ComputerDeclines
        | Refusal::OfferRepeated(_)
        | Refusal::RematchTooSoon(_)
        | Refusal::RematchesUsedUp => BareCode::OfferDeclined,
        Refusal::TooLateToAbort => return Problem::because(Reason::BothMoved, detail),
        Refusal::SaidAlready => BareCode::SaidAlready,
        Refusal::UndoInRatedGame => return Problem::because(Reason::RatedGame, detail),
        Refusal::TournamentGame => return Problem::because(Reason::TournamentGame, detail),
        Refusal::NobodyToRematch => return Problem::because(Reason::NobodyJoined, detail),
        Refusal::ComputersSeat(_) => return Problem::because(Reason::ComputersSeat, detail),
        Refusal::OthersSeat(_) => return Problem::because(Reason::OthersSeat, detail),
    };
    Problem::new(code, detail)
}

fn forbidden(cause: Forbidden) -> Reason {
    match cause {
        Forbidden::SharedGame => Reason::SharedGame,
        Forbidden::NoSeat => Reason::NoSeat,
        Forbidden::NotAccepted => Reason::ChallengeNotAccepted,
        Forbidden::SeatKept => Reason::SeatReserved,
        Forbidden::NotOwner => Reason::NotOwner,
        Forbidden::NotEntered => Reason::NotEntered,
        Forbidden::SignUpClosed => Reason::SignUpClosed,
        Forbidden::ReadOnly => Reason::ReadOnly,
        Forbidden::NoKeyToReplace => Reason::SignedInByJwt,
    }
}

fn too_many(cause: TooMany) -> Reason {
    match cause {
        TooMany::ChallengeStands => Reason::ChallengePending,
        TooMany::ChallengeDeclined => Reason::ChallengeDeclined,
        TooMany::ChallengesSent => Reason::ChallengesSent,
        TooMany::ChallengesReceived => Reason::ChallengesReceived,
        TooMany::TournamentsOwned => Reason::TournamentsOwned,
        TooMany::TournamentsEntered => Reason::TournamentsEntered,
        TooMany::Blocks => Reason::Blocks,
    }
}

fn of_tournament(cause: TournamentRefusal) -> Reason {
    match cause {
        TournamentRefusal::Started => Reason::TournamentStarted,
        TournamentRefusal::Full => Reason::TournamentFull,
        TournamentRefusal::TooFew => Reason::TooFewPlayers,
        TournamentRefusal::Barred => Reason::TakenOut,
        TournamentRefusal::ComputerEntered => Reason::ComputerEntered,
    }
}

fn setup_pointer(invalid: &InvalidSetup) -> String {
    match invalid {
        InvalidSetup::SameSymbols => "/players/1/symbol".into(),
        InvalidSetup::TwoComputers => "/players/1/computer".into(),
        InvalidSetup::LoneComputer => "/players/0/computer".into(),
        InvalidSetup::MovesNotAllowed => "/moves".into(),
        InvalidSetup::RatedWithoutClock | InvalidSetup::RatedComputer => "/rated".into(),
        InvalidSetup::ChallengeWithoutSeat => "/opponent".into(),
        InvalidSetup::Move { index, .. } => format!("/moves/{index}"),
    }
}
