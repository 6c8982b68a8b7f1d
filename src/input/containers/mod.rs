//! The forms that say for themselves where a board ends: brackets, CSV with a header, properties.

pub(super) mod list;
pub(super) mod properties;
#[cfg(feature = "cli")]
pub(super) mod records;
mod rows;
mod scanner;
pub(super) mod table;
