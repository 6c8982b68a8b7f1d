//! Tile boards: uniform among the solvable ones, or at an exact distance from the goal.

use super::{GenerateError, Lengths, MadeBoard, shortest, too_long};
use crate::engine::search::Starts;
use crate::engine::tiles::{BLIND_CELLS, starts};
use crate::puzzle::{Board, Metric, Puzzle, Size, TileBoard};
use crate::runtime::random::Random;
use crate::solver::Solver;

/// The most boards solved in the search for one of a given length.
const MOST_TRIES: usize = 20_000;

pub(crate) struct TileMaker {
    solved: TileBoard,
    /// Where they can be listed, the starts of each length wanted, from the least on.
    pub(super) listed: Option<Starts<TileBoard>>,
}

/// The longest shortest answer, where it is known and the board is too large to list.
fn diameter(size: Size, metric: Metric) -> Option<usize> {
    let known: &[_] = match metric {
        Metric::Multi => &[(3, 4, 33)],
        _ => &[(3, 4, 53), (2, 6, 80), (2, 7, 108), (3, 5, 84), (4, 4, 80), (2, 8, 140)],
    };
    let is_size = |rows, columns| [size, size.transposed()].contains(&Size::new(rows, columns));
    known.iter().find(|known| is_size(known.0, known.1)).map(|known| known.2)
}

/// Each board made is proven, and beyond this no proof would end in any bearable time.
fn provable(size: Size, metric: Metric) -> usize {
    match (metric, size.cells()) {
        (Metric::Multi, _) => 43,
        (_, ..=25) => 130,
        _ => 200,
    }
}

impl TileMaker {
    pub fn new(size: Size, goal: Vec<u16>) -> Self {
        Self { solved: TileBoard::solved(size, goal), listed: None }
    }

    fn metric(solver: &Solver) -> Metric {
        Metric::for_tiles(solver.options().metric)
    }

    /// Refuses lengths that cannot be had, and says how many boards there are if that is known.
    pub(super) fn supply(
        &mut self,
        lengths: Option<&Lengths>,
        is_unique: bool,
        solver: &Solver,
    ) -> Result<Option<usize>, GenerateError> {
        let size = self.solved.size;
        let metric = Self::metric(solver);
        let Some(lengths) = lengths else {
            return Ok(if size.is_line() {
                Some(size.cells())
            } else {
                (3..=size.cells()).try_fold(1, usize::checked_mul)
            });
        };
        // Listing tells how many distinct boards there are. Otherwise walks are quicker.
        let most_listed = if metric == Metric::Multi { 8 } else { 14 };
        let is_short = is_unique && size.cells() <= 16 && *lengths.end() <= most_listed;
        if self.listed.is_none() && (size.cells() <= BLIND_CELLS || size.is_line() || is_short) {
            let found = solver.with_job(|job| starts(&self.solved, metric, lengths, job))?;
            if found.counts.is_empty() {
                return Err(too_long(&format!("{size} board"), lengths, found.longest));
            }
            self.listed = Some(found);
        }
        match (&self.listed, diameter(size, metric), provable(size, metric)) {
            (Some(listed), ..) => Ok(Some(listed.counts.iter().sum())),
            (_, Some(longest), _) if *lengths.start() > longest => {
                Err(too_long(&format!("{size} board"), lengths, longest))
            }
            (_, None, most) if *lengths.start() > most => Err(GenerateError::new(format!(
                "each board's length is proven, and on {size} that is out of reach beyond {most} moves"
            ))),
            _ => Ok(None),
        }
    }

    pub(super) fn draw(
        &self,
        lengths: Option<&Lengths>,
        solver: &Solver,
        random: &mut Random,
    ) -> MadeBoard {
        let (board, length) = match (lengths.cloned().map(Lengths::into_inner), &self.listed) {
            (None, _) => (self.uniform(random), None),
            (Some((least, _)), Some(listed)) => {
                let place = random.between(0, listed.counts.len() - 1);
                (listed.get(place, random.below(listed.counts[place])), Some(least + place))
            }
            (Some((least, most)), None) => {
                // The very longest are too rare to be found, so a range stops short of them.
                let size = self.solved.size;
                let metric = Self::metric(solver);
                let longest = diameter(size, metric).unwrap_or(provable(size, metric));
                let length = random.between(least, most.min(longest * 7 / 8));
                (self.of_length(length, solver, random)?, Some(length))
            }
        };
        Ok((Puzzle::from(board), length))
    }

    /// Any arrangement, whether it can be solved or not.
    pub(super) fn shuffled(&self, random: &mut Random) -> Puzzle {
        let mut board = self.solved.clone();
        random.shuffle(&mut board.start);
        Board::Tiles(board).into()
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

    /// A walk of the moves still missing cannot overshoot. One that loses ground is seldom kept.
    fn of_length(
        &self,
        length: usize,
        solver: &Solver,
        random: &mut Random,
    ) -> Result<TileBoard, GenerateError> {
        let mut board = self.solved.clone();
        let mut distance = 0;
        for _ in 0..MOST_TRIES {
            if distance == length {
                return Ok(board);
            }
            let next = walk(&board, length - distance, Self::metric(solver), random);
            let answer = shortest(&Puzzle::from(next.clone()), true, solver)?;
            let reached = answer.expect("a walk from the goal can be undone").len();
            if reached >= distance || random.below(1 << (distance - reached + 1).min(20)) == 0 {
                board = next;
                distance = reached;
            }
        }
        Err(GenerateError::new(format!(
            "found no {} board of {length} moves in {MOST_TRIES} tries: such boards are rare",
            board.size
        )))
    }

    #[cfg(test)]
    pub fn walked(&self, moves: usize, metric: Metric, random: &mut Random) -> TileBoard {
        walk(&self.solved, moves, metric, random)
    }
}

/// Random moves, none of which undoes the one before, or in the multi-tile metric keeps to its axis.
fn walk(board: &TileBoard, moves: usize, metric: Metric, random: &mut Random) -> TileBoard {
    let mut position = board.position();
    let mut came_from = None;
    for _ in 0..moves {
        let blank = position.cell_of(0);
        let is_across = |cell: usize| cell.abs_diff(blank) < board.size.columns;
        let is_back = |cell, from| {
            cell == from || metric == Metric::Multi && is_across(cell) == is_across(from)
        };
        let onward: Vec<_> = metric
            .tile_reach(board.size, blank)
            .filter(|&cell| came_from.is_none_or(|from| !is_back(cell, from)))
            .collect();
        position
            .play(position.tile_on(random.pick(&onward)), metric)
            .expect("the move is in reach");
        came_from = Some(blank);
    }
    TileBoard { start: position.tiles(), ..board.clone() }
}
