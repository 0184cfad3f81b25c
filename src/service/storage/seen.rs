//! The versions of accounts' games that this replica has dealt with lately, since it hears of each many times.

use foldhash::HashSet;
use parking_lot::Mutex;
use uuid::Uuid;

/// The newer half first.
#[derive(Default)]
pub struct SeenVersions(Mutex<[HashSet<(Uuid, u64)>; 2]>);

/// Reached only while nothing calls `age`.
const MOST_IN_A_HALF: usize = 200_000;

impl SeenVersions {
    pub fn note(&self, id: Uuid, version: u64) {
        let newer = &mut self.0.lock()[0];
        if newer.len() < MOST_IN_A_HALF {
            newer.insert((id, version));
        }
    }

    pub fn contains(&self, id: Uuid, version: u64) -> bool {
        self.0.lock().iter().any(|half| half.contains(&(id, version)))
    }

    /// Forgets what was noted before the last call.
    pub fn age(&self) {
        let [newer, older] = &mut *self.0.lock();
        *older = std::mem::take(newer);
    }
}
