//! Another game server, measured by a harness of its own. `docs/performance.md` says what that must print.

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{LOAD_CORE, on_cores, scratch};

/// A copy of its folder.
pub struct Peer(TempDir);

#[derive(Clone, Copy)]
pub struct PeerMoves {
    pub per_second: f64,
    pub cpu_us: f64,
}

impl Peer {
    pub fn install(folder: &Path) -> Peer {
        assert!(folder.join("load.js").exists(), "{} has no load.js", folder.display());
        let copy = scratch();
        output_of(Command::new("cp").arg("-R").arg(folder.join(".")).arg(copy.path()));
        output_of(Command::new("chmod").args(["-R", "u+w"]).arg(copy.path()));
        output_of(Command::new("npm").arg("install").current_dir(&copy));
        Peer(copy)
    }

    /// One run, whose figures it prints.
    pub fn measure(&self) -> PeerMoves {
        let free_port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let settings = [("RUNS", "1"), ("SECS", "4"), ("PORT", &free_port)];
        let report = output_of(on_cores(LOAD_CORE, "node").arg("load.js").envs(settings).current_dir(&self.0));
        let report: Value = serde_json::from_slice(&report).unwrap();
        let figure = |pointer| {
            report.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {report}"))
        };
        let moves = PeerMoves { per_second: figure("/move/per_s"), cpu_us: figure("/move/cpu_us") };
        println!(
            "{}: {:.0} moves/s, p99 {} ms, CPU {} µs; idle {} MiB; ready in {} ms",
            report["peer"].as_str().unwrap_or("the peer"),
            moves.per_second,
            figure("/move/p99_ms"),
            moves.cpu_us,
            figure("/idle/rss_mib"),
            figure("/idle/startup_ms"),
        );
        moves
    }
}

fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
