//! Shortest answers in the multi-tile metric, for boards too large to search blind.

mod kernel;
mod plain;
#[cfg(test)]
mod tests;

pub(crate) use plain::{lower_bound, search as plain_ida};

use kernel::{MultiKernel, key_of, line_of};

use super::tables::TableStore;
use crate::engine::search::Node;
use crate::engine::search::depth_first::ida;
use crate::puzzle::{Metric, Size, Symmetry, TileBoard};
use crate::runtime::{Job, Stop};

/// The board laid as the tables want it: perhaps transposed, and with the goal's blank toward the
/// top left. The tables serve answers that end along a row, so the two orientations serve all answers.
pub(super) struct Orientation {
    pub size: Size,
    pub goal_row: usize,
    /// For each of its cells, the board's.
    cells: Vec<usize>,
    /// Whether move order runs backward along its rows, and along its columns.
    is_reversed: [bool; 2],
}

impl Orientation {
    pub fn both(board: &TileBoard) -> [Self; 2] {
        [false, true].map(|transposes| {
            let unflipped = Symmetry { transposes, flips: [false; 2] };
            let size = unflipped.size(board.size);
            let (row, column) = size.row_and_column(unflipped.cell(board.size, board.goal_blank()));
            let flips = [2 * row >= size.rows, 2 * column >= size.columns];
            let symmetry = Symmetry { transposes, flips };
            let mut cells = vec![0; size.cells()];
            for cell in 0..size.cells() {
                cells[symmetry.cell(board.size, cell)] = cell;
            }
            let goal_row = size.row_and_column(symmetry.cell(board.size, board.goal_blank())).0;
            Self { size, goal_row, cells, is_reversed: [flips[1], flips[0]] }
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
        let blank = (0..size.cells()).find(|&cell| name(cell).is_none()).expect("there is a blank");
        let (row, column) = size.row_and_column(blank);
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
    let orientations = Orientation::both(board);
    let tables = orientations
        .iter()
        .map(|orientation| store.multi_tables(orientation.size, orientation.goal_row, job))
        .collect::<Result<Vec<_>, _>>()?;
    let searches = [0, 1].map(|index| {
        let orientation = &orientations[index];
        let kernel = MultiKernel::new(
            orientation.size,
            orientation.goal_row,
            &tables[index],
            orientation.is_reversed,
        );
        (orientation, orientation.starts(board).map(|(key, place)| kernel.root(key, place)), kernel)
    });
    // An answer of one move stays within one node.
    let mut bound = job.lower_bound().saturating_sub(1);
    let mut last_nodes = 0;
    loop {
        job.prove_at_least(bound + 1);
        let before = job.generated();
        let mut answers = Vec::new();
        for (orientation, roots, kernel) in &searches {
            let root = roots[bound % 2];
            let may_reach = root.heuristic() <= bound && (bound > 0 || kernel.is_goal(root.key()));
            if may_reach
                && (!any || answers.is_empty())
                && let Some(keys) = ida::round(kernel, root, bound, &[], any, last_nodes, job)?
            {
                let crossings = keys.windows(2).map(|pair| orientation.crossing(pair));
                answers.push(crossings.chain([board.goal_blank()]).collect());
            }
        }
        if let Some(first) = answers.into_iter().min() {
            return Ok(first);
        }
        bound += 1;
        last_nodes = job.generated() - before;
    }
}

/// An answer of steps, with each straight run made one move.
pub(crate) fn pushes_of(board: &TileBoard, steps: &[u16]) -> Vec<u16> {
    let mut position = board.position();
    let mut pushes = Vec::new();
    let mut last_way = None;
    for &tile in steps {
        let (way, _) = position.play(tile, Metric::Step).expect("the steps are legal");
        if last_way.replace(way) == Some(way) {
            pushes.pop();
        }
        pushes.push(tile);
    }
    pushes
}
