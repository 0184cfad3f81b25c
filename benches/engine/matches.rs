//! Matches on 15×15 with five in a row. Each opening is played twice, once from each side.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts::engine::{Limits, choose_move};
use noughts::game::{Cell, Level, Outcome, Position, Rules, Seat};

use crate::Result;

const SIDE: i64 = 15;
const OPENING_MARKS: usize = 4;

pub trait Player {
    fn name(&self) -> String;

    /// Called before each game, off the clock.
    fn prepare(&mut self, _rules: Rules) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, position: &Position, seed: u64) -> Result<Cell>;
}

pub struct Computer {
    pub level: Level,
    pub think: Duration,
}

impl Player for Computer {
    fn name(&self) -> String {
        format!("{:?}", self.level).to_lowercase()
    }

    fn choose(&mut self, position: &Position, seed: u64) -> Result<Cell> {
        Ok(choose_move(position, self.level, Limits { think: self.think, seed }).ok_or("play has ended")?)
    }
}

#[derive(Default)]
struct Record {
    wins: u64,
    move_times: Vec<Duration>,
}

pub fn play_match(mut players: [&mut dyn Player; 2], games: u64) -> Result<()> {
    let mut records = [Record::default(), Record::default()];
    for game in 0..games {
        play_game(&mut players, &mut records, game)?;
    }
    let [wins, losses] = records.each_ref().map(|record| record.wins);
    let draws = games - wins - losses;
    let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / games as f64;
    let [first, second] = players.map(|player| player.name());
    println!("{first} against {second}: {score:.1}% ({wins} won, {draws} drawn, {losses} lost)");
    for (name, Record { mut move_times, .. }) in [first, second].into_iter().zip(records) {
        move_times.sort();
        let longest = move_times.last().ok_or("no game was played")?;
        let mean = move_times.iter().sum::<Duration>() / move_times.len() as u32;
        println!(
            "  {name}'s moves: mean {mean:.1?}, median {:.1?}, longest {longest:.1?}",
            move_times[move_times.len() / 2]
        );
    }
    Ok(())
}

fn play_game(players: &mut [&mut dyn Player; 2], records: &mut [Record; 2], game: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(game / 2);
    let mut position = opening(if game.is_multiple_of(2) { Seat::One } else { Seat::Two }, rng)?;
    players.iter_mut().try_for_each(|player| player.prepare(position.rules()))?;
    let index = |seat| usize::from(seat == Seat::Two);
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

/// Random marks in the middle 7×7, so that players who never vary still play different games.
fn opening(first: Seat, rng: &mut Rng) -> Result<Position> {
    let mut position = Position::new(Rules::new(SIDE, SIDE, Some(5))?, first);
    let is_central = |cell: &Cell| [cell.row(), cell.column()].iter().all(|place| (5..=11).contains(place));
    let mut middle: Vec<Cell> = position.legal_moves().filter(is_central).collect();
    rng.shuffle(&mut middle);
    middle.into_iter().take(OPENING_MARKS).try_for_each(|cell| position.play(cell))?;
    Ok(position)
}
