//! A game as lines of text.

use std::fmt::Write;
use std::iter::repeat_n;

use super::{EndReason, Game, Offer, OfferKind, Seat, column_label};

/// Whether a board is drawn with the letters and numbers that name its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    Without,
    With,
}

impl Game {
    /// A line per row, with `_` for an empty cell. Columns line up when a symbol is wide.
    pub fn draw_board(&self, labels: Labels) -> String {
        let (rules, mut text) = (self.position().rules(), String::new());
        let label_width = rules.rows().to_string().len();
        for (row, marks) in (1..).zip(self.position().rows()) {
            if labels == Labels::With {
                _ = write!(text, "{:label_width$} ", rules.row_label(row));
            }
            let cells = Vec::from_iter(marks.iter().map(|&mark| self.draw_cell(mark, self.cell_width())));
            _ = writeln!(text, "{}", cells.join(" ").trim_end_matches(' '));
        }
        if labels == Labels::With {
            let letters =
                (1..=rules.columns()).map(|column| format!(" {:1$}", column_label(column), self.cell_width()));
            _ = writeln!(text, "{:label_width$}{}", "", String::from_iter(letters).trim_end());
        }
        text
    }

    /// The columns that the wider symbol takes at a terminal.
    pub fn cell_width(&self) -> usize {
        self.players().map(|(_, player)| player.symbol.width()).max().unwrap_or(1)
    }

    /// Padded to a width that is at least the cells'.
    pub fn draw_cell(&self, mark: Option<Seat>, width: usize) -> String {
        let symbol = mark.map(|seat| &self.seated(seat).symbol);
        let (drawn, taken) = symbol.map_or(("_", 1), |symbol| (symbol.as_str(), symbol.width()));
        drawn.chars().chain(repeat_n(' ', width - taken)).collect()
    }

    /// One line: whose turn it is or how the game ended, and any offer.
    pub fn describe(&self) -> String {
        let state = self.describe_state();
        let Some(Offer { kind, by }) = self.0.offers.standing() else { return state };
        let wish = match kind {
            OfferKind::Draw => "offers a draw",
            OfferKind::Undo => "asks to undo a move",
            OfferKind::Rematch => "offers a rematch",
        };
        format!("{state}. {} {wish}", self.seated(by).name)
    }

    fn describe_state(&self) -> String {
        if let Some(player) = self.turn().map(|seat| self.seated(seat)) {
            return format!("{}'s turn ({})", player.name, player.symbol);
        }
        let how = match self.end_reason() {
            None if self.terms().opponent.is_some() => return "Waiting for the challenge to be accepted".into(),
            None => return "Waiting for a second player".into(),
            Some(EndReason::Aborted) => return "The game was aborted".into(),
            Some(EndReason::Line | EndReason::FullBoard) => "",
            Some(EndReason::Resignation) => " by resignation",
            Some(EndReason::Timeout) => " on time",
            Some(EndReason::Agreement) => " by agreement",
        };
        match self.winner().map(|seat| self.seated(seat)) {
            Some(winner) => format!("{} wins ({}){how}", winner.name, winner.symbol),
            None => format!("It's a draw{how}"),
        }
    }
}
