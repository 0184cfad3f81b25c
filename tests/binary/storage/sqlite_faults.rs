use super::{expect_outage, expect_recovery};
use crate::support::*;

#[tokio::test]
async fn a_hung_database_is_reported_and_recovered_from() {
    let (server, key) = (Server::start(Backend::Sqlite).await, new_key());
    let game = server.create(json!({})).await;
    let other_program = rusqlite::Connection::open(server.database.file()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    expect_outage(&server, &game, &key).await;
    assert_eq!(game.read().await["version"], 1);
    drop(other_program);
    expect_recovery(&server, &game, &key).await;
    let log = server.stop().await;
    assert!(log.contains("storage is unavailable") && log.contains("storage is back"), "{log}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_reported_and_recovered_from() {
    // A limit on file size stands in for the disk. Ignoring its signal turns it into a failed write.
    let mut command = tokio::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$0\"", env!("CARGO_BIN_EXE_noughts")]).env_clear();
    let (server, key) = (Server::launch(command, &Database::new(Backend::Sqlite).await).await, new_key());
    let (_, hard) = rlimit::Resource::FSIZE.get().unwrap();
    let set_room =
        |bytes| rlimit::prlimit(server.pid() as i32, rlimit::Resource::FSIZE, Some((bytes, hard)), None).unwrap();
    let game = server.create(json!({})).await;

    set_room(0);
    server.post("/games").await.refused(503, "storage_unavailable");
    expect_outage(&server, &game, &key).await;
    set_room(hard);
    let recovered = expect_recovery(&server, &game, &key).await;
    let server = Server::on(&server.kill().await, &[]).await;
    assert_eq!(game.via(&server).read().await, recovered);
}
