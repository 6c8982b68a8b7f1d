//! Pictures of a board and its moves. A [`Scene`] says what to draw; each other file draws it one way.

pub(crate) mod gif;
pub(crate) mod png;
mod raster;
mod scene;
pub(crate) mod svg;
pub(crate) mod terminal;

pub(crate) use scene::Scene;
