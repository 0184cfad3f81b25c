//! Every game of a tournament is made exactly once, and the tournament ends.

use super::{Finding, Wrong};
use crate::faults::history::{History, Tournament};
use crate::faults::remains::Remains;

pub fn check(history: &History, remains: &Remains) -> Vec<Finding> {
    history.tournaments.iter().flat_map(|tournament| check_one(tournament, history, remains)).collect()
}

fn check_one(Tournament { id, entrants }: &Tournament, history: &History, remains: &Remains) -> Vec<Finding> {
    let Some(shown) = remains.tournaments.get(id).filter(|shown| shown["status"] == "finished") else {
        return vec![Wrong::Lost.in_the_end(format!("tournament {id} never ended"))];
    };
    let games = remains.games.values().filter(|game| game["tournament_id"] == *id);
    let pairs = Vec::from_iter(games.map(|game| {
        let starter = usize::from(game["first_player"] == 2);
        [starter, 1 - starter].map(|seat| game["players"][seat]["account"].as_str())
    }));
    // At most one entrant is removed. Its seats lose their account, and its later games are never made.
    let is_removed = |entrant: &str| history.removed.iter().any(|account| account.id == entrant);
    let seated = Vec::from_iter(entrants.iter().map(|entrant| Some(entrant.as_str()).filter(|id| !is_removed(id))));
    let fixtures =
        seated.iter().flat_map(|&one| seated.iter().map(move |&two| [one, two])).filter(|[one, two]| one != two);
    let mut findings = Vec::from_iter(fixtures.filter_map(|fixture| {
        let made = pairs.iter().filter(|&&pair| pair == fixture).count();
        let wrong = match made {
            0 if !fixture.contains(&None) => Wrong::Lost,
            0 | 1 => return None,
            _ => Wrong::Doubled,
        };
        Some(wrong.in_the_end(format!("tournament {id} has {made} games of {fixture:?}")))
    }));
    for line in shown["standings"].as_array().into_iter().flatten() {
        let results: u64 = ["won", "drawn", "lost"].iter().filter_map(|field| line[field].as_u64()).sum();
        let due = 2 * (entrants.len() as u64 - 1);
        if results != due {
            let wrong = if results > due { Wrong::Doubled } else { Wrong::Lost };
            findings.push(wrong.in_the_end(format!("tournament {id} ended with {line}")));
        }
    }
    findings
}
