//! The second way to write: a short transaction that locks and reads, decides, and writes. The decision cannot
//! wait for anything, so no lock is held for longer than one round trip and a commit.
//!
//! Rows are locked in this order, and within a table in order of id: names, tournaments or seeks, accounts, the rest.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::oneshot;
use uuid::Uuid;

use super::db::{Rows, Statement};
use super::{Found, StoreError, events};
use crate::model::{NewEvent, Record, Tournament};

pub struct Transaction<T> {
    pub steps: Steps,
    pub verdict: Verdict<T>,
}

/// A transaction's result, once its steps have been run.
pub struct Verdict<T> {
    decided: oneshot::Receiver<T>,
    if_duplicate: Option<T>,
}

/// A transaction as a store runs it. If the decision is an error, nothing is saved.
pub struct Steps {
    pub(super) reads: Vec<Statement>,
    pub(crate) decide: Box<dyn FnOnce(Vec<Rows>) -> Found<Writes> + Send>,
}

#[derive(Default)]
pub struct Writes {
    pub(super) statements: Vec<Statement>,
    pub changes: Changes,
}

/// What a transaction does that caches, watchers and the feed must hear of.
#[derive(Clone, Default)]
pub struct Changes {
    /// The store saves these.
    pub new_games: Vec<Arc<Record>>,
    /// Each is the start of the hash of an account's key, or of its external id.
    pub ended_keys: Vec<Uuid>,
    /// Before and after.
    pub tournament: Option<Arc<[Tournament; 2]>>,
    pub removed_account: Option<Uuid>,
}

impl Writes {
    pub(super) fn push(&mut self, statement: Statement) {
        self.statements.push(statement);
    }

    /// See [`Statement::together`].
    pub(super) fn push_alike(&mut self, statements: impl IntoIterator<Item = Statement>) {
        self.statements.extend(Statement::together(statements));
    }
}

impl<T: Send + 'static> Transaction<T> {
    /// Each of the `reads` sees all that was saved before it had its locks.
    pub(super) fn new<const N: usize>(
        reads: [Statement; N],
        decide: impl FnOnce([Rows; N], &mut Writes) -> Found<T> + Send + 'static,
    ) -> Self {
        let (result, decided) = oneshot::channel();
        let decide = move |found: Vec<Rows>| {
            let (found, mut writes) = (found.try_into().ok().expect("each read has its rows"), Writes::default());
            // On SQLite, a panic would fail the other writes of its batch.
            let decision = catch_unwind(AssertUnwindSafe(|| decide(found, &mut writes)));
            let value = decision.map_err(|_| StoreError::BadRow("acting on it panicked".into()))??;
            _ = result.send(value);
            Ok(writes)
        };
        Transaction {
            steps: Steps { reads: reads.into(), decide: Box::new(decide) },
            verdict: Verdict { decided, if_duplicate: None },
        }
    }

    /// The result if a unique index refuses one of its writes.
    pub(super) fn if_duplicate(self, result: T) -> Self {
        Transaction { verdict: Verdict { if_duplicate: Some(result), ..self.verdict }, ..self }
    }
}

impl<T> Verdict<T> {
    /// `was_saved` is from [`Steps::run`].
    pub fn given(mut self, was_saved: bool) -> Found<T> {
        if was_saved {
            Ok(self.decided.try_recv().expect("it was decided"))
        } else {
            self.if_duplicate.ok_or(StoreError::Duplicate)
        }
    }
}

impl Steps {
    /// False if a unique index refused a write. With that comes what it has changed or, after `Unavailable`, may have.
    /// It is saved with the events that those changes cause.
    pub async fn run(
        self,
        store: &dyn super::Store,
        events_of: impl FnOnce(&Changes) -> Vec<NewEvent> + Send + 'static,
    ) -> (Found<bool>, Changes) {
        let (Steps { reads, decide }, (noted, mut changes)) = (self, oneshot::channel());
        let decide = Box::new(move |found| {
            let mut writes: Writes = decide(found)?;
            writes.statements.extend(events_of(&writes.changes).iter().map(events::record));
            _ = noted.send(writes.changes.clone());
            Ok(writes)
        });
        let saved = store.transact(Steps { reads, decide }).await;
        let changes = changes.try_recv().unwrap_or_default();
        match saved {
            Ok(()) => (Ok(true), changes),
            Err(StoreError::Duplicate) => (Ok(false), Changes::default()),
            Err(error @ StoreError::Unavailable(_)) => (Err(error), changes),
            Err(error) => (Err(error), Changes::default()),
        }
    }
}

impl Transaction<()> {
    /// With nothing to decide, it takes one round trip.
    pub(super) fn of(statements: impl IntoIterator<Item = Statement>) -> Self {
        let statements = Vec::from_iter(statements);
        Transaction::new([], |[], writes| {
            writes.statements = statements;
            Ok(())
        })
    }
}
