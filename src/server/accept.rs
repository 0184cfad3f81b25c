//! The listening socket, and how many connections it may have.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use prometheus::IntGauge;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::edge::Peer;
use super::{Endpoint, connection};
use crate::metrics::Counted;

const BACKLOG: u32 = 4096;
/// Connections over the limit that are held briefly, to be told `busy` or to probe. More are just closed.
const SURPLUS: usize = 64;
/// Descriptors kept for the database, the listener and the runtime.
const RESERVED_FILES: usize = 32;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);
/// How long requests in flight at shutdown may take. Clients that have stopped reading are then dropped.
const DRAINING_TIME: Duration = Duration::from_millis(3500);

pub fn resolve(Endpoint { host, port }: &Endpoint) -> Result<SocketAddr, String> {
    let found = (host.trim_matches(['[', ']']), *port).to_socket_addrs().ok();
    // `localhost` is often both; IPv4 is the one that every client tries.
    let address = found.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    address
        .ok_or_else(|| format!("invalid --host (NOUGHTS_HOST) {host:?}: use an address such as 127.0.0.1 or 0.0.0.0"))
}

pub fn bind(endpoint: &Endpoint) -> Result<TcpListener, String> {
    let address = resolve(endpoint)?;
    listen(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!("{address} is in use; stop what is there, or choose another --port (PORT)"),
        _ => format!("cannot listen on {address}: {error}; check --host (NOUGHTS_HOST) and --port (PORT)"),
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Returns after `stopping`, once the connections have finished or had their time.
pub async fn serve(listener: TcpListener, router: Router, limit: usize, open: &IntGauge, stopping: &CancellationToken) {
    let (regular, surplus) = (Arc::new(Semaphore::new(affordable(limit))), Arc::new(Semaphore::new(SURPLUS)));
    let (http, connections) = (Arc::new(connection::protocols()), TaskTracker::new());
    while let Some((stream, address)) = stopping.run_until_cancelled(accept(&listener)).await {
        let place = regular.clone().try_acquire_owned();
        let peer = Peer { address: address.ip().to_canonical(), is_surplus: place.is_err() };
        let Ok(place) = place.or_else(|_| surplus.clone().try_acquire_owned()) else { continue };
        let (held, http, router, stopping) =
            ((place, Counted::new(open)), http.clone(), router.clone(), stopping.child_token());
        connections.spawn(async move {
            connection::serve(stream, peer, &http, router, &stopping).await;
            drop(held);
        });
    }
    drop(listener);
    connections.close();
    if tokio::time::timeout(DRAINING_TIME, connections.wait()).await.is_err() {
        tracing::warn!(connections = connections.len(), "dropped connections that did not finish in time");
    }
}

/// Out of descriptors, accepting fails at once and for ever, so it pauses, and logs only the first time.
async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut has_failed = false;
    loop {
        match listener.accept().await {
            Ok((stream, address)) => {
                // An event must not wait for the acknowledgement of the one before.
                _ = stream.set_nodelay(true);
                return (stream, address);
            }
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            Err(error) => {
                if !std::mem::replace(&mut has_failed, true) {
                    tracing::warn!(cause = error.to_string(), "cannot accept connections for now");
                }
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

/// Raises the limit on open files as far as is needed and allowed, and returns the connections that fit.
fn affordable(wanted: usize) -> usize {
    let overhead = SURPLUS + RESERVED_FILES;
    let files = rlimit::increase_nofile_limit((wanted + overhead) as u64).map_or(usize::MAX, |files| files as usize);
    let limit = files.saturating_sub(overhead).max(files / 2).min(wanted);
    if limit < wanted {
        tracing::info!(files, connections = limit, "the limit on open files lowers --max-connections");
    }
    limit
}
