use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep_until};

use super::Database;

const READS_IN_FLIGHT: usize = 1024;

/// A loopback proxy that can cut, delay and swallow, as a network would.
pub struct Link {
    pub address: String,
    state: watch::Sender<State>,
}

/// A [`Link`] before PostgreSQL.
pub struct Proxy {
    pub database: Database,
    link: Link,
}

#[derive(Clone, Default)]
struct State {
    target: String,
    delay: Duration,
    swallows_requests: bool,
    swallows_replies: bool,
    /// Connections made before the last cut end, and those made before the last silence are dead.
    cuts: u64,
    silences: u64,
    bytes: Arc<AtomicUsize>,
}

impl Link {
    pub async fn to(target: &str) -> Link {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap().into_std().unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (state, watched) = watch::channel(State { target: target.into(), ..State::default() });
        run_beside_the_test(async move {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, watched.clone()));
            }
        });
        Link { address, state }
    }

    /// For new connections.
    pub fn point_at(&self, target: &str) {
        self.state.send_modify(|state| state.target = target.into());
    }

    pub fn cut(&self) {
        self.state.send_modify(|state| state.cuts += 1);
    }

    /// All that either side has sent so far.
    pub fn bytes(&self) -> usize {
        self.state.borrow().bytes.load(Relaxed)
    }

    /// In each direction.
    pub fn set_delay(&self, delay: Duration) {
        self.state.send_modify(|state| state.delay = delay);
    }

    /// A connection that has met silence stays open and dead for good, which is the harder case.
    pub fn set_silent(&self, silent: bool) {
        self.state.send_modify(|state| {
            (state.swallows_requests, state.swallows_replies) = (silent, silent);
            state.silences += u64::from(silent);
        });
    }

    /// Requests still arrive. A connection that has lost a reply gets no more.
    pub fn set_swallowing_replies(&self, swallows: bool) {
        self.state.send_modify(|state| state.swallows_replies = swallows);
    }
}

impl Proxy {
    pub async fn before(database: &Database) -> Proxy {
        let link = Link::to(database.server()).await;
        let url = database.url.replace(database.server(), &link.address);
        Proxy { database: Database { url, ..database.clone() }, link }
    }
}

impl Deref for Proxy {
    type Target = Link;

    fn deref(&self) -> &Link {
        &self.link
    }
}

/// On the test's own thread, a link would wait behind every request of a flood, and the database would seem to stall.
fn run_beside_the_test(work: impl Future<Output = ()> + Send + 'static) {
    let (mut running, end_of_test) = oneshot::channel::<()>();
    // Dropped with the test's runtime.
    tokio::spawn(async move { running.closed().await });
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.spawn(work);
        _ = runtime.block_on(end_of_test);
    });
}

async fn relay(mut client: TcpStream, state: watch::Receiver<State>) {
    let (first, mut changes) = (state.borrow().clone(), state.clone());
    let Ok(mut server) = TcpStream::connect(&first.target).await else { return };
    _ = (client.set_nodelay(true), server.set_nodelay(true));
    let ((requests, to_client), (replies, to_server)) = (client.split(), server.split());
    let is_dead = |now: &State| first.swallows_requests || now.silences > first.silences;
    let reply = async {
        if carry(replies, to_client, &state, |now| is_dead(now) || now.swallows_replies).await {
            // Not even the server's goodbye gets through.
            std::future::pending::<()>().await;
        }
    };
    tokio::select! {
        _ = carry(requests, to_server, &state, is_dead) => {}
        () = reply => {}
        _ = changes.wait_for(|now| now.cuts > first.cuts) => {}
    }
}

/// Copies until the sender closes, and says whether by then it was being swallowed. Each read is delayed from
/// when it was made, so nothing waits longer for being sent behind something else.
async fn carry(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    state: &watch::Receiver<State>,
    swallows: impl Fn(&State) -> bool,
) -> bool {
    let (sender, mut in_flight) = mpsc::channel(READS_IN_FLIGHT);
    let take = async {
        let (mut buffer, mut is_swallowed) = (vec![0; 16_384], false);
        loop {
            let length = from.read(&mut buffer).await.unwrap_or(0);
            is_swallowed |= swallows(&state.borrow());
            state.borrow().bytes.fetch_add(length, Relaxed);
            let due = Instant::now() + state.borrow().delay;
            _ = sender.send((due, buffer[..length].to_vec(), is_swallowed)).await;
            if length == 0 {
                return std::future::pending().await;
            }
        }
    };
    let deliver = async {
        loop {
            let (due, bytes, is_swallowed) = in_flight.recv().await.unwrap();
            if due > Instant::now() {
                sleep_until(due).await;
            }
            if bytes.is_empty() || !is_swallowed && to.write_all(&bytes).await.is_err() {
                return is_swallowed;
            }
        }
    };
    tokio::select! {
        never = take => never,
        is_swallowed = deliver => is_swallowed,
    }
}
