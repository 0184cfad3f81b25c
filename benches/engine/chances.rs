//! How well the search's chance foretells the results of games.

use fastrand::Rng;
use noughts::engine::lab::{self, Model, Odds, is_decisive};
use noughts::game::{Outcome, Position, Rules, Seat};

use crate::openings::{self, Balance};
use crate::parallel::in_parallel;

const BANDS: usize = 5;
const BALANCE: Balance = Balance { nodes: 1_000, tolerance: 200 };
/// Players are seldom equal, so each has 2 to the power of one of these as its nodes for a move.
const SKILLS: std::ops::Range<u32> = 8..14;

/// What the search thought of a position, and how the game ended for the player to move.
struct Forecast {
    position: Position,
    score: i32,
    result: f64,
}

/// Judges the recorded games. Without any, it plays some, and finds the odds that suit them best.
pub fn report(recorded: Option<Vec<Position>>, rules: Rules, games: usize, nodes: u64) {
    let (rng, is_own) = (&mut Rng::with_seed(1), recorded.is_none());
    let games = recorded.unwrap_or_else(|| in_parallel(games, rng, |_, rng| play(rules, rng)));
    let forecasts = in_parallel(games.len(), rng, |game, rng| forecast(&games[game], nodes, rng));
    let all = Vec::from_iter(forecasts.iter().flatten());
    let (decided, open): (Vec<&Forecast>, Vec<_>) = all.iter().partition(|forecast| is_decisive(forecast.score));
    let right = decided.iter().filter(|forecast| forecast.result == f64::from(forecast.score > 0)).count();
    println!("{} games; of {} wins and losses that the search saw, {right} came true", games.len(), decided.len());
    for (name, forecasts) in [("in all", &all), ("undecided", &open)] {
        let (ours, constant) = (error(forecasts, Odds::FITTED), mean(forecasts, |one| (one.result - 0.5).powi(2)));
        let (count, ratio) = (forecasts.len(), ours / constant);
        println!(
            "{count} positions {name}: Brier score {ours:.3}, which is {ratio:.2} of always a half's {constant:.3}"
        );
    }
    let said = |one: &Forecast| Odds::FITTED.chance(one.score, &one.position);
    for band in 0..BANDS {
        let within = Vec::from_iter(all.iter().copied().filter(|one| (said(one) * BANDS as f64) as usize == band));
        let (said, scored) = (mean(&within, said), mean(&within, |one| one.result));
        println!("  said {said:.2}, scored {scored:.2}, in {} positions", within.len());
    }
    if is_own {
        let steps = |step: f64| (0..50).map(move |count| f64::from(count) * step);
        let tried = steps(20.0).skip(1).flat_map(|when_empty| steps(200.0).map(move |rise| Odds { when_empty, rise }));
        let best = tried.map(|odds| (error(&open, odds), odds)).min_by(|one, other| one.0.total_cmp(&other.0));
        println!("SCORE_PER_LOGIT would best be {:?}", best.expect("some were tried").1);
    }
}

fn play(rules: Rules, rng: &mut Rng) -> Position {
    let (model, skills) = (Model::built_in(rules), [(); 2].map(|()| 1 << rng.u32(SKILLS)));
    let mut game = openings::balanced(rules, model, BALANCE, rng);
    while game.outcome().is_none() {
        game.play(lab::search(&game, model, skills[game.moves().len() % 2], rng).0).expect("the move is legal");
    }
    game
}

fn forecast(game: &Position, nodes: u64, rng: &mut Rng) -> Vec<Forecast> {
    let mut position = Position::new(game.rules(), Seat::One);
    let before = |&cell| {
        let score = lab::search(&position, Model::built_in(game.rules()), nodes, rng).1.score;
        let result = match game.outcome() {
            Some(Outcome::Line(winner)) => f64::from(winner == position.to_move()),
            _ => 0.5,
        };
        let forecast = Forecast { position: position.clone(), score, result };
        position.play(cell).expect("it has been played before");
        forecast
    };
    game.moves().iter().map(before).collect()
}

fn error(forecasts: &[&Forecast], odds: Odds) -> f64 {
    mean(forecasts, |one| (odds.chance(one.score, &one.position) - one.result).powi(2))
}

fn mean(forecasts: &[&Forecast], value: impl Fn(&Forecast) -> f64) -> f64 {
    forecasts.iter().copied().map(value).sum::<f64>() / forecasts.len() as f64
}
