//! The queries over games, written once for both databases.

use crate::game::Moment;
use crate::store::db::{Row, Statement, Value, sql};
use crate::store::{BoardSize, Cursor, Deadlines, Entry, Group, Index, Scan, StoreError};

/// After an entry's time.
const ENTRY: &str = "id, version, updated_at, board, account_1, account_2, tournament";
/// In a game that a replica on schema 1 made during an upgrade.
const UNKNOWN_BOARD: i64 = 0;

pub struct Dialect {
    pub table: &'static str,
    /// The shelf as it is spelt in the indexes that begin with a board, a tournament or an account.
    pub shelf: &'static str,
    /// Whether `UNION ALL … ORDER BY … LIMIT` reads each of its sorted parts only as far as it must.
    pub merges_lazily: bool,
}

pub struct Queries {
    pub by_id: String,
    pub by_creation_key: String,
    deadlines: String,
    unchanged: String,
    all: String,
    by_board: String,
    by_tournament: String,
    by_account: String,
    by_activity: String,
}

impl Queries {
    pub fn new(dialect: &Dialect) -> Queries {
        let Dialect { table, shelf, .. } = dialect;
        let by_status = |ranges: &[String], first: usize| {
            let ranges = ranges
                .iter()
                .flat_map(|range| (first..Group::COUNT).map(move |group| (format!("{range} = {group}"), Group(group))));
            merge(dialect, "created_at", ranges)
        };
        let stages = (0..Group::STAGES).map(Group).flat_map(|group| {
            let range = |seat, stage: Group| (format!("account_{seat} = ?12 AND stage = {}", stage.0), group);
            [range(1, group), range(2, group.opposite_stage())]
        });
        let boards =
            ["?12", &UNKNOWN_BOARD.to_string()].map(|size| format!("board = {size} AND {shelf} >= 4 AND {shelf}"));
        Queries {
            by_id: format!("SELECT id, document FROM {table} WHERE id = ?1"),
            by_creation_key: format!("SELECT id, document FROM {table} WHERE creation_key = ?1"),
            deadlines: format!(
                "SELECT deadline, {ENTRY} FROM {table}
                WHERE deadline > ?1 AND deadline <= ?2 AND updated_at + 0 < ?3 ORDER BY deadline LIMIT ?4"
            ),
            unchanged: format!(
                "SELECT updated_at, {ENTRY} FROM {table} WHERE updated_at <= ?1 ORDER BY updated_at LIMIT ?2"
            ),
            all: by_status(&["shelf".into()], 0),
            by_board: by_status(&boards, Group::FIRST_LISTED),
            by_tournament: by_status(&[format!("tournament = ?12 AND {shelf}")], 0),
            by_account: by_status(&[1, 2].map(|seat| format!("account_{seat} = ?12 AND {shelf}")), 0),
            by_activity: merge(dialect, "active_at", stages),
        }
    }

    pub fn deadlines(&'static self, Deadlines { after, until, changed_before, limit }: Deadlines) -> Statement {
        sql!(&self.deadlines, after, until, changed_before, limit)
    }

    pub fn unchanged_since(&'static self, cutoff: Moment, limit: usize) -> Statement {
        sql!(&self.unchanged, cutoff, limit)
    }

    pub fn scan(&'static self, scan: &Scan) -> Statement {
        let (sql, owner) = match scan.index {
            Index::All => (&self.all, None),
            Index::Board(board) => (&self.by_board, Some(Value::from(board.0))),
            Index::Tournament(id) => (&self.by_tournament, Some(id.into())),
            Index::Account(id) => (&self.by_account, Some(id.into())),
            Index::Activity(id) => (&self.by_activity, Some(id.into())),
        };
        let mut statement = sql!(sql, scan.before.time, scan.before.id, scan.limit);
        statement.values.extend((0..Group::COUNT).map(|group| scan.since(Group(group)).into()).chain(owner));
        statement
    }
}

/// One statement for every choice of groups: a group's parameter is null if it is not wanted. Each range is a
/// condition that picks it from an index, and its group.
fn merge(dialect: &Dialect, time: &str, ranges: impl Iterator<Item = (String, Group)>) -> String {
    let order = "ORDER BY 1 DESC, 2 DESC LIMIT ?3";
    let parts = ranges.map(|(range, group)| {
        let (table, since) = (dialect.table, group.0 + 4);
        let part = format!(
            "SELECT {time}, {ENTRY} FROM {table} WHERE {range} AND {time} >= ?{since} AND ({time}, id) < (?1, ?2)"
        );
        if dialect.merges_lazily { part } else { format!("({part} {order})") }
    });
    let merged = Vec::from_iter(parts).join(" UNION ALL ");
    // PostgreSQL must be able to tell the type of every parameter, even one that no range uses.
    let typed = Vec::from_iter((4..4 + Group::COUNT).map(|since| format!("CAST(?{since} AS bigint)"))).join(", ");
    if dialect.merges_lazily {
        format!("{merged} {order}")
    } else {
        format!("WITH unused AS (SELECT {typed}) {merged} {order}")
    }
}

pub fn entry(mut row: Row) -> Result<Entry, StoreError> {
    Ok(Entry {
        cursor: Cursor { time: row.take()?, id: row.take()? },
        version: row.take()?,
        updated_at: row.take()?,
        board: row.take::<Option<i64>>()?.filter(|&board| board != UNKNOWN_BOARD).map(BoardSize),
        accounts: [row.take()?, row.take()?],
        tournament: row.take()?,
    })
}
