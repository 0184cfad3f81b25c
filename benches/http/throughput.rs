//! Rates, beside bare axum and the peer.

use std::path::Path;

use crate::load::{Load, interleave};
use crate::peer;
use crate::process::{Postgres, SERVER_CORE, Server, scratch, sqlite_url};
use crate::sample::{RUNS, Sample};

pub async fn run(peer_folder: Option<&Path>) {
    let on = |url: &str| Server::noughts(SERVER_CORE, url, &[]);
    let (mut local_runs, mut postgres_runs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let (bare, memory, folders) = (Server::bare_axum(), on("memory"), [(); 3].map(|()| scratch()));
        let [moves, streamed, reads] = folders.each_ref().map(|folder| on(&sqlite_url(folder)));
        let loads = [
            (Load::BareAxum, &bare),
            (Load::Moves, &memory),
            (Load::Moves, &moves),
            (Load::StreamedMoves, &streamed),
            (Load::Reads, &reads),
        ];
        local_runs.push(interleave(loads).await);

        // Apart, because PostgreSQL works on in the background.
        let postgres = Postgres::start();
        postgres_runs
            .push(interleave([(Load::Moves, &on(&postgres.url)), (Load::StreamedMoves, &on(&postgres.url))]).await);
    }
    let peer_rate = peer_folder.map(peer::measure);
    let [bare, memory, moves, streamed, reads] = Sample::medians(&local_runs);
    let [shared, shared_streamed] = Sample::medians(&postgres_runs);
    for (name, sample) in [
        ("bare axum", bare),
        ("moves, memory", memory),
        ("moves, SQLite", moves),
        ("moves, SQLite, tokens and streams", streamed),
        ("reads, SQLite", reads),
        ("moves, PostgreSQL", shared),
        ("moves, PostgreSQL, tokens and streams", shared_streamed),
    ] {
        let of_peer = peer_rate.filter(|_| name.starts_with("moves")).map(|rate| sample.per_second / rate);
        let of_peer = of_peer.map(|ratio| format!("  {ratio:4.1} × peer")).unwrap_or_default();
        println!("{name:38}{sample}  {:.2} × bare{of_peer}", sample.per_second / bare.per_second);
    }
    if peer_rate.is_none() {
        println!("The peer was not measured: no folder was given.");
    }
}
