//! Whole layers of positions, for boards small enough to list.

use std::ops::RangeInclusive;

use super::packed::{TileSpace, start_key, tiles_of};
use crate::puzzle::{Metric, TileBoard};
use crate::resources::{Job, Stop};
use crate::search::survey;

/// No machine has the time or memory to list the positions of a larger board.
pub(crate) const MOST_SURVEYED_CELLS: usize = 12;

/// The tiles of some starts.
type TileStarts = Vec<Vec<u16>>;

/// For each of `lengths` that a shortest answer to `board`'s goal has, the starts, sorted; and the
/// greatest length seen. The board must be a single line, or have at most 16 cells.
pub(crate) fn layers(
    board: &TileBoard,
    metric: Metric,
    lengths: &RangeInclusive<usize>,
    job: &Job,
) -> Result<(Vec<TileStarts>, usize), Stop> {
    let cells = board.size.cells();
    let (mut layers, longest): (Vec<TileStarts>, _) = if board.size.is_line() {
        let solved = TileBoard { start: board.goal.clone(), ..board.clone() };
        let slid = |blank| {
            if blank == board.goal_blank() { board.goal.clone() } else { solved.after(blank).start }
        };
        let of_length = |length| {
            (0..cells)
                .filter(|&blank| line_length(board, metric, blank) == length)
                .map(slid)
                .collect()
        };
        let longest = line_length(board, metric, 0).max(line_length(board, metric, cells - 1));
        ((*lengths.start()..=longest.min(*lengths.end())).map(of_length).collect(), longest)
    } else {
        let space = TileSpace::<u64>::new(board, metric);
        let (layers, longest) = survey::at_distances(&space, vec![space.goal], lengths, job)?;
        (
            layers
                .into_iter()
                .map(|keys| keys.into_iter().map(|key| tiles_of(key, board)).collect())
                .collect(),
            longest,
        )
    };
    layers.iter_mut().for_each(|starts| starts.sort_unstable());
    Ok((layers, longest))
}

/// The moves that a single line takes, with its blank on `blank`.
fn line_length(board: &TileBoard, metric: Metric, blank: usize) -> usize {
    blank.abs_diff(board.goal_blank()).min(if metric == Metric::Multi { 1 } else { usize::MAX })
}

/// How many positions the start can reach, and one farthest from the goal, with its distance.
/// The board must be a single line, or have at most [`MOST_SURVEYED_CELLS`].
pub(crate) fn whole_space(
    board: &TileBoard,
    metric: Metric,
    job: &Job,
) -> Result<(u64, Option<(TileBoard, usize)>), Stop> {
    let (cells, at) = (board.size.cells(), |start| TileBoard { start, ..board.clone() });
    if board.size.is_line() {
        let (layers, longest) = layers(board, metric, &(0..=cells), job)?;
        return Ok((
            cells as u64,
            board.is_solvable().then(|| (at(layers[longest][0].clone()), longest)),
        ));
    }
    let space = TileSpace::<u64>::new(board, metric);
    let (positions, goals) = survey::reachable(&space, start_key(board), job)?;
    let hardest = survey::farthest(&space, goals, job)?;
    Ok((positions, hardest.map(|(key, length)| (at(tiles_of(key, board)), length))))
}
