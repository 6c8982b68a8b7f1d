//! Pattern databases for the multi-tile metric.
//!
//! Pushes along a row keep the tiles' order by rows, and pushes along a column their order by
//! columns. So a *node* is the blank's line and the tiles in that order, and a position joins a
//! row's node to a column's. Shortest answers alternate between the two, so the graph of nodes is
//! bipartite: a move changes a distance by exactly one, and one stored bit tells a rise from a fall.
//!
//! These tables cannot be added. Each gives tiles of one colour the same name, and measures the way
//! to the node of the goal's row.

mod build;
mod colouring;

pub(super) use build::build;
pub(crate) use colouring::{Colouring, has_multi_tables};

use crate::puzzle::Size;
use crate::runtime::{Frozen, Reservation};

/// A byte for each tile, in the order of a node's axis.
pub(crate) type Order = [u8; 16];

/// The way from one node to another, through one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct AxisChange {
    /// Rows are numbered first, and then columns.
    pub line: usize,
    /// Where the blank is along that line.
    pub place: usize,
    /// For each place in the new order, its place in the old.
    pub shuffle: Order,
}

/// The turn at each place of `line`.
pub(crate) fn turns(size: Size, line: usize) -> impl Iterator<Item = AxisChange> {
    let is_row = line < size.rows;
    (0..if is_row { size.columns } else { size.rows }).map(move |place| {
        let (row, column) = if is_row { (line, place) } else { (place, line - size.rows) };
        let by_columns = |cell: usize| cell % size.columns * size.rows + cell / size.columns;
        let blank = size.cell(row, column);
        let without_blank = |at: usize, blank: usize| at - usize::from(at > blank);
        // A shuffle gives zero for an index with its top bit set.
        let mut shuffle = [0x80; 16];
        for cell in (0..size.cells()).filter(|&cell| cell != blank) {
            let places =
                [without_blank(cell, blank), without_blank(by_columns(cell), by_columns(blank))];
            shuffle[places[usize::from(is_row)]] = places[usize::from(!is_row)] as u8;
        }
        if is_row {
            AxisChange { line: size.rows + column, place: row, shuffle }
        } else {
            AxisChange { line: row, place: column, shuffle }
        }
    })
}

pub(crate) struct MultiTable {
    pub colouring: Colouring,
    pub bits: Frozen,
    pub(super) _room: Reservation,
}
