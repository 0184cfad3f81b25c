use crate::game::Game;

/// The classic board as a ruled grid, in which an empty cell shows its number.
pub fn draw(game: &Game) -> String {
    let rows = game.position().rows().enumerate().map(|(row, marks)| {
        let cells = marks.iter().enumerate().map(|(column, mark)| match mark {
            Some(seat) => game.seated(*seat).symbol.to_string(),
            None => (row * 3 + column + 1).to_string(),
        });
        format!(" {}\n", cells.collect::<Vec<_>>().join(" | "))
    });
    rows.collect::<Vec<_>>().join("---+---+---\n")
}
