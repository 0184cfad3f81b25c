//! A seek that got 201 is in exactly that game, with one other. No seek is in two.

use std::collections::HashMap;

use super::{Finding, Wrong};
use crate::faults::history::History;
use crate::faults::remains::Remains;

pub fn check(history: &History, remains: &Remains) -> Vec<Finding> {
    let mut seats = HashMap::<&str, Vec<&String>>::new();
    for (id, game) in &remains.games {
        (0..2)
            .filter_map(|seat| game["players"][seat]["name"].as_str())
            .for_each(|name| seats.entry(name).or_default().push(id));
    }
    let judge = |(name, told): &(String, Option<String>)| {
        let games = seats.get(name.as_str()).map_or(&[][..], Vec::as_slice);
        let wrong = match (told, games) {
            (_, [_, _, ..]) => Wrong::Doubled,
            (Some(told), games) if games != [told] || remains.games[told]["players"][1].is_null() => Wrong::Lost,
            // One who was told 204 may have been paired through an earlier attempt that a fault kept open.
            _ => return None,
        };
        Some(wrong.in_the_end(format!("seeker {name} was told {told:?}, and is seated in {games:?}")))
    };
    history.seeks.iter().filter_map(judge).collect()
}
