use std::fs;
use std::path::Path;

use crate::support::*;

async fn refusal_to_start(path: &Path) -> String {
    let url = format!("sqlite://{}", path.display());
    finish(&mut noughts(&["--port=0", "--database-url", &url]), "").await.complaint().into()
}

#[tokio::test]
async fn a_file_that_is_not_ours_stops_start_up_and_is_left_untouched() {
    let (other_program, newer) = (Database::new(Backend::Sqlite).await, Database::new(Backend::Sqlite).await);
    other_program.execute("CREATE TABLE games (title TEXT)").await;
    Server::on(&newer, &[]).await.stop().await;
    newer.execute("PRAGMA user_version = 99").await;
    let [notes, one_byte] = ["notes.txt", "n"].map(|name| newer.folder.path().join(name));
    fs::write(&notes, "Buy milk. ".repeat(500)).unwrap();
    fs::write(&one_byte, "\n").unwrap();

    let foreign = "is not a noughts database";
    for (path, cause) in
        [(other_program.file(), foreign), (notes, foreign), (one_byte, foreign), (newer.file(), "newer release")]
    {
        let before = fs::read(&path).unwrap();
        let complaint = refusal_to_start(&path).await;
        assert!(complaint.contains(cause) && complaint.contains(path.to_str().unwrap()), "{complaint}");
        assert!(fs::read(&path).unwrap() == before, "{path:?} was changed");
    }
}

#[tokio::test]
async fn a_path_that_cannot_be_written_stops_start_up() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/games.db"), folder.path().into()] {
        assert!(refusal_to_start(&path).await.contains("cannot write the database"));
    }
}

#[tokio::test]
async fn a_second_process_on_one_file_is_refused() {
    let server = Server::start(Backend::Sqlite).await;
    let link = server.database.folder.path().join("link.db");
    std::os::unix::fs::symlink(server.database.file(), &link).unwrap();
    for path in [server.database.file(), link] {
        assert!(refusal_to_start(&path).await.contains("in use by another noughts process"));
    }
    server.create(json!({})).await;
}

#[tokio::test]
async fn a_backup_taken_under_play_restores() {
    let (server, mut crowd) = (Server::start_with(Backend::Sqlite, &["--rate-limit=0"]).await, Crowd::default());
    let game = server.create(json!({"access": "private"})).await;
    let before = game.play(&[1, 2]).await;
    crowd.start(&server).await;
    let copy = Database::new(Backend::Sqlite).await;
    let back_up = async |from: &str| finish(noughts(&["backup", "--database-url", from]).arg(copy.file()), "").await;
    assert!(back_up("memory").await.complaint().contains("cannot be backed up"));
    assert!(back_up("sqlite:///missing/games.db").await.complaint().contains("no database"));
    assert_eq!(back_up(&server.database.url).await.status, Some(0));
    assert!(back_up(&server.database.url).await.complaint().contains("exists already"));

    let restored = Server::on(&copy, &[]).await;
    assert_eq!(game.via(&restored).read().await, before);
    game.via(&restored).cell_by(1, 3).await.ok();
}
