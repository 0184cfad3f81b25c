//! Matches. Each opening is played twice, once from each side.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts::engine::Limits;
use noughts::engine::lab::{self, Model};
use noughts::game::{Cell, Outcome, Position, Rules};

use crate::Result;

pub trait Player {
    fn name(&self) -> String;

    /// Called before each game, off the clock.
    fn prepare(&mut self, _rules: Rules) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, position: &Position, seed: u64) -> Result<Cell>;
}

pub struct Computer {
    pub strength: u8,
    pub think: Duration,
}

impl Player for Computer {
    fn name(&self) -> String {
        format!("strength {}", self.strength)
    }

    fn choose(&mut self, position: &Position, seed: u64) -> Result<Cell> {
        Ok(lab::move_at(position, self.strength, Limits { think: self.think, seed }).ok_or("play has ended")?)
    }
}

/// The heuristic search alone, whose games do not depend on the machine.
pub struct Search<'a> {
    pub name: &'a str,
    pub model: &'a Model,
    pub nodes: u64,
}

impl Player for Search<'_> {
    fn name(&self) -> String {
        self.name.into()
    }

    fn choose(&mut self, position: &Position, seed: u64) -> Result<Cell> {
        Ok(lab::search(position, self.model, self.nodes, &mut Rng::with_seed(seed)).0)
    }
}

#[derive(Default)]
struct Record {
    wins: usize,
    move_times: Vec<Duration>,
}

pub fn play_match(mut players: [&mut dyn Player; 2], openings: &[Position]) -> Result<()> {
    let (mut records, rng) = ([Record::default(), Record::default()], &mut Rng::with_seed(0));
    for opening in openings {
        for starter in 0..2 {
            play_game(&mut players, &mut records, opening.clone(), starter, rng)?;
        }
    }
    let (games, [wins, losses]) = (2 * openings.len(), records.each_ref().map(|record| record.wins));
    let draws = games - wins - losses;
    let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / games as f64;
    let [first, second] = players.map(|player| player.name());
    println!("{first} against {second}: {score:.1}% ({wins} won, {draws} drawn, {losses} lost)");
    for (name, Record { mut move_times, .. }) in [first, second].into_iter().zip(records) {
        move_times.sort();
        let longest = move_times.last().ok_or("no game was played")?;
        let mean = move_times.iter().sum::<Duration>() / move_times.len() as u32;
        let (count, median) = (move_times.len(), move_times[move_times.len() / 2]);
        println!("  {name}'s {count} moves: mean {mean:.1?}, median {median:.1?}, longest {longest:.1?}");
    }
    Ok(())
}

fn play_game(
    players: &mut [&mut dyn Player; 2],
    records: &mut [Record; 2],
    mut position: Position,
    starter: usize,
    rng: &mut Rng,
) -> Result<()> {
    players.iter_mut().try_for_each(|player| player.prepare(position.rules()))?;
    let starter_seat = position.to_move();
    let index = |seat| starter ^ usize::from(seat != starter_seat);
    while position.outcome().is_none() {
        let (mover, start) = (index(position.to_move()), Instant::now());
        let cell = players[mover].choose(&position, rng.u64(..))?;
        records[mover].move_times.push(start.elapsed());
        position.play(cell)?;
    }
    if let Some(Outcome::Line(winner)) = position.outcome() {
        records[index(winner)].wins += 1;
    }
    Ok(())
}
