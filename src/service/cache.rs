//! The live games in front of a database. When it is full, the game that has gone longest without being
//! used a second time makes room (the CLOCK policy), so a read needs no list to be reordered.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dashmap::DashMap;
use parking_lot::Mutex;
use prometheus::IntGauge;
use uuid::Uuid;

use super::Record;

pub struct Cache {
    games: DashMap<Uuid, Entry>,
    /// Every cached id, and some that have been removed. Its length is what `capacity` bounds.
    arrivals: Mutex<VecDeque<Uuid>>,
    capacity: usize,
    held: IntGauge,
}

struct Entry {
    record: Arc<Record>,
    used: AtomicBool,
}

impl Cache {
    pub fn new(capacity: usize, held: IntGauge) -> Cache {
        Cache { games: DashMap::new(), arrivals: Mutex::default(), capacity, held }
    }

    pub fn get(&self, id: Uuid) -> Option<Arc<Record>> {
        let entry = self.games.get(&id)?;
        entry.used.store(true, Relaxed);
        Some(entry.record.clone())
    }

    /// Only the holder of the game's lock may call this.
    pub fn put(&self, record: Arc<Record>) {
        let id = record.id;
        if let Some(mut entry) = self.games.get_mut(&id) {
            entry.record = record;
            return;
        }
        let mut arrivals = self.arrivals.lock();
        if arrivals.len() >= self.capacity {
            self.make_room(&mut arrivals);
        }
        arrivals.push_back(id);
        self.games.insert(id, Entry { record, used: false.into() });
        self.held.inc();
    }

    pub fn remove(&self, id: Uuid) {
        if self.games.remove(&id).is_some() {
            self.held.dec();
        }
    }

    fn make_room(&self, arrivals: &mut VecDeque<Uuid>) {
        // Bounds the work of one call when every game has been used.
        let mut reprieves = 0..32;
        while let Some(oldest) = arrivals.pop_front() {
            let was_used = self.games.get(&oldest).is_some_and(|entry| entry.used.swap(false, Relaxed));
            if !was_used || reprieves.next().is_none() {
                return self.remove(oldest);
            }
            arrivals.push_back(oldest);
        }
    }
}
