//! A write as the SQL stores need it.

use uuid::Uuid;

use super::{Record, Shelf, Write, document};

/// The document holds the whole record. The other columns repeat parts of it, for the indexes.
pub struct Row {
    pub id: Uuid,
    pub version: i64,
    pub shelf: i16,
    pub created_at: i64,
    pub updated_at: i64,
    pub deadline: Option<i64>,
    pub creation_key: Option<[u8; 16]>,
    pub document: String,
}

pub enum RowWrite {
    Insert(Row),
    Replace {
        expected: i64,
        row: Row,
        /// Whether the shelf or the deadline differs from the row replaced.
        refiled: bool,
        rematch: Option<Box<Row>>,
    },
    Delete {
        id: Uuid,
        expected: i64,
    },
}

impl Row {
    fn of(record: &Record) -> Row {
        Row {
            id: record.id,
            version: record.version as i64,
            shelf: Shelf::of(record).0,
            created_at: record.created_at.0,
            updated_at: record.updated_at.0,
            deadline: record.game.deadline().map(|deadline| deadline.0),
            creation_key: record.creation_key().map(|key| key.0),
            document: document::encode(record),
        }
    }
}

impl RowWrite {
    pub fn of(write: &Write) -> RowWrite {
        match write {
            Write::Insert(record) => RowWrite::Insert(Row::of(record)),
            Write::Replace { old, new, rematch } => RowWrite::Replace {
                expected: old.version as i64,
                row: Row::of(new),
                refiled: Shelf::of(old) != Shelf::of(new) || old.game.deadline() != new.game.deadline(),
                rematch: rematch.as_deref().map(|rematch| Box::new(Row::of(rematch))),
            },
            Write::Delete(old) => RowWrite::Delete { id: old.id, expected: old.version as i64 },
        }
    }
}
