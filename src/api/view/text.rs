//! A game as text.

use std::fmt::Write;

use crate::game::{Game, Labels, Seat, Word};
use crate::service::Changed;

/// The board, a line on its state, and a labelled line for each thing that only some games have.
pub fn drawing(Changed { record, tokens, .. }: &Changed, labels: Labels, with_id: bool) -> String {
    let game = &record.game;
    let mut text = format!("{}{}\n", game.draw_board(labels), game.describe());
    let played = game.position().moves().len();
    for said in game.extras().chat.messages.iter().filter(|said| usize::from(said.ply) == played) {
        _ = writeln!(text, "message {}: {}", said.by.number(), said.phrase.word());
    }
    for (seat, _) in game.players() {
        text.extend(clock_line(game, seat).into_iter().chain(rating_line(game, seat)));
    }
    text.extend(game.is_voided().then_some("voided: true\n"));
    if with_id {
        _ = writeln!(text, "id: {}", record.id);
    }
    for (seat, token) in tokens {
        _ = writeln!(text, "token {}: {}", seat.number(), token.reveal());
    }
    if let Some(id) = record.rematch_id {
        _ = writeln!(text, "rematch: {id}");
    }
    text
}

fn clock_line(game: &Game, seat: Seat) -> Option<String> {
    Some(format!("clock {}: {:.1} s\n", seat.number(), game.remaining_ms(seat)? as f64 / 1000.0))
}

fn rating_line(game: &Game, seat: Seat) -> Option<String> {
    let member = game.member(seat);
    let change = member.rating_change.map(|change| format!(" {change:+}")).unwrap_or_default();
    Some(format!("rating {}: {}{change}\n", seat.number(), member.rating?))
}
