//! IDA* on one position that is changed in place, for boards without tables.
//!
//! [`ida`](super::ida) copies packed nodes in batches, so that their table reads overlap. Here there
//! are no reads to overlap, and a position may be too large to copy. It runs on one thread, so the
//! nodes that it takes depend on the board alone.

use crate::runtime::{Job, Stop};

/// Nodes are counted against the job in batches of this many.
const BATCH: usize = 256;

pub(crate) trait InPlace {
    /// What is kept of a position on the path: enough to go back to it, and its untried moves.
    type Frame;

    /// All answers differ in length by a multiple of this.
    const LENGTH_STEP: usize;

    fn is_goal(&self) -> bool;

    /// The frame of the start, which the position is at.
    fn root(&self) -> Self::Frame;

    /// Makes the next untried move of `top`, in move order. Gives the new position's frame, and at
    /// most the moves from there to the goal.
    fn advance(&mut self, top: &mut Self::Frame) -> Option<(Self::Frame, usize)>;

    /// Undoes the last move, which was made from `frame`.
    fn go_back(&mut self, frame: &Self::Frame);
}

/// The frames after the start of the first shortest answer. There must be an answer, and none has
/// fewer moves than `bound`, which must be a length that one could have.
pub(crate) fn search<P: InPlace>(
    position: &mut P,
    mut bound: usize,
    job: &Job,
) -> Result<impl Iterator<Item = P::Frame> + use<P>, Stop> {
    let mut path = Vec::new();
    let mut unreported = 0;
    while !position.is_goal() {
        if path.is_empty() {
            job.prove_at_least(bound);
            path.push(position.root());
        }
        let depth = path.len();
        let Some((child, heuristic)) = position.advance(&mut path[depth - 1]) else {
            path.pop();
            match path.last() {
                Some(above) => position.go_back(above),
                None => bound += P::LENGTH_STEP,
            }
            continue;
        };
        if depth + heuristic <= bound {
            path.push(child);
        } else {
            position.go_back(&path[depth - 1]);
        }
        unreported += 1;
        if unreported == BATCH {
            job.spend(std::mem::take(&mut unreported))?;
        }
    }
    // The answer is found, so it stands even if a limit has just passed.
    _ = job.spend(unreported);
    Ok(path.into_iter().skip(1))
}
