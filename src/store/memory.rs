//! Games in a `DashMap`, lost when the process ends.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use async_trait::async_trait;
use dashmap::DashMap;
use parking_lot::Mutex;
use prometheus::IntGauge;
use uuid::Uuid;

use super::{Cursor, KeyHash, Listing, Page, Record, Residence, Saved, Shelf, Store, StoreError, Write};
use crate::game::Moment;

pub struct MemoryStore {
    games: DashMap<Uuid, Arc<Record>>,
    /// Held for the whole of a write, which makes it a transaction. Loads do without it.
    indexes: Mutex<Indexes>,
    capacity: usize,
    held: IntGauge,
}

type Timeline = BTreeSet<(Moment, Uuid)>;

#[derive(Default)]
struct Indexes {
    count: usize,
    shelves: [BTreeSet<Cursor>; Shelf::COUNT],
    deadlines: Timeline,
    /// Built when first asked for: without retention it would cost every move and serve nobody.
    ages: Option<Timeline>,
    creation_keys: HashMap<[u8; 16], Uuid>,
}

impl MemoryStore {
    pub fn new(capacity: usize, held: IntGauge) -> MemoryStore {
        MemoryStore { games: DashMap::new(), indexes: Mutex::default(), capacity, held }
    }

    fn get(&self, id: Uuid) -> Option<Arc<Record>> {
        self.games.get(&id).map(|record| record.clone())
    }

    fn is_current(&self, record: &Record) -> bool {
        self.games.get(&record.id).is_some_and(|stored| stored.version == record.version)
    }

    fn insert(&self, indexes: &mut Indexes, record: &Arc<Record>) -> Saved {
        let key = record.creation_key();
        if key.is_some_and(|key| indexes.creation_keys.contains_key(&key.0)) || self.games.contains_key(&record.id) {
            return Saved::Lost;
        }
        if indexes.count >= self.capacity {
            return Saved::AtCapacity;
        }
        indexes.creation_keys.extend(key.map(|key| (key.0, record.id)));
        indexes.count += 1;
        indexes.refile(None, Some(record));
        self.games.insert(record.id, record.clone());
        self.held.inc();
        Saved::Done
    }

    fn delete(&self, indexes: &mut Indexes, record: &Record) {
        if let Some(key) = record.creation_key() {
            indexes.creation_keys.remove(&key.0);
        }
        indexes.count -= 1;
        indexes.refile(Some(record), None);
        self.games.remove(&record.id);
        self.held.dec();
    }
}

impl Indexes {
    fn refile(&mut self, old: Option<&Record>, new: Option<&Record>) {
        if old.map(Shelf::of) != new.map(Shelf::of) {
            if let Some(old) = old {
                self.shelves[Shelf::of(old).0 as usize].remove(&Cursor::of(old));
            }
            if let Some(new) = new {
                self.shelves[Shelf::of(new).0 as usize].insert(Cursor::of(new));
            }
        }
        let reschedule = |timeline: &mut Timeline, time: fn(&Record) -> Option<Moment>| {
            let entry = |record: &Record| Some((time(record)?, record.id));
            if let Some(entry) = old.and_then(entry) {
                timeline.remove(&entry);
            }
            timeline.extend(new.and_then(entry));
        };
        reschedule(&mut self.deadlines, |record| record.game.deadline());
        if let Some(ages) = &mut self.ages {
            reschedule(ages, |record| Some(record.updated_at));
        }
    }
}

fn up_to(timeline: &Timeline, end: Moment, limit: usize) -> Vec<Uuid> {
    timeline.range(..=(end, Uuid::max())).take(limit).map(|&(_, id)| id).collect()
}

#[async_trait]
impl Store for MemoryStore {
    fn residence(&self) -> Residence {
        Residence::Memory
    }

    async fn load(&self, id: Uuid) -> Result<Option<Arc<Record>>, StoreError> {
        Ok(self.get(id))
    }

    async fn find_by_creation_key(&self, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError> {
        Ok(self.indexes.lock().creation_keys.get(&key.0).and_then(|&id| self.get(id)))
    }

    async fn save(&self, write: &Write) -> Result<Saved, StoreError> {
        let indexes = &mut *self.indexes.lock();
        Ok(match write {
            Write::Insert(record) => self.insert(indexes, record),
            Write::Replace { old, .. } | Write::Delete(old) if !self.is_current(old) => Saved::Lost,
            Write::Replace { old, new, rematch } => {
                let saved = rematch.as_ref().map_or(Saved::Done, |rematch| self.insert(indexes, rematch));
                if saved == Saved::Done {
                    indexes.refile(Some(old), Some(new));
                    self.games.insert(new.id, new.clone());
                }
                saved
            }
            Write::Delete(old) => {
                self.delete(indexes, old);
                Saved::Done
            }
        })
    }

    async fn list(&self, listing: &Listing) -> Result<Page, StoreError> {
        let indexes = self.indexes.lock();
        let found = listing.sections.iter().flat_map(|section| {
            let newest_first = indexes.shelves[section.shelf.0 as usize].range(..listing.before).rev();
            newest_first.take_while(|cursor| cursor.created_at >= section.since).take(listing.lookahead())
        });
        listing.page(found.map(|&cursor| (cursor, ())).collect(), |id, ()| Ok(self.get(id)))
    }

    async fn due(&self, now: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        Ok(up_to(&self.indexes.lock().deadlines, now, limit))
    }

    async fn unchanged_since(&self, cutoff: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        let mut indexes = self.indexes.lock();
        let ages = || self.games.iter().map(|record| (record.updated_at, record.id)).collect();
        Ok(up_to(indexes.ages.get_or_insert_with(ages), cutoff, limit))
    }

    async fn check(&self) -> Result<(), StoreError> {
        Ok(())
    }

    async fn close(&self) {}
}
