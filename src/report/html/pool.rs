//! Keeps one copy of each value, for data that refers to it by number.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// A place in a [`Pool`]. The first holds the default value.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct PoolIndex(usize);

/// It is serialised as the list of its values.
pub struct Pool<T>(HashMap<T, PoolIndex>);

impl<T: Default + Eq + Hash> Default for Pool<T> {
    fn default() -> Self {
        Self([(T::default(), PoolIndex::default())].into())
    }
}

impl<T: Eq + Hash> Pool<T> {
    pub fn key(&mut self, value: T) -> PoolIndex {
        let next = PoolIndex(self.0.len());
        *self.0.entry(value).or_insert(next)
    }

    pub fn has(&self, value: &T) -> bool {
        self.0.contains_key(value)
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values: Vec<_> = self.0.iter().collect();
        values.sort_unstable_by_key(|(_, key)| key.0);
        serializer.collect_seq(values.into_iter().map(|(value, _)| value))
    }
}
