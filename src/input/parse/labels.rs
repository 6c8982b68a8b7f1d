//! What the cells of a drawing of blocks hold: floor, and labelled pieces.

use foldhash::HashMap;

use super::drawing::Drawing;
use crate::puzzle::{Floor, Placement, Size, unescaped};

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
