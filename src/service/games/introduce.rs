//! Giving accounts' seats their names and ratings, as they are when a game is made or joined.

use uuid::Uuid;

use super::Games;
use crate::game::{Applicant, Game, Name, Rules, Seat};
use crate::service::Error;
use crate::service::time_limit::TimeLimit;
use crate::store::accounts;

impl Games {
    /// `None` if the account has gone.
    pub(in crate::service) async fn name_and_rating(
        &self,
        account: Uuid,
        rules: Rules,
        limit: TimeLimit,
    ) -> Result<Option<(Name, i32)>, Error> {
        self.storage.ask(limit, |store| accounts::name_and_rating(store, account, rules)).await
    }

    /// For the caller's own account, who may have `asked` for a name.
    pub(in crate::service) async fn own_name_and_rating(
        &self,
        account: Uuid,
        asked: Option<&Name>,
        rules: Rules,
        limit: TimeLimit,
    ) -> Result<(Name, i32), Error> {
        match self.name_and_rating(account, rules, limit).await?.ok_or(Error::InvalidKey)? {
            (name, _) if asked.is_some_and(|asked| !name.resembles(asked.as_str())) => Err(Error::NotOwnName(name)),
            found => Ok(found),
        }
    }

    pub(super) async fn introduce_at_join(
        &self,
        game: &mut Game,
        guest: &Applicant,
        limit: TimeLimit,
    ) -> Result<(), Error> {
        let ([host, joiner], rules) = (game.accounts(), game.position().rules());
        if let Some(account) = joiner {
            let (name, rating) = self.own_name_and_rating(account, guest.name.as_ref(), rules, limit).await?;
            game.introduce(Seat::Two, name, rating);
        }
        // The host keeps its name, but its rating may have moved while it waited.
        if let Some(account) = host.filter(|_| game.terms().rated) {
            let (_, rating) = self.name_and_rating(account, rules, limit).await?.ok_or(Error::OpponentRemoved)?;
            game.introduce(Seat::One, game.seated(Seat::One).name.clone(), rating);
        }
        Ok(())
    }

    pub(super) async fn introduce_at_rematch(&self, game: &mut Game, limit: TimeLimit) -> Result<(), Error> {
        for seat in Seat::BOTH {
            if let Some(account) = game.member(seat).account {
                let found = self.name_and_rating(account, game.position().rules(), limit).await?;
                let (name, rating) = found.ok_or(Error::OpponentRemoved)?;
                game.introduce(seat, name, rating);
            }
        }
        Ok(())
    }
}
