//! Another game server, measured by a harness of its own. `docs/performance.md` says what that must print.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::process::{LOAD_CORE, on_cores, scratch};

/// Prints the peer's figures, and returns its moves a second. It runs in a copy of the folder.
pub fn measure(folder: &Path) -> f64 {
    let copy = scratch();
    let run = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    run(Command::new("cp").args(["-R", "--no-preserve=mode"]).arg(folder.join(".")).arg(copy.path()));
    run(Command::new("npm").arg("install").current_dir(&copy));
    let report: Value =
        serde_json::from_slice(&run(on_cores(LOAD_CORE, "node").arg("load.js").current_dir(&copy))).unwrap();
    let figure =
        |pointer| report.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {report}"));
    println!(
        "peer: {}: {:.0} moves/s, p99 {} ms, CPU {} µs; idle {} MiB; ready in {} ms\n",
        report["peer"].as_str().unwrap_or_default(),
        figure("/move/per_s"),
        figure("/move/p99_ms"),
        figure("/move/cpu_us"),
        figure("/idle/rss_mib"),
        figure("/idle/startup_ms"),
    );
    figure("/move/per_s")
}
