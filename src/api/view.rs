//! A game as JSON.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;
use uuid::Uuid;

use super::words;
use crate::game::{Cell, Game, Moment, Position, Seat, Word};
use crate::service::{Record, Token};

/// A game. Later releases may add fields.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView<'a> {
    /// Anybody who has it can watch the game, and play it if `access` is `link`.
    id: Uuid,
    /// Rises by one with each saved change.
    #[schema(minimum = 1)]
    version: u64,
    #[schema(value_type = words::Status)]
    status: &'a str,
    #[schema(minimum = 3, maximum = 19)]
    rows: u8,
    #[schema(minimum = 3, maximum = 19)]
    columns: u8,
    #[schema(minimum = 3, maximum = 19)]
    win_length: u8,
    #[schema(value_type = words::Access)]
    access: &'a str,
    #[schema(min_items = 1, max_items = 2)]
    players: Vec<PlayerView<'a>>,
    #[schema(minimum = 1, maximum = 2)]
    first_player: u8,
    /// Who is to move. Null unless the game is in progress.
    #[schema(required)]
    turn: Option<PlayerView<'a>>,
    /// Rows of symbols, with null for an empty cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, value_type = Vec<Vec<Option<String>>>)]
    board: Option<Board<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, value_type = Vec<MoveView>)]
    moves: Option<Moves<'a>>,
    #[schema(required)]
    winner: Option<PlayerView<'a>>,
    /// The whole run that won, in reading order.
    #[schema(required)]
    winning_line: Option<Vec<CellView>>,
    #[schema(required, value_type = Option<words::EndReason>)]
    end_reason: Option<&'a str>,
    #[schema(required)]
    offer: Option<OfferView<'a>>,
    #[schema(required, minimum = 1, maximum = 604800)]
    turn_seconds: Option<u32>,
    /// When the player to move loses.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    deadline: Option<Time>,
    #[schema(required)]
    rematch_id: Option<Uuid>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
    /// Only in the answer to creating or joining a `private` or `public` game, for the seats filled. Keep them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<TokenView<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
struct PlayerView<'a> {
    #[schema(minimum = 1, maximum = 2)]
    number: u8,
    name: &'a str,
    symbol: &'a str,
    /// Null for a person.
    #[schema(required, value_type = Option<words::Level>)]
    computer: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Cell)]
pub struct CellView {
    #[schema(minimum = 1, maximum = 19)]
    row: u8,
    #[schema(minimum = 1, maximum = 19)]
    column: u8,
}

#[derive(Serialize, ToSchema)]
#[schema(as = PlayedMove)]
pub struct MoveView {
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    #[schema(minimum = 1, maximum = 19)]
    row: u8,
    #[schema(minimum = 1, maximum = 19)]
    column: u8,
}

/// What one player has asked for. The other accepts by making the same call.
#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
struct OfferView<'a> {
    #[schema(value_type = words::OfferKind)]
    kind: &'a str,
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SeatToken)]
struct TokenView<'a> {
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    /// Send it as `Authorization: Bearer`.
    token: &'a str,
}

impl<'a> GameView<'a> {
    pub fn of(record: &'a Record) -> GameView<'a> {
        let game = &record.game;
        GameView { board: Some(Board(game)), moves: Some(Moves(game.position())), ..GameView::summary(record) }
    }

    pub fn with_tokens(self, tokens: &'a [(Seat, Token)]) -> GameView<'a> {
        let tokens = tokens.iter().map(|(seat, token)| TokenView { player: seat.number(), token: token.reveal() });
        GameView { tokens: tokens.collect(), ..self }
    }

    /// Without `board` and `moves`.
    pub fn summary(record: &'a Record) -> GameView<'a> {
        let (game, position) = (&record.game, record.game.position());
        let player = |seat: Seat| {
            let player = game.seated(seat);
            let (name, symbol) = (player.name.as_str(), player.symbol.as_str());
            PlayerView { number: seat.number(), name, symbol, computer: player.computer.map(Word::word) }
        };
        let offer = game.parts().offers.standing();
        GameView {
            id: record.id,
            version: record.version,
            status: game.status().word(),
            rows: position.rules().rows(),
            columns: position.rules().columns(),
            win_length: position.rules().win_length(),
            access: game.access().word(),
            players: game.players().map(|(seat, _)| player(seat)).collect(),
            first_player: position.first().number(),
            turn: game.turn().map(player),
            board: None,
            moves: None,
            winner: game.winner().map(player),
            winning_line: position.winning_line().map(|line| line.into_iter().map(CellView::from).collect()),
            end_reason: game.end_reason().map(Word::word),
            offer: offer.map(|offer| OfferView { kind: offer.kind.word(), player: offer.by.number() }),
            turn_seconds: game.parts().turn_seconds,
            deadline: game.deadline().map(Time),
            rematch_id: record.rematch_id,
            created_at: Time(record.created_at),
            updated_at: Time(record.updated_at),
            tokens: Vec::new(),
        }
    }
}

impl From<Cell> for CellView {
    fn from(cell: Cell) -> CellView {
        CellView { row: cell.row(), column: cell.column() }
    }
}

// These serialise straight from the game, which saves building the lists.

struct Board<'a>(&'a Game);

struct BoardRow<'a>(&'a Game, &'a [Option<Seat>]);

pub struct Moves<'a>(pub &'a Position);

struct Time(Moment);

impl Serialize for Board<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.position().rows().map(|marks| BoardRow(self.0, marks)))
    }
}

impl Serialize for BoardRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|mark| mark.map(|seat| self.0.seated(seat).symbol.as_str())))
    }
}

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.moves().iter().enumerate().map(|(index, cell)| MoveView {
            player: self.0.mover(index).number(),
            row: cell.row(),
            column: cell.column(),
        }))
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let time = jiff::Timestamp::from_microsecond(self.0.0).map_err(serde::ser::Error::custom)?;
        serializer.collect_str(&format_args!("{time:.3}"))
    }
}
