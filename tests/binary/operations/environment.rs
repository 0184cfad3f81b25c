use std::fs;

use tokio::process::Command;

use crate::support::*;

/// `Server` sets the variables whose files these tests are about, so a shell takes them away again.
fn without_the_usual_secrets() -> Command {
    let mut shell = Command::new("sh");
    let script = "unset NOUGHTS_ADMIN_KEY NOUGHTS_DATABASE_URL; exec \"$0\"";
    shell.env_clear().args(["-c", script, env!("CARGO_BIN_EXE_noughts")]);
    shell
}

#[tokio::test]
async fn secrets_are_read_from_files_as_any_editor_saves_them() {
    let utf_16 = |text: &str| format!("\u{FEFF}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savers: [Saver; 3] =
        [&|text| format!("{text}\n").into(), &|text| format!("\u{FEFF} {text}\r\n\r\n").into(), &utf_16];
    for save in savers {
        let database = Database::new(Backend::Sqlite).await;
        fs::write(database.folder.path().join("url"), save(&database.url)).unwrap();
        fs::write(database.folder.path().join("key"), save("from-a-file")).unwrap();
        let mut command = without_the_usual_secrets();
        command.envs([("NOUGHTS_DATABASE_URL_FILE", "url"), ("NOUGHTS_ADMIN_KEY_FILE", "key")]);
        let server = Server::launch(command, &database).await;
        server.create(json!({})).await;
        server.get("/metrics").await.refused(401, "token_required");
        server.get("/metrics").bearer("from-a-file").await.ok();
        assert!(!server.stop().await.contains("unknown variable"));
        assert_eq!(database.documents().await.len(), 1);
    }
}

#[tokio::test]
async fn a_secret_file_that_cannot_be_used_stops_start_up() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("good", "memory"), ("blank", " \n"), ("lines", "hunter2\nhunter2\n")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for variable in ["NOUGHTS_ADMIN_KEY", "NOUGHTS_DATABASE_URL"] {
        for (path, beside, cause) in [
            ("missing", "", "cannot be read"),
            (".", "", "cannot be read"),
            ("blank", "", "is empty"),
            ("lines", "", "one line"),
            ("postgres://u:hunter2@127.0.0.1/db", "", "a file's path"),
            ("good", "memory", "keep one"),
        ] {
            let (mut command, file_variable) = (noughts(&["--port=0"]), format!("{variable}_FILE"));
            command.current_dir(&folder).env(&file_variable, path).env(variable, beside);
            let failed = finish(&mut command, "").await;
            let complaint = failed.complaint();
            assert!(complaint.contains(&file_variable) && complaint.contains(cause), "{complaint}");
            assert!(!complaint.contains("hunter2"), "{complaint}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[tokio::test]
async fn a_flag_comes_before_a_file() {
    let mut backup = noughts(&["backup", "--database-url=memory", "-"]);
    let failed = finish(backup.env("NOUGHTS_DATABASE_URL_FILE", "missing"), "").await;
    assert!(failed.complaint().contains("in memory"), "{}", failed.stderr);
}

#[tokio::test]
async fn unknown_variables_are_warned_of_unless_kubernetes_set_them() {
    let warnings = async |variables: &[(&str, &str)]| {
        let mut command = noughts(&["--log-format=json"]);
        command.envs(variables.iter().copied());
        let log = Server::launch(command, &Database::at("memory")).await.stop().await;
        assert!(!log.contains("hunter2"));
        let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let warnings = lines.filter(|line| line["variable"].is_string());
        Value::from_iter(warnings.map(|line| json!([line["variable"], line["did_you_mean"]])))
    };
    for (variable, meant) in [
        ("NOUGHTS_ADMIN_KY", Some("NOUGHTS_ADMIN_KEY")),
        ("noughts_admin_key", Some("NOUGHTS_ADMIN_KEY")),
        ("NOUGHTS_PORT", Some("PORT")),
        ("NOUGHTS_ZEBRA", None),
    ] {
        assert_eq!(warnings(&[(variable, "hunter2")]).await, json!([[variable, meant]]));
    }
    let service_links = [
        ("NOUGHTS_PORT", "tcp://192.0.2.1:80"),
        ("NOUGHTS_PORT_80_TCP_ADDR", "192.0.2.1"),
        ("NOUGHTS_SERVICE_HOST", "192.0.2.1"),
        ("NOUGHTS_SERVICE_PORT_HTTP", "80"),
        ("NOUGHTS_DB_SERVICE_PORT", "5432"),
    ];
    assert_eq!(warnings(&service_links).await, json!([]));
}
