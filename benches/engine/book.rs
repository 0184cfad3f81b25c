//! The balanced openings that the server deals. Every step is seeded and counted in nodes, so the book can be made again.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use noughts::engine::lab::{self, Model};
use noughts::engine::{Limits, Verdict, analyse, choose_move};
use noughts::game::{Cell, Level, Outcome, Position, Rules, Seat};

use crate::Result;
use crate::openings::{self, Balance};
use crate::parallel::in_parallel;

pub const FILE: &str = "src/engine/openings.txt";
/// A side, a winning length, and the marks in an opening.
const SOLVED: [(i64, i64, usize); 4] = [(3, 3, 2), (4, 3, 2), (4, 3, 4), (5, 4, 4)];
const PLAYED: [(i64, i64); 3] = [(9, 5), (15, 5), (19, 5)];
const FOR_EACH_BOARD: usize = 24;
const MOST_DRAWN: usize = 400;
/// How often two marks at random must throw the draw away.
const LEAST_RISK: f64 = 0.5;
const BALANCE: Balance = Balance { nodes: 20_000, tolerance: 60 };
const NODES_A_MOVE: u64 = 1500;
/// After so many games in all, the starter's wins and losses may differ by so many.
const TRIALS: [(i32, i32); 4] = [(6, 4), (14, 4), (28, 4), (70, 6)];
/// The last trial is nearer to `hard`, which sees what short searches miss.
const DEEP_NODES_A_MOVE: u64 = 9_000;
const DEEP_GAMES: i32 = 24;
const MOST_DEEP_LEAD: i32 = 16;

pub fn generate(path: &Path) -> Result<()> {
    let (mut text, rng) = (String::new(), &mut Rng::with_seed(1));
    let mut add = |rules: Rules, found: Vec<Position>| {
        println!(
            "{} by {} with {} in a row: {} openings",
            rules.rows(),
            rules.columns(),
            rules.win_length(),
            found.len()
        );
        for opening in found {
            let cells = opening.moves().iter().map(|cell| format!(" {},{}", cell.row(), cell.column()));
            text +=
                &format!("{},{},{}{}\n", rules.rows(), rules.columns(), rules.win_length(), String::from_iter(cells));
        }
    };
    for (side, length, marks) in SOLVED {
        let rules = Rules::new(side, side, Some(length))?;
        let drawn = (0..MOST_DRAWN).map(|_| at_random(rules, marks, rng));
        add(rules, distinct(drawn).filter(is_a_risky_draw).take(FOR_EACH_BOARD).collect());
    }
    for (side, length) in PLAYED {
        let (rules, judging) = (Rules::new(side, side, Some(length))?, &mut rng.fork());
        let likely = std::iter::repeat_with(|| openings::balanced(rules, Model::built_in(rules), BALANCE, rng));
        // So that the starter is the first to move by choice.
        let even = likely.filter(|opening| opening.moves().len() % 2 == 0);
        let tried = distinct(even).filter(|opening| is_even_in_play(opening, judging));
        add(rules, evened(tried.take(FOR_EACH_BOARD).collect()));
    }
    Ok(std::fs::write(path, text)?)
}

fn at_random(rules: Rules, marks: usize, rng: &mut Rng) -> Position {
    (0..marks).fold(Position::new(rules, Seat::One), |position, _| {
        after(&position, rng.choice(Vec::from_iter(position.legal_moves())).expect("a few marks end no game"))
    })
}

fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).expect("it is legal");
    next
}

/// Without those that are an earlier one turned or mirrored. The boards are square.
fn distinct(openings: impl Iterator<Item = Position>) -> impl Iterator<Item = Position> {
    let mut seen = BTreeSet::new();
    openings.filter(move |opening| {
        let flip = |place: u8, does: bool| if does { opening.rules().rows() + 1 - place } else { place };
        let image = |way: u8| {
            BTreeSet::from_iter(opening.moves().iter().enumerate().map(|(ply, cell)| {
                let (row, column) = (flip(cell.row(), way & 1 > 0), flip(cell.column(), way & 2 > 0));
                if way & 4 > 0 { (ply % 2, column, row) } else { (ply % 2, row, column) }
            }))
        };
        seen.insert((0..8).map(image).min())
    })
}

fn is_a_risky_draw(opening: &Position) -> bool {
    let drawing_moves = |position: &Position| {
        let analysis = analyse(position, Limits { think: Duration::from_secs(60), seed: 0 })?;
        let drawing = analysis.moves.iter().filter(|value| value.verdict == Verdict::Draw).map(|value| value.cell);
        (analysis.verdict() == Verdict::Draw).then(|| Vec::from_iter(drawing))
    };
    let (Some(first), free) = (drawing_moves(opening), opening.legal_moves().count()) else { return false };
    let replies = first.iter().filter_map(|&cell| drawing_moves(&after(opening, cell)));
    let kept: usize = replies.map(|replies| replies.len()).sum();
    // With only one move, the opening would be the next mark too.
    first.len() > 1 && 1.0 - kept as f64 / (free * (free - 1)) as f64 >= LEAST_RISK
}

fn is_even_in_play(opening: &Position, rng: &mut Rng) -> bool {
    let (mut games, mut lead) = (0, 0);
    TRIALS.into_iter().all(|(count, most_lead)| {
        while games < count {
            (games, lead) = (games + 1, lead + search_out(opening, NODES_A_MOVE, rng));
        }
        lead.abs() <= most_lead
    })
}

/// Without the lopsided ones, and then without those that lean most, until the starter scores 49 to 51% from the rest.
fn evened(openings: Vec<Position>) -> Vec<Position> {
    let leads = in_parallel(openings.len(), &mut Rng::with_seed(2), |index, rng| {
        (0..DEEP_GAMES).map(|_| search_out(&openings[index], DEEP_NODES_A_MOVE, rng)).sum::<i32>()
    });
    let mut kept = Vec::from_iter(openings.into_iter().zip(leads).filter(|(_, lead)| lead.abs() <= MOST_DEEP_LEAD));
    loop {
        let total: i32 = kept.iter().map(|(_, lead)| lead).sum();
        match (0..kept.len()).max_by_key(|&index| kept[index].1 * total.signum()) {
            Some(worst) if 50 * total.abs() > DEEP_GAMES * kept.len() as i32 => _ = kept.remove(worst),
            _ => return kept.into_iter().map(|(opening, _)| opening).collect(),
        }
    }
}

/// The search's own randomness only breaks ties, so its length varies too.
fn search_out(opening: &Position, nodes: u64, rng: &mut Rng) -> i32 {
    let model = Model::built_in(opening.rules());
    play_out(opening, |position| lab::search(position, model, rng.u64(nodes / 2..nodes * 2), rng).0)
}

/// 1 if the starter wins, and -1 if it loses.
fn play_out(opening: &Position, mut choose: impl FnMut(&Position) -> Cell) -> i32 {
    let mut position = opening.clone();
    while position.outcome().is_none() {
        position = after(&position, choose(&position));
    }
    match position.outcome() {
        Some(Outcome::Line(Seat::One)) => 1,
        Some(Outcome::Line(Seat::Two)) => -1,
        _ => 0,
    }
}

/// `hard` against itself, from the openings that the server deals.
pub fn report(games: usize, think: Duration) -> Result<()> {
    for (side, length) in PLAYED {
        let (rules, rng) = (Rules::new(side, side, Some(length))?, &mut Rng::with_seed(0));
        let results = Vec::from_iter(openings::dealt(rules, games).into_iter().map(|opening| {
            let limits = |rng: &mut Rng| Limits { think, seed: rng.u64(..) };
            play_out(&opening, |position| choose_move(position, Level::Hard, limits(rng)).expect("it is in play"))
        }));
        let [won, drawn, lost] = [1, 0, -1].map(|result| results.iter().filter(|&&found| found == result).count());
        let score = 100.0 * (won as f64 + drawn as f64 / 2.0) / games as f64;
        println!("{side} by {side}: the starter scores {score:.1}% ({won} won, {drawn} drawn, {lost} lost)");
    }
    Ok(())
}
