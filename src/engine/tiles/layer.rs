//! Whole layers of positions, for boards small enough to list.

use std::ops::RangeInclusive;

use super::packed::{TileSpace, start_key, tiles_of};
use crate::engine::search::Starts;
use crate::engine::search::bidirectional::survey::{self, Shells};
use crate::puzzle::{Metric, TileBoard};
use crate::runtime::{Job, Stop};

/// No machine has the time or memory to list the positions of a larger board.
pub(crate) const MOST_SURVEYED_CELLS: usize = 12;

/// The starts whose length toward `board`'s goal is among `lengths`, each length's in the order of
/// their tiles. The board must be a single line, or have at most 16 cells.
pub(crate) fn starts(
    board: &TileBoard,
    metric: Metric,
    lengths: &RangeInclusive<usize>,
    job: &Job,
) -> Result<Starts<TileBoard>, Stop> {
    let solved = TileBoard::solved(board.size, board.goal.clone());
    if board.size.is_line() {
        let cells = board.size.cells();
        let longest = line_length(board, metric, 0).max(line_length(board, metric, cells - 1));
        // The farther left the blank, which is 0, the earlier the start.
        let of_length = |length| {
            (0..cells).filter(|&blank| line_length(board, metric, blank) == length).collect()
        };
        let keys = (*lengths.start()..=longest.min(*lengths.end())).map(of_length).collect();
        let slid = move |blank| {
            if blank == solved.goal_blank() { solved.clone() } else { solved.after(blank) }
        };
        return Ok(Starts::new(Shells { keys, longest, room: job.memory.reservation() }, slid));
    }
    let space = TileSpace::<u64>::new(board, metric);
    let mut shells = survey::at_distances(&space, vec![space.goal], lengths, job)?;
    for keys in &mut shells.keys {
        for key in keys.iter_mut() {
            *key =
                tiles_of(*key, board).iter().fold(0, |digits, &tile| digits << 4 | u64::from(tile));
        }
        keys.sort_unstable();
    }
    let unpacked = move |digits: u64| {
        let tiles = (0..solved.size.cells()).rev().map(|place| (digits >> (4 * place) & 15) as u16);
        TileBoard { start: tiles.collect(), ..solved.clone() }
    };
    Ok(Starts::new(shells, unpacked))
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
    let cells = board.size.cells();
    let at = |start| TileBoard { start, ..board.clone() };
    if board.size.is_line() {
        let all = starts(board, metric, &(0..=cells), job)?;
        let hardest = board.is_solvable().then(|| (all.get(all.longest, 0), all.longest));
        return Ok((cells as u64, hardest));
    }
    let space = TileSpace::<u64>::new(board, metric);
    let (positions, goals) = survey::reachable(&space, start_key(board), job)?;
    let hardest = survey::farthest(&space, goals, job)?;
    Ok((positions, hardest.map(|(key, length)| (at(tiles_of(key, board)), length))))
}
