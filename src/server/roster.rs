//! The open connections: who gets a place, and who is dropped to make room.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::{AbortHandle, Id};
use tokio::time::Instant;

use super::activity::Activity;
use super::budget::Budget;

/// Connections over a limit that are held briefly, to be refused or to probe.
pub const SURPLUS: usize = 64;
/// A connection that has been idle for less than this is probably about to be used.
const LEAST_IDLE: Duration = Duration::from_millis(250);
/// A search reads every connection, so one that found nothing is not repeated at once.
pub const BETWEEN_SEARCHES: Duration = Duration::from_millis(50);

/// The limit that a connection is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Over {
    ServersLimit,
    ClientsLimit,
}

pub struct Member {
    /// `None` if no limit per client applies to it.
    pub client: Option<IpAddr>,
    pub activity: Arc<Activity>,
    pub task: AbortHandle,
}

pub struct Roster {
    limit: usize,
    limit_per_client: usize,
    budget: Arc<Budget>,
    members: HashMap<Id, Member>,
    counts: HashMap<IpAddr, usize>,
    /// Oldest first.
    surplus: Vec<(IpAddr, AbortHandle)>,
    /// When a client's connections, or everybody's, were last searched in vain.
    vain_searches: HashMap<Option<IpAddr>, Instant>,
}

impl Roster {
    pub fn new(limit: usize, limit_per_client: usize, budget: Arc<Budget>) -> Roster {
        let (members, counts, surplus, vain_searches) = Default::default();
        Roster { limit, limit_per_client, budget, members, counts, surplus, vain_searches }
    }

    /// Drops idle connections before it refuses a new one for their number. Who goes for memory is for `shed` to say.
    pub fn make_place(&mut self, client: Option<IpAddr>) -> Result<(), Over> {
        let count = client.and_then(|client| self.counts.get(&client).copied()).unwrap_or(0);
        if count >= self.limit_per_client && !self.drop_idle(client) {
            return Err(Over::ClientsLimit);
        }
        if !self.budget.takes_connections() || (self.members.len() >= self.limit && !self.drop_idle(None)) {
            return Err(Over::ServersLimit);
        }
        Ok(())
    }

    pub fn add(&mut self, member: Member) {
        if let Some(client) = member.client {
            *self.counts.entry(client).or_default() += 1;
        }
        self.members.insert(member.task.id(), member);
    }

    /// The newest always gets a place, and at its own client's cost if it can, so that nobody can shut out a probe.
    pub fn add_surplus(&mut self, client: IpAddr, task: AbortHandle) {
        self.surplus.retain(|(_, task)| !task.is_finished());
        if self.surplus.len() >= SURPLUS {
            let oldest = self.surplus.iter().position(|(other, _)| *other == client).unwrap_or(0);
            self.surplus.remove(oldest).1.abort();
        }
        self.surplus.push((client, task));
    }

    /// Closes the connection, if it is still open.
    pub fn remove(&mut self, id: Id) {
        let Some(Member { client, task, .. }) = self.members.remove(&id) else { return };
        task.abort();
        if let Some(client) = client {
            match self.counts.get_mut(&client) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.counts.remove(&client),
            }
        }
    }

    /// Drops idle and heavy connections until the rest fit comfortably. Returns how many went.
    ///
    /// Greedy clients pay first, since another's idle connection may have a request waiting behind their flood.
    pub fn shed(&mut self) -> usize {
        let (now, mut by_client, mut candidates) = (Instant::now(), HashMap::<_, usize>::new(), Vec::new());
        for (&id, Member { client, activity, .. }) in &self.members {
            let usage = activity.usage();
            *by_client.entry(*client).or_default() += usage.bytes;
            let is_idle = usage.idle_since.is_some_and(|since| since + LEAST_IDLE <= now);
            if is_idle || usage.is_worth_dropping {
                candidates.push((*client, is_idle, usage.bytes, id));
            }
        }
        candidates.sort_by_cached_key(|&(client, is_idle, bytes, _)| {
            let held = by_client[&client];
            Reverse((self.budget.is_greedy(held), is_idle, held, bytes))
        });
        let (before, mut total) = (self.members.len(), by_client.values().sum::<usize>());
        for (.., bytes, id) in candidates {
            if total <= self.budget.comfortable() {
                break;
            }
            self.remove(id);
            total -= bytes;
        }
        before - self.members.len()
    }

    /// Drops the longest idle of a client's connections, or of all. A few go at once, to spread the search's cost.
    fn drop_idle(&mut self, of: Option<IpAddr>) -> bool {
        let now = Instant::now();
        self.vain_searches.retain(|_, searched| *searched + BETWEEN_SEARCHES > now);
        if self.vain_searches.contains_key(&of) {
            return false;
        }
        let members = self.members.iter().filter(|(_, member)| of.is_none() || member.client == of);
        let idle = members.filter_map(|(&id, member)| Some((member.activity.usage().idle_since?, id)));
        let mut idle = Vec::from_iter(idle.filter(|&(since, _)| since + LEAST_IDLE <= now));
        idle.sort_unstable_by_key(|&(since, _)| since);
        let few = self.members.len().div_ceil(64);
        idle.iter().take(few).for_each(|&(_, id)| self.remove(id));
        if idle.len() < few {
            self.vain_searches.insert(of, now);
        }
        !idle.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;
    use crate::server::activity::Hold;

    const MIB: usize = 1 << 20;

    fn roster() -> Roster {
        Roster::new(usize::MAX, usize::MAX, Budget::new(16 * MIB))
    }

    fn idle(roster: &mut Roster, client: u32) -> (Id, Arc<Activity>) {
        let (activity, task) = (Activity::new(roster.budget.clone()), tokio::spawn(std::future::pending::<()>()));
        activity.note_start();
        let client = Some(Ipv4Addr::from_bits(client).into());
        roster.add(Member { client, activity: activity.clone(), task: task.abort_handle() });
        (task.id(), activity)
    }

    /// With an answer that has yet to go out, and takes half a MiB.
    fn heavy(roster: &mut Roster, client: u32) -> (Id, Hold) {
        let (id, activity) = idle(roster, client);
        (id, activity.begin_stream().frame(MIB / 4).unwrap())
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_fills_the_memory_loses_its_own_connections_and_nobody_elses() {
        let mut roster = roster();
        let (bystander, download, unused) = (idle(&mut roster, 1), heavy(&mut roster, 2), idle(&mut roster, 3));
        let _flood = Vec::from_iter((0..30).map(|_| heavy(&mut roster, 3)));
        tokio::time::advance(LEAST_IDLE).await;
        assert_eq!(roster.make_place(None), Err(Over::ServersLimit));
        assert_eq!(roster.shed(), 9);
        assert_eq!([bystander.0, download.0, unused.0].map(|id| roster.members.contains_key(&id)), [true, true, false]);
    }

    #[tokio::test(start_paused = true)]
    async fn where_many_clients_fill_the_memory_idle_connections_go_before_an_answer_is_cut() {
        let mut roster = roster();
        let download = heavy(&mut roster, 0);
        (1..=500).for_each(|client| drop(idle(&mut roster, client)));
        tokio::time::advance(LEAST_IDLE).await;
        assert_eq!(roster.shed(), 80);
        assert!(roster.members.contains_key(&download.0));
    }
}
