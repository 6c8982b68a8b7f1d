//! Rush Hour's conventions: which car is the red one, and where it leaves.

use super::{Axis, Direction, Shape, Size};

pub(crate) const RUSH_HOUR: Size = Size::new(6, 6);

pub(crate) fn exit_row(size: Size) -> usize {
    (size.rows - 1) / 2
}

/// Whether it is a bar in the middle row or column that leads to `exit`.
pub(crate) fn faces_exit(size: Size, shape: &Shape, anchor: usize, exit: Direction) -> bool {
    let (row, column) = size.row_and_column(anchor);
    match shape.bar_axis() {
        // A board that is turned upside down has its exit at the left, a row lower.
        Some(Axis::Horizontal) if exit == Direction::Left => row.abs_diff(size.rows - 1 - row) < 2,
        Some(Axis::Horizontal) => exit == Direction::Right && row == exit_row(size),
        Some(Axis::Vertical) => {
            exit.is_vertical() && column.abs_diff(size.columns - 1 - column) < 2
        }
        None => false,
    }
}

/// The red car's label, if it is one of those that people give it and faces the exit.
pub(crate) fn usual_red_car(faces_exit: impl Fn(&str) -> bool) -> Option<&'static str> {
    ["X", "A", "x", "R", "r", "a"].into_iter().find(|label| faces_exit(label))
}

/// Whether pieces of these shapes could be meant as cars, so that a text must say if they are.
pub(crate) fn could_be_cars<'a>(size: Size, mut shapes: impl Iterator<Item = &'a Shape>) -> bool {
    size.rows == size.columns && size.rows >= 5 && shapes.all(|shape| shape.bar_axis().is_some())
}

/// The anchor of a car that has driven to the edge.
pub(crate) fn exit_anchor(size: Size, shape: &Shape, anchor: usize, exit: Direction) -> usize {
    let (row, column) = size.row_and_column(anchor);
    match exit {
        Direction::Left => size.cell(row, 0),
        Direction::Right => size.cell(row, size.columns - shape.area()),
        Direction::Up => size.cell(0, column),
        Direction::Down => size.cell(size.rows - shape.area(), column),
    }
}
