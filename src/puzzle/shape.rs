//! The outline of a block, apart from where it stands.

use smallvec::SmallVec;

use super::{Axis, Size};

/// A block's cells as (down, across) from its anchor, which is its first cell in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape {
    offsets: SmallVec<[(i16, i16); 4]>,
    /// How far the cells reach below, left of and right of the anchor.
    below: usize,
    left: usize,
    right: usize,
}

impl Shape {
    /// The shape of `cells`, which are in reading order, and its anchor.
    pub fn of(size: Size, cells: &[usize]) -> (Self, usize) {
        let (top, first) = size.row_and_column(cells[0]);
        let offset = |&cell: &usize| {
            let (row, column) = size.row_and_column(cell);
            ((row - top) as i16, column as i16 - first as i16)
        };
        let offsets: SmallVec<_> = cells.iter().map(offset).collect();
        let reach =
            |along: fn(&(i16, i16)) -> i16| offsets.iter().map(along).max().unwrap_or(0) as usize;
        let below = reach(|at| at.0);
        let left = reach(|at| -at.1);
        let right = reach(|at| at.1);
        (Self { offsets, below, left, right }, cells[0])
    }

    pub fn area(&self) -> usize {
        self.offsets.len()
    }

    pub fn height(&self) -> usize {
        self.below + 1
    }

    pub fn width(&self) -> usize {
        self.left + self.right + 1
    }

    pub fn is_rectangle(&self) -> bool {
        self.area() == self.height() * self.width()
    }

    /// The long axis of a bar: a straight, unbroken piece of two cells or more.
    pub fn bar_axis(&self) -> Option<Axis> {
        match (self.height(), self.width()) {
            _ if !self.is_rectangle() => None,
            (1, 2..) => Some(Axis::Horizontal),
            (2.., 1) => Some(Axis::Vertical),
            _ => None,
        }
    }

    pub fn is_inside(&self, size: Size, anchor: usize) -> bool {
        let (row, column) = size.row_and_column(anchor);
        row + self.below < size.rows && column >= self.left && column + self.right < size.columns
    }

    /// The cells covered from `anchor`, in reading order. The shape must be inside the board.
    pub fn cells(&self, size: Size, anchor: usize) -> impl Iterator<Item = usize> {
        self.offsets.iter().map(move |&(down, across)| {
            (anchor + down as usize * size.columns).wrapping_add_signed(across.into())
        })
    }

    pub fn is_connected(&self) -> bool {
        if self.is_rectangle() {
            return true;
        }
        let mut reached = vec![false; self.area()];
        let mut waiting = vec![0];
        while let Some(index) = waiting.pop() {
            if !reached[index] {
                reached[index] = true;
                let (down, across) = self.offsets[index];
                let beside = [
                    (down - 1, across),
                    (down, across - 1),
                    (down, across + 1),
                    (down + 1, across),
                ];
                waiting.extend(beside.iter().filter_map(|at| self.offsets.binary_search(at).ok()));
            }
        }
        !reached.contains(&false)
    }
}
