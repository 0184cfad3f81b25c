//! What there is to copy.

use std::hash::{DefaultHasher, Hash, Hasher};

use rusqlite::types::Value;

use super::Outcome;
use crate::store::db::sqlite::file;

/// In SQLite's types, which PostgreSQL's all fit.
pub type Row = Vec<Value>;

pub const GAMES: &str = "noughts_games";

pub struct Table {
    /// In PostgreSQL.
    pub name: String,
    pub sqlite_name: String,
    pub columns: Vec<String>,
}

/// Of a table's rows, in any order.
#[derive(Default, PartialEq)]
pub struct Checksum {
    pub rows: u64,
    hashes: u64,
}

impl Table {
    /// Found by running the migrations, so that a new table or column is copied without being listed here.
    pub fn all() -> Outcome<Vec<Table>> {
        let schema = file::open_in_memory()?;
        let names = |sql: &str| -> rusqlite::Result<Vec<String>> {
            schema.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
        };
        let table = |sqlite_name: String| {
            let mut columns = names(&format!("SELECT name FROM pragma_table_info('{sqlite_name}')"))?;
            let name = if sqlite_name == "games" { GAMES.into() } else { sqlite_name.clone() };
            // Only SQLite has it, and numbers it itself.
            columns.retain(|column| name != GAMES || column != "sequence");
            Ok(Table { name, sqlite_name, columns })
        };
        names("SELECT name FROM sqlite_schema WHERE type = 'table'")?.into_iter().map(table).collect()
    }

    pub fn label(&self) -> &str {
        self.name.trim_start_matches("noughts_")
    }

    pub fn column_list(&self) -> String {
        self.columns.join(", ")
    }
}

impl Checksum {
    pub fn add(&mut self, rows: &[Row]) {
        for row in rows {
            let mut hasher = DefaultHasher::new();
            for value in row {
                match value {
                    Value::Null => 0.hash(&mut hasher),
                    Value::Integer(number) => (1, number).hash(&mut hasher),
                    Value::Real(number) => (2, number.to_bits()).hash(&mut hasher),
                    Value::Text(text) => (3, text).hash(&mut hasher),
                    Value::Blob(bytes) => (4, bytes).hash(&mut hasher),
                }
            }
            self.rows += 1;
            self.hashes = self.hashes.wrapping_add(hasher.finish());
        }
    }
}
