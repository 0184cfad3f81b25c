//! Who is at this replica. It is in memory only, so that a request or a stream pays next to nothing for it.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use foldhash::fast::RandomState;
use tokio::time::Instant;
use uuid::Uuid;

use crate::game::Seat;

/// Long enough for a reload, or for a move to another replica.
const LINGERS_FOR: Duration = Duration::from_secs(10);

/// Stands for an account, a seat's token, or one seat in one game. Only real ones are kept, so there are no more than
/// there are open streams, and streams and requests of the last few seconds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sign(pub u64);

#[derive(Default)]
pub struct Attendance(DashMap<Sign, Entry, RandomState>);

struct Entry {
    stays: u32,
    until: Instant,
}

/// Keeps a sign present until a little after it is dropped.
pub struct Stay(Arc<Attendance>, Sign);

impl Sign {
    /// Of an account's id, or of the start of a token's hash.
    pub fn of(id: Uuid) -> Sign {
        let (high, low) = id.as_u64_pair();
        Sign(high ^ low)
    }

    pub fn of_seat(game: Uuid, seat: Seat) -> Sign {
        Sign(Sign::of(game).0 ^ u64::from(seat.number()))
    }
}

impl Attendance {
    pub fn note(&self, sign: Sign) {
        self.change(sign, 0);
    }

    pub fn stay(self: &Arc<Self>, sign: Sign) -> Stay {
        self.change(sign, 1);
        Stay(self.clone(), sign)
    }

    pub fn has(&self, sign: Sign) -> bool {
        self.0.get(&sign).is_some_and(|entry| entry.holds_at(Instant::now()))
    }

    /// Forgets those that have gone, and returns the rest in order.
    pub fn sweep(&self) -> Vec<u64> {
        let (now, mut signs) = (Instant::now(), Vec::new());
        self.0.retain(|sign, entry| entry.holds_at(now).then(|| signs.push(sign.0)).is_some());
        if self.0.capacity() > 4096 + 8 * signs.len() {
            self.0.shrink_to_fit();
        }
        signs.sort_unstable();
        signs
    }

    fn change(&self, sign: Sign, stays: i32) {
        let until = Instant::now() + LINGERS_FOR;
        let mut entry = self.0.entry(sign).or_insert(Entry { stays: 0, until });
        *entry = Entry { stays: entry.stays.saturating_add_signed(stays), until };
    }
}

impl Entry {
    fn holds_at(&self, now: Instant) -> bool {
        self.stays > 0 || now < self.until
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        self.0.change(self.1, -1);
    }
}
