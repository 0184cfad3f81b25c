use std::fmt;

use super::{Name, Seat, Strength, Symbol};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub name: Name,
    pub symbol: Symbol,
    pub computer: Option<Strength>,
}

/// Somebody asking for a seat. What they leave out gets a default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Applicant {
    pub name: Option<Name>,
    pub symbol: Option<Symbol>,
    pub computer: Option<Strength>,
}

/// How a request says who is acting.
#[derive(Clone, Debug)]
pub(crate) enum NamedPlayer {
    Number(Seat),
    SymbolOrName(String),
}

impl Applicant {
    /// `None` if the symbol asked for is too like the one `taken` by the opponent.
    pub(super) fn seated(self, seat: Seat, taken: Option<&Symbol>) -> Option<Player> {
        let is_free = |symbol: &Symbol| !taken.is_some_and(|taken| taken.resembles(symbol.as_str()));
        let (usual_name, usual_symbols) = match seat {
            Seat::One => ("Player 1", [Symbol::X, Symbol::O]),
            Seat::Two => ("Player 2", [Symbol::O, Symbol::X]),
        };
        let symbol = self.symbol.or_else(|| usual_symbols.into_iter().find(is_free)).filter(is_free)?;
        let name = self.name.unwrap_or(if self.computer.is_some() { Name::COMPUTER } else { Name::fixed(usual_name) });
        Some(Player { name, symbol, computer: self.computer })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.name, self.symbol)
    }
}
