//! One connection, in HTTP/1.1 or in HTTP/2 without TLS.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::Poll;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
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
use super::exchange::{self, Handover};
use super::footprint::{HEADER_BYTES, REQUESTS_AT_ONCE};
use super::observed::Observed;
use super::streaming::{self, Events};

const PING_EVERY: Duration = Duration::from_secs(30);
/// How long a connection over the limit is kept, and how long one that is told to close may take.
const BRIEFLY: Duration = Duration::from_secs(2);

/// What all connections are served with.
pub struct Host {
    http: Builder<TokioExecutor>,
    router: Router,
    stopping: CancellationToken,
}

impl Host {
    pub fn new(router: Router, stopping: CancellationToken) -> Host {
        let mut http = Builder::new(TokioExecutor::new());
        http.http1().max_buf_size(HEADER_BYTES).header_read_timeout(None);
        http.http2()
            .timer(TokioTimer::new())
            .max_header_list_size(HEADER_BYTES as u32)
            .max_concurrent_streams(REQUESTS_AT_ONCE as u32)
            .initial_connection_window_size(256 * 1024)
            .max_send_buf_size(16 * 1024)
            .keep_alive_interval(PING_EVERY);
        Host { http, router, stopping }
    }

    pub async fn serve<S>(&self, stream: S, peer: Peer)
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        peer.activity.note_start();
        let socket = Observed::new(stream, peer.activity.clone());
        // Boxed, so that a stream does not keep its memory.
        let Some(events) = Box::pin(self.answer_requests(socket.clone(), &peer)).await else { return };
        tokio::select! {
            biased;
            () = streaming::send(events, peer.activity.begin_stream(), socket) => {}
            _ = peer.activity.lapse() => {}
        }
    }

    /// Returns when the connection has closed, or has only a stream left to send.
    async fn answer_requests<S>(&self, socket: Observed<S>, peer: &Peer) -> Option<Events>
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let handover = Handover::default();
        let service = service_fn(|request: Request<Incoming>| {
            exchange::answer(&self.router, request.map(Body::new), peer, &handover)
        });
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(socket.clone()), service));
        // In a set of its own, it is polled only when it has been woken, and not with every request.
        let mut ending = FuturesUnordered::from_iter([time_to_close(peer, self.stopping.child_token())]);
        let grace = tokio::select! {
            biased;
            events = drive(connection.as_mut(), &socket, &handover, &peer.activity) => return events,
            grace = ending.next() => grace.flatten()?,
        };
        connection.as_mut().graceful_shutdown();
        timeout(grace, drive(connection, &socket, &handover, &peer.activity)).await.ok()?
    }
}

/// hyper writes a response's headers in the poll that makes them, unless the socket is blocked.
fn drive<S>(
    mut connection: Pin<&mut impl Future>,
    socket: &Observed<S>,
    handover: &Handover,
    activity: &Activity,
) -> impl Future<Output = Option<Events>> {
    poll_fn(move |context| {
        socket.begin_turn();
        if connection.as_mut().poll(context).is_ready() {
            return Poll::Ready(None);
        }
        let events = handover.lock().take_if(|_| !activity.is_write_blocked());
        events.map_or(Poll::Pending, |events| Poll::Ready(Some(events)))
    })
}

/// Waits until the connection must close, and returns how long it may take over that, if at all.
async fn time_to_close(peer: &Peer, stopping: CancellationToken) -> Option<Duration> {
    tokio::select! {
        // The accept loop bounds this one.
        () = stopping.cancelled() => Some(Duration::MAX),
        () = sleep(BRIEFLY), if peer.place.is_err() => Some(BRIEFLY),
        lapse = peer.activity.lapse() => (lapse == Lapse::Idle).then_some(BRIEFLY),
    }
}

#[cfg(test)]
mod tests;
