//! The drawn goal of a block board, and how it names the pieces that it wants.

use foldhash::HashMap;

use super::drawing::Drawing;
use super::labels::{Contents, arrow_pieces, contents, is_empty_mark, marks};
use super::tiles;
use crate::puzzle::{Draft, Floor, Matching, OTHER_EMPTIES, Placement, PuzzleError, Rule, Size};

/// In a goal, any piece or none.
pub(super) const ANYTHING: &str = "?";

/// Gives `draft` the pieces of `goal`, and the gates that only the goal shows.
pub(super) fn set_goal(
    draft: &mut Draft,
    start: &Drawing,
    goal: &Drawing,
) -> Result<(), PuzzleError> {
    let size = draft.size;
    goal.check_as_goal(size)?;
    let start_marks = marks(start, size, &draft.rules);
    let star = (goal.has("*") && tiles::is_numbered(start)).then_some("*");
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
                let cause = "there is a wall or a gate where the start has none";
                return Err(PuzzleError::at(goal.line_of(cell), cause).on_cells([cell]).in_goal());
            }
        }
    }
    let may_split = draft.rules.iter().any(|rule| matches!(rule, Rule::Split | Rule::Single));
    if let Some(piece) = pieces.iter().find(|piece| !may_split && !piece.shape.is_connected()) {
        return Err(piece.split_fault().in_goal());
    }
    let area = |pieces: &[Placement]| pieces.iter().map(|piece| piece.shape.area()).sum::<usize>();
    let wants_empty = empties.contains(&ANYTHING)
        && goal.has(ANYTHING)
        && goal.cells().any(|cell| is_empty_mark(cell) && floor_of(cell).is_some());
    if wants_empty && area(&pieces) < area(&draft.start) {
        return Err(
            "a goal that leaves pieces out cannot demand an empty cell: write `?` there too".into(),
        );
    }
    draft.goal = pieces;
    Ok(())
}

/// Whether the drawing names shapes rather than pieces, so that only shapes can be matched.
pub(super) fn is_unlabelled(start: &Drawing, size: Size) -> bool {
    arrow_pieces(start, size).is_some()
}

/// How a goal that does not say so is matched. In a stored record, `is_stored`, the order of the
/// labels settles what would otherwise be refused.
pub(super) fn matching(
    draft: &Draft,
    start: &Drawing,
    is_stored: bool,
) -> Result<Matching, PuzzleError> {
    if is_unlabelled(start, draft.size) {
        return Ok(Matching::Shape);
    }
    let has_groups = draft.rules.iter().any(|rule| matches!(rule, Rule::Alike(_) | Rule::Single));
    if has_groups || draft.goal.len() != draft.start.len() {
        return Ok(Matching::Label);
    }
    let shapes: HashMap<_, _> =
        draft.start.iter().map(|piece| (&piece.label, &piece.shape)).collect();
    let is_stranger = |piece: &&Placement| shapes.get(&piece.label) != Some(&&piece.shape);
    let strangers: Vec<_> = draft.goal.iter().filter(is_stranger).collect();
    let is_of_cells = draft.start.iter().all(|piece| piece.shape.area() == 1);
    if is_stored {
        let is_reordered =
            draft.start.iter().zip(&draft.goal).any(|(one, other)| one.label != other.label);
        let is_by_label = is_of_cells && is_reordered && strangers.is_empty();
        return Ok(if is_by_label { Matching::Label } else { Matching::Shape });
    }
    let lower: HashMap<_, _> =
        shapes.iter().map(|(label, &shape)| (label.to_lowercase(), shape)).collect();
    let has_other_case =
        |piece: &&Placement| lower.get(&piece.label.to_lowercase()) == Some(&&piece.shape);
    match strangers[..] {
        [first, ..] if strangers.iter().all(has_other_case) => {
            Err(first.fault("has another letter case in the start").in_goal())
        }
        // The check of the draft then names the label that is wrong.
        _ if is_of_cells || strangers.len() == 1 => Ok(Matching::Label),
        [] => match like_pieces(&draft.start) {
            Some((one, other)) => {
                let cause = format!(
                    "{one} and {other} have one shape, so the goal may want each in its own place, or let them swap: write `by label` or `by shape` after it"
                );
                Err(PuzzleError::ambiguous(cause).advising("or give --match"))
            }
            None => Ok(Matching::Shape),
        },
        _ => Ok(Matching::Shape),
    }
}

/// The labels of two pieces that have one shape.
fn like_pieces(pieces: &[Placement]) -> Option<(&str, &str)> {
    let mut seen = HashMap::default();
    pieces.iter().find_map(|piece| Some((seen.insert(&piece.shape, &*piece.label)?, &*piece.label)))
}
