//! Nothing acknowledged is lost or doubled, and no version goes back or has two contents.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use super::{Finding, Wrong};
use crate::faults::history::{Change, History, Script, Sighting, State};
use crate::faults::remains::Remains;

pub fn check(history: &History, remains: &Remains) -> Vec<Finding> {
    let mut by_game = BTreeMap::<_, Vec<_>>::new();
    history.sightings.iter().for_each(|sighting| by_game.entry(&sighting.game).or_default().push(sighting));
    let mut findings = Vec::new();
    for (game, mut sightings) in by_game {
        sightings.sort_by_key(|sighting| sighting.answered);
        findings.extend(went_back(&sightings));
        findings.extend(forked(&sightings, history.scripts.get(game).map_or(Vec::new(), states)));
        let newest = sightings.iter().map(|sighting| sighting.state.version).max().unwrap_or(0);
        if !history.scripts.contains_key(game) && newest > stored(remains, game).version {
            findings.push(Wrong::Lost.in_the_end(format!("{game} was seen at version {newest}, which is not stored")));
        }
    }
    findings.extend(history.scripts.iter().filter_map(|(game, script)| ended_wrongly(game, script, remains)));
    findings.extend(created_twice(history, remains));
    findings
}

/// Every version that the script leads through, from the first.
fn states(script: &Script) -> Vec<State> {
    let mut states = vec![State { version: 1, is_over: false, moves: Some(Vec::new()) }];
    let mut moves = Vec::new();
    for (version, change) in (2..).zip(&script.changes) {
        change.apply(&mut moves);
        states.push(State { version, is_over: matches!(change, Change::Resign), moves: Some(moves.clone()) });
    }
    states
}

fn stored(remains: &Remains, game: &str) -> State {
    remains.games.get(game).map(State::of).unwrap_or_default()
}

/// An answer is no older than any given before it was asked for, and an event is newer than its stream's last.
fn went_back(sightings: &[&Sighting]) -> Option<Finding> {
    sightings.iter().enumerate().find_map(|(place, later)| {
        let is_contradicted = |earlier: &&&Sighting| match later.stream.is_some() && later.stream == earlier.stream {
            true => earlier.state.version >= later.state.version,
            false => earlier.answered < later.asked && earlier.state.version > later.state.version,
        };
        let earlier = sightings[..place].iter().rfind(is_contradicted)?;
        let [first, then] = [earlier, later].map(|seen| format!("{} at {:.3?}", seen.state.version, seen.answered));
        let how = if later.stream.is_some() { " on a stream" } else { "" };
        Some(Wrong::WentBack.at(later.answered, format!("{} was at version {first}, then {then}{how}", later.game)))
    })
}

fn forked(sightings: &[&Sighting], expected: Vec<State>) -> Option<Finding> {
    let mut known: HashMap<_, _> = expected.into_iter().map(|state| (state.version, state)).collect();
    sightings.iter().find_map(|Sighting { game, answered, state, .. }| {
        let known = known.entry(state.version).or_insert_with(|| state.clone());
        known.moves = known.moves.take().or_else(|| state.moves.clone());
        let differs = known.is_over != state.is_over || state.moves.is_some() && known.moves != state.moves;
        differs.then(|| Wrong::Forked.at(*answered, format!("{game} was both {known:?} and {state:?}")))
    })
}

fn ended_wrongly(game: &str, script: &Script, remains: &Remains) -> Option<Finding> {
    let (expected, stored) = (states(script).pop()?, stored(remains, game));
    let wrong = match stored.version.cmp(&expected.version) {
        Ordering::Equal if stored == expected => return None,
        Ordering::Greater => Wrong::Doubled,
        _ => Wrong::Lost,
    };
    Some(wrong.in_the_end(format!("{game} acknowledged {:?}, and is stored as {stored:?}", script.changes)))
}

fn created_twice<'a>(history: &'a History, remains: &'a Remains) -> impl Iterator<Item = Finding> + 'a {
    let by_name: HashMap<_, _> = history.scripts.iter().map(|(game, script)| (script.name.as_str(), game)).collect();
    remains.games.iter().filter_map(move |(id, game)| {
        let acknowledged = by_name.get(game["players"][0]["name"].as_str()?).filter(|&&known| known != id)?;
        Some(Wrong::Doubled.in_the_end(format!("one creation made both {acknowledged} and {id}")))
    })
}
