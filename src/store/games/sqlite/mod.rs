//! Games in SQLite: a thread that writes, and one that reads for each kind of read.

mod writer;

pub use writer::{are_present, transact};

use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use uuid::Uuid;

use self::writer::{Job, Writer};
use super::queries;
use super::queue::CommitQueue;
use super::row::RowWrite;
use crate::metrics::Metrics;
use crate::store::db::sqlite::{self, Worker, file};
use crate::store::db::{ReadKind, Rows, Statement, sql};
use crate::store::{Change, Found, OpenError, Saved, Sharing, Steps, Store, Write};

const NEWER_DOCUMENT: &str = "SELECT ?1, document, ending, additions FROM (SELECT 1) LEFT JOIN games ON id = ?1
    WHERE version IS NULL OR version > ?2";

struct SqliteStore {
    /// By [`ReadKind`].
    readers: [Worker; 3],
    queue: CommitQueue<Job>,
}

pub fn open(path: &Path, indexes_ages: bool, metrics: Arc<Metrics>) -> Result<Box<dyn Store>, OpenError> {
    let file::Opened { lock, writing } = file::open(path, indexes_ages)?;
    let reader = |name| Worker::start(name, file::open_to_read(path)?);
    let readers = [reader("sqlite-games")?, reader("sqlite-lists")?, reader("sqlite-upkeep")?];
    let writer = Writer { worker: Worker::start("sqlite-writer", writing)?, _lock: lock };
    Ok(Box::new(SqliteStore { readers, queue: CommitQueue::start(writer, metrics) }))
}

#[async_trait]
impl Store for SqliteStore {
    fn sharing(&self) -> Sharing {
        Sharing::Exclusive
    }

    async fn save(&self, write: &Write) -> Found<Saved> {
        self.queue.submit(Some(Job::Write(RowWrite::of(write, false).into()))).await
    }

    async fn transact(&self, steps: Steps) -> Found<()> {
        self.queue.submit(Some(Job::Transaction(steps))).await.map(drop)
    }

    async fn query(&self, kind: ReadKind, statement: Statement) -> Found<Rows> {
        self.readers[kind as usize].run(move |connection| sqlite::query(connection, &statement)).await
    }

    async fn changes(&self, kind: ReadKind, known: &[(Uuid, u64)]) -> Found<Vec<Change>> {
        let statements = Vec::from_iter(known.iter().map(|&(id, version)| sql!(NEWER_DOCUMENT, id, version)));
        let read = move |connection: &mut rusqlite::Connection| {
            let (snapshot, mut rows) = (connection.transaction()?, Vec::new());
            for statement in &statements {
                rows.extend(sqlite::query(&snapshot, statement)?.0);
            }
            Ok(Rows(rows))
        };
        queries::changes(self.readers[kind as usize].run(read).await?)
    }

    async fn check(&self) -> Found<()> {
        self.queue.submit(None).await.map(drop)
    }

    async fn close(&self) {
        // The writer goes last: the last connection to close folds the log into the database.
        futures_util::future::join_all(self.readers.iter().map(Worker::stop)).await;
        self.queue.close().await;
    }
}

#[cfg(test)]
mod tests {
    use rusqlite::StatementStatus::{RePrepare, Run};

    use super::*;
    use crate::game::Moment;
    use crate::store::{BoardSize, Deadlines, Index, Scan};

    #[test]
    fn every_query_searches_its_own_index_and_sorts_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let opened = file::open(&folder.path().join("games.db"), true).unwrap();
        let (id, time) = (Uuid::nil(), Moment::EPOCH);
        let scan = |index| queries::scan(&Scan::new(index, 1), false);
        for (query, index) in [
            (queries::by_id(id), "autoindex"),
            (queries::by_creation_key(crate::model::Digest([0; 16])), "by_creation_key"),
            (queries::deadlines(Deadlines::until(time, 1)), "by_deadline"),
            (queries::last_changed(time, time, 1), "by_age"),
            (scan(Index::All), "by_shelf"),
            (scan(Index::Board(BoardSize(303))), "by_board"),
            (scan(Index::Tournament(id)), "by_tournament"),
            (scan(Index::Account(id)), "by_account"),
            (scan(Index::Activity(id)), "by_activity"),
        ] {
            let query = sqlite::translate(query.sql);
            let mut explain = opened.writing.prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
            let plan: Vec<String> = explain.raw_query().mapped(|row| row.get(3)).map(Result::unwrap).collect();
            let mut reads = plan.iter().filter(|step| !["MERGE (UNION ALL)", "LEFT", "RIGHT"].contains(&&step[..]));
            assert!(reads.all(|step| step.starts_with("SEARCH games USING") && step.contains(index)), "{plan:?}");
        }
    }

    #[test]
    fn a_list_is_not_compiled_again_for_each_page() {
        let folder = tempfile::tempdir().unwrap();
        let opened = file::open(&folder.path().join("games.db"), false).unwrap();
        for connection in [opened.writing, file::open_in_memory().unwrap()] {
            let page = queries::scan(&Scan::new(Index::All, 20), false);
            (0..3).for_each(|_| _ = sqlite::query(&connection, &page).unwrap());
            let prepared = connection.prepare_cached(&sqlite::translate(page.sql)).unwrap();
            assert_eq!([Run, RePrepare].map(|counter| prepared.get_status(counter)), [3, 0]);
        }
    }
}
