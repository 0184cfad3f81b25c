//! The processes under measurement.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::bare;

pub const SERVER_CORE: &str = "0";
pub const LOAD_CORE: &str = "1";
pub const BOTH_CORES: &str = "0,1";

pub fn on_cores(cores: &str, program: impl AsRef<Path>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", cores]).arg(program.as_ref());
    command
}

pub fn pin_load() {
    let mut taskset = Command::new("taskset");
    taskset.args(["-cp", LOAD_CORE, &std::process::id().to_string()]).stdout(Stdio::null());
    assert!(taskset.status().expect("taskset is installed").success());
}

/// On the same disk as the build, since the system's temporary folder may be in memory.
pub fn scratch() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn sqlite_url(folder: &TempDir) -> String {
    format!("sqlite://{}/games.db", folder.path().display())
}

/// Killed when dropped.
pub struct Server {
    pub address: SocketAddr,
    child: Child,
}

impl Server {
    /// With default settings, but for the rate limit and the `flags`.
    pub fn noughts(cores: &str, database_url: &str, flags: &[&str]) -> Server {
        let mut command = on_cores(cores, env!("CARGO_BIN_EXE_noughts"));
        Server::start(command.args(["--port=0", "--rate-limit=0", "--database-url", database_url]).args(flags))
    }

    pub fn bare_axum() -> Server {
        Server::start(on_cores(SERVER_CORE, std::env::current_exe().unwrap()).arg(bare::ARGUMENT))
    }

    fn start(command: &mut Command) -> Server {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = crate::client::between(&log.next().unwrap(), "http://", ' ').parse().unwrap();
        std::thread::spawn(move || log.filter(|line| !line.contains("INFO")).for_each(|line| eprintln!("{line}")));
        Server { address, child }
    }

    /// Lets it fold its log into its database.
    pub fn stop(mut self) {
        Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap();
        assert!(self.child.wait().unwrap().success());
    }

    pub fn cpu_time(&self) -> Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let times = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        Duration::from_nanos(times.map(|times| times.split(' ').next().unwrap().parse::<u64>().unwrap()).sum())
    }

    pub fn resident_bytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        crate::client::between(&status, "VmRSS:", 'k').trim().parse::<f64>().unwrap() * 1024.0
    }

    pub fn resident_mib(&self) -> f64 {
        self.resident_bytes() / 1024.0 / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A throwaway PostgreSQL, free to use both cores.
pub struct Postgres {
    pub url: String,
    folder: TempDir,
}

impl Postgres {
    pub fn start() -> Postgres {
        // Not under the build folder, which PostgreSQL's own user may be unable to reach.
        let folder = tempfile::tempdir_in("/var/tmp").unwrap();
        let started = Postgres::script("start", &folder).stderr(Stdio::inherit()).output().unwrap();
        assert!(started.status.success());
        Postgres { url: String::from_utf8(started.stdout).unwrap().trim().into(), folder }
    }

    fn script(action: &str, folder: &TempDir) -> Command {
        let mut command = on_cores(BOTH_CORES, concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/postgres"));
        command.arg(action).arg(folder.path());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        _ = Postgres::script("stop", &self.folder).status();
    }
}
