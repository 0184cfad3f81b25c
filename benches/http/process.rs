//! The processes under measurement.

use std::fs::read_to_string;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::client::{Connection, between};
use crate::{bare, delay};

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

pub fn sqlite_file(folder: &TempDir) -> PathBuf {
    folder.path().join("games.db")
}

pub fn sqlite_url(folder: &TempDir) -> String {
    format!("sqlite://{}", sqlite_file(folder).display())
}

/// Killed when dropped.
pub struct Server {
    pub address: SocketAddr,
    child: Child,
    /// The process that started the rest of its PostgreSQL.
    postmaster: Option<u32>,
}

impl Server {
    /// With default settings, but for the rate limit and the `flags`.
    pub fn noughts(cores: &str, database_url: &str, flags: &[&str]) -> Server {
        Server::with_limits(cores, database_url, &[&["--rate-limit=0"], flags].concat())
    }

    pub fn with_limits(cores: &str, database_url: &str, flags: &[&str]) -> Server {
        let mut command = on_cores(cores, env!("CARGO_BIN_EXE_noughts"));
        Server::start(command.args(["--port=0", "--database-url", database_url]).args(flags))
    }

    pub fn other_build(cores: &str, program: &Path, database_url: &str) -> Server {
        Server::start(on_cores(cores, program).args(["--port=0", "--rate-limit=0", "--database-url", database_url]))
    }

    pub fn bare_axum() -> Server {
        Server::start(on_cores(SERVER_CORE, std::env::current_exe().unwrap()).arg(bare::ARGUMENT))
    }

    fn start(command: &mut Command) -> Server {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let greeting = log.find(|line| line.contains("http://")).expect("the server starts");
        let address = between(&greeting, "http://", ' ').parse().unwrap();
        std::thread::spawn(move || log.filter(|line| !line.contains("INFO")).for_each(|line| eprintln!("{line}")));
        Server { address, child, postmaster: None }
    }

    /// Lets it fold its log into its database.
    pub fn stop(mut self) {
        Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap();
        assert!(self.child.wait().unwrap().success());
    }

    pub fn cpu_time(&self) -> Duration {
        cpu_time(folders_in(&format!("/proc/{}/task", self.child.id())))
    }

    pub fn database_cpu_time(&self) -> Duration {
        let Some(postmaster) = self.postmaster else { return Duration::ZERO };
        let parent = format!("\nPPid:\t{postmaster}\n");
        let is_child =
            |process: &PathBuf| read_to_string(process.join("status")).is_ok_and(|text| text.contains(&parent));
        cpu_time(folders_in("/proc").filter(is_child))
    }

    pub fn resident_bytes(&self) -> f64 {
        self.kib("VmRSS:") * 1024.0
    }

    pub fn resident_mib(&self) -> f64 {
        self.kib("VmRSS:") / 1024.0
    }

    pub fn peak_mib(&self) -> f64 {
        self.kib("VmHWM:") / 1024.0
    }

    fn kib(&self, field: &str) -> f64 {
        between(&read_to_string(format!("/proc/{}/status", self.child.id())).unwrap(), field, 'k')
            .trim()
            .parse()
            .unwrap()
    }

    /// A series that has not been counted yet is 0.
    pub async fn metric(&self, series: &str) -> f64 {
        let mut connection = Connection::open(self.address).await;
        let mut lines = connection.call("GET /metrics", "", "", 200).await.lines();
        lines.find_map(|line| line.strip_prefix(series)).map_or(0.0, |value| value.trim().parse().unwrap())
    }
}

fn folders_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).unwrap().filter_map(|entry| Some(entry.ok()?.path()))
}

/// Of those threads or single-threaded processes.
fn cpu_time(tasks: impl Iterator<Item = PathBuf>) -> Duration {
    let times = tasks.filter_map(|task| read_to_string(task.join("schedstat")).ok());
    Duration::from_nanos(times.map(|times| between(&times, "", ' ').parse::<u64>().unwrap()).sum())
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A throwaway PostgreSQL, free to use both cores.
pub struct Postgres {
    url: String,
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

    pub fn replica(&self, cores: &str) -> Server {
        self.replica_with(cores, &[])
    }

    pub fn replica_with(&self, cores: &str, flags: &[&str]) -> Server {
        self.adopt(Server::noughts(cores, &self.url, flags))
    }

    pub fn replica_of_other_build(&self, cores: &str, program: &Path) -> Server {
        self.adopt(Server::other_build(cores, program, &self.url))
    }

    pub fn url_through_link(&self) -> String {
        let address = between(&self.url, "@", '/');
        self.url.replace(address, &delay::link_to(address.parse().unwrap()).to_string())
    }

    fn adopt(&self, mut server: Server) -> Server {
        let facts = read_to_string(self.folder.path().join("data/postmaster.pid")).unwrap();
        server.postmaster = Some(between(&facts, "", '\n').parse().unwrap());
        server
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
