//! Tournaments, an index of who is in them, and the results that they have yet to take in.

mod additions;
mod document;
mod lists;

pub use lists::{Whose, list};

use uuid::Uuid;

use super::accounts::{self, Introductions};
use super::voids;
use crate::game::Name;
use crate::model::{Ended, KeyHash, Phase, Record, Score, Seating, Tournament};
use crate::store::db::{ReadKind, Row, Statement, sql};
use crate::store::{Found, Store, StoreError, Transaction, Writes};

pub const MOST_OWNED: usize = 20;
pub const MOST_ENTERED: usize = 50;

pub enum Created {
    Done,
    OwnerGone,
    TooMany,
    /// Its idempotency key has made this one.
    Earlier(Box<Tournament>),
    KeyTaken,
}

/// What a change to a tournament may depend on. It stays true until the change is saved.
pub struct Situation {
    /// Of its owner and its entrants.
    pub accounts: Introductions,
    /// The name of the account that asks or is being entered, unless it has gone.
    pub asker: Option<Name>,
    pub may_enter_another: bool,
    /// These two are what it has yet to take in, if that was asked for.
    pub results: Vec<Ended>,
    pub voided: Vec<(Uuid, Seating)>,
}

/// An account's part in a tournament.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    account: Uuid,
    is_owner: bool,
}

fn tournament(row: &mut Row) -> Found<Tournament> {
    let stored = row.take()?;
    let Some(text) = row.take::<Option<String>>()? else { return Ok(stored) };
    additions::add_to(stored, &text).ok_or_else(|| StoreError::BadRow("a tournament's additions are spoilt".into()))
}

/// Finds one that is being deleted too.
pub async fn by_id(store: &dyn Store, id: Uuid) -> Found<Option<Tournament>> {
    store
        .query(ReadKind::Single, sql!("SELECT document, additions FROM noughts_tournaments WHERE id = ?1", id))
        .await?
        .one(tournament)
}

/// For each that exists: its id, its version, and whether it is running.
pub async fn states(store: &dyn Store, ids: Vec<Uuid>) -> Found<Vec<(Uuid, u64, bool)>> {
    let query = sql!("SELECT id, version, is_running FROM noughts_tournaments WHERE id = ANY (?1)", ids);
    store.query(ReadKind::Background, query).await?.all(|row| Ok((row.take()?, row.take()?, row.take()?)))
}

/// Those that it owns or has entered, from after that id.
pub async fn of_account(store: &dyn Store, account: Uuid, after: Uuid, limit: usize) -> Found<Vec<Uuid>> {
    let sql =
        "SELECT DISTINCT tournament FROM noughts_entries WHERE account = ?1 AND tournament > ?2 ORDER BY 1 LIMIT ?3";
    store.query(ReadKind::Background, sql!(sql, account, after, limit)).await?.all(Row::take)
}

/// The unfinished tournaments in which an account has such a part.
fn count(account: Option<Uuid>, is_owner: bool) -> Statement {
    sql!("SELECT count(*) FROM noughts_entries WHERE account = ?1 AND is_open = 1 AND is_owner = ?2", account, is_owner)
}

fn made_with(key: Option<KeyHash>) -> Statement {
    sql!("SELECT document, additions FROM noughts_tournaments WHERE creation_key = ?1", key)
}

pub async fn by_creation_key(store: &dyn Store, key: Option<KeyHash>) -> Found<Option<Tournament>> {
    store.query(ReadKind::Single, made_with(key)).await?.one(tournament)
}

pub fn create(new: Tournament) -> Transaction<Created> {
    let key = new.creation.map(|receipt| receipt.key);
    let reads = [accounts::lock(Vec::from_iter(new.owner)), made_with(key), count(new.owner, true)];
    Transaction::new(reads, move |[owner, earlier, owned], writes| {
        Ok(match (earlier.one(tournament)?, owned.one(Row::take)?) {
            (Some(earlier), _) => Created::Earlier(earlier.into()),
            _ if new.owner.is_some() && !owner.any() => Created::OwnerGone,
            (_, Some(MOST_OWNED..)) => Created::TooMany,
            _ => {
                let sql =
                    "INSERT INTO noughts_tournaments (id, version, is_running, is_deleted, creation_key, document)
                    VALUES (?1, 0, 0, 0, ?2, '')";
                writes.push(sql!(sql, new.id, key));
                save(None, &new, writes);
                Created::Done
            }
        })
    })
    // The admin has no row to lock, so its repeat can race.
    .if_duplicate(Created::KeyTaken)
}

/// Gives `decide` the tournament as it is by then, with the results that it has yet to take in if it `takes_in`.
/// Unless that fails, saves the tournament and the games that are returned. `None` if there is no such tournament.
pub fn change<T: Send + 'static, E: Send + 'static>(
    seen: &Tournament,
    asker: Option<Uuid>,
    takes_in: bool,
    decide: impl FnOnce(&mut Tournament, Situation) -> Result<(T, Vec<Record>), E> + Send + 'static,
) -> Transaction<Option<Result<(Tournament, T), E>>> {
    // A result waits for its game's rating, unless that has failed, so that the next round shows the new ones.
    let results = "SELECT game, half_points, coalesce(first_moves, 2), coalesce(was_missed, 0) FROM noughts_results AS result
        WHERE tournament = ?1 AND NOT EXISTS (SELECT 1 FROM noughts_finishes WHERE game = result.game
            AND NOT EXISTS (SELECT 1 FROM noughts_claims WHERE work = 'rating' AND subject = result.game AND failures > 0))
        ORDER BY finished_at";
    let reads = [
        sql!("SELECT document, additions FROM noughts_tournaments WHERE id = ?1 FOR UPDATE", seen.id),
        // Before the results, so that a voided game's is among them unless it has been taken in.
        voids::of_tournament(takes_in.then_some(seen.id)),
        sql!(results, takes_in.then_some(seen.id)),
        accounts::lock(Vec::from_iter(asker)),
        count(asker, false),
        accounts::hold_in_tournament(seen.id, seen.conditions.rules),
    ];
    Transaction::new(reads, move |[stored, voided, results, asker, entered, accounts], writes| {
        let Some(old) = stored.one(tournament)? else { return Ok(None) };
        let ended = |row: &mut Row| {
            Ok(Ended { game: row.take()?, score: row.take()?, first_moves: row.take()?, was_missed: row.take()? })
        };
        let situation = Situation {
            accounts: accounts::introductions(accounts)?,
            asker: asker.one(|row| row.take::<Uuid>().and_then(|_| row.take()))?,
            may_enter_another: entered.one(Row::take)? < Some(MOST_ENTERED),
            results: results.all(ended)?,
            voided: voided.all(voids::seating)?,
        };
        let ended = Vec::from_iter(situation.results.iter().map(|result| result.game));
        let (taken_back, mut new) = (Vec::from_iter(situation.voided.iter().map(|&(game, _)| game)), old.clone());
        let (value, games) = match decide(&mut new, situation) {
            Ok(decided) => decided,
            Err(refusal) => return Ok(Some(Err(refusal))),
        };
        writes.changes.new_games.extend(games.into_iter().map(Into::into));
        if !ended.is_empty() {
            writes.push(sql!("DELETE FROM noughts_results WHERE game = ANY (?1)", ended));
        }
        if !taken_back.is_empty() {
            writes.push(voids::leave_tournament(taken_back));
        }
        new.version += u64::from(new != old);
        // Another chore may be only to fill in its columns.
        if new.version != old.version || !takes_in {
            save(Some(&old), &new, writes);
        }
        writes.changes.tournament = (new.version != old.version).then(|| [old, new.clone()].into());
        Ok(Some(Ok((new, value))))
    })
}

/// Each part, and whether it counts against its account. One that has withdrawn can do nothing more about it.
fn parts(tournament: &Tournament) -> Vec<(Part, bool)> {
    let is_open = tournament.phase() != Phase::Finished && !tournament.is_deleted;
    let entered = tournament.entrants.iter().filter_map(|entrant| {
        Some((Part { account: entrant.account?, is_owner: false }, is_open && !entrant.has_withdrawn))
    });
    entered.chain(tournament.owner.map(|account| (Part { account, is_owner: true }, is_open))).collect()
}

fn save(old: Option<&Tournament>, new: &Tournament, writes: &mut Writes) {
    let sql = "UPDATE noughts_tournaments SET version = ?2, shelved_version = ?2, is_running = ?3, is_deleted = ?4,
        document = ?5, additions = ?6, lapses_at = ?7, due_at = ?8, shelf = ?9, created_at = ?10 WHERE id = ?1";
    let (is_running, additions) = (new.phase() == Phase::InProgress && !new.is_deleted, additions::encode(new));
    let mut update = sql!(sql, new.id, new.version, is_running, new.is_deleted, new, additions, new.lapses_at());
    update.values.extend([new.due_at().into(), lists::shelf(new).into(), new.created_at.into()]);
    writes.push(update);
    let (before, after) = (old.map(parts).unwrap_or_default(), parts(new));
    for &(part, is_open) in after.iter().filter(|part| !before.contains(part)) {
        let sql = "INSERT INTO noughts_entries VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (tournament, account, is_owner) DO UPDATE SET is_open = ?4";
        writes.push(sql!(sql, new.id, part.account, part.is_owner, is_open));
    }
    for (part, _) in before.iter().filter(|(part, _)| !after.iter().any(|(kept, _)| kept == part)) {
        let sql = "DELETE FROM noughts_entries WHERE tournament = ?1 AND account = ?2 AND is_owner = ?3";
        writes.push(sql!(sql, new.id, part.account, part.is_owner));
    }
}

/// For one whose games have been called off, or that has gone and left results.
pub fn erase(id: Uuid) -> Transaction<()> {
    let deletions = [
        "DELETE FROM noughts_tournaments WHERE id = ?1",
        "DELETE FROM noughts_entries WHERE tournament = ?1",
        "DELETE FROM noughts_results WHERE tournament = ?1",
    ];
    Transaction::of(deletions.map(|deletion| sql!(deletion, id)))
}

/// For a game that has just ended or is being removed unfinished. `None` unless it is a tournament's.
pub(in crate::store) fn record_result(Record { id, game, updated_at, .. }: &Record) -> Option<Statement> {
    let (tournament, Ended { score, first_moves, was_missed, .. }) = (game.terms().tournament?, Ended::of(*id, game));
    let sql = "INSERT INTO noughts_results SELECT ?1, ?2, ?3, ?4, ?5, ?6
        WHERE NOT EXISTS (SELECT 1 FROM noughts_results WHERE game = ?1)";
    Some(sql!(sql, *id, tournament, *updated_at, score.map(Score::half_points), first_moves, was_missed))
}
