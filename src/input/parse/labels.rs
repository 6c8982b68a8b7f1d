//! What the cells of a drawing of blocks hold: floor, and labelled pieces.

use foldhash::HashMap;

use super::drawing::Drawing;
use super::tiles::is_numbered;
use crate::input::cells::tile;
use crate::puzzle::{
    Draft, Floor, OTHER_EMPTIES, Placement, PuzzleError, PuzzleErrorKind, Rule, Shape, Size,
    unescaped,
};

/// The pieces are in the order of their first cells.
pub(super) struct Contents {
    pub floor: Vec<Floor>,
    pub pieces: Vec<Placement>,
}

/// `floor_of` tells the marks for the floor, besides `.` and `#`, from labels.
pub(super) fn contents(
    drawing: &Drawing,
    size: Size,
    floor_of: impl Fn(&str) -> Option<Floor>,
) -> Contents {
    if let Some(pieces) = arrow_pieces(drawing, size) {
        return Contents { floor: vec![Floor::Open; size.cells()], pieces };
    }
    let mut floor = Vec::with_capacity(size.cells());
    let mut numbers = HashMap::default();
    let mut labelled: Vec<(&str, Vec<usize>)> = Vec::new();
    for (cell, text) in drawing.cells().enumerate() {
        let bare = match text {
            "" | "." => Some(Floor::Open),
            "#" => Some(Floor::Wall),
            _ => floor_of(text),
        };
        let on_gate = text.strip_suffix('-').filter(|_| bare.is_none());
        floor.push(bare.or(on_gate.map(|_| Floor::Gate)).unwrap_or(Floor::Open));
        if bare.is_none() {
            let label = on_gate.unwrap_or(text);
            let number = *numbers.entry(label).or_insert(labelled.len());
            if number == labelled.len() {
                labelled.push((label, Vec::new()));
            }
            labelled[number].1.push(cell);
        }
    }
    let piece = |(label, cells): (&str, Vec<usize>)| {
        Placement::new(unescaped(label).into(), size, &cells, Some(drawing.line_of(cells[0])))
    };
    Contents { floor, pieces: labelled.into_iter().map(piece).collect() }
}

/// A drawing with no empty cell more likely marks its empty cells in a way that is not known.
pub(super) fn check_room(draft: &Draft) -> Result<(), PuzzleError> {
    let covered: usize = draft.start.iter().map(|piece| piece.shape.area()).sum();
    if covered < draft.floor.iter().filter(|&&floor| floor != Floor::Wall).count() {
        return Ok(());
    }
    Err(PuzzleError::of_kind(
        PuzzleErrorKind::NoEmptyCell,
        "no cell is empty: mark the empty ones with `.`",
    ))
}

/// The shape and anchor of the cells marked `mark`, if they are one bar.
pub(super) fn bar_of(drawing: &Drawing, size: Size, mark: &str) -> Option<(Shape, usize)> {
    let marked = drawing.cells().enumerate().filter(|(_, cell)| *cell == mark);
    let cells: Vec<_> = marked.map(|(cell, _)| cell).collect();
    (cells.len() > 1).then(|| Shape::of(size, &cells)).filter(|bar| bar.0.bar_axis().is_some())
}

/// A label for piece `number`, from 0. It is none that Rush Hour gives a meaning, but for `A`.
pub(super) fn made_up_label(number: usize) -> String {
    let mut letters = ('A'..='Z').filter(|letter| !"ORX".contains(*letter));
    letters.nth(number).map_or_else(|| (number + 1).to_string(), String::from)
}

/// The pieces of a Hua Rong Dao drawing, which names shapes: `^` above `v` and `<>` are
/// dominoes, `1` is the large block, and each `2` is a single cell.
pub(super) fn arrow_pieces(drawing: &Drawing, size: Size) -> Option<Vec<Placement>> {
    let is_mark = |cell: &str| ["^", "v", "<", ">", "1", "2", "."].contains(&cell);
    if drawing.has_bars || !drawing.cells().all(is_mark) {
        return None;
    }
    let cells: Vec<_> = drawing.cells().collect();
    let has = |marks: &[&str]| cells.iter().any(|cell| marks.contains(cell));
    if !has(&["^", "<"]) || !has(&["1", "2", "<"]) {
        return None;
    }

    let mut pieces = Vec::new();
    let mut taken = vec![false; cells.len()];
    for (cell, &mark) in cells.iter().enumerate() {
        let right = cell + 1;
        let below = cell + size.columns;
        let has_right = right % size.columns > 0;
        let parts = match mark {
            _ if mark == "." || taken[cell] => continue,
            "2" => vec![(cell, mark)],
            "^" => vec![(cell, mark), (below, "v")],
            "<" if has_right => vec![(cell, mark), (right, ">")],
            "1" if has_right => [cell, right, below, below + 1].map(|cell| (cell, mark)).to_vec(),
            _ => return None,
        };
        for &(cell, mark) in &parts {
            (cells.get(cell) == Some(&mark) && !taken[cell]).then(|| taken[cell] = true)?;
        }
        let covered: Vec<_> = parts.into_iter().map(|part| part.0).collect();
        let line = Some(drawing.line_of(cell));
        pieces.push(Placement::new(made_up_label(pieces.len()), size, &covered, line));
    }
    Some(pieces)
}

pub(super) fn is_empty_mark(cell: &str) -> bool {
    cell == "." || OTHER_EMPTIES.contains(&cell)
}

pub(super) fn has_gate_rule(rules: &[Rule]) -> bool {
    rules.iter().any(|rule| matches!(rule, Rule::Gate(_)))
}

/// Under the rule `cars`, Rush Hour's own marks for an empty cell and a wall hold too.
pub(super) fn marks(
    start: &Drawing,
    size: Size,
    rules: &[Rule],
) -> impl Fn(&str) -> Option<Floor> + use<> {
    let has_dots = start.has(".");
    let has_gates = has_gate_rule(rules);
    let is_fogleman = rules.contains(&Rule::Cars)
        && !has_dots
        && start.has("o")
        && bar_of(start, size, "o").is_none();
    // Numbered tiles may spell their blanks in any way, if nothing else is empty.
    let is_tiles = !start.has_bars && !start.cells().any(is_empty_mark) && is_numbered(start);
    // Letters too may have a star for their one blank.
    let has_empties = start.cells().any(|cell| is_empty_mark(cell) || ["", "-"].contains(&cell));
    let is_starred = !has_empties && start.cells().filter(|&cell| cell == "*").count() == 1;
    move |cell| match cell {
        "*" if is_starred => Some(Floor::Open),
        "-" => Some(if has_gates { Floor::Gate } else { Floor::Open }),
        "o" if is_fogleman => Some(Floor::Open),
        "x" if is_fogleman => Some(Floor::Wall),
        _ if is_tiles && tile(cell) == Some(0) => Some(Floor::Open),
        _ => (!has_dots && OTHER_EMPTIES.contains(&cell)).then_some(Floor::Open),
    }
}
