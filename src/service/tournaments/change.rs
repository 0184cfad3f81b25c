//! The one path by which a tournament changes.

use uuid::Uuid;

use super::step::{Request, Setback, Step};
use super::{Saved, Tournaments};
use crate::game::Name;
use crate::model::{Correction, Ruling, Seating, Tournament};
use crate::service::audit::{self, Subject};
use crate::service::time_limit::TimeLimit;
use crate::service::{Caller, Error, Identity};
use crate::store::tournaments::{self, Situation};

impl Tournaments {
    pub async fn change(&self, id: Uuid, step: Step, caller: &Caller) -> Result<Saved, Error> {
        let (seen, request) = (self.load_for(id, caller).await?, self.request(step, caller));
        // What is refused or changes nothing takes no lock.
        let mut trial = seen.clone();
        match request.apply(&mut trial, best_case(&seen)) {
            Err(Setback::Refused(refusal)) => return Err(refusal),
            Ok((replayed, _)) if trial == seen => {
                return self
                    .storage
                    .confirm_durable(TimeLimit::start())
                    .await
                    .map(|()| Saved { tournament: seen, replayed });
            }
            _ => {}
        }
        let saved = self.save(&seen, request, caller).await?;
        let change = if step == Step::Delete { "delete_tournament" } else { "change_tournament" };
        audit::log(caller, change, Subject::Tournament(id));
        Ok(saved)
    }

    /// How many games a step commits the tournament to. An owner who starts it answers for those of the players so far,
    /// and each other player for their own.
    pub async fn games_added(&self, id: Uuid, step: Step, caller: &Caller) -> Result<usize, Error> {
        let seen = self.load_for(id, caller).await?;
        let games = |more: usize| seen.programme.game_count(seen.entrants.len() + more);
        let is_set_going = seen.round > 0 || seen.programme.starts_at.is_some();
        let mut trial = seen.clone();
        Ok(match self.request(step, caller).apply(&mut trial, best_case(&seen)) {
            Err(Setback::Refused(_)) | Ok((true, _)) => 0,
            _ if step == Step::Start && !is_set_going => games(0),
            _ if trial.entrants.len() > seen.entrants.len() && is_set_going => games(1) - games(0),
            _ => 0,
        })
    }

    pub async fn correct(&self, id: Uuid, game: Uuid, ruling: Ruling, caller: &Caller) -> Result<Saved, Error> {
        Step::Finish.authorise(&self.load_for(id, caller).await?, caller.identity)?;
        let found = self.games.read(game).await?;
        match &found.game {
            game if game.terms().tournament != Some(id) => Err(Error::NotItsGame),
            game if !game.is_over() => Err(Error::StillRunning),
            game if game.is_voided() => Err(Error::VoidedGame),
            ended => self.change(id, Step::Correct(Correction { game, ruling }, Seating::of(ended)), caller).await,
        }
    }

    /// One that has gone needs no chore.
    pub(in crate::service) async fn do_chore(&self, id: Uuid, step: Step) -> Result<(), Error> {
        let request = self.request(step, &Caller::SERVER);
        match async { self.save(&self.load(id, TimeLimit::start()).await?, request, &Caller::SERVER).await }.await {
            Err(Error::TournamentNotFound) => self.erase(id).await,
            saved => saved.map(drop),
        }
    }

    async fn load_for(&self, id: Uuid, caller: &Caller) -> Result<Tournament, Error> {
        if caller.identity != Identity::Admin {
            caller.identity.signed_in()?;
        }
        self.load(id, TimeLimit::start()).await
    }

    fn request(&self, step: Step, caller: &Caller) -> Request {
        let (identity, keyed) = (caller.identity, caller.keyed.clone());
        Request { step, identity, keyed, now: self.storage.now(), paired: None, first_move: None }
    }

    /// A transaction holds locks, and on SQLite the only writer. So one that needs a pairing or a search saves nothing,
    /// and is tried again with it.
    async fn save(&self, seen: &Tournament, mut request: Request, caller: &Caller) -> Result<Saved, Error> {
        let mut limit = TimeLimit::start();
        while !limit.is_spent() {
            let (storage, asked) = (self.storage.clone(), request.clone());
            let change =
                tournaments::change(seen, request.asker(), request.step == Step::GoOn, move |tournament, situation| {
                    // Its games' clocks start now, and not before the wait for its lock.
                    Request { now: storage.now(), ..asked }.apply(tournament, situation)
                });
            match self.storage.transact(caller.address, change, limit).await?.ok_or(Error::TournamentNotFound)? {
                Ok((tournament, replayed)) => return Ok(Saved { tournament, replayed }),
                Err(Setback::Refused(refusal)) => return Err(refusal),
                Err(Setback::NeedsPairs(field)) => {
                    let _turn = limit.within(self.pairing.acquire()).await.ok_or(Error::Busy)?;
                    let paired = limit.paused_for(tokio::task::spawn_blocking(move || (field.pair(), field))).await;
                    let (pairs, field) = paired.map_err(|error| Error::Internal(format!("pairing failed: {error}")))?;
                    request.paired = Some((field, pairs));
                }
                Err(Setback::NeedsFirstMove(position, strength)) => {
                    let cell = limit.paused_for(self.games.first_move(&position, strength, caller.address)).await?;
                    request.first_move = Some((position, cell));
                }
            }
        }
        Err(Error::Busy)
    }
}

/// As if no account had gone or reached a limit.
fn best_case(tournament: &Tournament) -> Situation {
    let accounts = tournament.entrants.iter().filter_map(|entrant| Some((entrant.account?, (entrant.name.clone(), 0))));
    let (accounts, asker) = (accounts.collect(), Some(Name::REMOVED));
    Situation { accounts, asker, may_enter_another: true, results: Vec::new(), voided: Vec::new() }
}
