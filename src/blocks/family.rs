//! What boards must have in common to share a goal side: everything but where the pieces start.

use crate::puzzle::{BlockBoard, Metric, Shape, Size};

/// Pieces that neither the rules nor the goal can tell apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Class {
    pub shape: Shape,
    pub lane: Lane,
    /// The anchors that the goal wants filled from this class, in reading order.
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
    pub walls: Vec<bool>,
    pub metric: Metric,
    pub classes: Vec<Class>,
}

impl Family {
    /// The board's family, and the class of each of its pieces.
    pub fn of(board: &BlockBoard, metric: Metric) -> (Self, Vec<usize>) {
        let traits = |piece: usize| {
            let (shape, anchor) = (&board.pieces[piece].shape, board.pieces[piece].anchor);
            let (row, column) = board.size.row_and_column(anchor);
            let lane = match (board.axis_locked, shape.height() > shape.width()) {
                (false, _) => Lane::Free,
                (true, false) => Lane::Row(row),
                (true, true) => Lane::Column(column),
            };
            let may_fill = board.targets.iter().filter(|target| match target.piece {
                Some(wanted) => wanted == piece,
                None => target.shape == *shape,
            });
            let mut targets: Vec<_> = may_fill.map(|target| target.anchor).collect();
            targets.sort_unstable();
            ((shape, lane, targets), piece)
        };
        let mut pieces: Vec<_> = (0..board.pieces.len()).map(traits).collect();
        pieces.sort_unstable();

        let (mut classes, mut class_of) = (Vec::new(), vec![0; pieces.len()]);
        for alike in pieces.chunk_by(|one, other| one.0 == other.0) {
            alike.iter().for_each(|(_, piece)| class_of[*piece] = classes.len());
            let (shape, lane, targets) = alike[0].0.clone();
            classes.push(Class { shape: shape.clone(), lane, targets, count: alike.len() });
        }
        (Self { size: board.size, walls: board.walls.clone(), metric, classes }, class_of)
    }

    /// The anchors at which a piece of `class` fits on the empty board, in reading order.
    pub fn spots(&self, class: &Class) -> Vec<usize> {
        let fits = |&anchor: &usize| {
            let (row, column) = self.size.row_and_column(anchor);
            [Lane::Free, Lane::Row(row), Lane::Column(column)].contains(&class.lane)
                && class.shape.is_inside(self.size, anchor)
                && class.shape.cells(self.size, anchor).all(|cell| !self.walls[cell])
        };
        (0..self.size.cells()).filter(fits).collect()
    }

    /// The class that each becomes when flipped left to right, if that leaves the puzzle as it is.
    pub fn mirror_classes(&self) -> Option<Vec<usize>> {
        let size = self.size;
        let mirror = |class: &Class| {
            let shape = class.shape.mirrored(size, *self.spots(class).first()?).0;
            let mut targets: Vec<_> =
                class.targets.iter().map(|&anchor| class.shape.mirrored(size, anchor).1).collect();
            targets.sort_unstable();
            let image = Class { shape, lane: Lane::Free, targets, count: class.count };
            self.classes.binary_search(&image).ok()
        };
        let is_free = self.classes.iter().all(|class| class.lane == Lane::Free);
        let is_even = self.walls.chunks(size.columns).all(|row| row.iter().eq(row.iter().rev()));
        (is_free && is_even).then(|| self.classes.iter().map(mirror).collect())?
    }
}
