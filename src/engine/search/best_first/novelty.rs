//! Novelty (Lipovetzky and Geffner, 2012): whether a position shows a fact, or a pair of facts,
//! that no position of its kind has shown before.

use foldhash::HashMap;

use crate::engine::search::Guidance;

/// Facts whose numbers differ by a multiple of this are taken for one, which only hides a novelty.
const FACTS: usize = 512;

/// A bit for each fact. It fills one line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Facts([u64; FACTS / 64]);

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Novelty {
    Fact,
    Pair,
    None,
}

/// For each estimate and niche, and each fact, the facts that it has been seen with.
#[derive(Default)]
pub(super) struct Seen(HashMap<(u32, u32), Box<[Facts]>>);

impl Seen {
    pub fn record(&mut self, Guidance { estimate, niche }: Guidance, facts: &[u16]) -> Novelty {
        let seen_with =
            self.0.entry((estimate, niche)).or_insert_with(|| vec![Facts::default(); FACTS].into());
        let mut own = Facts::default();
        let facts = facts.iter().map(|&fact| usize::from(fact) % FACTS);
        for fact in facts.clone() {
            own.0[fact / 64] |= 1 << (fact % 64);
        }
        let mut new_facts = 0;
        let mut new_pairs = Facts::default();
        for fact in facts {
            new_facts |= !seen_with[fact].0[fact / 64] & 1 << (fact % 64);
            for ((seen, own), new) in seen_with[fact].0.iter_mut().zip(own.0).zip(&mut new_pairs.0)
            {
                *new |= own & !*seen;
                *seen |= own;
            }
        }
        if new_facts != 0 {
            Novelty::Fact
        } else if new_pairs.0 != Facts::default().0 {
            Novelty::Pair
        } else {
            Novelty::None
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * FACTS * size_of::<Facts>()
    }
}
