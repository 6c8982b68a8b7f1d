//! Decides when the batch repays larger tables.
//!
//! Each size starts with no tables. It moves up a tier once the nodes spent on the present one,
//! together with those foreseen for the boards still waiting, reach the price of the next.

use foldhash::HashMap;
use parking_lot::Mutex;

use super::tables::Tier;
use crate::puzzle::Size;

/// What is foreseen is trusted up to this many times what has been seen.
const MOST_FORESIGHT: u64 = 16;
/// Every board gets this many nodes before it waits for tables.
const LEAST_NODES: u64 = 20_000;

/// The tier that boards of one size use, and the work that they have done on it.
struct Usage {
    tier: Option<Tier>,
    /// The highest tier that memory allows.
    ceiling: Option<Tier>,
    /// The price of the next tier, once asked.
    price: Option<u64>,
    nodes: u64,
    boards: u64,
    /// What the whole batch would have taken on the tier below.
    spared: u64,
}

impl Usage {
    fn on(tier: Option<Tier>, ceiling: Option<Tier>) -> Self {
        Self { tier, ceiling, price: None, nodes: 0, boards: 0, spared: 0 }
    }
}

fn above(tier: Option<Tier>) -> Tier {
    if tier.is_none() { Tier::Small } else { Tier::Large }
}

#[derive(Default)]
pub(super) struct TablePolicy(Mutex<HashMap<Size, Usage>>);

impl TablePolicy {
    fn with<T>(&self, size: Size, act: impl FnOnce(&mut Usage) -> T) -> T {
        act(self.0.lock().entry(size).or_insert(Usage::on(None, Some(Tier::Large))))
    }

    /// The tier to search on, and the nodes after which to ask again. `None` is no tables.
    /// A board that `looks_hard` is taken to be as much work as a long batch.
    pub fn plan(
        &self,
        size: Size,
        waiting: u64,
        looks_hard: bool,
        price: impl FnOnce(Tier) -> u64,
    ) -> (Option<Tier>, u64) {
        self.with(size, |usage| {
            if usage.tier >= usage.ceiling {
                return (usage.tier, u64::MAX);
            }
            let price = *usage.price.get_or_insert_with(|| price(above(usage.tier)));
            let batch = 1 + waiting / (usage.boards + 1);
            let foresight = if looks_hard { MOST_FORESIGHT } else { batch.min(MOST_FORESIGHT) };
            let left = (price / foresight).saturating_sub(usage.nodes);
            if left == 0 {
                let spared = usage.nodes.saturating_mul(batch);
                *usage = Usage { spared, ..Usage::on(Some(above(usage.tier)), usage.ceiling) };
                let may_rise = usage.tier < usage.ceiling;
                return (usage.tier, if may_rise { LEAST_NODES } else { u64::MAX });
            }
            (usage.tier, left.max(LEAST_NODES))
        })
    }

    /// Whether the batch also repays the tables toward its starts, which only bidirectional A* reads.
    /// They gain little, so their `price` must be small beside what the tier has spared.
    pub fn repays_starts(&self, size: Size, price: u64) -> bool {
        self.with(size, |usage| usage.spared.saturating_add(usage.nodes / 4) >= 3 * price)
    }

    pub fn record(&self, size: Size, tier: Option<Tier>, nodes: u64, is_finished: bool) {
        self.with(size, |usage| {
            if usage.tier == tier {
                usage.nodes += nodes;
                usage.boards += u64::from(is_finished);
            }
        });
    }

    /// Keeps `size` below `tier`, which does not fit in memory.
    pub fn rule_out(&self, size: Size, unfit: Tier) {
        let below = Tier::ALL.into_iter().rfind(|&tier| tier < unfit);
        self.with(size, |usage| {
            *usage = Usage::on(usage.tier.min(below), usage.ceiling.min(below));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size::new(4, 4);

    /// The boards of 100,000 nodes that are solved before the large tables are wanted.
    fn boards_before_large(batch: u64) -> u64 {
        let policy = TablePolicy::default();
        let price = |tier| if tier == Tier::Small { 0 } else { 100_000_000 };
        let is_small =
            |done: &u64| policy.plan(SIZE, batch - done - 1, false, price).0 == Some(Tier::Small);
        (0..batch)
            .take_while(is_small)
            .inspect(|_| policy.record(SIZE, Some(Tier::Small), 100_000, true))
            .count() as u64
    }

    #[test]
    fn a_board_that_looks_hard_gets_the_large_tables_sooner() {
        let policy = TablePolicy::default();
        let price = |tier| if tier == Tier::Small { 0 } else { 160_000_000 };
        policy.plan(SIZE, 0, false, price);
        policy.record(SIZE, Some(Tier::Small), 10_000_000, false);
        assert_eq!(policy.plan(SIZE, 0, false, price), (Some(Tier::Small), 150_000_000));
        assert_eq!(policy.plan(SIZE, 0, true, price).0, Some(Tier::Large));
        assert!(!policy.repays_starts(SIZE, 160_000_000));
    }

    #[test]
    fn only_a_batch_that_repays_the_large_tables_gets_them() {
        assert_eq!(boards_before_large(500), 500);
        assert_eq!(boards_before_large(5000), 63);
    }
}
