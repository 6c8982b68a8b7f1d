//! The forms that say for themselves where a board ends: brackets, CSV with a header, properties.

pub(super) mod list;
pub(super) mod properties;
mod scanner;
pub(super) mod table;
