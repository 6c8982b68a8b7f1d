//! The searches, and what makes tiles and blocks quick to search.

pub(crate) mod bits;
pub(crate) mod blocks;
pub(crate) mod search;
pub(crate) mod tiles;
