//! Shortest answers in the multi-tile metric, for boards too large to search blind.

mod kernel;
mod plain;
#[cfg(test)]
mod tests;

pub(crate) use plain::{lower_bound, search as plain_ida};

use kernel::{MultiKernel, key_of, line_of};

use super::tables::TableStore;
use crate::puzzle::{Size, TileBoard};
use crate::resources::{Job, Stop};
use crate::search::{Node, ida};

/// The board laid as the tables want it: perhaps transposed, and with the goal's blank toward the
/// top left. The tables serve answers that end along a row, so the two frames serve all answers.
pub(super) struct Orientation {
    pub size: Size,
    pub goal_row: usize,
    /// For each of its cells, the board's.
    cells: Vec<usize>,
    is_reversed: [bool; 2],
}

impl Orientation {
    pub fn both(board: &TileBoard) -> [Self; 2] {
        [false, true].map(|is_transposed| {
            let laid = |(row, column)| if is_transposed { (column, row) } else { (row, column) };
            let size = if is_transposed { board.size.transposed() } else { board.size };
            let (row, column) = laid(board.size.row_and_column(board.goal_blank()));
            let is_reversed = [2 * column >= size.columns, 2 * row >= size.rows];
            let flipped = |at: usize, side: usize, is_flipped: bool| {
                if is_flipped { side - 1 - at } else { at }
            };
            let on_board = |cell| {
                let (row, column) = size.row_and_column(cell);
                let (row, column) = laid((
                    flipped(row, size.rows, is_reversed[1]),
                    flipped(column, size.columns, is_reversed[0]),
                ));
                board.size.cell(row, column)
            };
            Self {
                size,
                goal_row: flipped(row, size.rows, is_reversed[1]),
                cells: (0..size.cells()).map(on_board).collect(),
                is_reversed,
            }
        })
    }

    /// The start's nodes, for a first move along a row and along a column, each with the blank's place.
    fn starts(&self, board: &TileBoard) -> [(u64, usize); 2] {
        let size = self.size;
        let mut names = [0; 16];
        let in_goal = self.cells.iter().map(|&cell| board.goal[cell]).filter(|&tile| tile != 0);
        for (name, tile) in (0..).zip(in_goal) {
            names[usize::from(tile)] = name;
        }
        let name = |cell: usize| {
            Some(board.start[self.cells[cell]])
                .filter(|&tile| tile != 0)
                .map(|tile| names[usize::from(tile)])
        };
        let (row, column) = size.row_and_column(
            (0..size.cells()).find(|&cell| name(cell).is_none()).expect("there is a blank"),
        );
        let by_columns = (0..size.cells()).map(|at| size.cell(at % size.rows, at / size.rows));
        [
            (key_of(row, (0..size.cells()).filter_map(name)), column),
            (key_of(size.rows + column, by_columns.filter_map(name)), row),
        ]
    }

    /// The board's cell where the lines of two nodes cross.
    fn crossing(&self, keys: &[u64]) -> usize {
        let one = line_of(keys[0]);
        let other = line_of(keys[1]);
        self.cells[self.size.cell(one.min(other), one.max(other) - self.size.rows)]
    }
}

/// The cells that the blank visits in a shortest answer: the first, unless `any`.
pub(super) fn on_tables(
    board: &TileBoard,
    store: &TableStore,
    any: bool,
    job: &Job,
) -> Result<Vec<usize>, Stop> {
    if board.start == board.goal {
        return Ok(Vec::new());
    }
    let frames = Orientation::both(board);
    let tables = frames
        .iter()
        .map(|frame| store.multi_tables(frame.size, frame.goal_row, job))
        .collect::<Result<Vec<_>, _>>()?;
    let searches = [0, 1].map(|index| {
        let frame = &frames[index];
        let kernel =
            MultiKernel::new(frame.size, frame.goal_row, &tables[index], frame.is_reversed);
        (frame, frame.starts(board).map(|(key, place)| kernel.root(key, place)), kernel)
    });
    // An answer of one move stays within one node.
    let mut bound = job.lower_bound().saturating_sub(1);
    let mut last_nodes = 0;
    loop {
        job.prove_at_least(bound + 1);
        let before = job.generated();
        let mut answers = Vec::new();
        for (frame, roots, kernel) in &searches {
            let root = roots[bound % 2];
            let may_reach = root.heuristic() <= bound && (bound > 0 || kernel.is_goal(root.key()));
            if may_reach
                && (!any || answers.is_empty())
                && let Some(keys) = ida::round(kernel, root, bound, &[], any, last_nodes, job)?
            {
                answers.push(
                    keys.windows(2)
                        .map(|pair| frame.crossing(pair))
                        .chain([board.goal_blank()])
                        .collect(),
                );
            }
        }
        if let Some(first) = answers.into_iter().min() {
            return Ok(first);
        }
        (bound, last_nodes) = (bound + 1, job.generated() - before);
    }
}

/// An answer of steps, with each straight run made one move.
pub(crate) fn pushes_of(board: &TileBoard, steps: &[u16]) -> Vec<u16> {
    let mut position = board.position();
    let mut pushes = Vec::new();
    let mut last_way = None;
    for &tile in steps {
        let (way, _) =
            position.play(tile, crate::puzzle::Metric::Step).expect("the steps are legal");
        if last_way.replace(way) == Some(way) {
            pushes.pop();
        }
        pushes.push(tile);
    }
    pushes
}
