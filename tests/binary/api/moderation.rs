use crate::support::*;

on_every_store!(
    a_suspended_account_can_only_read_and_resign,
    the_admin_renames_an_account_and_replaces_its_key,
    every_change_by_the_admin_is_logged_and_no_other
);

fn change(server: &Server, account: &Account, body: Value) -> Request {
    server.request(Method::PATCH, &format!("/accounts/{}", account.id)).bearer(ADMIN_KEY).json(body)
}

async fn a_suspended_account_can_only_read_and_resign(backend: Backend) {
    let server = Server::start(backend).await;
    // With PostgreSQL, the admin uses another replica.
    let other = if backend == Backend::Postgres { Some(Server::on(&server.database, &[]).await) } else { None };
    let admins = other.as_ref().unwrap_or(&server);
    let (eve, ali) = tokio::join!(Account::new(&server, "Eve"), Account::new(&server, "Ali"));
    let won = eve.against(&ali, json!({"rated": true, "turn_seconds": 600})).await;
    won.play(&[1, 4, 2, 5, 3]).await;
    won.once(|game| game["winner"]["rating_change"].is_number()).await;
    let running = eve.against(&ali, json!({})).await;
    let leaders = async || each(&server.get("/leaderboard").await.ok()["entries"], "name");
    let rank = async |account: &Account| account.get("/me").await.ok()["ratings"][0]["rank"].clone();

    let suspend = async {
        eventually("its seek", async || server.metric("watchers").await > 0.0).await;
        change(admins, &eve, json!({"suspended": true})).await.ok()
    };
    let both = async { tokio::join!(eve.post("/seeks?wait=55").into_future(), suspend) };
    let (seek, shown) = tokio::time::timeout(PATIENCE, both).await.expect("its seek ends");
    assert!(matches!(seek.status, 204 | 403) && shown["suspended"] == true, "{seek:?}");
    running.cell_by(1, 5).await.refused(403, "suspended");
    assert_eq!((leaders().await, rank(&ali).await, rank(&eve).await), (json!(["Ali"]), json!(1), Value::Null));
    assert_eq!(eve.get("/me").await.ok()["suspended"], true);
    assert_eq!(ali.get(&format!("/accounts/{}", eve.id)).await.ok().get("suspended"), None);
    assert_eq!(running.post_by(1, "/resign").await.ok()["ended_by"], 1);

    assert_eq!(change(admins, &eve, json!({"suspended": false})).await.ok()["suspended"], false);
    let mut events = eve.get("/me/events").events().await;
    // Time for word of the suspension to be heard again.
    sleep(Duration::from_millis(1200)).await;
    let made = eve.post("/games").await.expect(201);
    assert_eq!(events.next_named().await.1["id"], made["id"]);
    assert_eq!(leaders().await, json!(["Eve", "Ali"]));
}

async fn the_admin_renames_an_account_and_replaces_its_key(backend: Backend) {
    let server = Server::start(backend).await;
    let (eve, _) = tokio::join!(Account::new(&server, "Eve"), Account::new(&server, "Ali"));
    change(&server, &eve, json!({"name": "AIi", "suspended": true})).await.refused(409, "name_taken");
    let renamed = change(&server, &eve, json!({"name": "Eva"})).await.ok();
    assert_has(&renamed, &json!({"name": "Eva", "suspended": false}));

    let (path, key) = (format!("/accounts/{}/key", eve.id), new_key());
    let issued = join_all((0..4).map(|_| server.post(&path).bearer(ADMIN_KEY).key(&key).into_future())).await;
    let fresh = issued[0].ok()["key"].as_str().unwrap().to_owned();
    assert!(issued.iter().all(|reply| reply.ok()["key"] == fresh));
    assert_eq!(server.get("/me").bearer(&fresh).await.ok()["id"], eve.id);
    eve.get("/me").await.refused(401, "invalid_token");
    eve.post("/me/key").key(&key).await.refused(401, "invalid_token");

    server.request(Method::DELETE, "/me").bearer(&fresh).await.expect(204);
    change(&server, &eve, json!({"suspended": true})).await.refused(404, "account_not_found");
    server.post(&path).bearer(ADMIN_KEY).await.refused(404, "account_not_found");
    let log = server.stop().await;
    assert!(log.contains("rename_account") && log.matches("replace_key").count() == 1 && !log.contains(&fresh));
}

async fn every_change_by_the_admin_is_logged_and_no_other(backend: Backend) {
    let server = Server::start(backend).await;
    let eve = Account::new(&server, "Eve").await;
    eve.post("/games").await.expect(201);
    eve.post("/tournaments").json(json!({"name": "Hers"})).await.expect(201);

    let mut expected = Vec::new();
    let mut as_admin = async |method, path: &str, body: Value, change: &str| {
        let reply = server.request(method, path).bearer(ADMIN_KEY).json(body).await;
        assert!(reply.status < 300, "{reply:?}");
        let path = if reply.status == 201 { reply.header("location") } else { path }.to_owned();
        let (subject, id) = path[1..].split_once("s/").unwrap();
        expected.push(format!("change=\"{change}\" {subject}={}", &id[..8]));
        path
    };
    let game = as_admin(Method::POST, "/games", json!({}), "create_game").await;
    as_admin(Method::POST, &format!("{game}/moves"), json!({"cell": 5}), "change_game").await;
    as_admin(Method::PATCH, &format!("{game}/players/1"), json!({"name": "Ada"}), "rename_player").await;
    as_admin(Method::POST, &format!("{game}/void"), json!({}), "void_game").await;
    as_admin(Method::DELETE, &game, json!({}), "delete_game").await;
    let account = as_admin(Method::POST, "/accounts", json!({}), "create_account").await;
    as_admin(Method::PATCH, &account, json!({"name": "Ali"}), "rename_account").await;
    as_admin(Method::PATCH, &account, json!({"suspended": true}), "suspend_account").await;
    as_admin(Method::PATCH, &account, json!({"suspended": false}), "restore_account").await;
    as_admin(Method::POST, &format!("{account}/key"), json!({}), "replace_key").await;
    as_admin(Method::DELETE, &account, json!({}), "delete_account").await;
    let tournament = as_admin(Method::POST, "/tournaments", json!({"name": "Open"}), "create_tournament").await;
    as_admin(Method::POST, &format!("{tournament}/players"), json!({"account": eve.id}), "change_tournament").await;
    as_admin(Method::DELETE, &tournament, json!({}), "delete_tournament").await;

    let log = server.stop().await;
    let logged = log.lines().filter_map(|line| Some(line.split_once("the admin made a change ")?.1));
    assert_eq!(Vec::from_iter(logged), expected);
}
