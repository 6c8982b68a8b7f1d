//! The ways to draw a [`Scene`](crate::output::picture::Scene) that only the command has.

pub(super) mod gif;
mod lettering;
pub(super) mod png;
mod raster;
pub(super) mod terminal;
