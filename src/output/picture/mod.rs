//! Pictures of a board and its moves. A [`scene::Scene`] says what to draw; each other file draws it one way.

pub(crate) mod decor;
pub(crate) mod scene;
pub(crate) mod svg;
#[cfg(any(feature = "cli", feature = "web"))]
mod view;

#[cfg(feature = "cli")]
pub(crate) use scene::Scene;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) use view::View;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use view::{Drawing, Slide};
#[cfg(feature = "cli")]
pub(crate) use view::{MOST_STEPS, Marks, too_long};
