use super::Value;

/// A stream of server-sent events.
pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Events {
    pub fn new(response: reqwest::Response) -> Events {
        assert_eq!(response.status(), 200);
        assert_eq!(response.headers()["content-type"], "text/event-stream; charset=utf-8");
        assert_eq!(response.headers()["cache-control"], "no-cache, no-transform");
        Events { response, unread: Vec::new() }
    }

    /// The lines of the next event, passing over comments. `None` once the stream has ended cleanly.
    pub async fn next_raw(&mut self) -> Option<String> {
        loop {
            match self.unread.windows(2).position(|pair| pair == b"\n\n") {
                None => self.unread.extend(self.response.chunk().await.unwrap()?),
                Some(end) => {
                    let event = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                    if !event.starts_with(':') {
                        return Some(event.trim_end().into());
                    }
                }
            }
        }
    }

    pub async fn next(&mut self) -> Value {
        let event = self.next_raw().await.expect("the stream ended");
        let (id, data) = event.split_once("\ndata: ").unwrap();
        let game: Value = serde_json::from_str(data).unwrap();
        assert_eq!(id, format!("id: {}", game["version"]));
        game
    }

    /// The name, if any, and the data of the next event on a stream of several games.
    pub async fn next_named(&mut self) -> (String, Value) {
        let event = self.next_raw().await.expect("the stream ended");
        let (name, data) = event.split_once("data: ").unwrap();
        (name.trim_start_matches("event: ").trim().into(), serde_json::from_str(data).unwrap())
    }

    /// Reads up to a version, and checks that versions only rise.
    pub async fn until(&mut self, version: &Value) -> Value {
        let mut last = 0;
        loop {
            let game = self.next().await;
            assert!(game["version"].as_u64().unwrap() > last);
            last = game["version"].as_u64().unwrap();
            if last >= version.as_u64().unwrap() {
                return game;
            }
        }
    }

    pub async fn expect_gone(&mut self) {
        assert_eq!(self.next_raw().await.as_deref(), Some("event: gone\ndata: {}"));
        assert_eq!(self.next_raw().await, None);
    }
}
