//! The tuned numbers of the searches, in one place.

/// The sizes at which searches change their ways, and the nodes that they may spend.
///
/// A threshold changes only the speed. A budget can change an answer that is not proven.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The parents in one task of a BFS layer. A narrower layer is not worth another thread.
    pub layer_task: usize,
    /// A layer of this many tasks is expanded in waves, so that few of its children are held at once.
    pub waves_from_tasks: usize,
    /// Beyond this many positions, a perimeter grows only if earlier boards have paid for it.
    pub perimeter_for_one_board: usize,
    /// With layers this wide, a BFS that the perimeter will not follow grows a backward side of its
    /// own, which takes far less memory than the perimeter's map.
    pub own_side_from: usize,
    /// Narrower layers of a BFS are all kept.
    pub thinned_from: usize,
    /// Beyond this many positions, the one-way search of a board like Rush Hour hands over.
    pub most_lane_positions: usize,
    /// A family gets a byte for each position in a batch of at least this many boards, if that
    /// is no more than so many positions for each board of its own.
    pub least_dense_batch: u64,
    pub dense_positions_a_board: u64,

    /// IDA* does not tidy its ancestry until that has this many entries.
    pub ancestry_entries: usize,
    /// Once a bound of IDA* takes this many nodes, the next is split among idle cores.
    pub split_from_nodes: u64,
    /// About how many tasks it is split into.
    pub split_tasks: usize,
    /// The keys from which BAE* lets idle cores join in.
    pub share_from_keys: usize,
    /// With the large tables, IDA* takes few more nodes than BAE* on the very hardest boards. So it
    /// takes over after this many, when the map has outgrown the processor's caches.
    pub hand_over_nodes: u64,

    pub budgets: Budgets,
}

/// In nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budgets {
    /// For `auto` effort's try at proving a large tile board.
    pub tile_trial: u64,
    /// For the first shortest answer, where a quick one turns out to be shortest.
    pub first_answer: u64,
    /// For `auto` effort's try at proving a block board: A*, and each side of the BFS.
    pub trial_astar: u64,
    pub trial_bfs: u64,
    /// The same for `short` effort.
    pub exact_astar: u64,
    pub exact_bfs: u64,
    /// For its weighted A*: the first weight, and each that tries to improve on the answer.
    pub first_weight: u64,
    pub later_weight: u64,
    /// A beam is as wide as its nodes pay for. The second is tried if the first finds nothing.
    pub beam: u64,
    pub second_beam: u64,
    pub width: u64,
    /// For shortening the answer. That of a width search gets as many as finding it took.
    pub shortening: u64,
}

impl Budgets {
    /// Those of a block board's short answer, if it may take about `nodes`.
    pub fn for_nodes(self, nodes: u64) -> Self {
        Self {
            first_weight: nodes / 3,
            later_weight: nodes / 12,
            beam: nodes / 4 * 3,
            second_beam: 0,
            width: nodes / 2,
            shortening: nodes / 8,
            ..self
        }
    }
}

impl Tuning {
    pub const SHIPPED: Self = Self {
        layer_task: 2048,
        waves_from_tasks: 512,
        perimeter_for_one_board: 1 << 20,
        own_side_from: 1 << 16,
        thinned_from: 1 << 16,
        most_lane_positions: 1 << 20,
        least_dense_batch: 2000,
        dense_positions_a_board: 15_000,
        ancestry_entries: 1 << 14,
        split_from_nodes: 100_000,
        split_tasks: 4096,
        share_from_keys: 1 << 17,
        hand_over_nodes: 400_000,
        budgets: Budgets {
            tile_trial: 2_000_000,
            first_answer: 50_000_000,
            trial_astar: 60_000_000,
            trial_bfs: 400_000_000,
            exact_astar: 4_000_000,
            exact_bfs: 6_000_000,
            first_weight: 40_000_000,
            later_weight: 8_000_000,
            beam: 15_000_000,
            second_beam: 30_000_000,
            width: 25_000_000,
            shortening: 2_000_000,
        },
    };

    /// The shipped numbers, but for the fast path that `$SLIDESOLVE_WITHOUT` names, so that the
    /// benchmarks can show what it gains.
    pub fn chosen() -> Self {
        match std::env::var("SLIDESOLVE_WITHOUT").as_deref() {
            Ok("dense") => Self { least_dense_batch: u64::MAX, ..Self::SHIPPED },
            _ => Self::SHIPPED,
        }
    }

    /// Lets small boards take the ways that are meant for hard ones.
    #[cfg(test)]
    pub const SMALL: Self = Self {
        layer_task: 16,
        waves_from_tasks: 8,
        perimeter_for_one_board: 16,
        own_side_from: 8,
        thinned_from: 4,
        most_lane_positions: 300,
        least_dense_batch: 3,
        dense_positions_a_board: 100_000,
        ancestry_entries: 64,
        split_from_nodes: 100,
        split_tasks: 16,
        share_from_keys: 300,
        hand_over_nodes: 2_000,
        budgets: Budgets { shortening: 50_000, ..Self::SHIPPED.budgets },
    };
}
