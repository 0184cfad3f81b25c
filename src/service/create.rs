//! A game's first version. It is saved and published like any other.

use std::sync::Arc;

use super::credentials::issue_token;
use super::patience::Patience;
use super::{Changed, Error, Keyed, Record, Service};
use crate::game::{Game, Setup};
use crate::store::Write;

impl Service {
    pub async fn create(&self, setup: Setup, keyed: Option<&Keyed>) -> Result<Changed, Error> {
        let mut patience = Patience::start();
        let mut now = self.storage.now();
        let mut game = Game::new(setup, now)?;
        if let Some(earlier) = self.replay_creation(keyed, patience).await? {
            return Ok(earlier);
        }
        self.let_computer_move(&mut game, None, &mut now, &mut patience).await?;

        let people: Vec<_> = game.people().collect();
        let mut record = Record::new(game, now);
        let tokens = people.into_iter().filter_map(|seat| issue_token(&mut record, seat, keyed)).collect();
        if let Some(keyed) = keyed {
            record.secrets_mut().creation = Some(keyed.receipt(None));
        }
        let record = Arc::new(record);
        // The lobby shows a game once it is saved. The lock keeps a joiner back until it is published too.
        let lock = self.wait_for_lock(record.id, patience).await?;
        if self.storage.commit(&lock, Write::Insert(record.clone()), patience).await? {
            return Ok(Changed { record, tokens, replayed: false });
        }
        self.replay_creation(keyed, patience).await?.ok_or(Error::GameBusy)
    }

    async fn replay_creation(&self, keyed: Option<&Keyed>, patience: Patience) -> Result<Option<Changed>, Error> {
        let Some(keyed) = keyed else { return Ok(None) };
        let found = self.storage.ask(patience, |store| store.find_by_creation_key(keyed.key_hash)).await?;
        let Some(record) = found else { return Ok(None) };
        Ok(keyed.is_repeat(&record, None)?.then(|| keyed.replay(record)))
    }
}
