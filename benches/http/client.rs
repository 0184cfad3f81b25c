//! Just enough HTTP/1.1. An ordinary client costs more than the server, and would be what is measured.

use std::io::Write;
use std::net::SocketAddr;

use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub struct Connection {
    stream: TcpStream,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Connection {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        // Or thousands of closed streams would use up the ports.
        stream.set_zero_linger().unwrap();
        Connection { stream, buffer: Vec::with_capacity(2048) }
    }

    pub async fn many(address: SocketAddr, count: usize) -> Vec<Connection> {
        join_all((0..count).map(|_| Connection::open(address))).await
    }

    /// Returns the body, and panics on any other status than `expected`. `target` is the method and path.
    pub async fn call(&mut self, target: &str, token: &str, body: &str, expected: u16) -> &str {
        let (status, answer) = self.try_call(target, token, body).await;
        assert_eq!(status, expected, "{target}: {answer}");
        answer
    }

    pub async fn try_call(&mut self, target: &str, token: &str, body: &str) -> (u16, &str) {
        self.send(target, token, body).await;
        let body_start = loop {
            self.fill().await;
            let Some((head, rest)) = self.text().split_once("\r\n\r\n") else { continue };
            if rest.len() >= between(head, "content-length: ", '\r').parse().unwrap() {
                break head.len() + 4;
            }
        };
        (self.text()[9..12].parse().unwrap(), &self.text()[body_start..])
    }

    /// Opens a game's stream, and reads its first event.
    pub async fn watch(address: SocketAddr, game_id: &str) -> Connection {
        let mut connection = Connection::open(address).await;
        connection.send(&format!("GET /games/{game_id}/events"), "", "").await;
        connection.expect_event(1).await;
        connection
    }

    pub async fn expect_event(&mut self, version: usize) {
        while !(self.buffer.ends_with(b"\n\n\r\n") && self.text().contains("data: ")) {
            self.fill().await;
        }
        assert_eq!(between(self.text(), "\"version\":", ',').parse(), Ok(version));
        self.buffer.clear();
    }

    async fn send(&mut self, target: &str, token: &str, body: &str) {
        let request = &mut self.buffer;
        request.clear();
        write!(request, "{target} HTTP/1.1\r\nhost: bench\r\naccept: */*\r\n").unwrap();
        if !token.is_empty() {
            write!(request, "authorization: Bearer {token}\r\n").unwrap();
        }
        if !body.is_empty() {
            write!(request, "content-type: application/json\r\ncontent-length: {}\r\n", body.len()).unwrap();
        }
        write!(request, "\r\n{body}").unwrap();
        self.stream.write_all(request).await.unwrap();
        request.clear();
    }

    async fn fill(&mut self) {
        self.buffer.reserve(2048);
        assert!(self.stream.read_buf(&mut self.buffer).await.unwrap() > 0, "the server hung up");
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.buffer).unwrap()
    }
}

/// What follows `start`, up to `end` or the end of the text.
pub fn between<'a>(text: &'a str, start: &str, end: char) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}"));
    rest.split(end).next().unwrap()
}
