//! Puts numbered things that arrive in any order back in order.

use std::collections::BTreeMap;

pub(super) struct InOrder<T> {
    next: usize,
    early: BTreeMap<usize, T>,
}

impl<T> Default for InOrder<T> {
    fn default() -> Self {
        Self { next: 0, early: BTreeMap::new() }
    }
}

impl<T> InOrder<T> {
    /// Numbers count from 0.
    pub fn push(&mut self, number: usize, item: T) {
        self.early.insert(number, item);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.early.remove(&self.next).inspect(|_| self.next += 1)
    }
}
