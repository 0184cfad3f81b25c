//! Players and readers use two replicas while things break, and a checker reads what they were told.
//! `docs/storage.md` says how to run it for longer.

mod caller;
mod checker;
mod history;
mod players;
mod readers;
mod remains;
mod replicas;
mod site;

use std::sync::Arc;

use fastrand::Rng;
use tokio::task::JoinSet;
use tokio::time::timeout;

use self::caller::Caller;
use self::history::Recorder;
use self::remains::Remains;
use self::replicas::Replicas;
use self::site::{Fault, Site};
use crate::support::*;

fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} cannot be {text:?}")))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn every_answer_stays_true_through_faults() {
    let (seed, kills) = (setting("FAULT_SEED", 1), setting("FAULT_KILLS", 20));
    let binary = setting("FAULT_BINARY", env!("CARGO_BIN_EXE_noughts").into());
    let (mut random, recorder) = (Rng::with_seed(seed), Arc::new(Recorder::new()));
    let mut site = Site::new().await;
    let replicas = Replicas::start(binary, site.routes.clone(), recorder.clone()).await;

    let mut caller = || Caller::new(&site.routes, recorder.clone(), random.fork());
    let (mut users, auditor) = (JoinSet::new(), caller());
    for _ in 0..6 {
        users.spawn(players::play(caller()));
    }
    for _ in 0..2 {
        users.spawn(readers::read(caller()));
        users.spawn(readers::follow(caller()));
    }

    let killer = tokio::spawn(replicas.kill_repeatedly(kills, random.fork()));
    loop {
        let mut round = Fault::ALL;
        random.shuffle(&mut round);
        for fault in round {
            recorder.await_play().await;
            recorder.note_fault(fault);
            site.suffer(fault, &mut random).await;
        }
        if killer.is_finished() {
            break;
        }
    }
    recorder.await_play().await;
    recorder.ending.cancel();
    if timeout(PATIENCE * 2, users.join_all()).await.is_err() {
        recorder.note_surprise("somebody was still waiting long after the last fault".into());
    }

    // What remains must come from the database, and not from a cache.
    let mut replicas = killer.await.unwrap();
    replicas.restart_both().await;
    let remains = Remains::gather(&auditor).await;
    let history = recorder.history();
    println!("seed {seed}, {kills} kills, {:.0?}: {history}", recorder.now());
    let findings = checker::check(&history, &remains);
    assert!(findings.is_empty(), "{}\nThe log is {}", checker::report(&findings, &history), history::LOG);
    assert!(history.unanswered > 0 && history.replays > 0, "the faults touched nobody");
}
