//! Everything that can be done, with no word of HTTP or SQL.

mod accounts;
mod analysis;
mod attendance;
mod audit;
mod bus;
mod caller;
mod credentials;
mod error;
mod external_ids;
mod fair;
mod feed;
mod games;
mod jobs;
mod lists;
mod openings;
mod outages;
mod pairing;
mod policy;
mod presence;
mod ratings;
mod registry;
mod storage;
mod streams;
mod thinker;
mod time_limit;
mod tournaments;
mod voids;
mod work;

pub use accounts::{Issued, Profile, Search};
pub use analysis::fingerprint;
pub use bus::News;
pub use caller::{Caller, Identified, Identity, Versions};
pub use credentials::{Keyed, Token};
pub use error::{Error, Forbidden, TooMany};
pub use feed::FeedRequest;
pub use games::{Changed, Command, PendingMove};
pub use lists::{Page, PageRequest};
pub use openings::{boards_with_openings, draw_opening};
pub use pairing::Wish;
pub use policy::{Door, Policy};
pub use presence::{PresenceWatch, Present};
pub use ratings::Bookmark;
pub use streams::{MOST_GAMES_IN_A_STREAM, Stream};
pub use tournaments::{Plan, Saved, Step, TournamentList};

pub use crate::store::Cursor;
pub use crate::store::leaderboards::{Leader, Place};

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use self::accounts::Accounts;
use self::analysis::Analysis;
use self::bus::Bus;
use self::caller::Identities;
use self::feed::Feed;
use self::games::Games;
use self::jobs::Jobs;
use self::lists::Lists;
use self::outages::Outages;
use self::pairing::Pairing;
use self::presence::Presence;
use self::ratings::Ratings;
use self::storage::Storage;
use self::streams::Streams;
use self::thinker::Thinker;
use self::tournaments::Tournaments;
use self::voids::Voids;
use crate::metrics::Metrics;
use crate::model::{ExternalIds, Record};
use crate::sign_in::{self, SignIn};
use crate::store::Store;

pub struct Config {
    /// The most games in the cache in front of a database, and the most bytes.
    pub memory_games: usize,
    pub cache_bytes: usize,
    pub retention: Option<Duration>,
    pub think: Duration,
    pub admin_key: Option<String>,
    pub read_key: Option<String>,
    pub sign_in: Option<sign_in::Config>,
    pub feed: Option<crate::feed::Config>,
    pub policy: Policy,
}

pub struct Service {
    pub identities: Identities,
    pub policy: Policy,
    pub games: Arc<Games>,
    pub lists: Arc<Lists>,
    pub streams: Arc<Streams>,
    pub analysis: Analysis,
    pub accounts: Arc<Accounts>,
    pub pairing: Arc<Pairing>,
    pub ratings: Arc<Ratings>,
    pub tournaments: Arc<Tournaments>,
    pub voids: Arc<Voids>,
    pub feed: Arc<Feed>,
    pub presence: Arc<Presence>,
    storage: Arc<Storage>,
    stopping: CancellationToken,
}

impl Service {
    /// Jobs and watchers run until `stopping` is cancelled. Writes are taken until [`Service::close`].
    pub async fn start(
        store: Box<dyn Store>,
        config: Config,
        metrics: Arc<Metrics>,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let thinker = Arc::new(Thinker::new(config.think, &metrics, stopping.clone()));
        let sign_in = config.sign_in.map(|config| SignIn::start(config, &metrics, stopping.clone()));
        let bus = Bus::start(metrics.watchers.clone(), stopping.clone());
        let storage =
            Arc::new(Storage::new(store, config.memory_games, config.cache_bytes, config.feed.is_some(), bus, metrics));
        let outages = Arc::new(Outages::new(storage.clone()));
        let games = Arc::new(Games::new(storage.clone(), outages.clone(), thinker.clone()));
        let lists = Arc::new(Lists::new(storage.clone()));
        let tournaments = Arc::new(Tournaments::new(storage.clone(), games.clone(), lists.clone()));
        let service = Service {
            identities: Identities::new(
                storage.clone(),
                config.admin_key.as_deref(),
                config.read_key.as_deref(),
                sign_in,
            ),
            policy: config.policy,
            streams: Streams::new(storage.clone(), games.clone(), lists.clone()).into(),
            analysis: Analysis::new(games.clone(), thinker),
            accounts: Accounts::new(storage.clone(), games.clone(), lists.clone(), tournaments.clone()).into(),
            pairing: Pairing::start(storage.clone(), games.clone(), lists.clone(), stopping.clone()).into(),
            ratings: Ratings::new(storage.clone(), games.clone(), lists.clone()).into(),
            voids: Voids::new(storage.clone(), games.clone(), tournaments.clone()).into(),
            feed: Feed::start(storage.clone(), lists.clone(), config.feed, &Jobs(stopping.clone())),
            presence: Presence::new(storage.clone()).into(),
            games,
            lists,
            tournaments,
            storage,
            stopping,
        };
        // So that the first read after a restart shows the time that was given back, and who is there. A failure is retried by the job.
        _ = outages.read_uptime().await;
        _ = outages.look().await;
        if service.storage.is_shared() {
            _ = service.presence.hear().await;
        }
        service.start_jobs(&outages, config.retention);
        service.into()
    }

    fn start_jobs(&self, outages: &Arc<Outages>, retention: Option<Duration>) {
        let jobs = Jobs(self.stopping.clone());
        jobs.start("clock", &self.storage, Storage::keep_time);
        jobs.start("outages", outages, Outages::keep_watch);
        jobs.start("following", &self.storage, Storage::keep_following);
        jobs.start("expired rows", &self.storage, Storage::keep_deleting_expired_rows);
        jobs.start("deadlines", &self.games, Games::keep_timing_out);
        jobs.start("giving time back", &self.games, Games::keep_giving_time_back);
        if let Some(kept_for) = retention {
            jobs.start("retention", &self.games, move |games| games.keep_expiring(kept_for));
        }
        jobs.start("account removal", &self.accounts, Accounts::keep_removing);
        jobs.start("names", &self.accounts, Accounts::keep_filling_in_names);
        jobs.start("pairing", &self.pairing, Pairing::keep_pairing);
        jobs.start("ratings", &self.ratings, Ratings::keep_counting);
        jobs.start("ranking", &self.ratings, Ratings::keep_ranking);
        jobs.start("rounds", &self.tournaments, Tournaments::keep_playing_rounds);
        jobs.start("tournament removal", &self.tournaments, Tournaments::keep_removing);
        jobs.start("presence", &self.presence, Presence::keep_looking);
        if self.storage.is_shared() {
            jobs.start("telling who is here", &self.presence, Presence::keep_telling);
            jobs.start("hearing who is elsewhere", &self.presence, Presence::keep_hearing);
        }
        jobs.start("voids", &self.voids, Voids::keep_taking_back);
        jobs.start("boards", &self.games, Games::keep_filling_in_boards);
        jobs.start("work set aside", &self.storage, work::keep_counting_set_aside);
    }

    pub async fn check_ready(&self) -> Result<(), Error> {
        if self.stopping.is_cancelled() { Err(Error::Stopping) } else { self.storage.check_ready().await }
    }

    pub async fn check_readable(&self) -> Result<(), Error> {
        if self.stopping.is_cancelled() { Err(Error::Stopping) } else { self.storage.check_readable().await }
    }

    /// Those of the games' accounts, if the viewer may see them.
    pub async fn external_ids(&self, games: &[Arc<Record>], viewer: Identity) -> Result<Option<ExternalIds>, Error> {
        external_ids::for_viewer(&self.storage, games, viewer).await
    }

    pub fn now(&self) -> crate::game::Moment {
        self.storage.now()
    }

    /// For the metrics that are not kept up as things change.
    pub fn update_gauges(&self) {
        self.storage.update_gauges();
    }

    /// Waits for the saves under way, then closes the store.
    pub async fn close(&self) {
        self.storage.close().await;
    }
}

#[cfg(test)]
mod tests;
