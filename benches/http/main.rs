//! Plays real games over HTTP against the release binary, and checks every answer.
//! `docs/performance.md` gives the method. Needs Linux, two cores and `taskset`.

mod bare;
mod client;
mod crowd;
mod deadlines;
mod delay;
mod link;
mod lists;
mod load;
mod memory;
mod pairing;
mod peer;
mod play;
mod presence;
mod process;
mod sample;
mod scale;
mod seed;
mod series;
mod site;
mod site_lists;
mod size;
mod streams;
mod throughput;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};

const LONGEST_PART: Duration = Duration::from_secs(10 * 60);

#[derive(Parser)]
struct Arguments {
    /// All of them, if none is named
    parts: Vec<Part>,
    /// A folder with another game server's harness
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Another build of noughts, which `throughput`, `link`, `streams`, `pairing` and `site` measure in turns with this one
    #[arg(long)]
    against: Option<PathBuf>,
    /// Shrink every part, only to show that it runs
    #[arg(long)]
    brief: bool,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    Throughput,
    Link,
    Streams,
    Lists,
    Scale,
    Pairing,
    Deadlines,
    Crowd,
    Memory,
    Site,
    Presence,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    if std::env::args().any(|argument| argument == bare::ARGUMENT) {
        return std::thread::spawn(bare::serve).join().expect("the bare server runs");
    }
    let Arguments { parts, peer, against, brief, .. } = Arguments::parse();
    size::IS_BRIEF.get_or_init(|| brief);
    assert!(against.as_ref().is_none_or(|program| program.is_file()), "--against takes a noughts binary");
    let peer = peer.map(|folder| peer::Peer::install(&folder));
    rlimit::increase_nofile_limit(u64::MAX).expect("the limit on open files can be raised");
    process::pin_load();

    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        println!("\n## {part:?}\n");
        let run = async {
            match part {
                Part::Throughput => throughput::run(peer.as_ref(), against.as_deref()).await,
                Part::Link => link::run(against.as_deref()).await,
                Part::Streams => streams::run(against.as_deref()).await,
                Part::Lists => lists::run().await,
                Part::Scale => scale::run().await,
                Part::Pairing => pairing::run(against.as_deref()).await,
                Part::Deadlines => deadlines::run().await,
                Part::Crowd => crowd::run().await,
                Part::Memory => memory::run().await,
                Part::Site => site::run(against.as_deref()).await,
                Part::Presence => presence::run().await,
            }
        };
        let started = Instant::now();
        tokio::time::timeout(LONGEST_PART, run).await.expect("the part ends in time");
        println!("\n({} s)", started.elapsed().as_secs());
    }
}
