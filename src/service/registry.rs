//! A value for each id, which exists only while somebody is using it.

use std::sync::Arc;

use dashmap::DashMap;
use foldhash::fast::RandomState;
use uuid::Uuid;

/// Each value, with the number of leases on it.
type Entries<T> = Arc<DashMap<Uuid, (T, usize), RandomState>>;

#[derive(Default)]
pub struct Registry<T>(Entries<T>);

/// Keeps a value in the registry.
pub struct Lease<T> {
    entries: Entries<T>,
    pub id: Uuid,
}

impl<T: Clone + Default> Registry<T> {
    pub fn lease(&self, id: Uuid) -> (Lease<T>, T) {
        let mut entry = self.0.entry(id).or_default();
        entry.1 += 1;
        (Lease { entries: self.0.clone(), id }, entry.0.clone())
    }

    pub fn get(&self, id: Uuid) -> Option<T> {
        self.0.get(&id).map(|entry| entry.0.clone())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> Vec<Uuid> {
        self.0.iter().map(|entry| *entry.key()).collect()
    }
}

impl<T> Drop for Lease<T> {
    fn drop(&mut self) {
        self.entries.remove_if_mut(&self.id, |_, (_, leases)| {
            *leases -= 1;
            *leases == 0
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shared_until_its_last_lease_ends() {
        let (registry, id) = (Registry::<Arc<()>>::default(), Uuid::new_v4());
        let ((first, one), (second, other)) = (registry.lease(id), registry.lease(id));
        assert!(Arc::ptr_eq(&one, &other));
        drop(first);
        assert_eq!(registry.ids(), [id]);
        drop(second);
        assert!(registry.ids().is_empty());
    }
}
