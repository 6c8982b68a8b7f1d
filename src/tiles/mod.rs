//! Numbered tiles: their keys, pattern tables, shortest searches and the quick solver.

mod kernel;
mod layer;
mod linear_conflict;
mod packed;
mod plain;
mod policy;
mod projection;
mod quick;
mod shortest;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use layer::layer;
pub(crate) use quick::short_answer;
pub(crate) use shortest::{BLIND_CELLS, TileSolver};
pub(crate) use tables::{CachedFile, MAX_CELLS, Progress, TableFolder, has_tables};

use crate::puzzle::TileBoard;
use crate::resources::{Job, Stop};

/// The fewest moves that an answer could have, found without search.
pub(crate) fn lower_bound(board: &TileBoard) -> usize {
    linear_conflict::LinearConflict::new(board).heuristic
}

/// The blank's cells in the first shortest answer, if a search that depends on nothing but the
/// board finds it within `nodes`.
pub(crate) fn easy_path(
    board: &TileBoard,
    nodes: u64,
    job: &Job,
) -> Result<Option<Vec<usize>>, Stop> {
    match job.within(nodes, || plain::search(board, job)) {
        Err(Stop::NodeLimit) => Ok(None),
        result => result.map(Some),
    }
}
