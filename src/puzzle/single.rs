//! The rule `single`, which makes each cell a piece of its own.

use foldhash::{HashMap, HashSet};

use super::{Draft, Placement, Rule};

/// For each label as it was drawn, the names of its cells in reading order.
type Names = HashMap<String, Vec<String>>;

/// `r1`, `r2`... A label on one cell keeps its name. Where two names would meet, as the first `1`
/// and a drawn `11` do, an `_` comes before each number.
fn names_of(pieces: &[Placement]) -> Names {
    let mut joint = String::new();
    loop {
        let names_for = |piece: &Placement| match piece.shape.area() {
            1 => vec![piece.label.clone()],
            cells => (1..=cells).map(|number| format!("{}{joint}{number}", piece.label)).collect(),
        };
        let names: Names =
            pieces.iter().map(|piece| (piece.label.clone(), names_for(piece))).collect();
        let mut seen = HashSet::default();
        if names.values().flatten().all(|name| seen.insert(name)) {
            return names;
        }
        joint.push('_');
    }
}

impl Draft {
    /// Cuts every piece into cells, which are alike.
    pub(super) fn cut_into_cells(&mut self) -> Result<(), super::PuzzleError> {
        let names = names_of(&self.start);
        for pieces in [&mut self.start, &mut self.goal] {
            for piece in std::mem::take(pieces) {
                let own = names.get(&piece.label).map_or(&[][..], Vec::as_slice);
                if own.len() < piece.shape.area() {
                    return Err(piece.fault("has more cells in the goal than in the start"));
                }
                for (cell, name) in piece.shape.cells(self.size, piece.anchor).zip(own) {
                    pieces.push(Placement::new(name.clone(), self.size, &[cell], piece.line));
                }
            }
        }
        for labels in self.rules.iter_mut().filter_map(Rule::labels_mut) {
            let cells_of =
                |label: &String| names.get(label).cloned().unwrap_or(vec![label.clone()]);
            *labels = labels.iter().flat_map(cells_of).collect();
        }
        self.rules.extend(names.into_values().map(Rule::Alike));
        Ok(())
    }
}
