//! Pictures of a board and its moves. A [`Scene`] says what to draw; each other file draws it one way.

pub(crate) mod decor;
pub(crate) mod scene;
pub(crate) mod svg;
mod view;

pub(crate) use scene::Scene;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use view::Drawing;
pub(crate) use view::{MOST_STEPS, View};
