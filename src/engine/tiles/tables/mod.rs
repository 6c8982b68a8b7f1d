//! Additive pattern databases (Korf and Felner, 2002): for a group of tiles, the fewest moves of
//! those tiles that bring them home. They are zero-aware (Clausecker and Reinefeld, 2019).
//!
//! An entry is named by the cells that the group occupies, the region of the other cells that holds
//! the blank (together a *slot*), and the order of the tiles. A move changes the value by exactly
//! one, so only its second-lowest bit is stored: that tells a rise from a fall.

mod build;
mod cells;
mod folder;
mod layers;
mod layout;
#[cfg(feature = "cli")]
mod listing;
pub(super) mod multi;
mod orders;
mod partition;
mod rearrange;
mod slots;
mod store;
mod table;

pub(crate) use folder::TableFolder;
#[cfg(feature = "cli")]
pub(crate) use listing::CachedFile;
pub(crate) use partition::{Tier, has_tables};
pub(crate) use store::{DatabaseSet, Group, TableProgress, TableStore};
pub(crate) use table::{Arrangement, Reader, StoredBit, Table, values};

/// The most cells of a board with tables.
pub(crate) const MAX_CELLS: usize = 25;
