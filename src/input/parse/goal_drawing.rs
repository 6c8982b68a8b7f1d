//! The drawn goal of a block board, and how it names the pieces that it wants.

use foldhash::HashMap;

use super::blocks::marks;
use super::drawing::Drawing;
use super::labels::{Contents, arrow_pieces, contents};
use super::tiles;
use crate::puzzle::{Draft, Floor, Matching, OTHER_EMPTIES, Placement, PuzzleError, Rule};

/// In a goal, any piece or none.
pub(super) const ANYTHING: &str = "?";

pub(super) fn is_empty_mark(cell: &str) -> bool {
    cell == "." || OTHER_EMPTIES.contains(&cell)
}

/// Gives `draft` the pieces of `goal`, and the gates that only the goal shows.
pub(super) fn set_goal(
    draft: &mut Draft,
    start: &Drawing,
    goal: &Drawing,
) -> Result<(), PuzzleError> {
    let size = draft.size;
    match goal.shown().map_err(|fault| fault.within("in the goal"))? {
        Some(other) if other != size => {
            return Err(format!("the board is {size}, but its goal is {other}").into());
        }
        None if goal.count() != size.cells() => {
            let other = goal.count();
            return Err(
                format!("the board has {} cells, but its goal has {other}", size.cells()).into()
            );
        }
        _ => {}
    }
    let start_marks = marks(start, size, &draft.rules);
    let star = (goal.cells().any(|cell| cell == "*") && tiles::is_likely(start)).then_some("*");
    let is_label = |mark: &&str| draft.start.iter().any(|piece| piece.label == *mark);
    let empties: Vec<_> = OTHER_EMPTIES
        .into_iter()
        .chain([ANYTHING])
        .chain(star)
        .filter(|mark| !is_label(mark))
        .collect();
    let floor_of = |cell: &str| {
        if empties.contains(&cell) {
            Some(Floor::Open)
        } else {
            start_marks(cell).filter(|_| !OTHER_EMPTIES.contains(&cell))
        }
    };
    let Contents { floor, pieces } = contents(goal, size, floor_of);
    for (cell, (drawn, text)) in floor.into_iter().zip(start.cells()).enumerate() {
        let is_covered = text != "." && start_marks(text).is_none();
        match (drawn, draft.floor[cell]) {
            (Floor::Open, _) | (Floor::Wall, Floor::Wall) | (Floor::Gate, Floor::Gate) => {}
            (Floor::Gate, Floor::Open) if is_covered => draft.floor[cell] = Floor::Gate,
            _ => {
                let cause = "the goal has a wall or a gate where the start has none";
                return Err(PuzzleError::at(goal.line_of(cell), cause));
            }
        }
    }
    let may_split = draft.rules.iter().any(|rule| matches!(rule, Rule::Split | Rule::Single));
    if let Some(piece) = pieces.iter().find(|piece| !may_split && !piece.shape.is_connected()) {
        return Err(piece.split_fault().within("in the goal"));
    }
    draft.goal = pieces;
    Ok(())
}

/// For each piece of the start, the anchor of the goal's piece of that label and shape.
pub(super) fn labelled_anchors(draft: &Draft) -> Vec<Option<usize>> {
    let drawn: HashMap<_, _> = draft.goal.iter().map(|piece| (&piece.label, piece)).collect();
    let anchor = |piece: &Placement| {
        drawn.get(&piece.label).filter(|drawn| drawn.shape == piece.shape).map(|drawn| drawn.anchor)
    };
    draft.start.iter().map(anchor).collect()
}

/// Whether every piece is one cell, and the goal draws them all with their labels.
pub(super) fn is_like_tiles(draft: &Draft) -> bool {
    draft.start.iter().all(|piece| piece.shape.area() == 1)
        && labelled_anchors(draft).iter().all(Option::is_some)
}

pub(super) fn matching(draft: &Draft, start: &Drawing, stated: Option<Matching>) -> Matching {
    let has_groups = draft.rules.iter().any(|rule| matches!(rule, Rule::Alike(_) | Rule::Single));
    let is_whole = draft.goal.len() == draft.start.len() && !has_groups;
    // Older records write a goal by shape with its labels in the start's order.
    let is_reordered =
        draft.start.iter().zip(&draft.goal).any(|(one, other)| one.label != other.label);
    match stated {
        _ if arrow_pieces(start, draft.size).is_some() => Matching::Shape,
        Some(matching) => matching,
        None if !is_whole || is_reordered && is_like_tiles(draft) => Matching::Label,
        None => Matching::Shape,
    }
}
