//! Replicas would deadlock if their batches locked games in different orders.

use super::*;

const FREE_GAMES: &str = "SELECT count(*) FROM (SELECT FROM noughts_games FOR UPDATE SKIP LOCKED) AS free";
const WAITERS: &str =
    "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))";

#[tokio::test]
#[ignore = "needs PostgreSQL: see scripts/with-postgres"]
async fn every_kind_of_batch_locks_its_games_in_order_of_id() {
    for kind in ["replaces", "also creates", "also deletes"] {
        let url = new_postgres_database().await;
        let store = &*open(&url).await;
        let game = |number| Record { id: Uuid::from_u128(number), ..record(setup(Access::Link), 1) };
        let mut writes = Vec::new();
        for number in [5, 3, 1, 4, 2] {
            let old = insert(store, game(number)).await;
            let new = (kind != "also deletes" || number != 1).then(|| resigned(&old, 2));
            writes.push(Write::swap(old, new, at(2)));
        }
        writes.extend((kind == "also creates").then(|| Write::create(game(6).into())));

        let (other, connection) = tokio_postgres::connect(&url, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        let count = async |sql: &str| other.query_one(sql, &[]).await.unwrap().get::<_, i64>(0);
        other.batch_execute("BEGIN; SELECT FROM noughts_games ORDER BY id LIMIT 1 FOR UPDATE").await.unwrap();
        let look = async {
            while count(WAITERS).await == 0 {}
            assert_eq!(count(FREE_GAMES).await, 5, "{kind}");
            other.batch_execute("COMMIT").await.unwrap();
        };
        let saves = join_all(writes.iter().map(|write| store.save(write)));
        let (saved, ()) =
            tokio::time::timeout(Duration::from_secs(60), async { tokio::join!(saves, look) }).await.unwrap();
        assert!(saved.iter().all(|saved| matches!(saved, Ok(Saved::Done))), "{kind}: {saved:?}");
    }
}
