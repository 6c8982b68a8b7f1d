//! Every position at one distance from the goal, for boards small enough to list.

use foldhash::HashSet;

use super::packed::{TileKey, TileSpace};
use crate::puzzle::TileBoard;
use crate::search::Space;

/// The starts whose shortest answer to `board`'s goal has `length` moves, sorted.
/// The board must be a single line, or have at most 16 cells.
pub(crate) fn layer(board: &TileBoard, length: usize) -> Vec<Vec<u16>> {
    let (size, goal_blank) = (board.size, board.goal_blank());
    let mut starts: Vec<Vec<u16>> = if size.is_line() {
        let slid = |blank: usize| {
            let mut tiles = board.goal.clone();
            tiles.remove(goal_blank);
            tiles.insert(blank, 0);
            tiles
        };
        (0..size.cells()).filter(|blank| blank.abs_diff(goal_blank) == length).map(slid).collect()
    } else {
        let space = TileSpace::<u64>::new(size, goal_blank);
        let (mut previous, mut current) = (HashSet::default(), HashSet::from_iter([space.goal]));
        for _ in 0..length {
            let mut children = Vec::new();
            space.expand(&Vec::from_iter(current.iter().copied()), &mut children);
            let next = children.into_iter().filter(|child| !previous.contains(child)).collect();
            previous = std::mem::replace(&mut current, next);
            if current.is_empty() {
                break;
            }
        }
        current
            .into_iter()
            .map(|key| {
                (0..size.cells()).map(|cell| board.goal[key.tile(cell) ^ goal_blank]).collect()
            })
            .collect()
    };
    starts.sort_unstable();
    starts
}
