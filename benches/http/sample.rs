//! Measurements, and their medians.

use std::fmt;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use crate::process::Server;

/// Adds up the timed phases of a run.
#[derive(Default)]
pub struct Stopwatch {
    elapsed: Duration,
    cpu: Duration,
    database_cpu: Duration,
    latencies: Vec<Duration>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub cpu_us: f64,
    /// PostgreSQL's. SQLite's is the server's own.
    pub database_cpu_us: f64,
    pub resident_mib: f64,
}

impl Sample {
    pub fn all_cpu_us(&self) -> f64 {
        self.cpu_us + self.database_cpu_us
    }
}

pub async fn timed<T>(latencies: &mut Vec<Duration>, request: impl Future<Output = T>) -> T {
    let sent = Instant::now();
    let answer = request.await;
    latencies.push(sent.elapsed());
    answer
}

impl Stopwatch {
    /// Runs the clients at once. Each returns the latency of every request that it made.
    pub async fn time<F>(&mut self, server: &Server, clients: impl IntoIterator<Item = F>)
    where
        F: Future<Output = Vec<Duration>> + Send + 'static,
    {
        self.time_all(server, async { JoinSet::from_iter(clients).join_all().await.concat() }).await;
    }

    pub async fn time_one(&mut self, server: &Server, request: impl Future<Output = ()>) {
        let latency = async {
            let sent = Instant::now();
            request.await;
            vec![sent.elapsed()]
        };
        self.time_all(server, latency).await;
    }

    async fn time_all(&mut self, server: &Server, requests: impl Future<Output = Vec<Duration>>) {
        let (database_before, cpu_before, started) = (server.database_cpu_time(), server.cpu_time(), Instant::now());
        self.latencies.extend(requests.await);
        self.elapsed += started.elapsed();
        self.cpu += server.cpu_time().saturating_sub(cpu_before);
        self.database_cpu += server.database_cpu_time().saturating_sub(database_before);
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub fn sample(self, server: &Server) -> Sample {
        let (count, waits) = (self.latencies.len() as f64, Waits::of(self.latencies));
        Sample {
            per_second: count / self.elapsed.as_secs_f64(),
            p50_ms: waits.percentile_ms(50),
            p99_ms: waits.percentile_ms(99),
            cpu_us: self.cpu.as_secs_f64() * 1e6 / count,
            database_cpu_us: self.database_cpu.as_secs_f64() * 1e6 / count,
            resident_mib: server.resident_mib(),
        }
    }
}

/// Shortest first.
pub struct Waits(Vec<Duration>);

impl Waits {
    pub fn of(mut waits: Vec<Duration>) -> Waits {
        waits.sort_unstable();
        Waits(waits)
    }

    fn percentile_ms(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent / 100).min(self.0.len() - 1)].as_secs_f64() * 1e3
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of the runs' ratios, with the least and the greatest.
pub fn spread(ratios: impl IntoIterator<Item = f64>) -> String {
    let mut ratios = Vec::from_iter(ratios);
    ratios.sort_by(f64::total_cmp);
    format!("{:.2} × ({:.2} to {:.2})", ratios[ratios.len() / 2], ratios[0], ratios[ratios.len() - 1])
}

/// A line for each load that the runs have.
pub fn print_medians(names: &[&str], runs: &[Vec<Sample>]) {
    for (place, name) in names.iter().enumerate().take(runs[0].len()) {
        let of = |figure: fn(&Sample) -> f64| median(runs.iter().map(|run| figure(&run[place])));
        let sample = Sample {
            per_second: of(|run| run.per_second),
            p50_ms: of(|run| run.p50_ms),
            p99_ms: of(|run| run.p99_ms),
            cpu_us: of(|run| run.cpu_us),
            database_cpu_us: of(|run| run.database_cpu_us),
            resident_mib: of(|run| run.resident_mib),
        };
        println!("{name:52}{sample}");
    }
}

/// The medians, and then each later load's CPU against the first's.
pub fn print_costs(names: &[&str], runs: &[Vec<Sample>]) {
    print_medians(names, runs);
    let ratios = (1..names.len()).map(|place| spread(runs.iter().map(|run| run[place].cpu_us / run[0].cpu_us)));
    println!("  CPU against the first: {}\n", Vec::from_iter(ratios).join(", "));
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sample { per_second, p50_ms, p99_ms, cpu_us, database_cpu_us, resident_mib } = self;
        write!(out, "{per_second:6.0}/s  p50 {p50_ms:6.2} ms  p99 {p99_ms:6.2} ms  {resident_mib:4.0} MiB")?;
        write!(out, "  CPU {cpu_us:6.1} µs")?;
        if *database_cpu_us > 0.0 { write!(out, " and the database's {database_cpu_us:.1}") } else { Ok(()) }
    }
}

impl fmt::Display for Waits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p50, p99, longest] = [50, 99, 100].map(|percent| self.percentile_ms(percent));
        write!(out, "p50 {p50:.1} ms, p99 {p99:.1} ms, longest {longest:.1} ms, of {}", self.0.len())
    }
}
