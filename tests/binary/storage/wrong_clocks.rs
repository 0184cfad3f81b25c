//! Steps of the system clock under a running server, by libfaketime. The monotonic clock is left alone.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use tokio::process::Command;

use crate::support::*;

macro_rules! with_libfaketime {
    ($($test:ident),* $(,)?) => {
        on_store!(sqlite, Sqlite, [ignore = "needs Debian's libfaketime"], $($test),*);
        on_store!(postgres, Postgres, [ignore = "needs Debian's libfaketime and PostgreSQL"], $($test),*);
    };
}

with_libfaketime!(
    a_brief_jump_forward_gives_time_back_once_at_most,
    clocks_go_on_running_after_a_step_back,
    a_stall_after_a_step_back_is_given_back,
    a_restart_after_a_step_back_is_not_charged,
);

const LONG_TURN: Duration = Duration::from_secs(600);
const SHORT_TURN: Duration = Duration::from_secs(10);
/// Whoever is charged for it loses a game of short turns.
const OUTAGE: Duration = Duration::from_secs(11);
/// Twice a test's patience, so a clock that stands still for it is found out.
const STEP_BACK: i64 = -60;

/// The time of day as the programs started through it see it.
struct SystemClock {
    file: PathBuf,
    library: PathBuf,
    cluster: Option<Cluster>,
}

impl SystemClock {
    async fn kept_in(folder: &Path) -> SystemClock {
        let folders = std::fs::read_dir("/usr/lib").unwrap().map(|folder| folder.unwrap().path());
        let library = folders.map(|folder| folder.join("faketime/libfaketimeMT.so.1")).find(|path| path.is_file());
        let library = library.expect("libfaketime is installed: run scripts/install-packages libfaketime");
        let clock = SystemClock { file: folder.join("offset"), library, cluster: None };
        clock.set_off_by(0).await;
        clock
    }

    fn govern(&self, mut command: Command) -> Command {
        command.env("LD_PRELOAD", &self.library).env("FAKETIME_TIMESTAMP_FILE", &self.file);
        command.envs([("FAKETIME_DONT_FAKE_MONOTONIC", "1"), ("FAKETIME_NO_CACHE", "1")]);
        command
    }

    /// Deadlines follow the database's clock, so a step of the server's alone would test little.
    async fn start_postgres(&mut self, cluster: Cluster) -> Database {
        // Made on the true clock, since libfaketime slows `initdb` down.
        let url = cluster.start();
        cluster.crash();
        let mut script = self.govern(Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/postgres")));
        // A process of root's would hand down a semaphore of libfaketime's, which PostgreSQL's user may not open.
        script.env_remove("LD_PRELOAD").env("THROWAWAY_PRELOAD", &self.library);
        let started = finish(script.arg("start").arg(cluster.folder()), "").await;
        assert_eq!(started.status, Some(0), "{}", started.stderr);
        let facts = std::fs::read_to_string(cluster.folder().join("data/postmaster.pid")).unwrap();
        expect_libfaketime_in(facts.lines().next().unwrap());
        self.cluster = Some(cluster);
        Database::at(&url)
    }

    async fn start_server(&self, database: &Database) -> Server {
        let server = Server::launch(self.govern(noughts(&[])), database).await;
        expect_libfaketime_in(&server.pid().to_string());
        // A server that is killed would leave these for good. It has them open already.
        for name in ["faketime_shm", "sem.faketime_sem"] {
            _ = std::fs::remove_file(format!("/dev/shm/{name}_{}", server.pid()));
        }
        server
    }

    async fn set_off_by(&self, seconds: i64) {
        // Renamed into place, so that nobody reads half of it.
        let draft = self.file.with_extension("new");
        std::fs::write(&draft, format!("{seconds:+}\n")).unwrap();
        std::fs::rename(draft, &self.file).unwrap();

        // The server hides a wrong clock, so another program shows that the step is real.
        let before = Timestamp::now().as_second();
        let shown: i64 = finish(self.govern(Command::new("date")).arg("+%s"), "").await.stdout.trim().parse().unwrap();
        assert!((before..=Timestamp::now().as_second()).contains(&(shown - seconds)), "the clock did not step");
    }
}

fn expect_libfaketime_in(process: &str) {
    let loaded = std::fs::read_to_string(format!("/proc/{process}/maps")).unwrap();
    assert!(loaded.contains("libfaketime"), "process {process} runs on the true clock");
}

async fn start(backend: Backend) -> (Server, SystemClock) {
    let (database, clock) = if backend == Backend::Postgres {
        let cluster = Cluster::new();
        // There, PostgreSQL's own user can read it.
        let mut clock = SystemClock::kept_in(cluster.folder()).await;
        (clock.start_postgres(cluster).await, clock)
    } else {
        let database = Database::new(backend).await;
        let clock = SystemClock::kept_in(database.folder.path()).await;
        (database, clock)
    };
    (clock.start_server(&database).await, clock)
}

async fn game_of(server: &Server, turn: Duration) -> Game {
    server.create(json!({"turn_seconds": turn.as_secs()})).await
}

fn time(game: &Value, field: &str) -> Timestamp {
    game[field].as_str().unwrap().parse().unwrap()
}

/// Long enough for the server's timers to come round several times.
async fn let_it_notice() {
    sleep(Duration::from_secs(1)).await;
}

/// Calls to the database that an outage cut off may fail the first attempt.
async fn expect_time_to_move(server: &Server, game: &Game) {
    let (game, key) = (game.via(server), new_key());
    eventually("an answer", async || {
        let sent = game.cell(5).key(&key).try_send().await;
        let reply = sent.unwrap_or_else(|error| panic!("{error}\n{}", server.log()));
        reply.status != 503 && reply.ok()["status"] == "in_progress"
    })
    .await;
}

async fn expect_timeout(game: &Game) {
    eventually("a loss on time", async || game.read().await["end_reason"] == "timeout").await;
}

async fn a_brief_jump_forward_gives_time_back_once_at_most(backend: Backend) {
    let (server, clock) = start(backend).await;
    let running = game_of(&server, LONG_TURN).await;
    let_it_notice().await;
    clock.set_off_by(30).await;
    let_it_notice().await;
    clock.set_off_by(0).await;
    let_it_notice().await;

    let later = game_of(&server, LONG_TURN).await;
    // Time for a wrong credit to be given.
    sleep(Duration::from_secs(3)).await;
    let (running, later) = (running.read().await, later.read().await);
    assert!(running["version"].as_u64().unwrap() <= 2 && running["status"] == "in_progress", "{running}");
    assert_has(&later, &json!({"version": 1, "status": "in_progress"}));
    assert_eq!(time(&later, "deadline"), time(&later, "created_at") + LONG_TURN);
}

async fn clocks_go_on_running_after_a_step_back(backend: Backend) {
    let (server, clock) = start(backend).await;
    let game = game_of(&server, SHORT_TURN / 2).await;
    clock.set_off_by(STEP_BACK).await;
    expect_timeout(&game).await;
}

async fn a_stall_after_a_step_back_is_given_back(backend: Backend) {
    let (server, clock) = start(backend).await;
    let long = game_of(&server, LONG_TURN).await;
    let deadline = time(&long.read().await, "deadline");
    let (played, left) = tokio::join!(game_of(&server, SHORT_TURN), game_of(&server, SHORT_TURN));
    clock.set_off_by(STEP_BACK).await;
    let_it_notice().await;

    server.signal("STOP").await;
    sleep(OUTAGE).await;
    server.signal("CONT").await;
    expect_time_to_move(&server, &played).await;
    // A clock that is catching up with the step may run a little slow.
    let given_back = deadline + OUTAGE.mul_f64(0.95);
    eventually("the stall is given back", async || time(&long.read().await, "deadline") >= given_back).await;
    expect_timeout(&left).await;
}

/// A new process cannot know how long it was away, so only the players' fates are checked.
async fn a_restart_after_a_step_back_is_not_charged(backend: Backend) {
    let (server, clock) = start(backend).await;
    let (played, left) = tokio::join!(game_of(&server, SHORT_TURN), game_of(&server, SHORT_TURN));
    clock.set_off_by(STEP_BACK).await;
    let_it_notice().await;

    let database = server.kill().await;
    sleep(OUTAGE).await;
    let server = clock.start_server(&database).await;
    expect_time_to_move(&server, &played).await;
    expect_timeout(&left.via(&server)).await;
}

#[tokio::test]
#[ignore = "needs Debian's libfaketime"]
async fn the_date_header_follows_a_long_step_back() {
    let (server, clock) = start(Backend::Sqlite).await;
    let date = async || {
        let reply = server.get("/healthz").await;
        jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(reply.header("date")).unwrap()
    };
    let before = date().await;
    clock.set_off_by(-7200).await;
    eventually("an earlier date", async || date().await < before - Duration::from_secs(7000)).await;
}
