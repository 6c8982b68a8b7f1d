//! Novelty (Lipovetzky and Geffner, 2012): whether a position shows a fact, or a pair of facts,
//! that no position of its kind has shown before.

use foldhash::HashMap;

use super::Guidance;

/// Facts and pairs are hashed to this many bits. A clash only hides a novelty.
const BITS: usize = 1 << 19;

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Novelty {
    Fact,
    Pair,
    None,
}

/// What has been seen, kept apart for each estimate and niche.
#[derive(Default)]
pub(super) struct Seen(HashMap<(u32, u32), Box<[u64]>>);

impl Seen {
    /// Records a position's `atoms`. If its parent is of the same kind, only the first can be new.
    pub fn record(&mut self, own: Guidance, parent: Option<Guidance>, atoms: &[u32]) -> Novelty {
        let kind = |guidance: Guidance| (guidance.estimate, guidance.niche);
        let bits = self.0.entry(kind(own)).or_insert_with(|| vec![0; BITS / 64].into());
        let mut is_new = |hash: u32| {
            let (word, bit) = (&mut bits[hash as usize % BITS / 64], 1 << (hash % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let changed = if parent.map(kind) == Some(kind(own)) { 1 } else { atoms.len() };
        let (mut has_fact, mut has_pair) = (false, false);
        for (place, &atom) in atoms[..changed].iter().enumerate() {
            has_fact |= is_new(atom);
            atoms[place + 1..]
                .iter()
                .for_each(|other| has_pair |= is_new(atom.wrapping_add(*other)));
        }
        match (has_fact, has_pair) {
            (true, _) => Novelty::Fact,
            (_, true) => Novelty::Pair,
            _ => Novelty::None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * BITS / 8
    }
}
