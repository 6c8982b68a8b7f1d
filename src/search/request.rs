//! What the caller wants of a search.

/// The search that proves an answer shortest. The answer itself is the same with each.
///
/// Block puzzles have no heuristics to kernel the other two, so they always use [`Algorithm::Bfs`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest for each board.
    #[default]
    Auto,
    /// Bidirectional breadth-first search.
    Bfs,
    /// Bidirectional A*.
    AStar,
    /// Iterative-deepening A*, which needs almost no memory.
    Ida,
}

pub(crate) struct Request {
    pub algorithm: Algorithm,
    /// Any shortest answer will do, not only the first in move order.
    pub any: bool,
    /// How many more boards are known to be coming.
    pub waiting: u64,
}
