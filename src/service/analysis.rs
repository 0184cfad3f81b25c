//! Analysing a position, and reviewing a game.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use parking_lot::Mutex;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use uuid::Uuid;

use super::games::Games;
use super::thinker::Thinker;
use super::{Error, Identity};
use crate::engine::{Assessment, Review};
use crate::game::{Game, Position};
use crate::model::{Digest, Record};

const REVIEWS_KEPT_IN_BYTES: u64 = 8 << 20;

type Fingerprint = [u8; 16];
type Reviewing = BoxFuture<'static, Result<Arc<Review>, Error>>;

pub struct Analysis {
    games: Arc<Games>,
    thinker: Arc<Thinker>,
    reviews: Arc<Cache<Fingerprint, Arc<Review>, ReviewBytes>>,
    /// Each lasts while anybody waits for it.
    under_way: Mutex<HashMap<Fingerprint, WeakShared<Reviewing>>>,
}

#[derive(Clone)]
struct ReviewBytes;

impl Weighter<Fingerprint, Arc<Review>> for ReviewBytes {
    fn weight(&self, _: &Fingerprint, review: &Arc<Review>) -> u64 {
        (160 + size_of_val(&*review.moves)) as u64
    }
}

impl Analysis {
    pub(super) fn new(games: Arc<Games>, thinker: Arc<Thinker>) -> Analysis {
        let reviews = Arc::new(Cache::with_weighter(4096, REVIEWS_KEPT_IN_BYTES, ReviewBytes));
        Analysis { games, thinker, reviews, under_way: Mutex::default() }
    }

    /// The game, if it may be analysed now.
    pub async fn open(&self, id: Uuid, viewer: Identity) -> Result<Arc<Record>, Error> {
        let record = self.games.read_as(id, viewer).await?;
        if record.game.terms().hints || record.game.is_over() { Ok(record) } else { Err(Error::HintsOff) }
    }

    pub async fn assess(&self, position: &Position, client: IpAddr) -> Result<Assessment, Error> {
        if position.outcome().is_some() {
            return Err(Error::NothingToAnalyse);
        }
        self.thinker.assess(client, position.clone()).await
    }

    pub async fn review(&self, game: &Game, client: IpAddr) -> Result<Arc<Review>, Error> {
        let key = fingerprint(game);
        match self.reviews.get(&key) {
            Some(kept) => Ok(kept),
            None => self.join_review(key, game, client).await,
        }
    }

    /// Those who ask for one review at once share its search, and its place in the queue.
    fn join_review(&self, key: Fingerprint, game: &Game, client: IpAddr) -> Shared<Reviewing> {
        let mut under_way = self.under_way.lock();
        if let Some(joined) = under_way.get(&key).and_then(WeakShared::upgrade).filter(|work| work.peek().is_none()) {
            return joined;
        }
        let (thinker, reviews) = (self.thinker.clone(), self.reviews.clone());
        let (position, placed) = (game.position().clone(), game.opening_plies());
        let work = async move {
            let review = Arc::new(thinker.review(client, position, placed).await?);
            if !review.is_partial {
                reviews.insert(key, review.clone());
            }
            Ok(review)
        };
        let work = work.boxed().shared();
        under_way.retain(|_, other| other.upgrade().is_some());
        under_way.extend(work.downgrade().map(|weak| (key, weak)));
        work
    }
}

/// The same for games with the same board, opening and moves, and so with the same review.
pub fn fingerprint(game: &Game) -> Fingerprint {
    let position = game.position();
    let start = [&position.rules().identity()[..], &[position.first().number(), game.opening_plies() as u8]].concat();
    let moves = Vec::from_iter(position.moves().iter().flat_map(|cell| [cell.row(), cell.column()]));
    Digest::of(&[&start, &moves]).0
}
