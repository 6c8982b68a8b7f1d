//! Sliding blocks: the floor, the pieces and the goal.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use smallvec::SmallVec;
use strum::{IntoStaticStr, VariantArray};

use super::{Axis, Direction, Metric, Shape, Size};

/// The most pieces on a block board.
pub(crate) const MAX_PIECES: usize = 65_535;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Floor {
    Open,
    Wall,
    Gate,
}

/// Where the rules let a piece go. Replay and every move generator ask these two questions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Mobility {
    pub axis: Option<Axis>,
    pub passes_gates: bool,
}

impl Mobility {
    pub fn may_slide(self, direction: Direction) -> bool {
        self.axis.is_none_or(|axis| direction.is_vertical() == (axis == Axis::Vertical))
    }

    pub fn may_cover(self, floor: Floor) -> bool {
        floor == Floor::Open || floor == Floor::Gate && self.passes_gates
    }
}

/// How a drawn goal names the pieces that it wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Matching {
    Label,
    Shape,
}

/// Pieces that the goal takes in any order share a role. It is the number of their first target.
pub(crate) type Role = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub label: String,
    pub shape: Shape,
    pub anchor: usize,
    pub mobility: Mobility,
    /// `None` if the goal has no use for it.
    pub role: Option<Role>,
}

impl Piece {
    /// The axis that `+` and `-` are along: the one that it keeps to, or else a bar's.
    pub fn sign_axis(&self) -> Option<Axis> {
        self.mobility.axis.or(self.shape.bar_axis())
    }
}

/// A place that the goal wants filled by a piece of one role.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub shape: Shape,
    pub anchor: usize,
    pub role: Role,
}

/// A direction for each cell travelled.
pub(crate) type Route = SmallVec<[Direction; 16]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockMove {
    pub piece: usize,
    pub route: Route,
}

/// A checked board. Pieces and targets are in the order of their anchors.
#[derive(Clone, Debug, Eq)]
pub(crate) struct BlockBoard {
    pub size: Size,
    pub floor: Vec<Floor>,
    pub pieces: Vec<Piece>,
    pub targets: Vec<Target>,
    /// The rule `cars`, which is already in each bar's mobility, and also sets the usual metric.
    pub has_cars: bool,
    /// Only how the goal is printed: the roles hold its meaning.
    pub matching: Matching,
}

impl PartialEq for BlockBoard {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Hash for BlockBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

impl BlockBoard {
    fn meaning(&self) -> (Size, &[Floor], &[Piece], &[Target], bool) {
        (self.size, &self.floor, &self.pieces, &self.targets, self.has_cars)
    }

    pub fn usual_metric(&self) -> Metric {
        if self.has_cars { Metric::Line } else { Metric::Step }
    }

    pub fn covered_cells(&self) -> usize {
        self.pieces.iter().map(|piece| piece.shape.area()).sum()
    }

    pub fn is_of_cells(&self) -> bool {
        self.pieces.iter().all(|piece| piece.shape.area() == 1)
    }

    /// The empty cell, if there is just one and every piece is one cell.
    pub fn blank(&self) -> Option<usize> {
        let labels = self.is_of_cells().then(|| self.start_labels())?;
        let is_empty = |&cell: &usize| labels[cell].is_none() && self.floor[cell] != Floor::Wall;
        let mut empty = (0..labels.len()).filter(is_empty);
        empty.next().filter(|_| empty.next().is_none())
    }

    pub fn anchors(&self) -> Vec<usize> {
        self.pieces.iter().map(|piece| piece.anchor).collect()
    }

    /// The same puzzle, started with its pieces at `anchors`.
    pub fn started_at(&self, anchors: &[usize]) -> Self {
        let mut board = self.clone();
        for (piece, &anchor) in board.pieces.iter_mut().zip(anchors) {
            piece.anchor = anchor;
        }
        board.pieces.sort_by_key(|piece| piece.anchor);
        board
    }

    pub fn pieces_by_label(&self) -> HashMap<&str, usize> {
        self.pieces.iter().map(|piece| piece.label.as_str()).zip(0..).collect()
    }

    /// For each role, its pieces in order. Numbers that are no role have none.
    pub fn pieces_by_role(&self) -> Vec<Vec<usize>> {
        let mut by_role = vec![Vec::new(); self.targets.len()];
        for (number, piece) in self.pieces.iter().enumerate() {
            if let Some(role) = piece.role {
                by_role[role].push(number);
            }
        }
        by_role
    }
}
