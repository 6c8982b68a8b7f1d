//! The two ways to lay out a table's entries.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// A row of orders for each slot, the even slots first. A build works in this.
    BySlot,
    /// A row of slots for each order, which searches and files use. Most moves keep the order, so a
    /// child's entry is on the page of its parent's, and often in its cache line.
    ByOrder,
}

/// A row of [`Layout::ByOrder`] is padded to whole words.
pub(super) const WORD_BITS: usize = u64::BITS as usize;
