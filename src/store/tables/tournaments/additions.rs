//! What a tournament has besides its document, which a replica on schema 2 would refuse if it held more. This reader
//! ignores a field that it does not know.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::game::{Level, Metadata, Moment, Strength, Word};
use crate::model::{Correction, History, KeyHash, Programme, Tournament};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Additions<'a> {
    metadata: BTreeMap<String, String>,
    format: &'a str,
    games_per_pair: usize,
    rounds: Option<usize>,
    starts_at: Option<i64>,
    pause_seconds: u32,
    next_round_at: Option<i64>,
    /// Its place, and its level.
    #[serde(borrow)]
    computer: Option<(usize, &'a str)>,
    /// Where that level is only the nearest.
    strength: Option<u8>,
    /// By place, from the start: byes, forfeits, misses, whether it has come, its balance of starts, and its run.
    histories: Vec<(u32, u32, u32, bool, i32, i32)>,
    barred: Vec<KeyHash>,
    corrections: Vec<(Uuid, &'a str)>,
    has_swapped_rounds: bool,
    is_closed: bool,
    is_from_schema_2: bool,
}

pub fn encode(tournament: &Tournament) -> String {
    let (Programme { format, games_per_pair, rounds, starts_at, pause_seconds }, entrants) =
        (tournament.programme, &tournament.entrants);
    let history =
        |History { byes, forfeits, misses, has_come, balance, run }| (byes, forfeits, misses, has_come, balance, run);
    let additions = Additions {
        metadata: tournament.metadata.entries().clone(),
        format: format.word(),
        games_per_pair,
        rounds,
        starts_at: starts_at.map(|time| time.0),
        pause_seconds,
        next_round_at: tournament.next_round_at.map(|time| time.0),
        computer: entrants
            .iter()
            .enumerate()
            .find_map(|(place, entrant)| Some((place, entrant.computer?.level().word()))),
        strength: entrants.iter().find_map(|entrant| entrant.computer?.between_words()),
        histories: entrants.iter().filter(|_| tournament.round > 0).map(|entrant| history(entrant.history)).collect(),
        barred: tournament.barred.clone(),
        corrections: tournament
            .corrections
            .iter()
            .map(|correction| (correction.game, correction.ruling.word()))
            .collect(),
        has_swapped_rounds: tournament.has_swapped_rounds,
        is_closed: tournament.is_closed,
        is_from_schema_2: tournament.is_from_schema_2,
    };
    serde_json::to_string(&additions).expect("they are plain data")
}

/// `None` if they are spoilt.
pub fn add_to(mut tournament: Tournament, text: &str) -> Option<Tournament> {
    let stored: Additions = serde_json::from_str(text).ok()?;
    if let Some((place, level)) = stored.computer {
        let strength = match stored.strength {
            Some(number) => Strength::new(number.into()),
            None => Level::from_word(level).map(Strength::from),
        };
        tournament.entrants.get_mut(place)?.computer = Some(strength?);
    }
    for (entrant, (byes, forfeits, misses, has_come, balance, run)) in
        tournament.entrants.iter_mut().zip(stored.histories)
    {
        entrant.history = History { byes, forfeits, misses, has_come, balance, run };
    }
    let Additions {
        games_per_pair,
        rounds,
        pause_seconds,
        barred,
        has_swapped_rounds,
        is_closed,
        is_from_schema_2,
        ..
    } = stored;
    let (format, starts_at) = (Word::from_word(stored.format)?, stored.starts_at.map(Moment));
    let correction = |(game, ruling)| Some(Correction { game, ruling: Word::from_word(ruling)? });
    Some(Tournament {
        metadata: Metadata::new(stored.metadata),
        programme: Programme { format, games_per_pair, rounds, starts_at, pause_seconds },
        next_round_at: stored.next_round_at.map(Moment),
        corrections: stored.corrections.into_iter().map(correction).collect::<Option<_>>()?,
        barred,
        has_swapped_rounds,
        is_closed,
        is_from_schema_2,
        ..tournament
    })
}
