//! A game as lines of text.

use std::iter::repeat_n;

use super::{EndReason, Game, Offer, OfferKind};

impl Game {
    /// A line per row, with `_` for an empty cell. Columns line up when a symbol is wide.
    pub fn draw_board(&self) -> String {
        let cell_width = self.players().map(|(_, player)| player.symbol.width()).max().unwrap_or(1);
        let mut text = String::new();
        for row in self.position().rows() {
            let mut gap = 0;
            for mark in row {
                let symbol = mark.map(|seat| &self.seated(seat).symbol);
                let (drawn, width) = symbol.map_or(("_", 1), |symbol| (symbol.as_str(), symbol.width()));
                text.extend(repeat_n(' ', gap));
                text.push_str(drawn);
                gap = cell_width - width + 1;
            }
            text.push('\n');
        }
        text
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
