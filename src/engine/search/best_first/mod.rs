//! Searches that expand the most promising positions first, and keep them whole.

pub(crate) mod astar;
pub(crate) mod beam;
pub(super) mod domain;
mod novelty;
pub(crate) mod shorten;
pub(crate) mod width;
