use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use tokio::process::Command;

use crate::support::*;

#[tokio::test]
async fn a_backup_to_standard_output_restores_and_leaves_no_file() {
    let server = Server::start(Backend::Sqlite).await;
    let game = server.create(json!({})).await;
    let (before, folder) = (game.play(&[1, 2]).await, server.database.folder.path());
    let files = folder.read_dir().unwrap().count();
    let mut backup = noughts(&["backup", "--database-url", &server.database.url, "-"]);
    let output = backup.current_dir(folder).output().await.unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(folder.read_dir().unwrap().count(), files);

    let copy = Database::new(Backend::Sqlite).await;
    std::fs::write(copy.file(), output.stdout).unwrap();
    let restored = Server::on(&copy, &[]).await;
    assert_eq!(game.via(&restored).read().await, before);
}

#[tokio::test]
async fn a_password_typed_in_the_wrong_place_is_not_printed() {
    let database = Database::new(Backend::Sqlite).await;
    Server::on(&database, &[]).await.stop().await;
    for url in ["postgres://u:hunter2@127.0.0.1/db", "postgres:///db?password=hunter2", "dbname=db password=hunter2"] {
        for arguments in [&["backup", url][..], &["backup", "copy.db", url], &[url], &["--port", url]] {
            let mut command = noughts(arguments);
            command.current_dir(&*database.folder).env("NOUGHTS_DATABASE_URL", &database.url);
            let failed = finish(&mut command, "").await;
            assert!(!failed.complaint().contains("hunter2") && failed.stdout.is_empty(), "{}", failed.stderr);
        }
    }
}

#[tokio::test]
async fn flags_may_come_before_their_command() {
    let database = Database::new(Backend::Sqlite).await;
    Server::on(&database, &[]).await.stop().await;
    for command in [&["backup", "backup"][..], &["copy", "--to", "sqlite://copy"]] {
        let mut line = noughts(&["--database-url", &database.url]);
        let ran = finish(line.args(command).current_dir(&*database.folder), "").await;
        assert!(ran.status == Some(0) && database.folder.path().join(command[0]).is_file(), "{}", ran.stderr);
    }
    let foreign = finish(&mut noughts(&["--port=0", "backup", "copy.db"]), "").await;
    assert!(foreign.complaint().contains("'--port'"), "{}", foreign.stderr);
}

#[tokio::test]
async fn a_backup_is_no_more_readable_than_its_database() {
    let database = Database::new(Backend::Sqlite).await;
    Server::on(&database, &[]).await.stop().await;
    std::fs::set_permissions(database.file(), Permissions::from_mode(0o600)).unwrap();
    let copy = database.folder.path().join("copy.db");
    finish(noughts(&["backup", "--database-url", &database.url]).arg(&copy), "").await;
    assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn a_dump_of_only_our_tables_restores_without_an_error() {
    let server = Server::start(Backend::Postgres).await;
    let game = server.create(json!({})).await;
    let (before, copy) = (game.play(&[1, 2]).await, Database::new(Backend::Postgres).await);
    let script = r#"pg_dump --table 'noughts_*' --file copy.sql "$0" && psql -1 -v ON_ERROR_STOP=1 -f copy.sql "$1""#;
    let mut shell = Command::new("sh");
    let restored =
        finish(shell.args(["-c", script, &server.database.url, &copy.url]).current_dir(&*copy.folder), "").await;
    assert_eq!(restored.status, Some(0), "{}", restored.stderr);
    let server = Server::on(&copy, &[]).await;
    assert_eq!(game.via(&server).read().await, before);
}
