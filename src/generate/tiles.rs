//! Tile boards: uniform among the solvable ones, or at an exact distance from the goal.

use anyhow::{Result, bail, ensure};

use super::Random;
use crate::puzzle::{Board, Puzzle, Size, TileBoard};
use crate::solver::{Outcome, Solver};
use crate::tiles::{BLIND_CELLS, layer};

/// The most boards solved in the search for one of a given length.
const MOST_TRIES: usize = 20_000;

pub(crate) struct TileMaker {
    solved: TileBoard,
    /// On a small board, every start of the length wanted, once listed.
    layer: Option<Vec<Vec<u16>>>,
}

/// The longest shortest answer, where it is known and the board is too large to list.
fn diameter(size: Size) -> Option<usize> {
    let known = [(3, 4, 53), (2, 6, 80), (2, 7, 108), (3, 5, 84), (4, 4, 80), (2, 8, 140)];
    known
        .iter()
        .find(|&&(rows, columns, _)| [size, size.transposed()].contains(&Size::new(rows, columns)))
        .map(|known| known.2)
}

impl TileMaker {
    pub fn new(size: Size, goal: Vec<u16>) -> Self {
        Self { solved: TileBoard { size, start: goal.clone(), goal }, layer: None }
    }

    pub fn uniform(&self, random: &mut Random) -> TileBoard {
        let mut board = self.solved.clone();
        if board.size.is_line() {
            board.start.remove(board.goal_blank());
            board.start.insert(random.below(board.size.cells()), 0);
            return board;
        }
        random.shuffle(&mut board.start);
        if !board.is_solvable() {
            // Swapping two tiles pairs each unsolvable board with a solvable one.
            let first = if board.start_blank() < 2 { 2 } else { 0 };
            board.start.swap(first, first + 1);
        }
        board
    }

    /// A board whose shortest answer has `length` moves. `solver` must prove its answers.
    pub fn of_length(
        &mut self,
        length: usize,
        solver: &Solver,
        random: &mut Random,
    ) -> Result<TileBoard> {
        let size = self.solved.size;
        if size.cells() <= BLIND_CELLS || size.is_line() {
            let starts = self.layer.get_or_insert_with(|| layer(&self.solved, length));
            ensure!(!starts.is_empty(), "no {size} board needs {length} moves");
            return Ok(TileBoard {
                start: starts[random.below(starts.len())].clone(),
                ..self.solved.clone()
            });
        }
        ensure!(
            diameter(size).is_none_or(|most| length <= most),
            "no {size} board needs {length} moves"
        );

        // A walk of the moves still missing cannot overshoot. One that loses ground is seldom kept.
        let (mut board, mut distance) = (self.solved.clone(), 0);
        for _ in 0..MOST_TRIES {
            if distance == length {
                return Ok(board);
            }
            let next = walk(&board, length - distance, random);
            let reached = match solver.solve(&Puzzle(Board::Tiles(next.clone()))) {
                Outcome::Solved(solution) => solution.len(),
                Outcome::GaveUp { reason, .. } => return Err(reason.into()),
                Outcome::Unsolvable => unreachable!("a walk from the goal can be undone"),
            };
            if reached >= distance || random.below(1 << (distance - reached + 1).min(20)) == 0 {
                (board, distance) = (next, reached);
            }
        }
        bail!("found no {size} board of {length} moves in {MOST_TRIES} tries: such boards are rare")
    }
}

/// `steps` random moves, none of which undoes the one before.
fn walk(board: &TileBoard, steps: usize, random: &mut Random) -> TileBoard {
    let (mut board, mut blank, mut came_from) = (board.clone(), board.start_blank(), None);
    for _ in 0..steps {
        let onward: Vec<_> =
            board.size.neighbours(blank).filter(|&cell| Some(cell) != came_from).collect();
        let cell = random.pick(&onward);
        board.start.swap(blank, cell);
        (came_from, blank) = (Some(blank), cell);
    }
    board
}
