//! Whether a drawing in numbers is of tiles or of blocks. A slip must not turn one into the other.

use super::drawing::Drawing;
use super::goal_drawing::{ANYTHING, is_empty_mark};
use super::tiles;
use crate::input::cells::tile;

/// The cells that are not floor, sorted.
fn labels<'a>(drawing: &Drawing<'a>) -> Vec<&'a str> {
    let is_floor = |cell: &&str| tile(cell) == Some(0) || ["#", "@"].contains(cell);
    let mut labels: Vec<_> = drawing.cells().filter(|cell| !is_floor(cell)).collect();
    labels.sort_unstable();
    labels
}

fn repeated<'a>(sorted: &[&'a str]) -> Vec<&'a str> {
    sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
}

/// Whether the goal bears out that a start in numbers is meant as blocks: it has the same blanks,
/// walls or repeats, or it leaves more open than a slip could.
pub(super) fn are_blocks(start: &Drawing, goal: &Drawing) -> bool {
    let has_wildcards = goal.cells().any(|cell| cell == ANYTHING);
    if !has_wildcards && tiles::tiles_of(start).is_ok() && tiles::tiles_of(goal).is_ok() {
        return false;
    }
    let own = labels(start);
    let wanted = labels(goal);
    let own_repeats = repeated(&own);
    let wanted_repeats = repeated(&wanted);
    let is_partial = goal.cells().filter(|cell| is_empty_mark(cell)).count() > 2;
    own == wanted
        || own_repeats.iter().any(|label| wanted_repeats.binary_search(label).is_ok())
        || is_partial
        || has_wildcards && own_repeats.len() != 1
}
