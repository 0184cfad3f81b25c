use std::time::Duration;

use super::patience::Patience;
use super::{Cursor, Error, Service};
use crate::game::{Moment, Status, Word};
use crate::store::{Listing, Page, Section, Shelf};

/// How long a public game is listed while nobody joins it.
const WAITING_LISTED_FOR: Duration = Duration::from_secs(3600);

pub struct PageRequest {
    pub status: Option<Status>,
    pub after: Option<Cursor>,
    pub limit: usize,
}

impl Service {
    /// Public games, newest first; or every game, for the bearer of the admin key.
    pub async fn list(&self, request: PageRequest, bearer: Option<&str>) -> Result<Page, Error> {
        let is_admin = bearer.is_some();
        if is_admin {
            self.admin_key.require(bearer)?;
        }
        let mut sections = Vec::new();
        for &(status, _) in Status::WORDS.iter().filter(|(status, _)| request.status.is_none_or(|only| only == *status))
        {
            let lapses = status == Status::Waiting && !is_admin;
            let since = if lapses { self.storage.now().minus(WAITING_LISTED_FOR) } else { Moment::EPOCH };
            sections.push(Section { shelf: Shelf::new(true, status), since });
            sections.extend(is_admin.then(|| Section { shelf: Shelf::new(false, status), since }));
        }
        let listing = Listing { sections, before: request.after.unwrap_or(Cursor::END), limit: request.limit };
        self.storage.ask(Patience::start(), |store| store.list(&listing)).await
    }
}
