//! What clocks, accounts and ratings cost when PostgreSQL is a network's round trip away.

use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::delay::{Pings, ROUND_TRIP};
use crate::process::{Postgres, SERVER_CORE, Server};
use crate::sample::{median, spread};
use crate::series::{Play, Series};
use crate::size::{runs, scaled};

const PLAYS: [(Play, &str); 3] = [(Play::Plain, "plain"), (Play::Clocked, "clocked"), (Play::Rated, "rated, clocked")];
const LIGHT_GAMES_ON_EACH_REPLICA: usize = 8;
const FULL_GAMES: usize = 64;
const SLICE_MILLIS: usize = 500;
const SLICES_IN_A_RUN: usize = 2;

/// One build's replicas, and a PostgreSQL of their own.
struct Site<'a> {
    replicas: Vec<Server>,
    other_build: Option<&'a Path>,
    url: String,
    _postgres: Postgres,
}

/// The slices of one kind of play, in one run.
#[derive(Clone, Copy, Default)]
struct Tally {
    moves: usize,
    playing: Duration,
    /// From the end of each slice until its games all showed their changes of rating.
    lag: Duration,
    longest_lag: Duration,
}

/// In the order of `PLAYS`.
type Run = [Tally; 3];

pub async fn run(other_build: Option<&Path>) {
    println!("The link's round trip is set to {ROUND_TRIP:?}.");
    let mut sites = vec![Site::new(None)];
    sites.extend(other_build.map(|program| Site::new(Some(program))));
    for (replicas, name) in [(1, "One replica"), (2, "Two replicas")] {
        sites.iter_mut().for_each(Site::add_replica);
        for games in [LIGHT_GAMES_ON_EACH_REPLICA * replicas, FULL_GAMES] {
            let pings = Pings::start();
            let results = measure(&sites, games).await;
            println!("\n{name}, {games} games at once in all. Round trip meanwhile: {}", pings.stop());
            for (build, runs) in ["this build", "the other build"].into_iter().zip(&results) {
                print_rates(build, runs);
            }
            if let [ours, theirs] = &results[..] {
                let ratios = ours.iter().zip(theirs).map(|(ours, theirs)| ours[0].rate() / theirs[0].rate());
                println!("  plain play against the other build's: {}", spread(ratios));
            }
        }
    }
}

/// Each site's runs. All the loads take turns, so that a slow spell of the machine falls on all alike.
async fn measure(sites: &[Site<'_>], games: usize) -> Vec<Vec<Run>> {
    let mut loads = Vec::new();
    for (kind, (play, _)) in PLAYS.into_iter().enumerate() {
        for (place, Site { replicas, .. }) in sites.iter().enumerate() {
            let series = (0..games).map(|number| Series::new(play, replicas[number % replicas.len()].address));
            loads.push((place, kind, join_all(series).await));
        }
    }
    let mut results = vec![vec![Run::default(); runs()]; sites.len()];
    for run in (0..runs()).flat_map(|run| std::iter::repeat_n(run, scaled(SLICES_IN_A_RUN))) {
        for (place, kind, series) in &mut loads {
            results[*place][run][*kind].add_slice(series).await;
        }
    }
    results
}

fn print_rates(build: &str, runs: &[Run]) {
    for (kind, (play, name)) in PLAYS.into_iter().enumerate() {
        let against_plain = |rate: fn(Tally) -> f64| spread(runs.iter().map(|run| rate(run[kind]) / run[0].rate()));
        print!("  {:34}{:6.0} moves/s", format!("{build}, {name}"), median(runs.iter().map(|run| run[kind].rate())));
        if play != Play::Plain {
            print!("  {} of plain", against_plain(Tally::rate));
        }
        println!();
        if play == Play::Rated {
            let lag = runs.iter().map(|run| run[kind].longest_lag).max().unwrap().as_millis();
            let charged = against_plain(Tally::rate_with_lag);
            println!("    ratings lag by up to {lag} ms at a slice's end; with that wait timed too, {charged}");
        }
    }
}

impl<'a> Site<'a> {
    fn new(other_build: Option<&'a Path>) -> Site<'a> {
        let postgres = Postgres::start();
        Site { replicas: Vec::new(), other_build, url: postgres.url_through_link(), _postgres: postgres }
    }

    fn add_replica(&mut self) {
        self.replicas.push(match self.other_build {
            Some(program) => Server::other_build(SERVER_CORE, program, &self.url),
            None => Server::noughts(SERVER_CORE, &self.url, &[]),
        });
    }
}

impl Tally {
    async fn add_slice(&mut self, all: &mut [Series]) {
        // Games in step would put all their creations in one batch and all their ends in another, as no crowd does.
        let count = all.len();
        join_all(all.iter_mut().enumerate().map(async |(place, series)| {
            for _ in 0..place * series.requests_in_a_game() / count {
                series.step().await;
            }
        }))
        .await;

        let (started, length) = (Instant::now(), Duration::from_millis(scaled(SLICE_MILLIS) as u64));
        let moves = join_all(all.iter_mut().map(async |series| {
            let mut moves = 0;
            while started.elapsed() < length {
                moves += usize::from(series.step().await);
            }
            moves
        }));
        self.moves += moves.await.into_iter().sum::<usize>();
        let ended = Instant::now();
        self.playing += ended - started;

        let caught_up = join_all(all.iter_mut().map(Series::await_ratings)).await.into_iter().flatten().max();
        let lag = caught_up.map_or(Duration::ZERO, |caught_up| caught_up - ended);
        (self.lag, self.longest_lag) = (self.lag + lag, self.longest_lag.max(lag));

        // The next load must meet no running clock and no work left over.
        join_all(all.iter_mut().map(Series::finish_game)).await;
        join_all(all.iter_mut().map(Series::await_ratings)).await;
    }

    fn rate(self) -> f64 {
        self.moves as f64 / self.playing.as_secs_f64()
    }

    fn rate_with_lag(self) -> f64 {
        self.moves as f64 / (self.playing + self.lag).as_secs_f64()
    }
}
