//! A connection's byte stream, which reports its traffic and closes without losing its last answer.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

use super::activity::Activity;

const LINGER: Duration = Duration::from_secs(1);
/// h2 decodes all that it can read before it hands over a request, and headers can grow a hundredfold as it does.
const BYTES_A_TURN: usize = 16 * 1024;

pub struct Observed<S> {
    /// Shared, because hyper does not give it back.
    shared: Arc<Mutex<Shared<S>>>,
    activity: Arc<Activity>,
    lingering: Option<Pin<Box<Sleep>>>,
}

struct Shared<S> {
    stream: S,
    read_this_turn: usize,
}

impl<S> Observed<S> {
    pub fn new(stream: S, activity: Arc<Activity>) -> Observed<S> {
        Observed { shared: Arc::new(Mutex::new(Shared { stream, read_this_turn: 0 })), activity, lingering: None }
    }

    /// Call it each time that the connection's task is polled. Only so much is read in one turn.
    pub fn begin_turn(&self) {
        self.shared.lock().read_this_turn = 0;
    }
}

impl<S> Clone for Observed<S> {
    fn clone(&self) -> Observed<S> {
        Observed { shared: self.shared.clone(), activity: self.activity.clone(), lingering: None }
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Observed<S> {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let (mut shared, before) = (self.shared.lock(), buffer.filled().len());
        if shared.read_this_turn >= BYTES_A_TURN {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        ready!(Pin::new(&mut shared.stream).poll_read(context, buffer))?;
        let (count, is_new_turn) = (buffer.filled().len() - before, shared.read_this_turn == 0);
        shared.read_this_turn += count;
        Poll::Ready(self.activity.note_read(count, is_new_turn).map_err(io::Error::other))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for Observed<S> {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.shared.lock().stream).poll_write_vectored(context, slices);
        self.activity.note_write(written.is_pending()).map_err(io::Error::other)?;
        written
    }

    fn is_write_vectored(&self) -> bool {
        self.shared.lock().stream.is_write_vectored()
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.shared.lock().stream).poll_flush(context)
    }

    /// Closing with bytes unread resets the connection, and a client that is still sending a refused request
    /// would never see why. So what it sends is thrown away for a moment, or until it closes too.
    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Observed { shared, activity, lingering } = &mut *self;
        let stream = &mut shared.lock().stream;
        if lingering.is_none() {
            ready!(Pin::new(&mut *stream).poll_shutdown(context))?;
            if activity.is_idle_for(LINGER) {
                return Poll::Ready(Ok(()));
            }
        }
        let (time_up, mut bytes) = (lingering.get_or_insert_with(|| Box::pin(sleep(LINGER))), [0; 8192]);
        while time_up.as_mut().poll(context).is_pending() {
            let mut unwanted = ReadBuf::new(&mut bytes);
            ready!(Pin::new(&mut *stream).poll_read(context, &mut unwanted))?;
            if unwanted.filled().is_empty() {
                break;
            }
        }
        Poll::Ready(Ok(()))
    }
}
