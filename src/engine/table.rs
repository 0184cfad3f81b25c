use super::tuning::TABLE_SLOTS;

/// A fixed-size memory of positions, in which a new entry replaces whatever shares its slot.
pub(super) struct Table<T> {
    slots: Vec<(u64, Option<T>)>,
    shift: u32,
}

impl<T: Copy> Table<T> {
    /// Sized for a search over `free_cells` that visits about `nodes`, since clearing it is paid on every call.
    pub(super) fn new(free_cells: usize, nodes: usize) -> Table<T> {
        let for_board = 1 << (free_cells * 3 / 4).min(30);
        let slots = (nodes / 2).min(for_board).clamp(*TABLE_SLOTS.start(), *TABLE_SLOTS.end()).next_power_of_two();
        Table { slots: vec![(0, None); slots], shift: u64::BITS - slots.ilog2() }
    }

    pub(super) fn get(&self, key: u64) -> Option<T> {
        let (stored, entry) = self.slots[self.slot(key)];
        entry.filter(|_| stored == key)
    }

    pub(super) fn set(&mut self, key: u64, entry: T) {
        let slot = self.slot(key);
        self.slots[slot] = (key, Some(entry));
    }

    /// Leaves the slot to another position whose entry is worth more.
    pub(super) fn set_unless(&mut self, key: u64, entry: T, is_worth_more: impl Fn(T) -> bool) {
        let (stored, other) = self.slots[self.slot(key)];
        if stored == key || !other.is_some_and(is_worth_more) {
            self.set(key, entry);
        }
    }

    /// Fibonacci hashing, because the solver's keys are far from random.
    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }
}
