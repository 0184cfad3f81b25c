//! A queue in which clients take turns: the one that has had the least time goes next.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::Instant;

const MOST_FOR_A_CLIENT: usize = 1024;
const MOST_IN_ALL: usize = 8192;

pub struct FairQueue(Arc<Mutex<State>>);

struct State {
    places: usize,
    running: usize,
    waiting: usize,
    /// Only those with work running or waiting.
    clients: HashMap<IpAddr, Client>,
    /// What a client that was always here would have used. A newcomer starts there, so that absence earns nothing.
    level: Duration,
    arrivals: u64,
}

struct Client {
    used: Duration,
    /// Of clients that have used as much, the first to come goes first.
    arrival: u64,
    running: usize,
    waiting: VecDeque<oneshot::Sender<Turn>>,
}

/// Its place is free again when it is dropped.
pub struct Turn {
    /// `None` in one that was never taken.
    state: Option<Arc<Mutex<State>>>,
    client: IpAddr,
    began: Instant,
    /// The part of the time ahead that is this turn's, if every client gets the same and shares it among its work.
    pub share: f64,
}

impl FairQueue {
    /// That many turns run at once.
    pub fn new(places: usize) -> FairQueue {
        let state =
            State { places, running: 0, waiting: 0, clients: HashMap::new(), level: Duration::ZERO, arrivals: 0 };
        FairQueue(Arc::new(state.into()))
    }

    /// `None` at once if the queue is full for this client, or after the `longest` wait.
    pub async fn turn(&self, address: IpAddr, longest: Duration) -> Option<Turn> {
        let (sender, turn) = oneshot::channel();
        {
            let state = &mut *self.0.lock();
            let own = state.clients.get(&address).map_or(0, |client| client.waiting.len());
            if own >= MOST_FOR_A_CLIENT || (own > 0 && state.waiting >= MOST_IN_ALL) {
                return None;
            }
            state.arrivals += 1;
            let newcomer = Client { used: state.level, arrival: state.arrivals, running: 0, waiting: VecDeque::new() };
            state.clients.entry(address).or_insert(newcomer).waiting.push_back(sender);
            state.waiting += 1;
            state.hand_out(&self.0);
        }
        tokio::time::timeout(longest, turn).await.ok()?.ok()
    }
}

impl State {
    fn hand_out(&mut self, shared: &Arc<Mutex<State>>) {
        while self.running < self.places && self.waiting > 0 {
            let clients = self.clients.len();
            let ready = self.clients.iter_mut().filter(|(_, client)| !client.waiting.is_empty());
            let (&address, client) =
                ready.min_by_key(|(_, client)| (client.running, client.used, client.arrival)).expect("one waits");
            let share = self.places as f64 / (clients * (client.running + client.waiting.len())) as f64;
            let turn = Turn { state: Some(shared.clone()), client: address, began: Instant::now(), share };
            self.waiting -= 1;
            match client.waiting.pop_front().expect("it waits").send(turn) {
                Ok(()) => {
                    self.level = self.level.max(client.used);
                    client.running += 1;
                    self.running += 1;
                }
                Err(mut unwanted) => {
                    unwanted.state = None;
                    self.forget_if_idle(address);
                }
            }
        }
    }

    fn forget_if_idle(&mut self, address: IpAddr) {
        if self.clients.get(&address).is_some_and(|client| client.running == 0 && client.waiting.is_empty()) {
            self.clients.remove(&address);
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let Some(shared) = self.state.take() else { return };
        let state = &mut *shared.lock();
        let took = self.began.elapsed();
        state.level += took / state.clients.len() as u32;
        let client = state.clients.get_mut(&self.client).expect("a client is kept while it has a turn");
        client.used += took;
        client.running -= 1;
        state.running -= 1;
        state.forget_if_idle(self.client);
        state.hand_out(&shared);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use tokio::time::sleep;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// Works for a second, and gives the time at which its turn came.
    async fn work(queue: &FairQueue, client: u8, longest: Duration) -> Option<Instant> {
        let turn = queue.turn(IpAddr::from([10, 0, 0, client]), longest).await?;
        sleep(SECOND).await;
        Some(turn.began)
    }

    #[tokio::test(start_paused = true)]
    async fn a_greedy_client_delays_another_by_one_turn() {
        let (queue, start) = (FairQueue::new(1), Instant::now());
        let greedy = join_all((0..50).map(|_| work(&queue, 1, SECOND * 99)));
        let polite = async {
            sleep(SECOND * 7 / 2).await;
            work(&queue, 2, SECOND * 99).await
        };
        let (greedy, polite) = tokio::join!(greedy, polite);
        assert_eq!(polite, Some(start + SECOND * 4));
        assert_eq!(greedy.into_iter().flatten().max(), Some(start + SECOND * 50));
        assert!(queue.0.lock().clients.is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn a_steady_stream_of_newcomers_is_served_in_order_and_starves_nobody() {
        let (queue, start) = (&FairQueue::new(1), Instant::now());
        // Five wait from the start, and one more comes during each turn.
        let crowd = join_all((0..100u8).map(|client| async move {
            sleep(SECOND * u32::from(client.saturating_sub(4)) + SECOND / 2).await;
            work(queue, client, SECOND * 15).await.expect("it is served")
        }));
        let (crowd, twins) = tokio::join!(crowd, join_all([200; 2].map(|client| work(queue, client, SECOND * 15))));
        assert!(crowd[5..].is_sorted());
        assert!(twins[0] == Some(start) && twins[1].is_some());
    }

    #[tokio::test(start_paused = true)]
    async fn a_full_queue_refuses_only_its_filler_and_those_who_give_up_leave_nothing() {
        let queue = FairQueue::new(1);
        let greedy = join_all((0..MOST_FOR_A_CLIENT + 1).map(|_| work(&queue, 1, SECOND / 2)));
        let others = async {
            sleep(SECOND / 10).await;
            let asked = Instant::now();
            assert_eq!((work(&queue, 1, SECOND * 9).await, Instant::now()), (None, asked));
            work(&queue, 2, SECOND * 9).await
        };
        let (greedy, other) = tokio::join!(greedy, others);
        assert_eq!((greedy.into_iter().flatten().count(), other.is_some()), (1, true));
        assert!(queue.0.lock().clients.is_empty());
    }
}
