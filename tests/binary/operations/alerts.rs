//! promtool tests the rules' logic, on made-up series. This ties them to the server's own.

use crate::support::*;

#[tokio::test]
#[cfg(target_os = "linux")]
async fn the_server_has_every_metric_that_an_alert_reads() {
    let server = Server::start(Backend::Sqlite).await;
    server.create(json!({})).await;
    let metrics = server.get("/metrics").bearer(ADMIN_KEY).await.text;
    let words = include_str!("../../../deploy/alerts.yaml").split(|c: char| !c.is_ascii_lowercase() && c != '_');
    let names = Vec::from_iter(words.filter(|word| word.starts_with("noughts_") || word.starts_with("process_")));
    assert!(names.len() > 5);
    for name in names.into_iter().chain(["process_cpu_seconds_total", "noughts_build_info"]) {
        assert!(metrics.lines().any(|line| line.split(['{', ' ']).next() == Some(name)), "no {name} in {metrics}");
    }
    assert!(metrics.contains(concat!("version=\"", env!("CARGO_PKG_VERSION"), "\"} 1")), "{metrics}");
}
