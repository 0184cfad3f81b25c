//! A position that is in no game, as moves or as rows of symbols.

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use super::create::FirstPlayer;
use super::moves::StartingMoves;
use super::parts::{Sides, rules};
use crate::api::fault::Fault;
use crate::api::input::{Field, Kind, Object, Schemas, fields};
use crate::game::{Game, InvalidSetup, InvalidText, Moment, Position, Rules, Seat, Setup, Symbol};

const EMPTY_MARKS: [&str; 3] = [".", "_", "-"];

fields! {
    /// Give `moves` or `board`. With neither, the board is empty.
    struct NewAnalysis -> Option<Position> {
        /// For both sides in turn. A cell's number or name will do for one.
        moves: StartingMoves => {"maxItems": Rules::MOST_CELLS},
        /// Who made the first of the `moves`: 1 by default.
        first_player: FirstPlayer,
        /// Rows, as text with `.`, `_`, `-` or a space for an empty cell, or as a game shows them. X is player 1.
        board: Rows,
        /// The symbol to move on the `board`, or its player's number as text. Needed unless one has exactly one mark more.
        turn: Symbol,
        /// By default, as for a new game on that board.
        win_length: i64 => {"minimum": Rules::SHORTEST, "maximum": Rules::LONGEST},
        ..sides: Sides,
    }
    {"examples": [{"board": ["x.o", ".x.", "..."]}, {"size": 4, "moves": [{"cell": 6}, {"cell": 1}]}]}
}

type Marks = Vec<Vec<Option<Symbol>>>;

impl NewAnalysis {
    /// The inner `None` says that play has ended.
    fn finish(self, given: &Object) -> Option<Option<Position>> {
        let is_drawn = given.has("board");
        if let Some(other) = ["moves", "first_player"].into_iter().find(|name| is_drawn && given.has(name)) {
            return given.reject(other, Fault::Conflict, "cannot be given with board: use one way or the other");
        }
        if !is_drawn && given.has("turn") {
            return given.reject("turn", Fault::Conflict, "is only for board. With moves, give first_player");
        }
        let drawn = self.board.as_ref().map(|marks| (marks.len() as i64, marks[0].len() as i64));
        let rules = match (self.sides?, drawn) {
            _ if is_drawn && drawn.is_none() => return None,
            (Some(said), Some((rows, columns))) if said != (rows, columns) => {
                return given.reject(
                    "board",
                    Fault::Conflict,
                    format_args!("has {rows} rows and {columns} columns, which is not the size given"),
                );
            }
            (said, drawn) => rules(drawn.or(said), self.win_length, given)?,
        };
        match self.board {
            Some(marks) => from_marks(rules, &marks, self.turn, given),
            None => {
                let (first, moves) = (self.first_player.unwrap_or(Seat::One), self.moves.unwrap_or_default());
                match Game::new(Setup { first, moves, ..Setup::on(rules) }, Moment::EPOCH) {
                    Ok(game) => Some(Some(game.position().clone())),
                    Err(invalid @ InvalidSetup::Move { index, .. }) => {
                        let (place, why) = (format!("moves/{index}"), invalid.to_string());
                        given.reject(&place, Fault::from(&invalid), why.trim_end_matches('.'))
                    }
                    Err(invalid) => given.reject("moves", Fault::from(&invalid), invalid),
                }
            }
        }
    }
}

fn from_marks(rules: Rules, marks: &Marks, turn: Option<Symbol>, given: &Object) -> Option<Option<Position>> {
    let is_mark = |symbol: &Symbol| marks.iter().flatten().flatten().any(|mark| mark == symbol);
    let numbered =
        turn.as_ref().filter(|turn| !is_mark(turn)).and_then(|turn| Seat::from_number(turn.as_str().parse().ok()?));
    let (turn, mut symbols) = (turn.filter(|_| numbered.is_none()), Vec::<&Symbol>::new());
    for symbol in marks.iter().flatten().flatten().chain(&turn) {
        if !symbols.iter().any(|seen| seen.resembles(symbol.as_str())) {
            symbols.push(symbol);
        }
        if let [one, two, third] = symbols[..] {
            let (field, fault) = if is_mark(third) { ("board", Fault::Value) } else { ("turn", Fault::Conflict) };
            return given.reject(field, fault, format_args!("has a third symbol, {third}, besides {one} and {two}"));
        }
    }
    let is_swapped = symbols.first().is_some_and(|first| first.resembles("o"))
        || symbols.get(1).is_some_and(|second| second.resembles("x"));
    let seat =
        |symbol: &Symbol| if symbols[0].resembles(symbol.as_str()) != is_swapped { Seat::One } else { Seat::Two };
    let placed =
        rules.cells().zip(marks.iter().flatten()).filter_map(|(cell, mark)| Some((cell, seat(mark.as_ref()?))));
    let placed = Vec::from_iter(placed);
    let [ones, twos] = Seat::BOTH.map(|seat| placed.iter().filter(|(_, owner)| *owner == seat).count());
    let to_move = turn.as_ref().map(seat).or(numbered).unwrap_or(if ones > twos { Seat::Two } else { Seat::One });
    let position = Position::composed(rules, &placed, to_move);
    match ones.abs_diff(twos) {
        _ if given.has("turn") || position.is_none() || placed.is_empty() => Some(position),
        0 => given.reject(
            "turn",
            Fault::Missing,
            "is needed, since both symbols have as many marks. Give the symbol that is to move",
        ),
        1 => Some(position),
        lead => given.reject(
            "board",
            Fault::Value,
            format_args!("has {lead} more marks of one symbol, which no game leads to. For a puzzle, give turn too"),
        ),
    }
}

pub(crate) struct Rows;

enum Row {
    Text(String),
    Cells(Vec<Option<Symbol>>),
}

impl Kind for Rows {
    type Output = Marks;

    fn read(field: Field) -> Option<Marks> {
        let rows = match field.as_text() {
            // As a form or a query can give it.
            Some(text) => {
                let text = text.trim_matches(['\r', '\n']).replace("\r\n", "\n");
                text.split(['\n', '\r', '/', ',']).map(|row| Row::Text(row.into())).collect()
            }
            None => field.list(read_row)?,
        };
        let is_spaced = is_spaced(&rows);
        let rows = if is_spaced { rows } else { without_padding(rows, &field)? };
        let marks = rows.into_iter().map(|row| match row {
            Row::Cells(cells) => Ok(cells),
            Row::Text(text) if is_spaced => text.split_whitespace().map(read_mark).collect(),
            Row::Text(text) => text.graphemes(true).map(read_mark).collect(),
        });
        let marks: Marks = marks.collect::<Result<_, _>>().map_or_else(
            |why| {
                field.reject(Fault::Value, format_args!("must hold only the board's rows, in which each symbol {why}"))
            },
            Some,
        )?;
        let columns = marks.first().map_or(0, Vec::len);
        if let Some(odd) = marks.iter().position(|row| row.len() != columns) {
            return field.reject(
                Fault::Value,
                format_args!("row {} has {} cells, and row 1 has {columns}", odd + 1, marks[odd].len()),
            );
        }
        Rules::new(marks.len() as i64, columns as i64, None)
            .map_or_else(|why| field.reject(Fault::Range, why), |_| Some(marks))
    }

    fn schema(_: &mut Schemas) -> Value {
        let cells = json!({"type": "array", "items": {"type": ["string", "null"]}});
        let row = json!({"oneOf": [{"type": "string"}, cells]});
        json!({"type": "array", "minItems": Rules::SHORTEST, "maxItems": Rules::LONGEST, "items": row})
    }
}

fn read_row(field: Field) -> Option<Row> {
    match field.as_text() {
        Some(text) => Some(Row::Text(text.into())),
        None => field.list(|cell| if cell.is_null() { Some(None) } else { cell.text(read_mark) }).map(Row::Cells),
    }
}

fn read_mark(text: &str) -> Result<Option<Symbol>, InvalidText> {
    let is_empty = text.trim().is_empty() || EMPTY_MARKS.contains(&text);
    if is_empty { Ok(None) } else { Symbol::new(text).map(Some) }
}

/// Where something else marks the empty cells, spaces around the rows may be only padding.
fn without_padding(rows: Vec<Row>, field: &Field) -> Option<Vec<Row>> {
    let texts =
        Vec::from_iter(rows.iter().filter_map(|row| if let Row::Text(text) = row { Some(&**text) } else { None }));
    let trimmed = Vec::from_iter(texts.iter().map(|text| text.trim()));
    let is_board = |rows: &[&str]| {
        let columns = |row: &&str| row.graphemes(true).count() as i64;
        rows.iter().all(|row| columns(row) == columns(&rows[0]) && Rules::SIDES.contains(&columns(row)))
    };
    let has_marks = texts.iter().any(|text| EMPTY_MARKS.iter().any(|mark| text.contains(mark)));
    if texts.len() < rows.len() || !has_marks || trimmed == texts || !is_board(&trimmed) {
        Some(rows)
    } else if is_board(&texts) {
        field.reject(
            Fault::Value,
            "has spaces around its rows that may be cells or padding. Remove them, or write . for each",
        )
    } else {
        Some(trimmed.into_iter().map(|text| Row::Text(text.into())).collect())
    }
}

/// Whether spaces stand between the cells, as in a game's text form, and something else marks the empty ones.
fn is_spaced(rows: &[Row]) -> bool {
    let words = Vec::from_iter(rows.iter().map(|row| match row {
        Row::Text(text) => Vec::from_iter(text.split_whitespace()),
        Row::Cells(_) => Vec::new(),
    }));
    // The first three rows decide, so that a line pasted after the board is the one that gets the blame.
    words.iter().take(3).flatten().all(|word| word.graphemes(true).count() == 1)
        && words.first().is_some_and(|first| first.len() >= Rules::SHORTEST)
        && words.iter().flatten().any(|word| EMPTY_MARKS.contains(word))
}
