//! Coming and going.

use uuid::Uuid;

use super::{Entrant, History, Phase, Played, Tournament, TournamentRefusal};
use crate::game::{Name, Strength};
use crate::model::KeyHash;

const MOST_IN_ROUND_ROBIN: usize = 64;
const MOST_IN_SWISS: usize = 256;
/// Past this, nobody else can enter.
const MOST_BARRED: usize = 1000;

impl Entrant {
    pub fn new(account: Option<Uuid>, name: Name) -> Entrant {
        Entrant { account, computer: None, name, has_withdrawn: false, history: History::default() }
    }
}

impl Tournament {
    /// Entering again changes nothing.
    pub fn enter(&mut self, account: Uuid, name: Name) -> Result<(), TournamentRefusal> {
        match self.place_of(account) {
            _ if self.is_barred(account) => Err(TournamentRefusal::Barred),
            // Since a Swiss takes late entries, this would look as if it were back.
            Some(place) if self.is_swiss() && self.entrants[place].has_withdrawn => Err(TournamentRefusal::Barred),
            Some(_) => Ok(()),
            None => self.admit(Entrant::new(Some(account), name)),
        }
    }

    pub fn enter_computer(&mut self, strength: Strength) -> Result<(), TournamentRefusal> {
        match self.entrants.iter().find_map(|entrant| entrant.computer) {
            Some(entered) if entered == strength => Ok(()),
            Some(_) => Err(TournamentRefusal::ComputerEntered),
            None => self.admit(Entrant { computer: Some(strength), ..Entrant::new(None, Name::COMPUTER) }),
        }
    }

    /// A game that is under way goes on.
    pub fn withdraw(&mut self, account: Uuid) {
        match (self.place_of(account), self.phase()) {
            (Some(place), Phase::Waiting) => _ = self.entrants.remove(place),
            (Some(place), Phase::InProgress) => self.entrants[place].has_withdrawn = true,
            _ => {}
        }
    }

    /// Withdraws it for good. `false` if it was never in.
    pub fn bar(&mut self, account: Uuid) -> bool {
        if self.has_entrant(account) && !self.is_barred(account) {
            self.withdraw(account);
            self.barred.push(self.trace_of(account));
        }
        self.is_barred(account)
    }

    /// Takes a removed account out. Without its owner, a tournament that has not started never could.
    pub fn forget(&mut self, account: Uuid) {
        self.withdraw(account);
        if let Some(entrant) = self.entrants.iter_mut().find(|entrant| entrant.account == Some(account)) {
            (entrant.account, entrant.name, entrant.has_withdrawn) = (None, Name::REMOVED, true);
        }
        if self.owner.take_if(|owner| *owner == account).is_some() && self.phase() == Phase::Waiting {
            self.is_deleted = true;
        }
    }

    fn admit(&mut self, entrant: Entrant) -> Result<(), TournamentRefusal> {
        let (count, most) = (self.entrants.len(), if self.is_swiss() { MOST_IN_SWISS } else { MOST_IN_ROUND_ROBIN });
        if self.is_closed || self.round > 0 && !(self.is_swiss() && self.round < self.rounds()) {
            return Err(TournamentRefusal::Started);
        }
        if count >= most || self.barred.len() >= MOST_BARRED {
            return Err(TournamentRefusal::Full);
        }
        if self.round > 0 {
            let rows = self.results.chunks(count).flat_map(|row| row.iter().copied().chain([Played::Not]));
            self.results = rows.chain(vec![Played::Not; count + 1]).collect();
        }
        self.entrants.push(entrant);
        Ok(())
    }

    fn is_barred(&self, account: Uuid) -> bool {
        !self.barred.is_empty() && self.barred.contains(&self.trace_of(account))
    }

    /// Its id must not outlast the account.
    fn trace_of(&self, account: Uuid) -> KeyHash {
        KeyHash::of(&[self.id.as_bytes(), account.as_bytes()])
    }
}
