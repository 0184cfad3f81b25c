//! The process around the API: settings, wiring, connections, limits, telemetry and shutdown.

mod accept;
mod activity;
mod budget;
mod client;
mod connection;
mod edge;
mod environment;
mod exchange;
mod feed;
mod footprint;
mod logging;
mod observed;
mod outgoing;
mod probe;
mod roster;
mod settings;
mod sign_in;
mod streaming;
mod telemetry;

pub use probe::probe;
pub use settings::{Database, Endpoint, Settings};

use std::error::Error;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;

use crate::api::{self, ClientLimits};
use crate::metrics::Metrics;
use crate::service::{self, Service};
use crate::store::{Needs, Store};
use crate::vital::vital;

/// With the time allowed for connections to finish, this keeps shutdown within five seconds.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// Serves until SIGTERM or SIGINT.
pub fn run(settings: Settings) -> Result<(), Box<dyn Error>> {
    let location = settings.database.location()?;
    let config = settings.service()?;
    logging::start(&settings.log, settings.log_format);
    // With one core there is nobody to steal work, and the simpler scheduler costs less.
    let has_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    let mut runtime = if has_one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() };
    let runtime = runtime.enable_all().build()?;
    let result = runtime.block_on(async {
        let (stopping, metrics) = (cancelled_by_signals()?, Arc::new(Metrics::new()));
        let listener = accept::bind(&settings.endpoint)?;
        let needs = Needs {
            memory_games: settings.memory_games,
            retention: settings.retention.0.is_some(),
            connections: settings.database_connections,
        };
        let opening = location.open(needs, metrics.clone());
        let Some(store) = stopping.run_until_cancelled(opening).await.transpose()? else { return Ok(()) };
        let url = format!("http://{}", listener.local_addr()?);
        tracing::info!(%url, store = location.to_string(), version = %env!("CARGO_PKG_VERSION"), "listening");
        environment::warn_of_unknown_variables();
        serve(listener, store, config, &settings, metrics, stopping).await;
        Ok(())
    });
    // A search or a hung disk may still hold a thread. Nothing acknowledged depends on it.
    runtime.shutdown_background();
    result
}

async fn serve(
    listener: TcpListener,
    store: Box<dyn Store>,
    config: service::Config,
    settings: &Settings,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
) {
    let service = Service::start(store, config, metrics.clone(), stopping.clone()).await;
    let limits = ClientLimits::new(settings.allowances());
    tokio::spawn(vital("limits", limits.clone().keep_forgetting()));
    let (router, templates) = api::router(service.clone(), metrics.clone(), limits.clone());
    let timekeeper = service.clone();
    let router = edge::around(router, templates, settings, move || timekeeper.now(), limits, metrics.clone());
    // Starting up has left a megabyte of freed pages, which an idle server would keep.
    mimalloc::collect(true);
    tokio::join!(
        accept::serve(listener, router, settings, &metrics.connections, &stopping),
        service.feed.finish_sending()
    );
    match tokio::time::timeout(CLOSING_TIME, service.close()).await {
        Ok(()) => tracing::info!("stopped"),
        Err(_) => tracing::warn!("stopped without closing the database; every acknowledged change is saved"),
    }
}

fn cancelled_by_signals() -> io::Result<CancellationToken> {
    #[cfg(unix)]
    let (mut terminate, mut interrupt) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut terminate, mut interrupt) = (tokio::signal::windows::ctrl_close()?, tokio::signal::windows::ctrl_c()?);

    let stopping = CancellationToken::new();
    let trigger = stopping.clone();
    tokio::spawn(vital("signals", async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("stopping");
        trigger.cancel();
    }));
    Ok(stopping)
}
