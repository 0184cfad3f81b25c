//! One contract, run against every store.

mod lock_order;
mod rating;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use uuid::Uuid;

use self::rating::finishes_that_are_counted_together_add_up;
use super::claims::{Claim, Work};
use super::db::sql;
pub use super::db::{Rows, Statement};
use super::*;
use crate::game::{
    Access, Action, Applicant, Clock, Game, Moment, Name, Pace, Rules, Seat, Setup, Status, Target, Terms,
};
use crate::metrics::Metrics;
use crate::model::{Account, AccountKey, KeyHash, Receipt, Record, TokenHash};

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
    a_scan_merges_groups_newest_first,
    a_write_that_seats_a_removed_account_saves_nothing_and_spoils_no_other,
    only_a_swap_that_wins_leaves_work_and_one_claim_gets_it,
    finishes_that_are_counted_together_add_up,
    counted_limits_and_names_hold_in_a_race,
    an_account_without_a_key_is_not_being_removed,
    an_accounts_games_are_found_by_activity_from_either_seat,
    deadlines_and_ages_follow_every_change,
    changes_reports_what_has_moved_on_or_gone,
    closing_finishes_queued_writes,
);

pub async fn open(url: &str) -> Box<dyn Store> {
    Location::parse(url)
        .unwrap()
        .open(Needs { memory_games: 1000, retention: true, connections: 12 }, Arc::new(Metrics::new()))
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

async fn run<T: Send + 'static>(store: &dyn Store, transaction: Transaction<T>) -> T {
    transaction.verdict.given(transaction.steps.run(store, |_| Vec::new()).await.0.unwrap()).unwrap()
}

/// Whether it gave a row.
pub async fn execute(store: &dyn Store, sql: &'static str) -> bool {
    run(store, Transaction::new([sql!(sql)], |[rows], _| Ok(rows.any()))).await
}

pub fn setup(access: Access) -> Setup {
    Setup { access, ..Setup::on(Rules::new(3, 3, None).unwrap()) }
}

pub fn per_turn(seconds: u32) -> Clock {
    Clock::new(Some(Pace::PerTurn { seconds }), None)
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
    assert_eq!(store.save(&Write::create(record.clone())).await.unwrap(), Saved::Done);
    record
}

fn resigned(old: &Record, seconds: u64) -> Arc<Record> {
    let mut game = old.game.clone();
    game.act(None, Action::Resign, at(seconds)).unwrap();
    Arc::new(old.next(game, at(seconds)))
}

async fn replace(store: &dyn Store, old: &Arc<Record>, new: &Arc<Record>, rematch: Option<&Arc<Record>>) -> Saved {
    let swap = Write::swap(old.clone(), Some(new.clone()), new.updated_at);
    store.save(&Write { created: rematch.cloned(), ..swap }).await.unwrap()
}

async fn delete(store: &dyn Store, record: &Arc<Record>) -> Saved {
    store.save(&Write::swap(record.clone(), None, record.updated_at)).await.unwrap()
}

async fn a_record_comes_back_as_it_went_in(store: &dyn Store) {
    let name = Name::new("Robert'); DROP TABLE \"games\";\\ 語").ok();
    let host = Applicant { name, ..Applicant::default() };
    let mut full = Record {
        secrets: keyed("key").secrets,
        ..record(Setup { host, clock: per_turn(9), ..setup(Access::Public) }, 1)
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
    let saves = join_all((0..8).map(async |_| store.save(&Write::create(keyed("key").into())).await.unwrap())).await;
    assert_eq!([Saved::Done, Saved::KeyTaken].map(|kind| saves.iter().filter(|&&saved| saved == kind).count()), [1, 7]);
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

async fn a_scan_merges_groups_newest_first(store: &dyn Store) {
    let mut public = Vec::new();
    for number in 0..24 {
        insert(store, record(setup(Access::Private), number / 4)).await;
        let playing = insert(store, record(setup(Access::Public), number / 4)).await;
        let ended = resigned(&playing, 99);
        let is_ended = number % 2 == 0 && replace(store, &playing, &ended, None).await == Saved::Done;
        public.push(if is_ended { ended } else { playing });
    }
    public.retain(|record| record.game.status() == Status::Won || record.created_at >= at(2));
    public.sort_by_key(|record| std::cmp::Reverse((record.created_at, record.id)));

    for index in [Index::All, Index::Board(BoardSize::of(public[0].game.position().rules()))] {
        let mut scan = Scan::new(index, 3);
        scan.include(Group::status(true, Status::InProgress), at(2));
        scan.include(Group::status(true, Status::Won), at(0));
        for expected in public.chunks(3).chain([&[][..]]) {
            let entries = store.scan(ReadKind::List, &scan).await.unwrap();
            assert_eq!(entries, Vec::from_iter(expected.iter().map(|record| Entry::of(record, record.created_at))));
            scan.before = entries.last().map_or(Cursor::END, |entry| entry.cursor);
        }
    }
}

async fn account(store: &dyn Store, name: &str) -> Uuid {
    let hash = TokenHash::of(&[name.as_bytes()]);
    let key = AccountKey { hash, salt: hash, made_at: at(1), previous: None };
    let account = Account { key: Some(key), ..Account::new(Name::new(name).unwrap(), at(1)) };
    assert!(matches!(run(store, accounts::create(&account, None)).await, accounts::Created::Done));
    assert_eq!(accounts::by_key(store, hash).await.unwrap().as_ref(), Some(&account));
    account.id
}

fn between(accounts: [Uuid; 2], seconds: u64) -> Record {
    let mut record = record(setup(Access::Private), seconds);
    Seat::BOTH.into_iter().zip(accounts).for_each(|(seat, account)| record.game.seat_account(seat, account));
    record
}

async fn a_write_that_seats_a_removed_account_saves_nothing_and_spoils_no_other(store: &dyn Store) {
    let (adam, ali) = (account(store, "Adam").await, account(store, "Ali").await);
    let old = &insert(store, record(setup(Access::Link), 1)).await;
    let eve = account(store, "Eve").await;
    assert!(run(store, accounts::begin_removal(eve, None, at(1))).await);
    let (orphan, new) = (Arc::new(between([adam, eve], 2)), resigned(old, 2));
    let (lost, bystander) =
        tokio::join!(replace(store, old, &new, Some(&orphan)), insert(store, between([adam, ali], 2)));
    assert_eq!(lost, Saved::AccountRemoved);
    assert_eq!(store.load(old.id).await.unwrap().as_ref(), Some(old));
    assert_eq!(store.load(orphan.id).await.unwrap(), None);
    assert_eq!(store.load(bystander.id).await.unwrap(), Some(bystander));
}

async fn only_a_swap_that_wins_leaves_work_and_one_claim_gets_it(store: &dyn Store) {
    let in_tournament =
        Setup { terms: Terms { tournament: Some(Uuid::max()), ..Terms::CASUAL }, ..setup(Access::Private) };
    let old = &insert(store, record(in_tournament, 1)).await;
    let stale = Arc::new(Record { version: 9, ..Record::clone(old) });
    assert_eq!(replace(store, &stale, &resigned(&stale, 2), None).await, Saved::Lost);
    assert!(!Work::Rounds.is_due(store, at(2)).await.unwrap());
    replace(store, old, &resigned(old, 2), None).await;
    let claims = async |time| join_all((0..3).map(|_| run(store, Work::Rounds.claim(at(time))))).await.concat();
    let claim = Claim { subject: Uuid::max(), failures: 0 };
    assert_eq!([claims(2).await, claims(4).await, claims(5).await], [vec![claim], vec![], vec![claim]]);
    run(store, Work::Rounds.release(Vec::new(), vec![(claim, "why".into())], at(5))).await;
    assert_eq!(claims(6).await, [Claim { failures: 1, ..claim }]);
}

async fn counted_limits_and_names_hold_in_a_race(store: &dyn Store) {
    let (adam, others) =
        (account(store, "Adam").await, join_all((0..30).map(async |n| account(store, &format!("N{n}")).await)).await);
    let challenges = join_all(others.iter().map(async |&other| {
        let terms = Terms { opponent: Some(other), ..Terms::CASUAL };
        let mut record = record(Setup { guest: None, terms, ..setup(Access::Private) }, 1);
        record.game.seat_account(Seat::One, adam);
        let made = run(store, challenges::Challenge::of(&record).unwrap().open(record.clone().into())).await;
        assert_eq!(store.load(record.id).await.unwrap().is_some(), made.is_ok());
        made.is_ok()
    }));
    assert_eq!(challenges.await.into_iter().filter(|&made| made).count(), challenges::MOST_SENT);
    let renames = join_all(others.iter().map(|&id| run(store, accounts::rename(id, Name::new("Ali").unwrap())))).await;
    assert_eq!(
        renames.iter().filter(|&renamed| *renamed == accounts::Renamed::Refused(super::names::Unfit::Taken)).count(),
        29
    );
}

async fn an_account_without_a_key_is_not_being_removed(store: &dyn Store) {
    let account = Account::new(Name::new("Adam").unwrap(), at(1));
    run(store, accounts::create(&account, None)).await;
    assert_eq!(accounts::by_id(store, account.id).await.unwrap().as_ref(), Some(&account));
    assert!(!execute(store, "SELECT 1 FROM noughts_accounts WHERE key_hash IS NULL").await, "as schema 2 asks");
    assert!(run(store, accounts::begin_removal(account.id, None, at(2))).await);
    assert!(Work::AccountRemoval.is_due(store, at(2)).await.unwrap());
}

async fn an_accounts_games_are_found_by_activity_from_either_seat(store: &dyn Store) {
    let (adam, ali) = (account(store, "Adam").await, account(store, "Ali").await);
    let (hosted, joined) = (insert(store, between([adam, ali], 1)).await, insert(store, between([ali, adam], 2)).await);
    let found = async |account, groups: &[Group]| {
        let mut scan = Scan::new(Index::Activity(account), 9);
        groups.iter().for_each(|&group| scan.include(group, at(0)));
        Vec::from_iter(store.scan(ReadKind::List, &scan).await.unwrap().iter().map(Entry::id))
    };
    let [to_move, waiting] = [true, false].map(|is_to_move| Group::stage(Status::InProgress, is_to_move));
    assert_eq!([found(adam, &[to_move]).await, found(ali, &[to_move]).await], [[hosted.id], [joined.id]]);
    assert_eq!(found(adam, &[to_move, waiting]).await, [joined.id, hosted.id]);

    let mut moved = hosted.game.clone();
    moved.play(None, Target::Numbered(1), at(5)).unwrap();
    replace(store, &hosted, &Arc::new(hosted.next(moved, at(5))), None).await;
    assert_eq!(found(ali, &[to_move]).await, [hosted.id, joined.id]);
    delete(store, &joined).await;
    assert_eq!(found(adam, &[to_move, waiting]).await, [hosted.id]);
}

async fn deadlines_and_ages_follow_every_change(store: &dyn Store) {
    let timed = |seconds| insert(store, record(Setup { clock: per_turn(10), ..setup(Access::Link) }, seconds));
    let (third, first, second) = (timed(3).await, timed(1).await, timed(2).await);
    let ids = |entries: Result<Vec<Entry>, _>| Vec::from_iter(entries.unwrap().iter().map(Entry::id));
    let due = async |time, limit| ids(store.deadlines(Deadlines::until(time, limit)).await);
    let unchanged = async |time, limit| ids(store.last_changed(at(0), time, limit).await);
    assert_eq!(due(at(12), 9).await, [first.id, second.id]);
    assert_eq!(due(at(99), 1).await, [first.id]);
    assert_eq!(unchanged(at(2), 9).await, [first.id, second.id]);

    let mut moved = first.game.clone();
    moved.play(None, Target::Numbered(1), at(5)).unwrap();
    replace(store, &first, &Arc::new(first.next(moved, at(5))), None).await;
    replace(store, &second, &resigned(&second, 6), None).await;
    assert_eq!(due(at(99), 9).await, [third.id, first.id]);
    delete(store, &third).await;
    assert!(due(at(14), 9).await.is_empty());
    assert_eq!(unchanged(at(5), 9).await, [first.id]);
    assert_eq!(unchanged(at(99), 1).await, [first.id]);
}

async fn changes_reports_what_has_moved_on_or_gone(store: &dyn Store) {
    let new_game = || insert(store, record(setup(Access::Link), 1));
    let (same, changed, gone) = (new_game().await, new_game().await, new_game().await);
    let new = resigned(&changed, 2);
    replace(store, &changed, &new, None).await;
    delete(store, &gone).await;
    let changes = store.changes(ReadKind::Background, &[(same.id, 1), (changed.id, 1), (gone.id, 1)]).await.unwrap();
    assert_eq!(changes, [Change { id: changed.id, record: Some(new) }, Change { id: gone.id, record: None }]);

    // Only a shared store has notices. One sent before it listens is lost, so this keeps sending.
    let mut heard = false;
    for _ in 0..if store.sharing() == Sharing::Shared { 200 } else { 1 } {
        let doomed = new_game().await;
        delete(store, &doomed).await;
        let notices = tokio::time::timeout(Duration::from_millis(100), store.notices()).await;
        heard = notices.is_ok_and(|notices| {
            notices.iter().any(|notice| matches!(*notice, Notice::Game { id, version: 2, .. } if id != same.id))
        });
        if heard {
            break;
        }
    }
    assert_eq!(heard, store.sharing() == Sharing::Shared);
}

async fn closing_finishes_queued_writes(store: &dyn Store) {
    let inserts = join_all((0..20).map(|_| insert(store, record(setup(Access::Link), 1))));
    assert_eq!(tokio::join!(biased; inserts, store.close()).0.len(), 20);
    assert_eq!(store.check().await.is_ok(), store.sharing() == Sharing::Memory);
}
