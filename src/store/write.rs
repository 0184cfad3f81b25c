//! One transaction: a game's change, new games, and statements for the other tables.

use std::sync::Arc;

use uuid::Uuid;

use super::db::Statement;
use crate::model::Record;

#[derive(Clone, Debug, Default)]
pub struct Write {
    pub swap: Option<Swap>,
    pub created: Vec<Arc<Record>>,
    pub statements: Vec<Statement>,
    /// An account key that it ends, as the start of its hash. Other replicas must hear of that.
    pub ended_key: Option<Uuid>,
}

/// Made only if the stored version is still that of `old`.
#[derive(Clone, Debug)]
pub struct Swap {
    pub old: Arc<Record>,
    /// `None` removes the game.
    pub new: Option<Arc<Record>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// Another write came first: the version has moved on, the creation key is taken, or a guard failed.
    /// Read again, and decide afresh.
    Lost,
    AtCapacity,
}

impl Write {
    pub fn create(record: Arc<Record>) -> Write {
        Write { created: vec![record], ..Write::default() }
    }

    pub fn swap(old: Arc<Record>, new: Option<Arc<Record>>) -> Write {
        Write { swap: Some(Swap { old, new }), ..Write::default() }
    }

    pub fn of(statements: impl IntoIterator<Item = Statement>) -> Write {
        Write { statements: statements.into_iter().collect(), ..Write::default() }
    }

    /// Each game that it touches, before and after.
    pub fn games(&self) -> impl Iterator<Item = (Option<&Arc<Record>>, Option<&Arc<Record>>)> {
        let swapped = self.swap.iter().map(|swap| (Some(&swap.old), swap.new.as_ref()));
        swapped.chain(self.created.iter().map(|record| (None, Some(record))))
    }
}
