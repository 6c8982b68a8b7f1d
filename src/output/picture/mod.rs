//! Pictures of a board and its moves. A [`Scene`] says what to draw; each other file draws it one way.

mod decor;
#[cfg(feature = "cli")]
pub(crate) mod gif;
#[cfg(feature = "cli")]
mod lettering;
#[cfg(feature = "cli")]
pub(crate) mod png;
#[cfg(feature = "cli")]
mod raster;
mod scene;
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
mod view;

pub(crate) use scene::Scene;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use view::Drawing;
pub(crate) use view::{MOST_STEPS, View};
