//! One lock per game, kept apart from the cache so that eviction cannot split it in two.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};
use uuid::Uuid;

use super::registry::{Lease, Registry};

type Slot = Arc<Mutex<()>>;

#[derive(Default)]
pub struct Locks(Registry<Slot>);

/// The game stays locked until every clone has gone.
#[derive(Clone)]
pub struct GameLock(Arc<(OwnedMutexGuard<()>, Lease<Slot>)>);

impl Locks {
    pub fn try_lock(&self, id: Uuid) -> Option<GameLock> {
        let (lease, slot) = self.0.lease(id);
        Some(GameLock(Arc::new((slot.try_lock_owned().ok()?, lease))))
    }

    pub async fn lock(&self, id: Uuid) -> GameLock {
        let (lease, slot) = self.0.lease(id);
        GameLock(Arc::new((slot.lock_owned().await, lease)))
    }
}

impl GameLock {
    pub fn id(&self) -> Uuid {
        self.0.1.id
    }
}
