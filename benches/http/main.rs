//! Plays real games over HTTP against the release binary, and checks every answer.
//! `docs/performance.md` gives the method. Needs Linux, two cores and `taskset`.
//!
//! `cargo bench --bench http -- [PART...] [PEER_FOLDER]`

mod bare;
mod client;
mod latency;
mod load;
mod memory;
mod peer;
mod process;
mod sample;
mod throughput;

use std::path::PathBuf;
use std::time::Duration;

const PARTS: [&str; 6] = ["throughput", "scale", "streams", "engine", "replicas", "soak"];
const LONGEST_PART: Duration = Duration::from_secs(20 * 60);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments == [bare::ARGUMENT] {
        return std::thread::spawn(bare::serve).join().expect("the bare server runs");
    }
    let (named, folders): (Vec<_>, Vec<_>) = arguments.iter().partition(|argument| PARTS.contains(&argument.as_str()));
    let peer = folders.first().map(PathBuf::from);
    assert!(
        peer.as_ref().is_none_or(|folder| folder.join("load.js").exists()),
        "give parts of {PARTS:?}, or a peer's folder"
    );
    rlimit::increase_nofile_limit(u64::MAX).expect("the limit on open files can be raised");
    process::pin_load();

    for part in PARTS.into_iter().filter(|part| named.is_empty() || named.iter().any(|name| name == part)) {
        println!("\n## {part}\n");
        let run = async {
            match part {
                "throughput" => throughput::run(peer.as_deref()).await,
                "scale" => memory::at_a_million().await,
                "streams" => memory::with_streams().await,
                "engine" => latency::beside_a_busy_engine().await,
                "replicas" => latency::across_replicas().await,
                _ => memory::over_ten_minutes().await,
            }
        };
        tokio::time::timeout(LONGEST_PART, run).await.expect("the part ends in time");
    }
}
