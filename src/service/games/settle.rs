//! Bringing a game's clock up to date, which comes before any command.

use super::Games;
use super::decide::Times;
use crate::game::Moment;
use crate::model::Record;
use crate::service::Error;
use crate::service::time_limit::TimeLimit;

pub enum Settled {
    Already(Times),
    /// To be saved first, as a change of its own.
    Into(Box<Record>),
}

impl Games {
    /// Gives back an outage's time, or ends a game that is overdue. `arrived` is for a move.
    pub(super) async fn settle(
        &self,
        record: &Record,
        arrived: Option<Moment>,
        limit: TimeLimit,
    ) -> Result<Settled, Error> {
        let Some(due) = record.due_at() else {
            let now = self.storage.now();
            return Ok(Settled::Already(Times { now, arrived: arrived.unwrap_or(now) }));
        };
        let (now, outages) = self.outages.bearing_on(due, arrived, limit).await?;
        let arrived = arrived.unwrap_or(now);
        let moved = record.game.deadline_after(&outages, record.updated_at);
        if moved.is_none() && arrived < due {
            // The deadline has moved by the whole of an outage, so a move from within it counts from its end.
            let outage = outages.iter().find(|outage| (outage.began..outage.ended).contains(&arrived));
            return Ok(Settled::Already(Times { now, arrived: outage.map_or(arrived, |outage| outage.ended) }));
        }
        let mut game = record.game.clone();
        match (moved, game.deadline()) {
            (Some(deadline), _) => game.move_deadline(deadline),
            (None, Some(_)) if self.arrivals.any_before(record.id, due) => return Err(Error::Busy),
            (None, Some(_)) => game.time_out(),
            // A challenge that has lapsed.
            (None, None) => game.call_off(),
        }
        Ok(Settled::Into(record.next(game, now).into()))
    }

    /// As far as can be told without waiting.
    pub(super) fn needs_settling(&self, record: &Record) -> bool {
        record.due_at().is_some_and(|due| {
            due <= self.storage.now()
                || record.game.deadline_after(&self.outages.found_so_far(), record.updated_at).is_some()
        })
    }
}
