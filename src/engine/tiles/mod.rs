//! Numbered tiles: their keys, pattern databases, shortest searches and the quick solver.

mod kernel;
mod layer;
mod linear_conflict;
mod multi;
mod node;
mod packed;
mod plain;
mod policy;
mod projection;
mod pruning;
mod quick;
mod search;
mod solver;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use layer::{MOST_SURVEYED_CELLS, starts, whole_space};
pub(crate) use multi::pushes_of;
pub(crate) use quick::short_answer;
pub(crate) use search::Prover;
pub(crate) use solver::{BLIND_CELLS, TileSolver};
pub(crate) use tables::multi::has_multi_tables;
#[cfg(feature = "cli")]
pub(crate) use tables::{CachedFile, MAX_CELLS};
pub(crate) use tables::{TableFolder, TableProgress, has_tables};

use crate::puzzle::{Metric, TileBoard};

/// The fewest moves that an answer could have, found without search.
pub(crate) fn lower_bound(board: &TileBoard, metric: Metric) -> usize {
    match metric {
        Metric::Multi => multi::lower_bound(board),
        _ => linear_conflict::LinearConflict::new(board).heuristic,
    }
}
