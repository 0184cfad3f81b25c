//! The manual says what the program does.

use std::fs::read_to_string;
use std::path::Path;

use tokio::process::Command;

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const API_PAGES: [&str; 8] =
    ["api", "clocks", "accounts", "competition", "tournaments", "analysis", "records", "embedding"];

fn document(path: &str) -> String {
    read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The fenced blocks in a language.
fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

async fn run_shell(server: &Server, script: &str) -> String {
    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &script.replace("localhost:8080", server.address())]).kill_on_drop(true);
    shell.current_dir(ROOT).env("NOUGHTS_URL", &server.url).env("no_proxy", "*");
    // The tournament's bots start thousands of processes.
    let ran = finish_within(PATIENCE * 10, &mut shell, "").await;
    assert_eq!(ran.status, Some(0), "{}{}", ran.stdout, ran.stderr);
    ran.stdout
}

/// The README's examples need only curl. Each line that it shows as output must have been printed.
#[tokio::test]
#[ignore = "needs curl"]
async fn the_readmes_curl_examples_run_as_written() {
    let (server, readme) = (Server::start(Backend::Sqlite).await, document("README.md"));
    let examples: String = blocks(&readme, "sh").into_iter().filter(|block| block.contains("curl ")).collect();
    let printed = run_shell(&server, &examples).await;
    let shown = blocks(&readme, "text");
    assert!(!shown.is_empty() && shown.iter().all(|output| printed.contains(output)), "{printed}");
    assert_eq!(printed.matches("\"code\"").count(), 0, "{printed}");
}

#[tokio::test]
#[ignore = "needs curl and jq"]
async fn the_example_scripts_play_whole_games() {
    let server = Server::start(Backend::Sqlite).await;
    assert!(run_shell(&server, "examples/play.sh").await.contains("Adam wins (x)"));
    let open = server.create(json!({"access": "public", "players": [{"name": "Ann"}]})).await;
    let script = format!("examples/join.sh {} 'Bo \"B\" O$a'", open.id);
    let host = async {
        for (after, cell) in [(1, 9), (3, 8), (5, 7)] {
            open.get(&format!("?after={after}")).await.ok();
            open.cell_by(1, cell).await.ok();
        }
    };
    assert!(tokio::join!(run_shell(&server, &script), host).0.ends_with("Ann wins (X)\n"));
    assert_eq!(open.read().await["players"][1]["name"], "Bo \"B\" O$a");

    for page in API_PAGES.map(|page| document(&format!("docs/{page}.md"))) {
        let printed = run_shell(&server, &blocks(&page, "sh").concat()).await;
        assert!(!printed.is_empty() && !printed.contains("\"code\""), "{printed}");
    }
}

#[tokio::test]
#[ignore = "needs curl and jq"]
async fn the_example_tournament_is_played_by_bots_and_exported() {
    let (server, folder) = (Server::start(Backend::Sqlite).await, tempfile::tempdir().unwrap());
    let export = folder.path().join("games.jsonl");
    let table = run_shell(&server, &format!("examples/tournament.sh 3 {}", export.display())).await;
    assert!(table.contains("status: finished, round 3 of 3") && table.matches("  Bot ").count() == 3, "{table}");
    let games: Vec<Value> = read_to_string(export).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert!(games.len() == 6 && games.iter().all(|game| game["moves"].as_array().unwrap().len() >= 5), "{games:?}");
}

#[tokio::test]
async fn the_committed_openapi_document_is_current() {
    let printed = finish(&mut noughts(&["openapi"]), "").await.stdout;
    assert!(printed == document("docs/openapi.json"), "run: cargo run -- openapi > docs/openapi.json");
    assert!(printed == Server::start(Backend::Memory).await.get("/openapi.json").await.text);
}

#[tokio::test]
async fn request_schemas_list_the_fields_that_the_server_reads() {
    let server = Server::start(Backend::Memory).await;
    let schemas = &server.get("/openapi.json").await.ok()["components"]["schemas"];
    let unknown = json!({"?": 1});
    for (name, path, body) in [
        ("NewGame", "/games", unknown.clone()),
        ("NewPlayer", "/games", json!({"players": [unknown]})),
        ("Join", "/games/any/players", unknown.clone()),
        ("Actor", "/games/any/resign", unknown),
    ] {
        let documented = Vec::from_iter(schemas[name]["properties"].as_object().unwrap().keys().cloned()).join(", ");
        let detail = server.post(path).json(body).await.refused(422, "invalid_field");
        assert!(detail.ends_with(&format!("are: {documented}.")), "{name}: {detail}");
    }
}

#[test]
fn the_manual_names_every_reason_under_errors() {
    let (api, spec) = (document("docs/api.md"), document("docs/openapi.json").parse::<Value>().unwrap());
    let errors = api.split("\n## ").find(|section| section.starts_with("Errors\n")).unwrap();
    for list in ["ErrorReason", "FieldReason"] {
        let reasons = spec["components"]["schemas"][list]["x-extensible-enum"].as_array().unwrap();
        assert!(!reasons.is_empty());
        for reason in reasons.iter().map(|reason| reason.as_str().unwrap()) {
            assert!(errors.contains(&format!("`{reason}`")), "docs/api.md lacks {reason}");
        }
    }
}

#[tokio::test]
async fn the_manual_names_every_route_error_setting_and_metric() {
    let api = API_PAGES.map(|page| document(&format!("docs/{page}.md"))).concat();
    let operations = document("docs/operations.md");
    let spec: Value = serde_json::from_str(&document("docs/openapi.json")).unwrap();
    let codes = spec["components"]["schemas"]["ErrorCode"]["x-extensible-enum"]
        .as_array()
        .unwrap()
        .iter()
        .map(|code| code.as_str().unwrap());
    for name in spec["paths"].as_object().unwrap().keys().map(String::as_str).chain(codes) {
        assert!(api.contains(&format!("{name}`")), "the API's pages lack {name}");
    }
    let server = Server::start(Backend::Memory).await;
    server.create(json!({})).await.post("/resign").await.ok();
    let (help, metrics) =
        (finish(&mut noughts(&["--help"]), "").await.stdout, server.get("/metrics").bearer(ADMIN_KEY).await.text);
    let settings = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next());
    let names =
        Vec::from_iter(settings.chain(metrics.split("# TYPE ").skip(1).filter_map(|rest| rest.split(' ').next())));
    assert!(names.len() > 25);
    for name in names {
        assert!(operations.contains(&format!("`{name}`")), "docs/operations.md lacks {name}");
    }
}

#[test]
fn the_images_profile_optimises_every_crate() {
    let manifest = document("Cargo.toml");
    let levels = |table: &str| {
        let (_, rest) = manifest.split_once(table).unwrap();
        Vec::from_iter(rest.split("\n\n").next().unwrap().lines().filter_map(|line| line.split_once(".opt-level = ")))
    };
    let lowered = levels("[profile.release.package]");
    assert!(!lowered.is_empty());
    let level = |name| if name == "rustls" { "3" } else { "\"s\"" };
    assert_eq!(levels("[profile.dist.package]"), Vec::from_iter(lowered.iter().map(|&(name, _)| (name, level(name)))));
}
