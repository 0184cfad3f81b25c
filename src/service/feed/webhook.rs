//! Delivering events. First tries and later ones each have a sender, so that events which keep failing hold up no other.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep_until, timeout_at};
use uuid::Uuid;

use super::Feed;
use crate::feed::{EventView, Failure, Receiver};
use crate::model::Time;
use crate::service::storage::Job;
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error};
use crate::store::deliveries::{self, Delivery, Outcomes};
use crate::vital::vital;

/// By each sender.
const AT_ONCE: usize = 16;
const MOST_CLAIMED: usize = 1024;
/// A claim that is older is given back, so that it cannot lapse while the receiver takes its time.
const STARTED_WITHIN: Duration = Duration::from_secs(5);
const HELD_FOR: Duration = Duration::from_secs(25);
/// Between two exchanges with the store, so that each is for many events; and between two looks for any.
const LEAST_PAUSE: Duration = Duration::from_millis(250);
const LOOK_EVERY: Duration = Duration::from_millis(500);
/// After this many signs in a row that the receiver is away, it is sent one event a second.
const AWAY_AFTER: u32 = 8;
const PACE_WHILE_AWAY: Duration = Duration::from_secs(1);
const LOG_EVERY: Duration = Duration::from_secs(60);
/// For the answers that are awaited at shutdown, and then for saving them.
const TIME_TO_FINISH: [Duration; 2] = [Duration::from_secs(3), Duration::from_millis(500)];

/// What one sender has claimed, and what has become of it.
struct Sender<'a> {
    feed: &'a Feed,
    is_retry: bool,
    /// Each with the time by which it must be started.
    claimed: VecDeque<(Delivery, Instant)>,
    outcomes: Outcomes,
    signs_of_absence: u32,
    last_start: Instant,
    logged_at: Option<Instant>,
}

/// New claims, with the time by which to start them; or else the outcomes that were not saved.
type Exchanged = Result<(Vec<Delivery>, Instant), Outcomes>;

/// 5 s, doubling to ten minutes; and an hour, once a dozen of those have failed.
fn pause_after(failures: u32) -> Duration {
    Duration::from_secs(if failures > 20 { 3600 } else { (5 << (failures - 1)).min(600) })
}

impl Feed {
    /// Posts an event that is in no feed, once.
    pub async fn send_test(&self, caller: &Caller) -> Result<(Uuid, Result<(), Failure>), Error> {
        caller.identity.require_admin()?;
        let (receiver, now) = (&self.webhook.as_ref().ok_or(Error::WebhookOff)?.receiver, self.storage.now());
        let data = RawValue::from_string("{}".into()).expect("that is JSON");
        let event = EventView { id: Uuid::new_v4(), r#type: "webhook.test".into(), timestamp: Time(now), data };
        Ok((event.id, receiver.post(&event, now).await))
    }

    pub(super) fn start_sending(self: &Arc<Self>) {
        for is_retry in [false, true].into_iter().filter(|_| self.webhook.is_some()) {
            let feed = self.clone();
            self.senders.spawn(vital("webhook", async move {
                let Some(webhook) = &feed.webhook else { return };
                let (claimed, outcomes, last_start) = (VecDeque::new(), Outcomes::default(), Instant::now());
                let sender = Sender {
                    feed: &feed,
                    is_retry,
                    claimed,
                    outcomes,
                    signs_of_absence: 0,
                    last_start,
                    logged_at: None,
                };
                sender.run(&webhook.receiver).await;
            }));
        }
        for result in ["delivered", "failed", "given_up"].into_iter().filter(|_| self.webhook.is_some()) {
            self.storage.metrics.webhook_deliveries.with_label_values(&[result]);
        }
        self.senders.close();
    }

    /// After the server has begun to stop. It keeps a restart from sending anything twice.
    pub async fn finish_sending(&self) {
        self.senders.wait().await;
    }
}

impl<'a> Sender<'a> {
    async fn run(mut self, receiver: &Receiver) {
        let (feed, mut sending, mut next_look) = (self.feed, FuturesUnordered::new(), Instant::now());
        // It is polled beside the requests, which a slow store must not hold up.
        let mut exchanging = FuturesUnordered::new();
        let mut earliest = next_look;
        let stop = loop {
            while let Some(delivery) = self.next_to_start(sending.len()) {
                sending.push(async move {
                    (receiver.post(&EventView::of(&delivery.event), feed.storage.now()).await, delivery)
                });
            }
            let due = if self.outcomes.is_empty() { next_look.max(earliest) } else { earliest };
            tokio::select! {
                Some((result, delivery)) = sending.next() => self.note(&delivery, result),
                Some(exchanged) = exchanging.next() => {
                    let has_more = self.take_in(exchanged);
                    earliest = Instant::now() + LEAST_PAUSE;
                    next_look = Instant::now() + if has_more { LEAST_PAUSE } else { LOOK_EVERY };
                }
                () = sleep_until(due), if exchanging.is_empty() => exchanging.push(self.exchange(self.room())),
                () = feed.numbered.notified(), if !self.is_retry && exchanging.is_empty() => next_look = Instant::now(),
                () = feed.stopping.cancelled() => break Instant::now() + TIME_TO_FINISH[0],
            }
        };
        while let Ok(Some((result, delivery))) = timeout_at(stop, sending.next()).await {
            self.note(&delivery, result);
        }
        if let Ok(Some(exchanged)) = timeout_at(stop, exchanging.next()).await {
            self.take_in(exchanged);
        }
        self.outcomes.untried.extend(self.claimed.drain(..).map(|(delivery, _)| delivery.event.place.number));
        _ = timeout_at(stop + TIME_TO_FINISH[1], self.exchange(0)).await;
    }

    fn is_away(&self) -> bool {
        self.signs_of_absence >= AWAY_AFTER
    }

    fn room(&self) -> usize {
        if self.is_away() { 1 } else { MOST_CLAIMED }.saturating_sub(self.claimed.len())
    }

    fn next_to_start(&mut self, under_way: usize) -> Option<Delivery> {
        let now = Instant::now();
        while let Some((late, _)) = self.claimed.pop_front_if(|(_, start_by)| *start_by < now) {
            self.outcomes.untried.push(late.event.place.number);
        }
        if under_way >= AT_ONCE || self.is_away() && now < self.last_start + PACE_WHILE_AWAY {
            return None;
        }
        let (delivery, _) = self.claimed.pop_front()?;
        self.last_start = now;
        Some(delivery)
    }

    fn note(&mut self, Delivery { event, failures }: &Delivery, result: Result<(), Failure>) {
        let (storage, number) = (&self.feed.storage, event.place.number);
        let is_sign = result.as_ref().is_err_and(Failure::shows_it_is_away);
        self.signs_of_absence = if is_sign { self.signs_of_absence.saturating_add(1) } else { 0 };
        storage
            .metrics
            .webhook_deliveries
            .with_label_values(&[if result.is_ok() { "delivered" } else { "failed" }])
            .inc();
        let Err(failure) = result else { return self.outcomes.delivered.push(number) };
        self.outcomes.failed.push((number, failures + 1, storage.now().plus(pause_after(failures + 1))));
        if self.logged_at.is_none_or(|time| time.elapsed() >= LOG_EVERY) {
            tracing::warn!(event = %event.id, cause = failure.to_string(), "the webhook failed, and is tried again");
            self.logged_at = Some(Instant::now());
        }
    }

    fn exchange(&mut self, count: usize) -> impl Future<Output = Exchanged> + use<'a> {
        let (storage, is_retry, outcomes) = (&self.feed.storage, self.is_retry, std::mem::take(&mut self.outcomes));
        async move {
            let (now, start_by) = (storage.now(), Instant::now() + STARTED_WITHIN);
            let is_due = || storage.ask(TimeLimit::start(), |store| deliveries::is_any_due(store, is_retry, now));
            if outcomes.is_empty() && (count == 0 || is_due().await != Ok(true)) {
                return Ok((Vec::new(), start_by));
            }
            let exchange = deliveries::exchange(outcomes.clone(), is_retry, count, [now, now.plus(HELD_FOR)]);
            storage.transact_for(Job::Webhook, exchange).await.map(|claimed| (claimed, start_by)).map_err(|_| outcomes)
        }
    }

    /// Returns whether there were any.
    fn take_in(&mut self, exchanged: Exchanged) -> bool {
        match exchanged {
            Ok((claimed, start_by)) => {
                let were_any = !claimed.is_empty();
                self.claimed.extend(claimed.into_iter().map(|delivery| (delivery, start_by)));
                were_any
            }
            // Those that were not tried come due again by themselves, and may by then be another's.
            Err(Outcomes { delivered, failed, .. }) => {
                self.outcomes.delivered.extend(delivered);
                self.outcomes.failed.extend(failed);
                false
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_start_at_five_seconds_and_grow_to_an_hour() {
        let pauses = [1, 2, 7, 8, 20, 21, 1000].map(|failures| pause_after(failures).as_secs());
        assert_eq!(pauses, [5, 10, 320, 600, 600, 3600, 3600]);
    }
}
