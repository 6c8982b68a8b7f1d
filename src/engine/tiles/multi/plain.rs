//! The multi-tile metric without tables, for easy boards and for sizes that have none.

use crate::engine::search::depth_first::ida_in_place::{self, InPlace};
use crate::puzzle::{Metric, Size, TileBoard};
use crate::runtime::{Job, Stop};

/// A position, and how far its tiles are from home along the rows and along the columns.
struct Position {
    size: Size,
    /// For each cell, the column and row of its tile's home. The blank's entry is stale.
    homes: Vec<[u8; 2]>,
    blank: usize,
    distances: [usize; 2],
}

impl Position {
    fn new(board: &TileBoard) -> Self {
        let size = board.size;
        let blank = board.start_blank();
        let place = |cell| [size.row_and_column(cell).1 as u8, size.row_and_column(cell).0 as u8];
        let homes: Vec<_> = board.homes().into_iter().map(|home| place(home.into())).collect();
        let tiles = || (0..size.cells()).filter(|&cell| cell != blank);
        let distances = [0, 1].map(|axis| {
            tiles().map(|cell| usize::from(place(cell)[axis].abs_diff(homes[cell][axis]))).sum()
        });
        Self { size, homes, blank, distances }
    }

    /// 0 for a move along the blank's row, and 1 along its column.
    fn axis_to(&self, cell: usize) -> usize {
        usize::from(cell.abs_diff(self.blank) >= self.size.columns)
    }

    fn push(&mut self, cell: usize) {
        let axis = self.axis_to(cell);
        let (row, column) = self.size.row_and_column(self.blank);
        let (stride, mut place) = [(1, column), (self.size.columns, row)][axis];
        while self.blank != cell {
            let (next, next_place) = if cell < self.blank {
                (self.blank - stride, place - 1)
            } else {
                (self.blank + stride, place + 1)
            };
            let home = usize::from(self.homes[next][axis]);
            self.distances[axis] =
                self.distances[axis] + place.abs_diff(home) - next_place.abs_diff(home);
            self.homes[self.blank] = self.homes[next];
            self.blank = next;
            place = next_place;
        }
    }

    /// The fewest moves left, if the next is along `axis`. A move takes one step off the distance
    /// for each tile that it pushes, and a shortest answer changes axis at every move.
    fn heuristic(&self, axis: usize) -> usize {
        let pushed = [self.size.columns, self.size.rows].map(|side| side.max(2) - 1);
        let moves = |axis: usize| self.distances[axis].div_ceil(pushed[axis]);
        (2 * moves(axis)).saturating_sub(1).max(2 * moves(1 - axis))
    }
}

struct Frame {
    blank: usize,
    /// That of the move that led here. The next is along the other.
    axis: Option<usize>,
    /// The cell that the last move tried took the blank to.
    tried: Option<usize>,
}

impl InPlace for Position {
    type Frame = Frame;
    const LENGTH_STEP: usize = 1;

    fn is_goal(&self) -> bool {
        self.distances == [0, 0]
    }

    fn root(&self) -> Frame {
        Frame { blank: self.blank, axis: None, tried: None }
    }

    fn advance(&mut self, top: &mut Frame) -> Option<(Frame, usize)> {
        let mut reach = Metric::Multi.tile_reach(self.size, top.blank);
        let cell =
            reach.find(|&cell| Some(cell) > top.tried && Some(self.axis_to(cell)) != top.axis)?;
        top.tried = Some(cell);
        let axis = self.axis_to(cell);
        self.push(cell);
        Some((Frame { blank: cell, axis: Some(axis), tried: None }, self.heuristic(1 - axis)))
    }

    fn go_back(&mut self, frame: &Frame) {
        self.push(frame.blank);
    }
}

/// The fewest moves that an answer could have, found without search.
pub(crate) fn lower_bound(board: &TileBoard) -> usize {
    let position = Position::new(board);
    position.heuristic(0).min(position.heuristic(1))
}

/// The cells that the blank visits in the first shortest answer. There must be an answer, and
/// none has fewer than `at_least` moves.
pub(crate) fn search(board: &TileBoard, at_least: usize, job: &Job) -> Result<Vec<usize>, Stop> {
    let bound = at_least.max(lower_bound(board));
    let path = ida_in_place::search(&mut Position::new(board), bound, job)?;
    Ok(path.map(|frame| frame.blank).collect())
}
