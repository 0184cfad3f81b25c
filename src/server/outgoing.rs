//! An answer's body on its way out, counted against its connection until the socket has taken it.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use axum::BoxError;
use axum::body::{Body, Bytes, HttpBody};
use hyper::body::{Buf, Frame, SizeHint};

use super::activity::Hold;

/// Its request counts as in flight until it has been sent, which for a stream is long after the handler has returned.
pub struct Outgoing {
    pub body: Body,
    pub request: Hold,
}

pub struct Unsent {
    bytes: Bytes,
    hold: Hold,
}

impl HttpBody for Outgoing {
    type Data = Unsent;
    type Error = BoxError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Unsent>, BoxError>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        Poll::Ready(frame.map(|frame| {
            let bytes = frame?.into_data().map_err(|_| "no answer has trailers")?;
            Ok(Frame::data(Unsent { hold: self.request.frame(bytes.len())?, bytes }))
        }))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Buf for Unsent {
    fn remaining(&self) -> usize {
        self.bytes.len()
    }

    fn chunk(&self) -> &[u8] {
        &self.bytes
    }

    fn advance(&mut self, count: usize) {
        self.bytes.advance(count);
        if count > 0 {
            self.hold.note_progress();
        }
    }
}
