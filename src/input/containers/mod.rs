//! The forms that say for themselves where a board ends: JSON, CSV with a header, and properties.

pub(super) mod json;
pub(super) mod properties;
pub(super) mod table;
