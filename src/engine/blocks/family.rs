//! What boards must have in common to share a goal perimeter: everything but where the pieces start.

use crate::puzzle::{Axis, BlockBoard, Floor, Metric, Mobility, Piece, Shape, Size, Symmetry};

/// Pieces that neither the rules nor the goal can tell apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Class {
    pub shape: Shape,
    pub lane: Lane,
    pub mobility: Mobility,
    /// The targets that it may fill, in reading order. Other classes may fill them too.
    pub targets: Vec<usize>,
    pub count: usize,
}

/// Where a piece is confined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Lane {
    Free,
    Row(usize),
    Column(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Family {
    pub size: Size,
    pub floor: Vec<Floor>,
    pub target_count: usize,
    pub metric: Metric,
    pub classes: Vec<Class>,
}

impl Family {
    /// The board's family, and the class of each of its pieces.
    pub fn of<'a>(board: &'a BlockBoard, metric: Metric) -> (Self, Vec<usize>) {
        let mut targets = vec![Vec::new(); board.targets.len()];
        for target in &board.targets {
            targets[target.role].push(target.anchor);
        }
        let traits = |(number, piece): (usize, &'a Piece)| {
            let (row, column) = board.size.row_and_column(piece.anchor);
            let lane = match piece.mobility.axis {
                None => Lane::Free,
                Some(Axis::Horizontal) => Lane::Row(row),
                Some(Axis::Vertical) => Lane::Column(column),
            };
            ((&piece.shape, lane, piece.mobility, piece.role), number)
        };
        let mut pieces: Vec<_> = board.pieces.iter().enumerate().map(traits).collect();
        pieces.sort_unstable();

        let mut classes = Vec::new();
        let mut class_of = vec![0; pieces.len()];
        for alike in pieces.chunk_by(|one, other| one.0 == other.0) {
            for (_, piece) in alike {
                class_of[*piece] = classes.len();
            }
            let (shape, lane, mobility, role) = alike[0].0;
            let targets = role.map_or(Vec::new(), |role| targets[role].clone());
            classes.push(Class {
                shape: shape.clone(),
                lane,
                mobility,
                targets,
                count: alike.len(),
            });
        }
        let size = board.size;
        let floor = board.floor.clone();
        let target_count = board.targets.len();
        (Self { size, floor, target_count, metric, classes }, class_of)
    }

    /// No position has more moves. A piece that moves has a hole beside it, and ends on holes.
    pub fn most_moves(&self) -> usize {
        let pieces: usize = self.classes.iter().map(|class| class.count).sum();
        let covered: usize =
            self.classes.iter().map(|class| class.count * class.shape.area()).sum();
        let holes = self.size.cells() - covered;
        match self.metric {
            Metric::Step => 4 * pieces.min(holes),
            Metric::Line => pieces.min(4 * holes) * (self.size.rows + self.size.columns),
            _ => pieces.min(4 * holes) * self.size.cells(),
        }
    }

    /// The anchors at which a piece of `class` fits on the empty board, in reading order.
    pub fn spots(&self, class: &Class) -> Vec<usize> {
        let fits = |&anchor: &usize| {
            let (row, column) = self.size.row_and_column(anchor);
            [Lane::Free, Lane::Row(row), Lane::Column(column)].contains(&class.lane)
                && class.shape.is_inside(self.size, anchor)
                && class
                    .shape
                    .cells(self.size, anchor)
                    .all(|cell| class.mobility.may_cover(self.floor[cell]))
        };
        (0..self.size.cells()).filter(fits).collect()
    }

    /// The class that each becomes when flipped left to right, if that leaves the puzzle as it is.
    pub fn mirror_classes(&self) -> Option<Vec<usize>> {
        let size = self.size;
        let mirror = |class: &Class| {
            let flip = |&anchor: &usize| Symmetry::MIRROR.shape(size, &class.shape, anchor);
            let shape = flip(self.spots(class).first()?).0;
            let mut targets: Vec<_> = class.targets.iter().map(|anchor| flip(anchor).1).collect();
            targets.sort_unstable();
            let image = Class { shape, targets, ..class.clone() };
            self.classes.binary_search(&image).ok()
        };
        let is_free = self.classes.iter().all(|class| class.lane == Lane::Free);
        let is_even = self.floor.chunks(size.columns).all(|row| row.iter().eq(row.iter().rev()));
        if is_free && is_even { self.classes.iter().map(mirror).collect() } else { None }
    }
}
