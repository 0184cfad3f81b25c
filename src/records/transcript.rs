//! What a record says of its game, whatever its format, and whether that can be played here.

use encoding_rs::Encoding;

use crate::game::{
    Applicant, IllegalMove, InvalidRules, InvalidText, Move, Name, Outcome, Position, Rules, Seat, Setup, Stoppage,
    is_unprintable,
};

const GOMOKU: i64 = 5;

/// What a record's reader may say of it.
#[derive(Clone, Default)]
pub struct Choices {
    /// Which of several, from 1.
    pub game: Option<usize>,
    pub win_length: Option<i64>,
    /// In place of the file's own.
    pub charset: Option<&'static Encoding>,
    /// A name here replaces the record's.
    pub players: [Applicant; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unplayable {
    /// The choice that is at fault, if it is not the file.
    pub setting: Option<&'static str>,
    pub why: String,
}

impl From<String> for Unplayable {
    fn from(why: String) -> Unplayable {
        Unplayable { setting: None, why }
    }
}

pub(super) struct Transcript {
    pub rows: i64,
    pub columns: i64,
    pub win_length: Option<i64>,
    pub first: Seat,
    /// By seat.
    pub names: [String; 2],
    /// Rows and columns, from 1 and from the top.
    pub moves: Vec<[i64; 2]>,
    pub result: Claim,
}

pub(super) enum Claim {
    None,
    Draw,
    Win {
        winner: Seat,
        is_on_time: bool,
    },
    /// By whoever moved last. Under renju, that move may as well have been forbidden, and lost.
    SomebodyWon {
        is_renju: bool,
    },
    /// No result, under a rule by which a longer line need not win.
    Inexact,
    Unknown(String),
}

impl Transcript {
    pub(super) fn into_setup(self, choices: Choices) -> Result<Setup, Unplayable> {
        let position = self.play(self.rules(choices.win_length)?)?;
        let stoppage = self.result.stoppage(&position)?;
        let [host, guest] = choices.players;
        let (host, guest) = (self.named(host, Seat::One)?, Some(self.named(guest, Seat::Two)?));
        let moves = position.moves().iter().map(|&cell| Move { target: cell.into(), player: None }).collect();
        Ok(Setup { first: self.first, host, guest, moves, stoppage, ..Setup::on(position.rules()) })
    }

    fn rules(&self, chosen: Option<i64>) -> Result<Rules, Unplayable> {
        let Transcript { rows, columns, .. } = *self;
        let win_length = chosen.or(self.win_length).or((rows.max(columns) >= GOMOKU).then_some(GOMOKU));
        Rules::new(rows, columns, win_length).map_err(|invalid| match invalid {
            InvalidRules::Side => format!("The record's board is {rows}×{columns}, and {invalid}.").into(),
            _ => Unplayable { setting: chosen.map(|_| "win_length"), why: format!("The winning length {invalid}.") },
        })
    }

    fn play(&self, rules: Rules) -> Result<Position, String> {
        let mut position = Position::new(rules, self.first);
        for (number, &[row, column]) in (1..).zip(&self.moves) {
            let cell = rules.cell(row, column).ok_or_else(|| {
                let (rows, columns) = (rules.rows(), rules.columns());
                format!("Move {number}, in row {row} and column {column}, is off the {rows}×{columns} board.")
            })?;
            position.play(cell).map_err(|illegal| {
                let why = match (illegal, position.winning_line()) {
                    (IllegalMove::Finished, Some(line)) => format!(
                        "comes after a line of {}, which ends the game here. Renju, caro and \"exactly five\" are not played",
                        line.len()
                    ),
                    _ => "is in a cell that is taken".into(),
                };
                format!("Move {number}, {}, {why}.", rules.cell_name(cell))
            })?;
        }
        Ok(position)
    }

    fn named(&self, player: Applicant, seat: Seat) -> Result<Applicant, Unplayable> {
        let recorded = &self.names[seat.index()];
        let refuse = |why: &str| Unplayable {
            setting: Some(["player1", "player2"][seat.index()]),
            why: format!("The record's name for player {} {why}. Or give another name.", seat.number()),
        };
        match Name::new(recorded) {
            _ if player.name.is_some() || player.computer.is_some() => Ok(player),
            _ if recorded.contains(char::REPLACEMENT_CHARACTER) => {
                Err(refuse("is not in the charset that was used. Name the right one, such as latin1"))
            }
            Ok(name) => Ok(Applicant { name: Some(name), ..player }),
            Err(InvalidText::Blank) => Ok(player),
            Err(invalid) => Err(refuse(&invalid.to_string())),
        }
    }
}

impl Claim {
    /// How the game must end for this to hold, unless the board shows it.
    fn stoppage(&self, position: &Position) -> Result<Option<Stoppage>, String> {
        let (last, to_move) = (position.moves().len(), position.to_move());
        let is_exact =
            position.winning_line().is_some_and(|line| line.len() == usize::from(position.rules().win_length()));
        match (self, position.outcome()) {
            (Claim::SomebodyWon { is_renju: true }, _) if !is_exact => {
                Err(format!("Move {last} may have lost by renju's rule of forbidden moves, which is not played here."))
            }
            (Claim::Inexact, Some(Outcome::Line(_))) if !is_exact => {
                Err(format!("Move {last} makes a longer line, which wins here but need not by the record's rule."))
            }
            (Claim::None | Claim::Inexact, _)
            | (Claim::Unknown(_), Some(_))
            | (Claim::Draw, Some(Outcome::FullBoard)) => Ok(None),
            (Claim::SomebodyWon { .. }, Some(Outcome::Line(_))) => Ok(None),
            (Claim::Win { winner, .. }, Some(Outcome::Line(maker))) if *winner == maker => Ok(None),
            (_, Some(outcome)) => {
                let shown = if outcome == Outcome::FullBoard {
                    "fills the board, which draws"
                } else {
                    "makes a line, which wins"
                };
                Err(format!(
                    "Move {last} {shown} here, but the record has another result. It follows a rule that is not played here."
                ))
            }
            (Claim::Unknown(text), None) => {
                Err(format!("The result {text:?} is not one that SGF has, such as B+R, W+T or 0."))
            }
            (Claim::Draw, None) => Ok(Some(Stoppage::Agreement)),
            // Only the player to move can run out of time.
            (Claim::Win { winner, is_on_time: true }, None) if *winner != to_move => Ok(Some(Stoppage::Timeout)),
            (Claim::Win { winner, .. }, None) => Ok(Some(Stoppage::Resignation { loser: winner.other() })),
            (Claim::SomebodyWon { .. }, None) => Ok(Some(Stoppage::Resignation { loser: to_move })),
        }
    }
}

/// How this program's own records state the rule.
pub(super) fn rule_text(rules: Rules) -> String {
    format!("{} in a row", rules.win_length())
}

pub(super) fn win_length_in(rule: &str) -> Option<i64> {
    rule.trim().to_lowercase().strip_suffix(" in a row")?.parse().ok()
}

/// A record's text, short and safe enough to quote.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).map(|character| if is_unprintable(character) { '?' } else { character }).collect()
}
