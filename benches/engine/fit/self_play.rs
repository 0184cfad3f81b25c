//! Games of the engine against itself, and the lessons that they hold.

use fastrand::Rng;
use noughts::engine::lab::{self, LOGIT, Model, is_decisive};
use noughts::engine::{Limits, choose_move};
use noughts::game::{Cell, Level, Outcome, Position, Rules};

use crate::openings::{self, Balance};

/// A game that lasts this long is left unfinished.
const LONGEST_GAME: usize = 110;
/// This share of the moves is left to a lower level, since a search mostly meets positions after poor moves.
const STRAY_SHARE: f32 = 0.08;
/// How much of a position's value comes from the rest of the game rather than its own search.
const HINDSIGHT: f32 = 0.7;

pub struct Game {
    pub position: Position,
    /// The search's move and score before each move after the opening.
    pub thoughts: Vec<(Cell, i32)>,
}

pub struct Lesson {
    /// Each kind of cell, and how many there are of it.
    pub cells: Box<[([u8; 4], u8)]>,
    /// The mover's expected score.
    pub value: f32,
    pub moves: usize,
    /// As in [`lab::Features`].
    pub move_features: Box<[[u16; 2]]>,
    /// The search's choice among the moves, unless it teaches nothing.
    pub chosen: Option<usize>,
}

/// Without a model the game is between two of `medium`, which is where fitting starts.
pub fn play(rules: Rules, model: Option<&Model>, nodes: u64, rng: &mut Rng) -> Game {
    let mut position = match model {
        Some(model) => openings::balanced(rules, model, Balance { nodes: nodes / 4, tolerance: 280 }, rng),
        None => openings::scattered(rules, rng),
    };
    let mut thoughts = Vec::new();
    while position.outcome().is_none() && position.moves().len() < LONGEST_GAME {
        let quick = |level, rng: &mut Rng| {
            choose_move(&position, level, Limits { think: Default::default(), seed: rng.u64(..) })
                .expect("play goes on")
        };
        let (cell, score) = match model.map(|model| lab::search(&position, model, nodes, rng)) {
            Some((cell, choice)) => (cell, choice.score),
            None => (quick(Level::Medium, rng), 0),
        };
        thoughts.push((cell, score));
        let strays = !is_decisive(score) && rng.f32() < STRAY_SHARE;
        let cell = if strays { quick(if rng.u8(..5) == 0 { Level::Easy } else { Level::Medium }, rng) } else { cell };
        position.play(cell).expect("the engine's moves are legal");
    }
    Game { position, thoughts }
}

pub fn lessons(Game { position, thoughts }: &Game) -> Vec<Lesson> {
    let mut later = position.outcome().map(|outcome| if outcome == Outcome::FullBoard { 0.5 } else { 0.0 });
    let backwards = lab::features(position).into_iter().zip(position.moves()).rev().zip(thoughts.iter().rev());
    let mut lessons = Vec::new();
    for ((features, &played), &(chosen, score)) in backwards {
        let own = 1.0 / (1.0 + (-score as f32 / LOGIT as f32).exp());
        let sequel = later.filter(|_| played == chosen && !is_decisive(score));
        let value = sequel.map_or(own, |later| own + HINDSIGHT * (1.0 - later - own));
        later = Some(value);
        let Some(features) = features else { continue };
        let is_lost = is_decisive(score) && score < 0;
        let chosen = features.moves.iter().position(|&cell| cell == chosen).filter(|_| !is_lost);
        let cells = features.cells.chunk_by(PartialEq::eq).map(|same| (same[0], same.len() as u8)).collect();
        lessons.push(Lesson {
            cells,
            value,
            moves: features.moves.len(),
            move_features: features.move_features.into(),
            chosen,
        });
    }
    lessons
}
