//! Animations of an answer. A [`Scene`] says what to draw; each other file draws it one way.

pub(crate) mod gif;
mod scene;
pub(crate) mod svg;
pub(crate) mod terminal;

pub(crate) use scene::Scene;
