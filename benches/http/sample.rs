//! Measurements, and their medians.

use std::fmt;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use crate::process::Server;

pub const RUNS: usize = 3;

/// Adds up the timed phases of a run.
#[derive(Default)]
pub struct Stopwatch {
    elapsed: Duration,
    cpu: Duration,
    latencies: Vec<Duration>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub cpu_us: f64,
    pub resident_mib: f64,
}

impl Stopwatch {
    /// Runs the clients at once. Each returns the latency of every request that it made.
    pub async fn time<F>(&mut self, server: &Server, clients: impl IntoIterator<Item = F>)
    where
        F: Future<Output = Vec<Duration>> + Send + 'static,
    {
        let (cpu_before, started) = (server.cpu_time(), Instant::now());
        let latencies = JoinSet::from_iter(clients).join_all().await;
        self.elapsed += started.elapsed();
        self.cpu += server.cpu_time().saturating_sub(cpu_before);
        self.latencies.extend(latencies.concat());
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub fn sample(mut self, server: &Server) -> Sample {
        self.latencies.sort_unstable();
        let count = self.latencies.len();
        let percentile = |percent: usize| self.latencies[count * percent / 100].as_secs_f64() * 1e3;
        Sample {
            per_second: count as f64 / self.elapsed.as_secs_f64(),
            p50_ms: percentile(50),
            p99_ms: percentile(99),
            cpu_us: self.cpu.as_secs_f64() * 1e6 / count as f64,
            resident_mib: server.resident_mib(),
        }
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Sample {
    pub fn medians<const N: usize>(runs: &[[Sample; N]]) -> [Sample; N] {
        std::array::from_fn(|load| Sample::median(&Vec::from_iter(runs.iter().map(|run| run[load]))))
    }

    pub fn median(runs: &[Sample]) -> Sample {
        let of = |figure: fn(&Sample) -> f64| median(runs.iter().map(figure));
        Sample {
            per_second: of(|run| run.per_second),
            p50_ms: of(|run| run.p50_ms),
            p99_ms: of(|run| run.p99_ms),
            cpu_us: of(|run| run.cpu_us),
            resident_mib: of(|run| run.resident_mib),
        }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sample { per_second, p50_ms, p99_ms, cpu_us, resident_mib } = self;
        write!(
            out,
            "{per_second:6.0}/s  p50 {p50_ms:5.2} ms  p99 {p99_ms:6.2} ms  CPU {cpu_us:5.1} µs  {resident_mib:4.0} MiB"
        )
    }
}
