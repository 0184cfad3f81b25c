//! What one client address may use.

use std::net::IpAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::api::{Code, Problem};

const BURST_SECONDS: NonZero<u32> = NonZero::new(10).unwrap();
const FORGET_EVERY: Duration = Duration::from_secs(1);

pub struct ClientLimits {
    rate: NonZero<u32>,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    max_streams: usize,
    streams: DashMap<IpAddr, usize>,
}

/// One of a client's open streams or long polls.
pub struct OpenStream(Arc<ClientLimits>, IpAddr);

impl ClientLimits {
    pub fn new(rate: NonZero<u32>, max_streams: usize) -> Arc<ClientLimits> {
        let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Arc::new(ClientLimits { rate, requests: RateLimiter::keyed(quota), max_streams, streams: DashMap::new() })
    }

    pub fn count_request(&self, client: IpAddr) -> Result<(), Problem> {
        self.requests.check_key(&client).map_err(|_| {
            let detail = format!("This address is over its limit of {} requests a second. Slow down.", self.rate);
            Problem::new(Code::RateLimited, detail)
        })
    }

    pub fn open_stream(self: &Arc<Self>, client: IpAddr) -> Result<OpenStream, Problem> {
        let mut open = self.streams.entry(client).or_default();
        if *open >= self.max_streams {
            let detail = format!("This address has {} streams and long polls open. Close one first.", *open);
            return Err(Problem::new(Code::RateLimited, detail));
        }
        *open += 1;
        Ok(OpenStream(self.clone(), client))
    }

    /// Forgets each client once its allowance has refilled, which takes ten seconds at most. This is what
    /// bounds the limiter's memory.
    pub async fn keep_forgetting(self: Arc<Self>) {
        loop {
            tokio::time::sleep(FORGET_EVERY).await;
            self.requests.retain_recent();
            self.requests.shrink_to_fit();
        }
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.0.streams.remove_if_mut(&self.1, |_, open| {
            *open -= 1;
            *open == 0
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn clients_that_have_gone_take_no_memory() {
        let limits = ClientLimits::new(NonZero::new(1000).unwrap(), 1);
        for number in 0..10_000_u32 {
            let client = IpAddr::from(number.to_be_bytes());
            limits.count_request(client).unwrap();
            limits.open_stream(client).unwrap();
        }
        assert_eq!((limits.requests.len(), limits.streams.len()), (10_000, 0));
        // The limiter reads the real clock, by which one request is repaid in a millisecond.
        std::thread::sleep(Duration::from_millis(5));
        _ = tokio::time::timeout(FORGET_EVERY * 2, limits.clone().keep_forgetting()).await;
        assert_eq!(limits.requests.len(), 0);
    }
}
