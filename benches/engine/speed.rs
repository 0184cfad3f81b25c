//! How long analyses and moves take. Every call starts with cold tables, as in the server.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts::engine::lab::{self, Model, is_decisive};
use noughts::engine::{Analysis, Limits, Verdict, analyse, choose_move};
use noughts::game::{Level, Position, Rules, Seat};

use crate::{Result, openings};

const RUNS: usize = 5;
/// Long enough that the solver is never cut short.
const PATIENCE: Duration = Duration::from_secs(300);
const RANDOM_GAMES: u64 = 300;

pub fn report(think: Duration) -> Result<()> {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let position = empty(3, 3, 3)?;
        let (_, times) = timed(1001, || choose_move(&position, level, Limits { think, seed: 0 }));
        println!("3×3, first move at {level:?}: {times}");
    }
    for (rows, columns, length, think) in
        [(3, 3, 3, think), (4, 4, 3, think), (4, 4, 4, think), (5, 5, 4, think), (6, 5, 4, PATIENCE)]
    {
        let position = empty(rows, columns, length)?;
        let (analysis, times) = timed(RUNS, || analyse(&position, Limits { think, seed: 0 }));
        println!(
            "{rows}×{columns} with {length}, every opening: {times}; {}",
            describe(&analysis.ok_or("play has ended")?)
        );
    }
    report_later_positions(think)?;
    report_nodes()
}

/// The heuristic search over the first moves of some games.
fn report_nodes() -> Result<()> {
    const NODES: u64 = 100_000;
    let rules = Rules::new(15, 15, Some(5))?;
    let (mut searches, mut time) = (0, Duration::ZERO);
    for mut position in openings::for_match(rules, 4) {
        for _ in 0..12 {
            let search = || lab::search(&position, Model::built_in(rules), NODES, &mut Rng::with_seed(0));
            let ((cell, choice), times) = timed(1, search);
            if is_decisive(choice.score) {
                break;
            }
            (searches, time) = (searches + 1, time + times.best);
            position.play(cell)?;
        }
    }
    println!("15×15 with 5: {:.0} nodes a second", (searches * NODES) as f64 / time.as_secs_f64());
    Ok(())
}

/// Every position of 5×5 after one or two moves, and every position of some random games.
fn report_later_positions(think: Duration) -> Result<()> {
    let start = empty(5, 5, 4)?;
    let mut positions = successors(&start);
    positions.extend(positions.iter().flat_map(successors).collect::<Vec<_>>());
    positions.extend((0..RANDOM_GAMES).flat_map(|seed| random_game(&start, seed).into_iter().skip(3)));
    let (mut settled, mut slowest) = (0, Duration::ZERO);
    for position in &positions {
        let (analysis, times) = timed(1, || analyse(position, Limits { think, seed: 0 }));
        let moves = analysis.ok_or("play has ended")?.moves;
        settled += usize::from(moves.iter().all(|value| value.verdict == Verdict::Draw || value.plies.is_some()));
        slowest = slowest.max(times.best);
    }
    println!(
        "5×5 with 4, later positions: {settled} of {} settled with distances; slowest {slowest:.1?}",
        positions.len()
    );
    Ok(())
}

/// How far past a very short think time a call runs, on boards where nodes or tables cost the most.
pub fn report_overrun() -> Result<()> {
    let limits = Limits { think: Duration::from_millis(2), seed: 0 };
    for (rows, columns, length) in
        [(6, 6, 4), (3, 19, 4), (15, 15, 5), (20, 20, 3), (20, 20, 6), (20, 20, 10), (20, 20, 20)]
    {
        let game = random_game(&empty(rows, columns, length)?, 0);
        let slower_call = |position: &Position| {
            let analysis = timed(3, || analyse(position, limits)).1.best;
            analysis.max(timed(3, || choose_move(position, Level::Hard, limits)).1.best)
        };
        let slowest = game.iter().step_by(game.len().div_ceil(20)).map(slower_call).max().unwrap_or_default();
        println!("{rows}×{columns} with {length}, given 2ms: slowest position {slowest:.1?}");
    }
    Ok(())
}

/// The least that a review can take, and the most, on the longest games.
pub fn report_reviews() -> Result<()> {
    for length in [3, 4, 5, 6, 7, 10, 20] {
        let start = empty(20, 20, length)?;
        let game = dawdling_game(&start);
        let given = |think| timed(1, || lab::review(&game, think)).1.best;
        let (least, whole) = (given(Duration::ZERO), given(PATIENCE));
        let moves = game.moves().len();
        println!("20×20 with {length}, review of {moves} moves: {least:.1?} given no time, {whole:.1?} in full");
    }
    Ok(())
}

/// Random moves that do not end the game, for as long as there are any.
fn dawdling_game(start: &Position) -> Position {
    let (mut game, mut rng) = (start.clone(), Rng::with_seed(0));
    while let Some(next) =
        rng.choice(Vec::from_iter(successors(&game).into_iter().filter(|next| next.outcome().is_none())))
    {
        game = next;
    }
    game
}

struct Times {
    best: Duration,
    median: Duration,
}

impl std::fmt::Display for Times {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "best {:.1?}, median {:.1?}", self.best, self.median)
    }
}

/// The median run's result, and the times of all.
fn timed<T>(runs: usize, call: impl Fn() -> T) -> (T, Times) {
    let run = |_| {
        let start = Instant::now();
        (black_box(call()), start.elapsed())
    };
    let mut runs: Vec<_> = (0..runs).map(run).collect();
    runs.sort_by_key(|&(_, time)| time);
    let best = runs[0].1;
    let (result, median) = runs.swap_remove(runs.len() / 2);
    (result, Times { best, median })
}

fn describe(analysis: &Analysis) -> String {
    let count = |verdict| analysis.moves.iter().filter(|value| value.verdict == verdict).count();
    let [wins, draws, losses, unknown] = [Verdict::Win, Verdict::Draw, Verdict::Loss, Verdict::Unknown].map(count);
    let length = analysis.plies().map(|plies| format!(" in {plies} plies")).unwrap_or_default();
    format!("{:?}{length} ({wins} win, {draws} draw, {losses} lose, {unknown} unknown)", analysis.verdict())
}

fn empty(rows: i64, columns: i64, length: i64) -> Result<Position> {
    Ok(Position::new(Rules::new(rows, columns, Some(length))?, Seat::One))
}

fn successors(position: &Position) -> Vec<Position> {
    let after = |cell| {
        let mut next = position.clone();
        next.play(cell).ok().map(|()| next)
    };
    position.legal_moves().filter_map(after).collect()
}

/// The unfinished positions of a game of random moves.
fn random_game(start: &Position, seed: u64) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let next = |position: &Position| rng.choice(successors(position)).filter(|next| next.outcome().is_none());
    std::iter::successors(Some(start.clone()), next).collect()
}
