//! The lobby's query. Every game stands on one of eight shelves, in order of creation, so a page is a
//! merge of at most eight short index ranges, whatever the filter.

use uuid::Uuid;

use super::Record;
use crate::game::{Access, Moment, Status};

#[derive(Clone, Debug)]
pub struct Listing {
    pub sections: Vec<Section>,
    /// Only games that sort before this.
    pub before: Cursor,
    pub limit: usize,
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
    /// The page, out of the newest games of each section.
    pub(super) fn merge(&self, mut found: Vec<Cursor>) -> impl Iterator<Item = Uuid> {
        found.sort_unstable();
        found.into_iter().rev().take(self.limit).map(|cursor| cursor.id)
    }
}
