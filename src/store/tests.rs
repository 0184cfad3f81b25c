//! One contract, run against every store.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use uuid::Uuid;

use super::*;
use crate::game::{Access, Action, Applicant, Game, Moment, Rules, Seat, Setup, Status};
use crate::metrics::Metrics;

macro_rules! contract {
    ($($test:ident),* $(,)?) => {
        mod memory {
            $(#[tokio::test] async fn $test() { super::$test(&*super::open("memory").await).await })*
        }
        mod sqlite {
            $(#[tokio::test] async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(&*super::open(&format!("sqlite://{}/games.db", folder.path().display())).await).await
            })*
        }
        mod postgres {
            $(#[tokio::test] #[ignore = "needs PostgreSQL: see scripts/with-postgres"] async fn $test() {
                super::$test(&*super::open(&super::new_postgres_database().await).await).await
            })*
        }
    };
}

contract!(
    a_record_comes_back_as_it_went_in,
    one_of_many_swaps_wins_and_the_losers_spoil_nothing,
    a_rematch_is_made_only_if_its_swap_wins,
    a_creation_key_belongs_to_one_game_while_it_exists,
    a_page_merges_shelves_newest_first,
    deadlines_and_ages_follow_every_change,
    changes_reports_what_has_moved_on_or_gone,
    closing_finishes_queued_writes,
);

pub async fn open(url: &str) -> Box<dyn Store> {
    Location::parse(url)
        .unwrap()
        .open(Needs { memory_games: 1000, retention: true, connections: None }, Arc::new(Metrics::new()))
        .await
        .unwrap()
}

async fn new_postgres_database() -> String {
    let server = std::env::var("NOUGHTS_TEST_POSTGRES").expect("run this under scripts/with-postgres");
    let name = format!("test_{}", Uuid::new_v4().simple());
    let (admin, connection) = tokio_postgres::connect(&server, tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    admin.batch_execute(&format!("CREATE DATABASE {name}")).await.unwrap();
    server.strip_suffix("postgres").unwrap().to_owned() + &name
}

pub fn setup(access: Access) -> Setup {
    let (rules, person) = (Rules::new(3, 3, None).unwrap(), Applicant::default());
    Setup {
        rules,
        first: Seat::One,
        access,
        host: person.clone(),
        guest: Some(person),
        turn_seconds: None,
        moves: vec![],
    }
}

fn at(seconds: u64) -> Moment {
    Moment::EPOCH.plus(Duration::from_secs(seconds))
}

fn record(setup: Setup, seconds: u64) -> Record {
    Record::new(Game::new(setup, at(seconds)).unwrap(), at(seconds))
}

fn keyed(key: &str) -> Record {
    let mut record = record(setup(Access::Private), 1);
    record.secrets_mut().creation = Some(Receipt { key: KeyHash::of(&[key.as_bytes()]), request: KeyHash::of(&[]) });
    record
}

async fn insert(store: &dyn Store, record: Record) -> Arc<Record> {
    let record = Arc::new(record);
    assert_eq!(store.save(&Write::Insert(record.clone())).await.unwrap(), Saved::Done);
    record
}

fn resigned(old: &Record, seconds: u64) -> Arc<Record> {
    let mut game = old.game.clone();
    game.act(None, Action::Resign, at(seconds)).unwrap();
    Arc::new(old.next(game, at(seconds)))
}

async fn replace(store: &dyn Store, old: &Arc<Record>, new: &Arc<Record>, rematch: Option<&Arc<Record>>) -> Saved {
    store.save(&Write::Replace { old: old.clone(), new: new.clone(), rematch: rematch.cloned() }).await.unwrap()
}

async fn delete(store: &dyn Store, record: &Arc<Record>) -> Saved {
    store.save(&Write::Delete(record.clone())).await.unwrap()
}

async fn a_record_comes_back_as_it_went_in(store: &dyn Store) {
    let name = crate::game::Name::new("Robert'); DROP TABLE \"games\";\\ 語").ok();
    let host = Applicant { name, ..Applicant::default() };
    let mut full = Record {
        secrets: keyed("key").secrets,
        ..record(Setup { host, turn_seconds: Some(9), ..setup(Access::Public) }, 1)
    };
    full.secrets_mut().tokens[1] = Some(TokenHash::of(&[b"token"]));
    full.secrets_mut().remember(Receipt { key: KeyHash::of(&[b"a"]), request: KeyHash::of(&[b"b"]) });
    let full = insert(store, full).await;
    assert_eq!(store.load(full.id).await.unwrap(), Some(full));
    assert_eq!(store.load(Uuid::new_v4()).await.unwrap(), None);
    store.check().await.unwrap();
    assert!((store.now().0 - contract::system_time().0).abs() < 5_000_000);
}

async fn one_of_many_swaps_wins_and_the_losers_spoil_nothing(store: &dyn Store) {
    let old = &insert(store, record(setup(Access::Link), 1)).await;
    let swaps = join_all((2..30).map(async |seconds| {
        let new = resigned(old, seconds);
        (replace(store, old, &new, None).await == Saved::Done).then_some(new)
    }));
    let (swaps, bystander) = tokio::join!(swaps, insert(store, record(setup(Access::Link), 1)));
    let [winner] = &Vec::from_iter(swaps.into_iter().flatten())[..] else { panic!("not one winner") };
    assert_eq!(store.load(old.id).await.unwrap().as_ref(), Some(winner));
    assert!(store.load(bystander.id).await.unwrap().is_some());

    assert_eq!([delete(store, old).await, delete(store, winner).await], [Saved::Lost, Saved::Done]);
    assert_eq!(replace(store, winner, winner, None).await, Saved::Lost);
    assert_eq!(store.load(old.id).await.unwrap(), None);
}

async fn a_rematch_is_made_only_if_its_swap_wins(store: &dyn Store) {
    let old = &insert(store, record(setup(Access::Link), 1)).await;
    let attempts = join_all((0..8).map(async |_| {
        let rematch = Arc::new(record(setup(Access::Link), 2));
        let won = replace(store, old, &resigned(old, 2), Some(&rematch)).await == Saved::Done;
        assert_eq!(store.load(rematch.id).await.unwrap(), won.then_some(rematch));
        won
    }));
    assert_eq!(attempts.await.into_iter().filter(|&won| won).count(), 1);
}

async fn a_creation_key_belongs_to_one_game_while_it_exists(store: &dyn Store) {
    let saves = join_all((0..8).map(async |_| store.save(&Write::Insert(keyed("key").into())).await.unwrap())).await;
    assert_eq!(saves.iter().filter(|&&saved| saved == Saved::Done).count(), 1);
    let find = async |key: &str| store.find_by_creation_key(KeyHash::of(&[key.as_bytes()])).await.unwrap();
    assert_eq!(find("other").await, None);
    let first = find("key").await.unwrap();
    let later = resigned(&first, 2);
    replace(store, &first, &later, None).await;
    assert_eq!(find("key").await.as_ref(), Some(&later));
    delete(store, &later).await;
    assert_eq!(find("key").await, None);
    insert(store, keyed("key")).await;
}

async fn a_page_merges_shelves_newest_first(store: &dyn Store) {
    let mut public = Vec::new();
    for number in 0..24 {
        insert(store, record(setup(Access::Private), number / 4)).await;
        let playing = insert(store, record(setup(Access::Public), number / 4)).await;
        let ended = resigned(&playing, 99);
        let is_ended = number % 2 == 0 && replace(store, &playing, &ended, None).await == Saved::Done;
        public.push(if is_ended { ended } else { playing });
    }
    public.retain(|record| record.game.status() == Status::Won || record.created_at >= at(2));
    public.sort_by_key(|record| std::cmp::Reverse(Cursor::of(record)));

    let section = |status, since| Section { shelf: Shelf::new(true, status), since };
    let sections = vec![section(Status::InProgress, at(2)), section(Status::Won, at(0))];
    let mut listing = Listing { sections, before: Cursor::END, limit: 3 };
    for expected in public.chunks(3) {
        let page = store.list(&listing).await.unwrap();
        assert_eq!(page.games, expected);
        assert_eq!(page.next.is_none(), expected.last() == public.last());
        listing.before = page.next.unwrap_or(Cursor::END);
    }
}

async fn deadlines_and_ages_follow_every_change(store: &dyn Store) {
    let timed = |seconds| insert(store, record(Setup { turn_seconds: Some(10), ..setup(Access::Link) }, seconds));
    let (third, first, second) = (timed(3).await, timed(1).await, timed(2).await);
    assert_eq!(store.due(at(12), 9).await.unwrap(), [first.id, second.id]);
    assert_eq!(store.due(at(99), 1).await.unwrap(), [first.id]);
    assert_eq!(store.unchanged_since(at(2), 9).await.unwrap(), [first.id, second.id]);

    let mut moved = first.game.clone();
    moved.play(None, crate::game::Target::Numbered(1), at(5)).unwrap();
    replace(store, &first, &Arc::new(first.next(moved, at(5))), None).await;
    replace(store, &second, &resigned(&second, 6), None).await;
    assert_eq!(store.due(at(99), 9).await.unwrap(), [third.id, first.id]);
    delete(store, &third).await;
    assert!(store.due(at(14), 9).await.unwrap().is_empty());
    assert_eq!(store.unchanged_since(at(5), 9).await.unwrap(), [first.id]);
    assert_eq!(store.unchanged_since(at(99), 1).await.unwrap(), [first.id]);
}

async fn changes_reports_what_has_moved_on_or_gone(store: &dyn Store) {
    let new_game = || insert(store, record(setup(Access::Link), 1));
    let (same, changed, gone) = (new_game().await, new_game().await, new_game().await);
    let new = resigned(&changed, 2);
    replace(store, &changed, &new, None).await;
    delete(store, &gone).await;
    let changes = store.changes(&[(same.id, 1), (changed.id, 1), (gone.id, 1)]).await.unwrap();
    assert_eq!(changes, [Change { id: changed.id, record: Some(new) }, Change { id: gone.id, record: None }]);

    // Only a shared store has hints. One sent before it listens is lost, so this keeps sending.
    let mut heard = false;
    for _ in 0..if store.residence() == Residence::Shared { 200 } else { 1 } {
        let doomed = new_game().await;
        delete(store, &doomed).await;
        let hints = tokio::time::timeout(Duration::from_millis(100), store.hints()).await;
        heard = hints.is_ok_and(|hints| hints.iter().any(|&(id, version)| id != same.id && version == 2));
        if heard {
            break;
        }
    }
    assert_eq!(heard, store.residence() == Residence::Shared);
}

async fn closing_finishes_queued_writes(store: &dyn Store) {
    let inserts = join_all((0..20).map(|_| insert(store, record(setup(Access::Link), 1))));
    assert_eq!(tokio::join!(biased; inserts, store.close()).0.len(), 20);
    assert_eq!(store.check().await.is_ok(), store.residence() == Residence::Memory);
}
