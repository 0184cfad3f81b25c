//! A game as JSON.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;
use uuid::Uuid;

use super::parts::{CellView, ClockView, Time, coordinate, length};
use crate::api::words;
use crate::game::{CLOCK_SECONDS, Game, INCREMENT_SECONDS, Member, Seat, Strength, Word};
use crate::model::{ExternalId, ExternalIds, Record};
use crate::service::Token;

// `#[schema]` takes only literals, and `schema_with` would drop these fields' descriptions.
const _: () = assert!(*CLOCK_SECONDS.end() == 604800 && *INCREMENT_SECONDS.end() == 86400);

/// A game. Later releases may add fields.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView<'a> {
    /// Anybody who has it can watch the game, and play it if `access` is `link`.
    id: Uuid,
    #[schema(value_type = words::Status)]
    status: &'a str,
    /// Who is to move. Null unless the game is in progress.
    #[schema(required)]
    turn: Option<PlayerView<'a>>,
    #[schema(required)]
    winner: Option<PlayerView<'a>>,
    /// Rows of symbols, with null for an empty cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, value_type = Vec<Vec<Option<String>>>)]
    board: Option<Board<'a>>,
    /// Rises by one with each saved change.
    #[schema(minimum = 1)]
    version: u64,
    #[schema(schema_with = length)]
    rows: u8,
    #[schema(schema_with = length)]
    columns: u8,
    #[schema(schema_with = length)]
    win_length: u8,
    #[schema(value_type = words::Access)]
    access: &'a str,
    #[schema(min_items = 1, max_items = 2)]
    players: Vec<PlayerView<'a>>,
    #[schema(minimum = 1, maximum = 2)]
    first_player: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, value_type = Vec<MoveView>)]
    moves: Option<Moves<'a>>,
    /// How many of the first `moves` the server placed, as a balanced opening.
    opening_plies: usize,
    /// The whole run that won, in reading order.
    #[schema(required)]
    winning_line: Option<Vec<CellView>>,
    #[schema(required, value_type = Option<words::EndReason>)]
    end_reason: Option<&'a str>,
    /// Null also in a game that was aborted before this was kept.
    #[schema(required, value_type = Option<words::EndDetail>)]
    end_detail: Option<&'a str>,
    /// The player who resigned, ran out, aborted, declined, withdrew or missed a first move.
    #[schema(required, minimum = 1, maximum = 2)]
    ended_by: Option<u8>,
    /// Whether the admin has taken its result back. It then counts for no rating and no tournament.
    voided: bool,
    #[schema(required)]
    offer: Option<OfferView<'a>>,
    #[schema(required, minimum = 1, maximum = 604800)]
    turn_seconds: Option<u32>,
    /// Each player's time for the whole game.
    #[schema(required, minimum = 1, maximum = 604800)]
    clock_seconds: Option<u32>,
    /// Null without `clock_seconds`.
    #[schema(required, maximum = 86400)]
    increment_seconds: Option<u32>,
    /// The time for each side's first move, which is off the clock.
    #[schema(required, minimum = 1, maximum = 604800)]
    start_seconds: Option<u32>,
    /// When the player to move runs out of time.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    deadline: Option<Time>,
    rated: bool,
    /// Whether it can be analysed and reviewed before its end.
    hints: bool,
    /// The account for which the open seat is kept, while this is a challenge.
    #[schema(required)]
    opponent: Option<Uuid>,
    #[schema(required)]
    tournament_id: Option<Uuid>,
    /// In its tournament. Null also in a game that was made before this was kept.
    #[schema(required)]
    round: Option<u16>,
    /// As it was given to this game, to the one whose rematch it is, or to its tournament.
    metadata: &'a BTreeMap<String, String>,
    /// The last ten, oldest first.
    messages: Vec<MessageView<'a>>,
    #[schema(required)]
    rematch_id: Option<Uuid>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
    /// When it ended. Null also in some games that ended before this was kept.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    finished_at: Option<Time>,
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
    /// The same from 1 to 10, of which `computer` is the nearest word.
    #[schema(required, minimum = 1, maximum = 10)]
    strength: Option<u8>,
    #[schema(required)]
    account: Option<Uuid>,
    /// Its account's, or null. Only for the operator's keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    external_id: Option<Option<&'a str>>,
    /// With `clock_seconds`, what the player had when the present turn began, or when the game ended.
    #[schema(required)]
    remaining_ms: Option<u64>,
    /// As a rated game began.
    #[schema(required)]
    rating: Option<i32>,
    /// Comes as a new version, once a rated game has been counted.
    #[schema(required)]
    rating_change: Option<i32>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Message)]
struct MessageView<'a> {
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    #[schema(value_type = words::Phrase)]
    phrase: &'a str,
    /// How many moves stood when it was said.
    ply: u16,
}

#[derive(Serialize, ToSchema)]
#[schema(as = PlayedMove)]
pub struct MoveView {
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    #[schema(schema_with = coordinate)]
    row: u8,
    #[schema(schema_with = coordinate)]
    column: u8,
    /// The time that it took. Only in the list of a game's moves, with `clock_seconds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    spent_ms: Option<u64>,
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
        GameView { board: Some(Board(&record.game)), ..GameView::summary(record, true) }
    }

    pub fn with_tokens(self, tokens: &'a [(Seat, Token)]) -> GameView<'a> {
        let tokens = tokens.iter().map(|(seat, token)| TokenView { player: seat.number(), token: token.reveal() });
        GameView { tokens: tokens.collect(), ..self }
    }

    pub fn with_external_ids(mut self, ids: Option<&'a ExternalIds>) -> GameView<'a> {
        let Some(ids) = ids else { return self };
        for player in self.players.iter_mut().chain(&mut self.turn).chain(&mut self.winner) {
            player.external_id = Some(player.account.and_then(|account| ids.get(&account)).map(ExternalId::as_str));
        }
        self
    }

    /// Without `board`.
    pub fn summary(record: &'a Record, has_moves: bool) -> GameView<'a> {
        let (game, position) = (&record.game, record.game.position());
        let player = |seat: Seat| {
            let player = game.seated(seat);
            let (name, symbol) = (player.name.as_str(), player.symbol.as_str());
            let (Member { account, rating, rating_change }, remaining_ms) =
                (game.member(seat), game.remaining_ms(seat));
            PlayerView {
                number: seat.number(),
                name,
                symbol,
                computer: player.computer.map(|strength| strength.level().word()),
                strength: player.computer.map(Strength::number),
                account,
                external_id: None,
                remaining_ms,
                rating,
                rating_change,
            }
        };
        let (terms, clock) = (game.terms(), ClockView::from(game.clock()));
        let messages = game.extras().chat.messages.iter();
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
            moves: has_moves.then_some(Moves { game, has_times: false }),
            opening_plies: game.opening_plies(),
            winner: game.winner().map(player),
            winning_line: position.winning_line().map(|line| line.into_iter().map(CellView::from).collect()),
            end_reason: game.end_reason().map(Word::word),
            end_detail: game.end_detail().map(Word::word),
            ended_by: game.ended_by().map(Seat::number),
            voided: game.is_voided(),
            offer: offer.map(|offer| OfferView { kind: offer.kind.word(), player: offer.by.number() }),
            turn_seconds: clock.turn_seconds,
            clock_seconds: clock.clock_seconds,
            increment_seconds: clock.increment_seconds,
            start_seconds: clock.start_seconds,
            deadline: game.deadline().map(Time),
            rated: terms.rated,
            hints: terms.hints,
            opponent: terms.opponent,
            tournament_id: terms.tournament,
            round: game.extras().slot.map(|slot| slot.round),
            metadata: game.metadata().entries(),
            messages: messages
                .map(|said| MessageView { player: said.by.number(), phrase: said.phrase.word(), ply: said.ply })
                .collect(),
            rematch_id: record.rematch_id,
            created_at: Time(record.created_at),
            updated_at: Time(record.updated_at),
            finished_at: record.finished_at.map(Time),
            tokens: Vec::new(),
        }
    }
}

// These serialise straight from the game, which saves building the lists.

struct Board<'a>(&'a Game);

struct BoardRow<'a>(&'a Game, &'a [Option<Seat>]);

pub struct Moves<'a> {
    pub game: &'a Game,
    pub has_times: bool,
}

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
        let position = self.game.position();
        serializer.collect_seq(position.moves().iter().enumerate().map(|(index, cell)| MoveView {
            player: position.mover(index).number(),
            row: cell.row(),
            column: cell.column(),
            spent_ms: self.has_times.then(|| self.game.spent_ms(index)).flatten(),
        }))
    }
}
