//! Sliding blocks: the pieces, the walls and the goal.

use std::fmt;

use super::{BlockPosition, Direction, Metric, ReplayError, Shape, Size};

/// The most rows or columns of a block board.
pub(crate) const MAX_BLOCK_SIDE: usize = 64;
/// The most pieces on a block board.
pub(crate) const MAX_PIECES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub label: String,
    pub shape: Shape,
    pub anchor: usize,
}

/// A place that the goal wants filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub shape: Shape,
    pub anchor: usize,
    /// The one piece that will do, or `None` for any of the shape.
    pub piece: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockMove {
    pub piece: usize,
    pub route: Vec<Direction>,
}

/// Pieces that overlap neither each other nor a wall, and targets that they could fill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockBoard {
    pub size: Size,
    pub walls: Vec<bool>,
    pub pieces: Vec<Piece>,
    pub targets: Vec<Target>,
    /// Rush Hour's rule: a piece slides only along its long axis.
    pub axis_locked: bool,
}

impl BlockBoard {
    pub fn usual_metric(&self) -> Metric {
        if self.axis_locked { Metric::Line } else { Metric::Step }
    }

    pub fn may_slide(&self, piece: usize, direction: Direction) -> bool {
        let shape = &self.pieces[piece].shape;
        !self.axis_locked || direction.is_vertical() == (shape.height() > shape.width())
    }

    pub fn position(&self) -> BlockPosition<'_> {
        BlockPosition::new(self, self.pieces.iter().map(|piece| piece.anchor).collect())
    }

    pub fn replay(&self, moves: &[BlockMove], metric: Metric) -> Result<(), ReplayError> {
        let mut position = self.position();
        for (index, step) in moves.iter().enumerate() {
            position.play(step, metric).map_err(|cause| ReplayError::at(index, cause))?;
        }
        position.is_goal().then_some(()).ok_or(ReplayError::GoalNotReached)
    }

    /// Whether the last of `targets` is one more of its shape than there are pieces.
    pub fn lacks_piece_for(&self, targets: &[Target]) -> bool {
        targets.last().is_some_and(|last| {
            let wanted = targets.iter().filter(|target| target.shape == last.shape).count();
            wanted > self.pieces.iter().filter(|piece| piece.shape == last.shape).count()
        })
    }

    /// A label for each target: its piece's, or else that of the next piece of its shape.
    fn target_labels(&self) -> Vec<&str> {
        let mut unused: Vec<&Piece> = self.pieces.iter().collect();
        unused.sort_by_key(|piece| piece.anchor);
        let mut label = |target: &Target| match target.piece {
            Some(piece) => self.pieces[piece].label.as_str(),
            None => {
                let index = unused.iter().position(|piece| piece.shape == target.shape);
                &unused.remove(index.expect("every target has a piece")).label
            }
        };
        self.targets.iter().map(&mut label).collect()
    }

    /// A text a cell: a piece's label, `#` or `empty`.
    fn draw<'a>(
        &self,
        pieces: impl Iterator<Item = (&'a str, &'a Shape, usize)>,
        empty: &'a str,
    ) -> Vec<&'a str> {
        let mut cells: Vec<_> =
            self.walls.iter().map(|&wall| if wall { "#" } else { empty }).collect();
        for (label, shape, anchor) in pieces {
            shape.cells(self.size, anchor).for_each(|cell| cells[cell] = label);
        }
        cells
    }

    /// The position with the pieces at `anchors`, a text a cell.
    pub fn draw_at<'a>(&'a self, anchors: &'a [usize], empty: &'a str) -> Vec<&'a str> {
        let pieces = self.pieces.iter().zip(anchors);
        self.draw(pieces.map(|(piece, &at)| (piece.label.as_str(), &piece.shape, at)), empty)
    }
}

/// One line: a Rush Hour string, or `START -> GOAL` with `/` between rows.
impl fmt::Display for BlockBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position();
        let start = self.draw_at(position.anchors(), ".");
        if self.axis_locked {
            return out.write_str(&start.concat().replace('#', "x"));
        }
        let targets = self.target_labels().into_iter().zip(&self.targets);
        let goal = self.draw(targets.map(|(label, to)| (label, &to.shape, to.anchor)), ".");

        // Bars keep long labels apart, and keep digits from being read as numbered tiles.
        let is_letter = |piece: &Piece| {
            piece.label.chars().count() == 1
                && !piece.label.starts_with(|c: char| c.is_ascii_digit())
        };
        let plain = self.size.cells() > 1 && self.pieces.iter().all(is_letter);
        let text = |cells: &[&str]| {
            let row =
                |row: &[&str]| if plain { row.concat() } else { format!("|{}", row.join("|")) };
            let rows = cells.chunks(self.size.columns).map(row).collect::<Vec<_>>().join("/");
            // A lone row needs the slash to show its shape.
            if self.size.rows == 1 { rows + "/" } else { rows }
        };
        write!(out, "{} -> {}", text(&start), text(&goal))?;

        let by_label = self.targets.iter().any(|target| target.piece.is_some());
        let whole = self.targets.len() == self.pieces.len();
        let has_twin = |target: &Target| {
            self.pieces.iter().filter(|piece| piece.shape == target.shape).count() > 1
        };
        if !plain || by_label == whole && self.targets.iter().any(has_twin) {
            out.write_str(if by_label { " by label" } else { " by shape" })?;
        }
        Ok(())
    }
}
