//! Whether a review finds a losing move that was planted in a level position.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts::engine::lab::{self, Model, Odds};
use noughts::game::{Outcome, Position, Rules};

use crate::openings;

const NODES_A_MOVE: u64 = 2_000;
/// For judging a position, and for proving a move's loss.
const NODES_OF_JUDGE: u64 = 20_000;
const LEVEL: std::ops::Range<f64> = 0.4..0.6;
const LONGEST_LEAD_IN: usize = 50;

pub fn report(rules: Rules, games: usize) {
    let (rng, mut times, mut found) = (&mut Rng::with_seed(3), Vec::new(), 0);
    let dealt = openings::dealt(rules, 200);
    let tries = std::iter::repeat_with(|| planted(dealt[rng.usize(..dealt.len())].clone(), rng));
    for (game, index) in tries.flatten().take(games) {
        let start = Instant::now();
        found += usize::from(lab::review(&game, Duration::MAX).0 == Some(index));
        times.push(start.elapsed());
    }
    times.sort();
    println!("The turning point is the planted move in {found} of {games} games");
    println!("  a review's time: median {:.2?}, longest {:.2?}", times[games / 2], times[games - 1]);
}

/// A game that was level until the move with that index, and was then lost by its player.
fn planted(mut game: Position, rng: &mut Rng) -> Option<(Position, usize)> {
    let (model, earliest) = (Model::built_in(game.rules()), rng.usize(4..LONGEST_LEAD_IN / 2));
    let mut plant = None;
    while game.outcome().is_none() && (plant.is_some() || game.moves().len() < LONGEST_LEAD_IN) {
        let is_due = plant.is_none() && game.moves().len() >= earliest;
        let loss = is_due.then(|| lab::tempting_loss(&game, NODES_OF_JUDGE)).flatten().filter(|_| {
            let score = lab::search(&game, model, NODES_OF_JUDGE, rng).1.score;
            LEVEL.contains(&Odds::FITTED.chance(score, &game))
        });
        // The winner must not let it slip.
        let nodes = if plant.is_some() { NODES_OF_JUDGE } else { rng.u64(NODES_A_MOVE / 2..2 * NODES_A_MOVE) };
        plant = plant.or(loss.map(|_| (game.to_move(), game.moves().len())));
        game.play(loss.unwrap_or_else(|| lab::search(&game, model, nodes, rng).0)).expect("the move is legal");
    }
    let (loser, index) = plant?;
    (game.outcome() == Some(Outcome::Line(loser.other()))).then_some((game, index))
}
