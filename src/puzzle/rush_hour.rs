//! Rush Hour's conventions: which car is the red one, and where it leaves.

use super::{Axis, Shape, Size};

pub(crate) const RUSH_HOUR: Size = Size::new(6, 6);

pub(crate) fn exit_row(size: Size) -> usize {
    (size.rows - 1) / 2
}

pub(crate) fn is_in_exit_row(size: Size, shape: &Shape, anchor: usize) -> bool {
    shape.bar_axis() == Some(Axis::Horizontal) && size.row_and_column(anchor).0 == exit_row(size)
}

/// The red car's label, if it is one of those that people give it and lies in the exit row.
pub(crate) fn usual_red_car(is_in_exit_row: impl Fn(&str) -> bool) -> Option<&'static str> {
    ["X", "A", "x", "R", "r", "a"].into_iter().find(|label| is_in_exit_row(label))
}

/// The anchor of a car at the right end of its row.
pub(crate) fn exit_anchor(size: Size, shape: &Shape, anchor: usize) -> usize {
    (anchor + 1).next_multiple_of(size.columns) - shape.width()
}
