//! A batch's games as one statement, and the arrays that it takes.

use uuid::Uuid;

use crate::store::db::postgres::ToSql;
use crate::store::games::row::{GameRow, RowWrite};

const COMMIT: &str = include_str!("commit.sql");
const REPLACE: &str = include_str!("replace.sql");

pub type Column<'a> = Box<dyn ToSql + Send + Sync + 'a>;

/// One row of the statement's `batch`.
struct Line<'a> {
    place: i32,
    id: Uuid,
    expected: Option<i64>,
    needs_swap: bool,
    row: Option<&'a GameRow>,
}

/// The statement names each write by its place among them.
pub fn statement(writes: &[RowWrite]) -> (&'static str, Vec<Column<'_>>) {
    let (mut lines, mut newcomers, mut their_places) =
        (Vec::with_capacity(writes.len()), Vec::<Uuid>::new(), Vec::new());
    for (place, write) in (0i32..).zip(writes) {
        let needs_swap = write.swap.is_some();
        newcomers.extend(&write.newcomers);
        their_places.resize(newcomers.len(), place);
        if let Some(swap) = &write.swap {
            let (id, expected, row) = (swap.id, Some(swap.expected), swap.new.as_ref());
            lines.push(Line { place, id, expected, needs_swap: false, row });
        }
        let created = write.created.iter();
        lines.extend(created.map(|row| Line { place, id: row.id, expected: None, needs_swap, row: Some(row) }));
    }
    lines.sort_unstable_by_key(|line| line.id);
    let mut columns = vec![
        column(&lines, |line| Some(line.place)),
        column(&lines, |line| Some(line.id)),
        column(&lines, |line| line.expected),
        column(&lines, |line| Some(line.row?.version)),
        column(&lines, |line| Some(line.row?.filing.shelf)),
        column(&lines, |line| Some(line.row?.updated_at)),
        column(&lines, |line| line.row?.progress.deadline),
        column(&lines, |line| Some(line.row?.document.as_str())),
        column(&lines, |line| line.row?.ending.as_deref()),
        column(&lines, |line| line.row?.filing.accounts[0]),
        column(&lines, |line| line.row?.filing.accounts[1]),
        column(&lines, |line| line.row?.progress.stage),
        column(&lines, |line| line.row?.progress.active_at),
    ];
    let only_replaces = lines.iter().all(|line| line.expected.is_some() && line.row.is_some());
    // An empty batch asks whether any write could be made, so it needs every right.
    if only_replaces && newcomers.is_empty() && !lines.is_empty() {
        return (REPLACE, columns);
    }
    columns.extend([
        column(&lines, |line| Some(line.needs_swap)),
        column(&lines, |line| Some(line.row?.created_at)),
        column(&lines, |line| line.row?.creation_key.as_ref().map(|key| &key.0[..])),
        column(&lines, |line| Some(line.row?.board)),
        column(&lines, |line| line.row?.tournament),
        column(&lines, |line| line.row?.additions.as_deref()),
        Box::new(newcomers),
        Box::new(their_places),
    ]);
    (COMMIT, columns)
}

fn column<'a, T: ToSql + Send + Sync + 'a>(lines: &[Line<'a>], value: impl Fn(&Line<'a>) -> Option<T>) -> Column<'a> {
    Box::new(lines.iter().map(value).collect::<Vec<_>>())
}
