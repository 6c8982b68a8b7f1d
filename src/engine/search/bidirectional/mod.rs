//! Searches from both ends that meet in the middle.
//!
//! [`bfs`] meets a [`perimeter`] round the goal, and [`bae_star`] meets in the [`visited`] map. Both are
//! concurrent maps keyed by packed positions.

pub(crate) mod bae_star;
pub(crate) mod bfs;
mod duplicates;
pub(super) mod layers;
mod open;
pub(super) mod perimeter;
mod side;
pub(super) mod starts;
pub(crate) mod survey;
mod visited;
