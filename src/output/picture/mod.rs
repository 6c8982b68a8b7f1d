//! Pictures of a board and its moves. A [`Scene`] says what to draw; each other file draws it one way.

#[cfg(feature = "cli")]
pub(crate) mod gif;
#[cfg(feature = "cli")]
pub(crate) mod png;
#[cfg(feature = "cli")]
mod raster;
mod scene;
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub(crate) use scene::Scene;
