//! A block board as text: its one-line form, and the cells of any position.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;

use super::rush_hour::{
    RUSH_HOUR, could_be_cars, exit_anchor, exit_row, faces_exit, usual_red_car,
};
use super::{Axis, BlockBoard, Direction, Floor, Matching, Piece, Rule, Shape, escaped};

/// These mark empty cells in a grid that has no `.`.
pub(crate) const OTHER_EMPTIES: [&str; 3] = ["_", "@", "0"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// All that a reader needs is spelt out.
    Full,
    /// The text that journals know a board by. It leaves out what a stored record may leave out.
    Key,
}

/// A label, a shape and an anchor.
pub(super) type Placed<'a> = (&'a str, &'a Shape, usize);

impl BlockBoard {
    /// For each cell, the label of the piece on it.
    fn labels<'a>(&self, pieces: impl Iterator<Item = Placed<'a>>) -> Vec<Option<&'a str>> {
        let mut cells = vec![None; self.size.cells()];
        for (label, shape, anchor) in pieces {
            for cell in shape.cells(self.size, anchor) {
                cells[cell] = Some(label);
            }
        }
        cells
    }

    pub fn start_labels(&self) -> Vec<Option<&str>> {
        self.labels(self.pieces.iter().map(|piece| (&*piece.label, &piece.shape, piece.anchor)))
    }

    /// Each target takes the label of the next piece of its role.
    pub fn labelled_targets(&self) -> impl Iterator<Item = Placed<'_>> {
        let mut unused: Vec<_> = self.pieces_by_role().into_iter().map(Vec::into_iter).collect();
        self.targets.iter().map(move |target| {
            let piece = unused[target.role].next().expect("every target has a piece");
            (self.pieces[piece].label.as_str(), &target.shape, target.anchor)
        })
    }

    /// A text for each cell. A piece on a gate has `-` after its label.
    fn cell_texts<'a>(&self, labels: &[Option<&'a str>], empty: &'a str) -> Vec<Cow<'a, str>> {
        let is_full = self.floor.iter().zip(labels).all(|cell| cell != (&Floor::Open, &None));
        let written = |label: &'a str| {
            if OTHER_EMPTIES.contains(&label) && is_full {
                format!("%{:02X}", label.as_bytes()[0]).into()
            } else {
                escaped(label)
            }
        };
        let text = |(floor, label): (&Floor, &Option<&'a str>)| match (floor, *label) {
            (Floor::Gate, Some(label)) => written(label) + "-",
            (_, Some(label)) => written(label),
            (Floor::Open, None) => empty.into(),
            (Floor::Wall, None) => "#".into(),
            (Floor::Gate, None) => "-".into(),
        };
        self.floor.iter().zip(labels).map(text).collect()
    }

    pub fn start_cells(&self) -> Vec<Cow<'_, str>> {
        self.cell_texts(&self.start_labels(), ".")
    }

    pub fn goal_cells(&self) -> Vec<Cow<'_, str>> {
        self.cell_texts(&self.labels(self.labelled_targets()), ".")
    }

    /// The start, a row a line, with a bar before each cell.
    #[cfg(feature = "cli")]
    pub(super) fn drawn_rows(&self) -> Vec<String> {
        let is_taken = self.pieces.iter().any(|piece| OTHER_EMPTIES.contains(&&*piece.label));
        let cells = self.cell_texts(&self.start_labels(), if is_taken { "." } else { "0" });
        cells.chunks(self.size.columns).map(|row| format!("|{}", row.join("|"))).collect()
    }

    fn has_empty_cell(&self) -> bool {
        self.covered_cells() < self.floor.iter().filter(|&&floor| floor != Floor::Wall).count()
    }

    /// Whether the 36 characters of Rush Hour say all that there is to say.
    fn is_plain_rush_hour(&self, spelling: Spelling) -> bool {
        let [target] = &self.targets[..] else { return false };
        let is_car = |piece: &Piece| {
            piece.shape.bar_axis().is_some()
                && matches!(piece.label.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z'])
                && !["x", "o", "O"].contains(&piece.label.as_str())
        };
        if !self.has_cars || self.size != RUSH_HOUR || !self.pieces.iter().all(is_car) {
            return false;
        }
        let mut wanted = self.pieces.iter().filter(|piece| piece.role.is_some());
        let (Some(red), None) = (wanted.next(), wanted.next()) else { return false };
        let row = self.floor.chunks(self.size.columns).nth(exit_row(self.size)).unwrap_or_default();
        let lies_there = |label: &str| {
            label == "x" && row.windows(2).any(|pair| pair == [Floor::Wall; 2])
                || self.pieces.iter().any(|piece| {
                    piece.label == label
                        && faces_exit(self.size, &piece.shape, piece.anchor, Direction::Right)
                })
        };
        let usual = usual_red_car(lies_there);
        let has_other_x = red.label != "X" && self.pieces.iter().any(|piece| piece.label == "X");
        let is_settled = match spelling {
            Spelling::Full => usual.is_some() && !has_other_x && self.has_empty_cell(),
            Spelling::Key => usual.is_some() || !has_other_x,
        };
        is_settled
            && red.label == usual.unwrap_or("A")
            && red.mobility.axis == Some(Axis::Horizontal)
            && target.anchor == exit_anchor(self.size, &red.shape, red.anchor, Direction::Right)
            && !self.floor.contains(&Floor::Gate)
    }

    /// The rules that give this board, if its goal is matched so.
    pub fn rules(&self, matching: Matching) -> Vec<Rule> {
        let labels = |test: &dyn Fn(&Piece) -> bool| {
            let pieces = self.pieces.iter().filter(|piece| test(piece));
            Some(pieces.map(|piece| piece.label.clone()).collect::<Vec<_>>())
                .filter(|labels| !labels.is_empty())
        };
        let keeping_to = |axis| {
            let is_car = |piece: &Piece| self.has_cars && piece.shape.bar_axis().is_some();
            labels(&|piece| piece.mobility.axis == Some(axis) && !is_car(piece))
        };
        let mut rules = Vec::new();
        if matching == Matching::Label {
            let groups = self.pieces_by_role().into_iter().filter(|pieces| pieces.len() > 1);
            let label = |piece: usize| self.pieces[piece].label.clone();
            rules.extend(groups.map(|pieces| Rule::Alike(pieces.into_iter().map(label).collect())));
        }
        let is_split = self.pieces.iter().any(|piece| !piece.shape.is_connected());
        rules.extend(keeping_to(Axis::Horizontal).map(Rule::Horizontal));
        rules.extend(keeping_to(Axis::Vertical).map(Rule::Vertical));
        if self.has_cars {
            rules.push(Rule::Cars);
        }
        if is_split {
            rules.push(Rule::Split);
        }
        rules.extend(labels(&|piece| piece.mobility.passes_gates).map(Rule::Gate));
        rules
    }

    /// Whether the text must say `by label` or `by shape`.
    fn needs_matching(&self, spelling: Spelling) -> bool {
        let mut counts = HashMap::default();
        for piece in &self.pieces {
            *counts.entry(&piece.shape).or_insert(0) += 1;
        }
        let matters = self.targets.iter().any(|target| counts[&target.shape] > 1);
        let is_whole = self.targets.len() == self.pieces.len();
        let is_implied = match self.matching {
            Matching::Label => !is_whole,
            Matching::Shape => is_whole && spelling == Spelling::Key && !self.is_of_cells(),
        };
        // A bare drawing with no empty cell is taken for a mistake.
        matters && !is_implied || spelling == Spelling::Full && !self.has_empty_cell()
    }

    /// One line: a Rush Hour string, or `START -> GOAL` with `/` between rows, then any rules.
    pub fn write(&self, spelling: Spelling, out: &mut impl fmt::Write) -> fmt::Result {
        let start = self.start_cells();
        if self.is_plain_rush_hour(spelling) {
            return out.write_str(&start.concat().replace('#', "x"));
        }
        let goal = self.goal_cells();

        // Bars keep long labels apart, and keep digits from being read as numbered tiles.
        let is_letter = |cell: &Cow<str>| {
            cell.chars().count() == 1 && !cell.starts_with(|first: char| first.is_ascii_digit())
        };
        let is_plain = self.size.cells() > 1 && start.iter().chain(&goal).all(is_letter);
        let text = |cells: &[Cow<str>]| {
            let row = |row: &[Cow<str>]| {
                if is_plain { row.concat() } else { format!("|{}", row.join("|")) }
            };
            let rows = cells.chunks(self.size.columns).map(row).collect::<Vec<_>>().join("/");
            // A lone row needs the slash to show its shape.
            if self.size.rows == 1 { rows + "/" } else { rows }
        };
        write!(out, "{} -> {}", text(&start), text(&goal))?;
        if !is_plain || self.needs_matching(spelling) {
            write!(out, " by {}", <&str>::from(self.matching))?;
        }
        let mut rules = self.rules(self.matching);
        let shapes = self.pieces.iter().map(|piece| &piece.shape);
        if spelling == Spelling::Full && !self.has_cars && could_be_cars(self.size, shapes) {
            rules.push(Rule::Free);
        }
        for (number, rule) in rules.iter().enumerate() {
            write!(out, "{}{rule}", if number == 0 { " with " } else { ", " })?;
        }
        Ok(())
    }
}

impl fmt::Display for BlockBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Spelling::Full, out)
    }
}
