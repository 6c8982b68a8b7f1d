//! The expanded nodes of a search that keeps no map, so that a path can be read back.

use crate::engine::search::{Key, Node};

/// The link of a node without a parent. The entry that it names is a stand-in.
pub(super) const ROOT: u32 = 0;

pub(super) struct Ancestry<N: Node> {
    /// A key, and the link to its parent, which comes earlier.
    entries: Vec<(N::Key, u32)>,
    /// Tidying is put off until there are this many entries, and always until `least_limit`.
    limit: usize,
    least_limit: usize,
}

impl<N: Node> Ancestry<N> {
    pub fn new(least_limit: usize) -> Self {
        Self { entries: vec![(N::Key::ZERO, ROOT)], limit: least_limit, least_limit }
    }

    /// Enters nodes that are about to be expanded, and gives them the links for their children.
    #[inline(always)]
    pub fn enter(&mut self, parents: &mut [N]) {
        let first = self.entries.len() as u32;
        self.entries.extend(parents.iter().map(|parent| (parent.key(), parent.link())));
        for (link, parent) in (first..).zip(parents) {
            *parent = parent.with_link(link);
        }
    }

    /// The keys from a root to `node`.
    pub fn path_to(&self, node: N) -> Vec<N::Key> {
        let parent = |&(_, link): &(_, u32)| (link != ROOT).then(|| self.entries[link as usize]);
        let upward = std::iter::successors(Some((node.key(), node.link())), parent);
        let mut path: Vec<_> = upward.map(|(key, _)| key).collect();
        path.reverse();
        path
    }

    /// Now and then, forgets all but the ancestors of `waiting`.
    pub fn tidy(&mut self, waiting: &mut [N]) {
        if self.entries.len() < self.limit {
            return;
        }
        let mut is_needed = vec![false; self.entries.len()];
        for node in waiting.iter() {
            is_needed[node.link() as usize] = true;
        }
        for link in (1..self.entries.len()).rev() {
            if is_needed[link] {
                is_needed[self.entries[link].1 as usize] = true;
            }
        }
        let mut new_link = vec![ROOT; self.entries.len()];
        let mut kept = 1;
        for old in (1..is_needed.len()).filter(|&old| is_needed[old]) {
            let (key, parent) = self.entries[old];
            self.entries[kept] = (key, new_link[parent as usize]);
            new_link[old] = kept as u32;
            kept += 1;
        }
        self.entries.truncate(kept);
        for node in waiting.iter_mut() {
            *node = node.with_link(new_link[node.link() as usize]);
        }
        self.limit = self.least_limit.max(4 * self.entries.len());
    }
}
