//! An estimate, from above, of the memory that one connection holds. The figures follow hyper's and h2's buffers, and
//! `tests/binary/operations/memory.rs` checks them against the process's real size.

use axum::http::Request;

const KIB: usize = 1024;
pub const HEADER_BYTES: usize = 32 * KIB;
pub const REQUESTS_AT_ONCE: usize = 256;

/// A buffer each way, and the connection's state.
const HTTP1: usize = 19 * KIB;
/// An HTTP/1 connection always counts as this much, so that ordinary requests never touch the shared budget.
const USUAL_HTTP1: usize = 28 * KIB;
/// Most of it is for a half-sent block of headers, which is decoded where we cannot see it.
const HTTP2: usize = 192 * KIB;
const STREAM: usize = 5 * KIB;
const REQUEST: usize = 4 * KIB;
const HEADER_ENTRY: usize = 160;
/// Holding more than this on behalf of requests makes a connection heavy.
const LIGHT: usize = 40 * KIB;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Http1,
    Http2,
    /// An event stream that has left HTTP/1's buffers behind.
    Stream,
}

#[derive(Default)]
pub struct Footprint {
    pub protocol: Protocol,
    /// For requests, their bodies, and answers not yet sent.
    pub held: usize,
    /// Bytes read since HTTP/1's last request began, or in HTTP/2's last turn.
    intake: usize,
    /// Buffers and tables keep the greatest size that they have had.
    kept: usize,
    requests_seen: usize,
}

impl Footprint {
    pub fn bytes(&self) -> usize {
        match self.protocol {
            Protocol::Http1 => (HTTP1 + self.kept + self.held).max(USUAL_HTTP1),
            Protocol::Http2 => HTTP2 + self.kept + self.held + buffer(self.intake),
            Protocol::Stream => STREAM + self.held,
        }
    }

    pub fn is_heavy(&self) -> bool {
        self.held > LIGHT
    }

    pub fn is_worth_dropping(&self) -> bool {
        self.bytes() > HTTP1 + LIGHT
    }

    pub fn note_read(&mut self, bytes: usize, is_new_turn: bool) {
        let starts_again = is_new_turn && self.protocol == Protocol::Http2;
        self.intake = if starts_again { bytes } else { self.intake + bytes };
        if self.protocol == Protocol::Http1 {
            self.kept = self.kept.max(buffer(self.intake.min(HEADER_BYTES)));
        }
    }

    pub fn note_write(&mut self, is_blocked: bool) {
        // Only HTTP/2 speaks before it is asked.
        if self.requests_seen == 0 {
            self.protocol = Protocol::Http2;
        }
        // The headers of its answers then queue up out of our sight.
        if is_blocked && self.protocol == Protocol::Http2 {
            self.kept = self.kept.max(self.requests_seen.min(REQUESTS_AT_ONCE) * REQUEST);
        }
    }

    pub fn note_request(&mut self, head: &Head, in_flight: usize) {
        self.requests_seen += 1;
        let kept = match self.protocol {
            Protocol::Http2 => in_flight * KIB,
            _ => buffer(std::mem::take(&mut self.intake).min(HEADER_BYTES)) + head.entries,
        };
        self.kept = self.kept.max(kept);
    }

    /// What a request holds until it has been answered. HTTP/1's headers stay in the connection's own buffers.
    pub fn of_request(&self, head: &Head) -> usize {
        REQUEST + if self.protocol == Protocol::Http2 { head.entries + buffer(head.text) } else { 0 }
    }
}

/// The bytes that a request's line and headers take once parsed.
pub struct Head {
    entries: usize,
    text: usize,
}

impl Head {
    pub fn of<B>(request: &Request<B>) -> Head {
        let (uri, headers) = (request.uri(), request.headers());
        let line = [request.method().as_str(), uri.path(), uri.query().unwrap_or(""), uri.host().unwrap_or("")];
        let fields = headers.iter().map(|(name, value)| name.as_str().len() + value.len());
        Head { entries: headers.len() * HEADER_ENTRY, text: fields.chain(line.map(str::len)).sum() }
    }
}

/// Buffers grow by doubling.
pub fn buffer(bytes: usize) -> usize {
    2 * bytes
}
