//! One connection, in HTTP/1.1 or in HTTP/2 without TLS.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::{Request, Version};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::activity::{Activity, Lapse};
use super::edge::Peer;
use super::exchange;
use super::observed::Observed;

const HEADER_BYTES: usize = 32 * 1024;
const REQUESTS_AT_ONCE: u32 = 256;
const PING_EVERY: Duration = Duration::from_secs(30);
/// How long a connection over the limit is kept, and how long one that is told to close may take.
const BRIEFLY: Duration = Duration::from_secs(2);

pub type Protocols = Builder<TokioExecutor>;

pub fn protocols() -> Protocols {
    let mut http = Builder::new(TokioExecutor::new());
    http.http1().max_buf_size(HEADER_BYTES).header_read_timeout(None);
    http.http2()
        .timer(TokioTimer::new())
        .max_header_list_size(HEADER_BYTES as u32)
        .max_concurrent_streams(REQUESTS_AT_ONCE)
        .max_send_buf_size(64 * 1024)
        .keep_alive_interval(PING_EVERY);
    http
}

pub async fn serve<S>(stream: S, peer: Peer, http: &Protocols, router: Router, stopping: &CancellationToken)
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let activity = Activity::new();
    let service = service_fn(|request: Request<Incoming>| {
        let in_flight = activity.begin_request(request.version() == Version::HTTP_2);
        exchange::answer(&router, request.map(Body::new), peer, in_flight)
    });
    let mut connection = pin!(http.serve_connection(TokioIo::new(Observed::new(stream, activity.clone())), service));
    // In a set of its own, it is polled only when it has been woken, and not with every request.
    let mut ending = FuturesUnordered::from_iter([time_to_close(peer, &activity, stopping)]);
    let grace = tokio::select! {
        biased;
        _ = &mut connection => return,
        grace = ending.next() => grace.flatten(),
    };
    if let Some(grace) = grace {
        connection.as_mut().graceful_shutdown();
        _ = timeout(grace, connection).await;
    }
}

/// Waits until the connection must close, and returns how long it may take over that, if at all.
async fn time_to_close(peer: Peer, activity: &Activity, stopping: &CancellationToken) -> Option<Duration> {
    tokio::select! {
        // The accept loop bounds this one.
        () = stopping.cancelled() => Some(Duration::MAX),
        () = sleep(BRIEFLY), if peer.is_surplus => Some(BRIEFLY),
        lapse = activity.lapse() => (lapse == Lapse::Idle).then_some(BRIEFLY),
    }
}

#[cfg(test)]
mod tests;
