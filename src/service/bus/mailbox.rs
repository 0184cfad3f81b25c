//! What one watcher has yet to take: at most one letter for each game, in bounded memory.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;
use uuid::Uuid;

use super::News;
use crate::game::Moment;

/// Letters further back than this hold only a game's id.
pub const WHOLE_LETTERS: usize = 16;
/// Past this, only the time of the earliest change that was missed is kept.
const LETTERS: usize = 256;
/// No list could make up for a missed removal, so those have more room, and past it the watch ends.
const LETTERS_WITH_REMOVALS: usize = 1024;

#[derive(Default)]
pub struct Mailbox {
    contents: Mutex<Contents>,
    arrived: Notify,
}

#[derive(Default)]
struct Contents {
    letters: VecDeque<Letter>,
    missed_since: Option<Moment>,
    is_poked: bool,
    has_ended: bool,
}

struct Letter {
    id: Uuid,
    version: u64,
    news: Option<Arc<News>>,
}

pub enum Mail {
    News(Arc<News>),
    /// The game has reached that version, which must be read.
    Changed(Uuid, u64),
    MissedSince(Moment),
    /// Something that is not a game has changed.
    Poke,
    End,
}

impl Mailbox {
    /// News may come late, twice or out of order.
    pub fn put(&self, news: &Arc<News>) {
        self.change(|Contents { letters, missed_since, has_ended, .. }| {
            let (id, version) = (news.id, news.version());
            let place = letters.iter().position(|letter| letter.id == id).unwrap_or(letters.len());
            let is_whole = place < WHOLE_LETTERS || news.record.is_none();
            let letter = Letter { id, version, news: is_whole.then(|| news.clone()) };
            match (letters.get_mut(place), &news.record) {
                (Some(earlier), _) if earlier.version < version => *earlier = letter,
                (Some(_), _) => {}
                (None, Some(record)) if place >= LETTERS => {
                    *missed_since = Some(missed_since.unwrap_or(Moment::LATEST).min(record.updated_at));
                }
                (None, None) if place >= LETTERS_WITH_REMOVALS => *has_ended = true,
                (None, _) => letters.push_back(letter),
            }
        });
    }

    pub fn poke(&self) {
        self.change(|contents| contents.is_poked = true);
    }

    pub fn end(&self) {
        self.change(|contents| contents.has_ended = true);
    }

    pub fn try_take(&self) -> Option<Mail> {
        let contents = &mut *self.contents.lock();
        if contents.has_ended {
            Some(Mail::End)
        } else if let Some(Letter { id, version, news }) = contents.letters.pop_front() {
            Some(news.map_or(Mail::Changed(id, version), Mail::News))
        } else if let Some(since) = contents.missed_since.take() {
            Some(Mail::MissedSince(since))
        } else {
            std::mem::take(&mut contents.is_poked).then_some(Mail::Poke)
        }
    }

    /// Safe to cancel.
    pub async fn take(&self) -> Mail {
        loop {
            match self.try_take() {
                Some(mail) => return mail,
                None => self.arrived.notified().await,
            }
        }
    }

    fn change(&self, change: impl FnOnce(&mut Contents)) {
        change(&mut self.contents.lock());
        self.arrived.notify_one();
    }
}
