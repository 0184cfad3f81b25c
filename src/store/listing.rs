//! The lobby's query. Every game stands on one of eight shelves, in order of creation, so a page is a
//! merge of at most eight short index ranges, whatever the filter.

use std::cmp::Reverse;
use std::sync::Arc;

use uuid::Uuid;

use super::Record;
use crate::game::{Access, Moment, Status};

#[derive(Clone, Debug)]
pub struct Listing {
    pub sections: Vec<Section>,
    /// Only games that sort before this.
    pub before: Cursor,
    /// At least 1.
    pub limit: usize,
}

pub struct Page {
    pub games: Vec<Arc<Record>>,
    /// The `before` of the next page, if there is one.
    pub next: Option<Cursor>,
}

/// The games on a shelf that were created at or after a time.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub shelf: Shelf,
    pub since: Moment,
}

/// Its number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shelf(pub(super) i16);

/// A game's place in the order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub created_at: Moment,
    pub id: Uuid,
}

impl Shelf {
    pub(super) const COUNT: usize = 8;

    pub fn new(public: bool, status: Status) -> Shelf {
        let status = match status {
            Status::Waiting => 0,
            Status::InProgress => 1,
            Status::Won => 2,
            Status::Draw => 3,
        };
        Shelf(if public { 4 + status } else { status })
    }

    pub(super) fn of(record: &Record) -> Shelf {
        Shelf::new(record.game.access() == Access::Public, record.game.status())
    }
}

impl Cursor {
    /// After every game.
    pub const END: Cursor = Cursor { created_at: Moment(i64::MAX), id: Uuid::max() };

    pub fn of(record: &Record) -> Cursor {
        Cursor { created_at: record.created_at, id: record.id }
    }
}

impl Listing {
    /// How many games to fetch from each section: one more than a page shows whether there is another.
    pub(super) fn lookahead(&self) -> usize {
        self.limit + 1
    }

    /// Makes the page out of the newest games of each section. One that `load` cannot give still counts,
    /// so that paging goes on past it.
    pub(super) fn page<T, E>(
        &self,
        mut found: Vec<(Cursor, T)>,
        mut load: impl FnMut(Uuid, &T) -> Result<Option<Arc<Record>>, E>,
    ) -> Result<Page, E> {
        found.sort_unstable_by_key(|&(cursor, _)| Reverse(cursor));
        let next = (found.len() > self.limit).then(|| found[self.limit - 1].0);
        let games = found.iter().take(self.limit).filter_map(|(cursor, row)| load(cursor.id, row).transpose());
        Ok(Page { games: games.collect::<Result<_, E>>()?, next })
    }
}
