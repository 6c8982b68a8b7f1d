//! Puts numbered things that arrive in any order back in order.

use std::collections::VecDeque;

pub(crate) struct InOrder<T> {
    /// The number of the first of `waiting`.
    next: usize,
    waiting: VecDeque<Option<T>>,
}

impl<T> Default for InOrder<T> {
    fn default() -> Self {
        Self { next: 0, waiting: VecDeque::new() }
    }
}

impl<T> InOrder<T> {
    /// Numbers count from 0.
    pub fn push(&mut self, number: usize, item: T) {
        let index = number - self.next;
        if index >= self.waiting.len() {
            self.waiting.resize_with(index + 1, || None);
        }
        self.waiting[index] = Some(item);
    }

    pub fn pop(&mut self) -> Option<T> {
        let item = self.waiting.front_mut()?.take()?;
        self.waiting.pop_front();
        self.next += 1;
        Some(item)
    }
}
