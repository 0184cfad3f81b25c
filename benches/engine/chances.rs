//! How well the search's chance foretells the results of games.

use fastrand::Rng;
use noughts::engine::lab::{self, Model, is_decisive};
use noughts::game::{Outcome, Position, Rules, Seat};

use crate::{Result, openings};

const BANDS: usize = 5;

/// What the search thought of a position, and how the game ended for the player to move.
struct Forecast {
    score: i32,
    result: f64,
}

/// Judges the recorded games, or else plays some from openings of every degree of balance.
pub fn report(recorded: Option<Vec<Position>>, rules: Rules, games: usize, nodes: u64) -> Result<()> {
    let (rng, model) = (&mut Rng::with_seed(1), Model::built_in(rules));
    let mut forecasts = Vec::new();
    let games = recorded.as_ref().map_or(games, Vec::len);
    for game in 0..games {
        let record = recorded.as_ref().map(|games| games[game].moves());
        let mut position = match record {
            Some(_) => Position::new(rules, Seat::One),
            None => openings::scattered(rules, rng),
        };
        let mut scores = Vec::new();
        while position.outcome().is_none() && record.is_none_or(|moves| position.moves().len() < moves.len()) {
            let (cell, choice) = lab::search(&position, model, nodes, rng);
            scores.push((position.to_move(), choice.score));
            position.play(record.map_or(cell, |moves| moves[position.moves().len()]))?;
        }
        let result = |mover| match position.outcome() {
            Some(Outcome::Line(winner)) => f64::from(winner == mover),
            _ => 0.5,
        };
        forecasts.extend(scores.into_iter().map(|(mover, score)| Forecast { score, result: result(mover) }));
    }
    let (decided, open): (Vec<_>, Vec<_>) = forecasts.into_iter().partition(|forecast| is_decisive(forecast.score));
    let right = decided.iter().filter(|forecast| forecast.result == f64::from(forecast.score > 0)).count();
    println!("{games} games; of {} wins and losses that the search saw, {right} came true", decided.len());
    describe(&open)
}

fn describe(forecasts: &[Forecast]) -> Result<()> {
    let error =
        |chance: &dyn Fn(i32) -> f64| mean(forecasts.iter().map(|one| (chance(one.score) - one.result).powi(2)));
    let with_scale = |scale: u32| error(&|score| 1.0 / (1.0 + (-f64::from(score) / f64::from(scale)).exp()));
    let best_scale = (100..1000).step_by(10).min_by(|&a, &b| with_scale(a).total_cmp(&with_scale(b)));
    println!(
        "{} other positions: Brier score {:.3}, against {:.3} for always a half; SCORE_PER_LOGIT would best be {}",
        forecasts.len(),
        error(&lab::chance),
        error(&|_| 0.5),
        best_scale.ok_or("no scale was tried")?
    );
    for band in 0..BANDS {
        let within = || forecasts.iter().filter(|one| (lab::chance(one.score) * BANDS as f64) as usize == band);
        let (said, scored) = (mean(within().map(|one| lab::chance(one.score))), mean(within().map(|one| one.result)));
        println!("  said {said:.2}, scored {scored:.2}, in {} positions", within().count());
    }
    Ok(())
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (total, count) = values.fold((0.0, 0.0), |(total, count), value| (total + value, count + 1.0));
    total / count
}
