//! Games in a `DashMap`, and the other tables in an in-memory SQLite. All is lost when the process ends.

mod indexes;

use std::sync::Arc;

use async_trait::async_trait;
use dashmap::DashMap;
use foldhash::fast::RandomState;
use parking_lot::Mutex;
use prometheus::IntGauge;
use rusqlite::Connection;
use uuid::Uuid;

use self::indexes::Indexes;
use super::effects;
use super::sqlite::{are_present, transact};
use crate::game::Moment;
use crate::model::{KeyHash, Record};
use crate::store::db::{ReadKind, Rows, Statement, sqlite};
use crate::store::{
    Change, Cursor, Deadlines, Entry, Found, OpenError, Saved, Scan, Sharing, Steps, Store, StoreError, Write,
};

pub struct MemoryStore {
    games: DashMap<Uuid, Arc<Record>, RandomState>,
    /// Held for the whole of a write, which makes it a transaction. Loads do without it.
    indexes: Mutex<Indexes>,
    tables: Mutex<Connection>,
    capacity: usize,
    held: IntGauge,
}

impl MemoryStore {
    pub fn new(capacity: usize, held: IntGauge) -> Result<MemoryStore, OpenError> {
        let tables = sqlite::file::open_in_memory()?.into();
        Ok(MemoryStore { games: DashMap::default(), indexes: Mutex::default(), tables, capacity, held })
    }

    fn get(&self, id: Uuid) -> Option<Arc<Record>> {
        self.games.get(&id).map(|record| record.clone())
    }

    fn entry(&self, cursor: Cursor) -> Option<Entry> {
        self.games.get(&cursor.id).map(|record| Entry::of(&record, cursor.time))
    }

    /// Checks what could keep these games from being made.
    fn admit<'a>(&self, indexes: &Indexes, mut games: impl ExactSizeIterator<Item = &'a Arc<Record>>) -> Found<()> {
        let is_full = indexes.count() + games.len() > self.capacity;
        if games.any(|record| record.creation_key().and_then(|key| indexes.created_with(key)).is_some()) {
            return Err(StoreError::Duplicate);
        }
        if is_full { Err(StoreError::Full) } else { Ok(()) }
    }

    fn in_tables<T>(&self, change: impl FnOnce(&Connection) -> Found<T>) -> Found<T> {
        let mut tables = self.tables.lock();
        let transaction = tables.transaction()?;
        match change(&transaction).and_then(|result| Ok(transaction.commit().map(|()| result)?)) {
            Err(StoreError::Unavailable(cause)) if cause.ends_with("is full") => Err(StoreError::Full),
            result => result,
        }
    }

    fn put(&self, indexes: &mut Indexes, old: Option<&Arc<Record>>, new: Option<&Arc<Record>>) {
        indexes.refile(old.map(|old| &**old), new.map(|new| &**new));
        match (old, new) {
            (_, Some(new)) => _ = self.games.insert(new.id, new.clone()),
            (old, None) => _ = old.map(|old| self.games.remove(&old.id)),
        }
        self.held.set(indexes.count() as i64);
    }
}

#[async_trait]
impl Store for MemoryStore {
    fn sharing(&self) -> Sharing {
        Sharing::Memory
    }

    async fn load(&self, id: Uuid) -> Found<Option<Arc<Record>>> {
        Ok(self.get(id))
    }

    async fn find_by_creation_key(&self, key: KeyHash) -> Found<Option<Arc<Record>>> {
        Ok(self.indexes.lock().created_with(key).and_then(|id| self.get(id)))
    }

    async fn changes(&self, _: ReadKind, known: &[(Uuid, u64)]) -> Found<Vec<Change>> {
        let change = |&(id, version): &(Uuid, u64)| {
            let record = self.get(id);
            record.as_ref().is_none_or(|record| record.version > version).then_some(Change { id, record })
        };
        Ok(known.iter().filter_map(change).collect())
    }

    async fn save(&self, write: &Write) -> Found<Saved> {
        let (effects, newcomers, indexes) = (effects::of(write, false), write.newcomers(), &mut *self.indexes.lock());
        let version = |id| self.games.get(&id).map(|stored| stored.version);
        if write.swap.as_ref().is_some_and(|swap| version(swap.old.id) != Some(swap.old.version)) {
            return Ok(Saved::Lost);
        }
        match self.admit(indexes, write.created.iter()) {
            Err(StoreError::Duplicate) => return Ok(Saved::KeyTaken),
            admitted => admitted?,
        }
        if !newcomers.is_empty() && !are_present(&self.tables.lock(), &newcomers)? {
            return Ok(Saved::AccountRemoved);
        }
        if !effects.is_empty() {
            self.in_tables(|tables| effects.iter().try_for_each(|effect| sqlite::query(tables, effect).map(drop)))?;
        }
        write.games().for_each(|(old, new)| self.put(indexes, old, new));
        Ok(Saved::Done)
    }

    async fn transact(&self, steps: Steps) -> Found<()> {
        let indexes = &mut *self.indexes.lock();
        let games = self.in_tables(|tables| {
            let games = transact(tables, steps)?.changes.new_games;
            self.admit(indexes, games.iter()).map(|()| games)
        })?;
        games.iter().for_each(|game| self.put(indexes, None, Some(game)));
        Ok(())
    }

    async fn scan(&self, _: ReadKind, scan: &Scan) -> Found<Vec<Entry>> {
        let indexes = self.indexes.lock();
        Ok(indexes.scan(scan).into_iter().filter_map(|cursor| self.entry(cursor)).collect())
    }

    async fn deadlines(&self, wanted: Deadlines) -> Found<Vec<Entry>> {
        let indexes = self.indexes.lock();
        let due = indexes.deadlines(wanted.after, wanted.until).filter_map(|cursor| self.entry(cursor));
        Ok(due.filter(|entry| entry.updated_at < wanted.changed_before).take(wanted.limit).collect())
    }

    async fn last_changed(&self, after: Moment, until: Moment, limit: usize) -> Found<Vec<Entry>> {
        let mut indexes = self.indexes.lock();
        let ages = || self.games.iter().map(|record| Cursor { time: record.updated_at, id: record.id }).collect();
        Ok(indexes.last_changed(after, until, ages).take(limit).filter_map(|cursor| self.entry(cursor)).collect())
    }

    async fn query(&self, _: ReadKind, statement: Statement) -> Found<Rows> {
        sqlite::query(&self.tables.lock(), &statement)
    }

    async fn check(&self) -> Found<()> {
        Ok(())
    }

    async fn close(&self) {}
}
