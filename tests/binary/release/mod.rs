//! What each release promised and stored. Their fixtures are never edited.

mod first_keys;
mod openapi;
mod second_keys;

use crate::support::*;

const RELEASES: [u8; 3] = [1, 2, 3];

fn path(release: u8, name: &str) -> String {
    format!("{}/tests/fixtures/release-{release}/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn fixture(release: u8, name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path(release, name)).unwrap()).unwrap()
}

/// A server on a copy of a database that the release left.
async fn restore(release: u8, name: &str) -> Server {
    let database = Database::new(Backend::Sqlite).await;
    std::fs::copy(path(release, name), database.file()).unwrap();
    Server::on(&database, &[]).await
}
