//! The table: by points, then by Sonneborn–Berger.

use std::cmp::Reverse;

use super::{Entrant, Tournament};
use crate::model::{Score, Tally};

#[derive(Debug, PartialEq)]
pub struct Standing<'a> {
    /// Shared by those whom nothing separates.
    pub rank: usize,
    pub entrant: &'a Entrant,
    pub tally: Tally,
}

impl Tournament {
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let players = 0..self.entrants.len();
        let tally = |player| self.scores(player).fold(Tally::default(), |tally, (_, score)| tally.with(score));
        let tallies = Vec::from_iter(players.clone().map(tally));
        let merits = Vec::from_iter(players.clone().map(|player| {
            let earned = |(opponent, score): (usize, Score)| score.half_points() * tallies[opponent].half_points();
            (tallies[player].half_points(), self.scores(player).map(earned).sum::<u32>())
        }));
        let mut order = Vec::from_iter(players);
        order.sort_by_key(|&player| Reverse(merits[player]));
        let rank = |player: usize| 1 + merits.iter().filter(|&&merit| merit > merits[player]).count();
        let standing =
            |player| Standing { rank: rank(player), entrant: &self.entrants[player], tally: tallies[player] };
        order.into_iter().map(standing).collect()
    }

    /// A player's results so far, each with the opponent.
    fn scores(&self, player: usize) -> impl Iterator<Item = (usize, Score)> {
        (0..self.entrants.len()).flat_map(move |opponent| {
            let scores = [self.played([player, opponent]).scores()[0], self.played([opponent, player]).scores()[1]];
            scores.into_iter().flatten().map(move |score| (opponent, score))
        })
    }
}
