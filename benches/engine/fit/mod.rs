//! Fits the engine's weights from nothing: each round plays games with the weights so far, and then learns from them.
//!
//! Every step is seeded and counted in nodes, so a run repeats.

mod descent;
mod network;
mod policy;
pub mod self_play;

use std::path::Path;

use fastrand::Rng;
use noughts::engine::lab::{Model, POLICY_WEIGHTS, WEIGHT_UNIT};
use noughts::game::Rules;

use self::descent::{descend, mean_loss};
use self::network::Network;
use self::policy::Policy;
use self::self_play::Lesson;
use crate::Result;
use crate::parallel::in_parallel;

/// One file of weights, and how it is made.
pub struct Course {
    file: &'static str,
    /// Rows, columns and win length. Games take them in turn.
    boards: &'static [[i64; 3]],
    /// For each round, the lessons to gather and the nodes to a move. The first is played by `medium`.
    rounds: &'static [(usize, u64)],
}

pub const COURSES: [Course; 2] = [
    Course {
        file: "short_lines.txt",
        boards: &[[5, 12, 4], [6, 6, 4], [4, 19, 4], [5, 7, 4], [9, 9, 4], [4, 9, 4]],
        rounds: &[(10_000, 0), (10_000, 300), (20_000, 500), (30_000, 700)],
    },
    Course {
        file: "long_lines.txt",
        boards: &[[15, 15, 5]],
        rounds: &[
            (30_000, 0),
            (20_000, 300),
            (30_000, 300),
            (50_000, 400),
            (80_000, 500),
            (120_000, 700),
            (170_000, 1_000),
            (230_000, 1_400),
        ],
    },
];

/// A round learns from its own lessons and from at most this many times as many earlier ones.
const MEMORY: usize = 3;
const NETWORK_PASSES: usize = 10;
const POLICY_PASSES: usize = 3;
const GAMES_AT_ONCE: usize = 96;

pub fn fit(course: &Course, folder: &Path) -> Result<()> {
    let rng = &mut Rng::with_seed(0);
    let boards = course.boards.iter().map(|&[rows, columns, length]| Rules::new(rows, columns, Some(length)));
    let boards = boards.collect::<std::result::Result<Vec<_>, _>>()?;
    let (mut network, mut policy) = (Network::random(rng), vec![0.0; POLICY_WEIGHTS]);
    let (mut model, mut lessons) = (None, Vec::<Lesson>::new());
    for (round, &(wanted, nodes)) in course.rounds.iter().enumerate() {
        let kept = if round <= 1 { 0 } else { lessons.len().min(MEMORY * wanted) };
        lessons.drain(..lessons.len() - kept);
        let mut games = 0;
        while lessons.len() < kept + wanted {
            let play = |game: usize, rng: &mut Rng| {
                self_play::lessons(&self_play::play(boards[game % boards.len()], model.as_ref(), nodes, rng))
            };
            lessons.extend(in_parallel(GAMES_AT_ONCE, rng, play).into_iter().flatten());
            games += GAMES_AT_ONCE;
        }
        let losses = |network: &[f32], policy: &[f32]| {
            let new = &lessons[kept..];
            format!("{:.4} and {:.4}", mean_loss::<Network>(network, new), mean_loss::<Policy>(policy, new))
        };
        let before = losses(&network, &policy);
        let other_rng = &mut rng.fork();
        std::thread::scope(|scope| {
            scope.spawn(|| descend::<Policy>(&mut policy, &lessons, POLICY_PASSES * lessons.len(), other_rng));
            descend::<Network>(&mut network, &lessons, NETWORK_PASSES * lessons.len(), rng);
        });
        println!("{}: {games} games; losses fell from {before} to {}", course.file, losses(&network, &policy));
        let text = written(&[&network[..], &policy].concat());
        model = Some(Model::parse(&text).ok_or("the weights do not fit the model")?);
        std::fs::write(folder.join(course.file), text)?;
    }
    Ok(())
}

fn written(weights: &[f32]) -> String {
    let whole = |weight: &f32| ((weight * WEIGHT_UNIT).round() as i16).to_string();
    weights.chunks(32).map(|line| line.iter().map(whole).collect::<Vec<_>>().join(" ") + "\n").collect()
}
