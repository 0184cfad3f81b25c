//! A game as SVG. It is styled by attributes alone, so its policy can forbid everything.

use std::fmt::Write;

use crate::game::{Cell, Game, Labels, Position, Rules, Seat, column_label};

const CELL: u32 = 60;
const MARGIN: u32 = 12;
/// To the left of the board, and below it.
const LABEL_ROOM: u32 = 36;
/// A large board is scaled down to about this many pixels.
const LONGEST_SIDE: u32 = 640;

/// The game at that position, which is its present one or an earlier one.
pub fn draw(game: &Game, position: &Position, labels: Labels) -> String {
    let (shown, played) = (position.moves().len(), game.position().moves().len());
    let title = if shown == played { game.describe() } else { format!("After {shown} of {played} moves") };
    let rules = position.rules();
    let (right, bottom) = (edge(rules.columns()), edge(rules.rows()));
    let room = if labels == Labels::With { LABEL_ROOM } else { 0 };
    let (left, width, height) = (-i64::from(room), right + MARGIN + room, bottom + MARGIN + room);
    let scale = (f64::from(LONGEST_SIDE) / f64::from(width.max(height))).min(1.5);
    let (shown_width, shown_height) = (f64::from(width) * scale, f64::from(height) * scale);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{left} 0 {width} {height}" width="{shown_width:.0}" height="{shown_height:.0}">
<title>{}</title>
<rect x="{left}" width="{width}" height="{height}" rx="10" fill="#fbfaf7"/>
"##,
        escape(&title)
    );
    for cell in position.winning_line().unwrap_or_default() {
        highlight(&mut svg, cell, r##"class="winning-line" fill="#c9efd2""##);
    }
    if let Some(&last) = position.moves().last() {
        highlight(&mut svg, last, r##"class="last-move" fill="none" stroke="#d99a00" stroke-width="3""##);
    }
    let across = (1..rules.rows()).map(|row| format!("M{MARGIN} {}H{right}", edge(row)));
    let down = (1..rules.columns()).map(|column| format!("M{} {MARGIN}V{bottom}", edge(column)));
    let grid: String = across.chain(down).collect();
    _ = writeln!(svg, r##"<path d="{grid}" stroke="#b9b5ab" stroke-width="2" stroke-linecap="round"/>"##);
    if labels == Labels::With {
        label(&mut svg, rules);
    }
    svg.push_str("<g font-family=\"sans-serif\" font-size=\"36\" font-weight=\"bold\" text-anchor=\"middle\">\n");
    for (index, &cell) in position.moves().iter().enumerate() {
        let seat = position.mover(index);
        let (x, y) = (edge(cell.column()) - CELL / 2, edge(cell.row()) - CELL / 2);
        let colour = if seat == Seat::One { "#1f5fbf" } else { "#c2410c" };
        let symbol = escape(game.seated(seat).symbol.as_str());
        _ = writeln!(svg, r#"<text x="{x}" y="{y}" dy=".35em" fill="{colour}">{symbol}</text>"#);
    }
    svg + "</g>\n</svg>\n"
}

fn label(svg: &mut String, rules: Rules) {
    svg.push_str("<g font-family=\"sans-serif\" font-size=\"26\" text-anchor=\"middle\" fill=\"#5c584f\">\n");
    let mut write =
        |x: i64, y: u32, text: String| _ = writeln!(svg, r#"<text x="{x}" y="{y}" dy=".35em">{text}</text>"#);
    for row in 1..=rules.rows() {
        write(
            i64::from(MARGIN) - i64::from(LABEL_ROOM * 2 / 3),
            edge(row) - CELL / 2,
            rules.row_label(row).to_string(),
        );
    }
    for column in 1..=rules.columns() {
        write((edge(column) - CELL / 2).into(), edge(rules.rows()) + LABEL_ROOM * 2 / 3, column_label(column).into());
    }
    svg.push_str("</g>\n");
}

/// Where the row or column with that number ends.
fn edge(number: u8) -> u32 {
    MARGIN + CELL * u32::from(number)
}

fn highlight(svg: &mut String, cell: Cell, style: &str) {
    let (x, y, side) = (edge(cell.column()) - CELL + 5, edge(cell.row()) - CELL + 5, CELL - 10);
    _ = writeln!(svg, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="8" {style}/>"#);
}

/// For text between tags. Names and symbols hold no character that XML forbids.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
