//! Rush Hour boards: cars are added and removed at random until some position that they can reach
//! is far enough from the exit.

use super::{GenerateError, Lengths, MadeBoard, pick_start, too_long};
use crate::blocks::BlockSolver;
use crate::input::stored_puzzle;
use crate::puzzle::rush_hour::{RUSH_HOUR, exit_row};
use crate::puzzle::{Board, Cell, Metric, Puzzle, Size};
use crate::random::Random;
use crate::solver::{GiveUp, Solver};

const MOST_TRIES: usize = 100_000;
/// A search that has gained nothing for this long starts afresh.
const MOST_IDLE_TRIES: usize = 1500;
/// Fewer cars have far more positions to search, and easy ones.
const FIRST_CARS: usize = 12;
/// The labels after the red car's. `O` would be read as an empty cell.
const LABELS: &str = "BCDEFGHIJKLMNPQRS";

/// The cells of a car or a truck, if a few tries find room for one that does not bar the exit for good.
pub(super) fn random_car(
    side: usize,
    is_free: impl Fn(usize) -> bool,
    random: &mut Random,
) -> Option<Vec<usize>> {
    for _ in 0..30 {
        let length = random.pick(&[2, 2, 2, 3]);
        let is_across = random.below(2) == 0;
        let line = random.below(side);
        let first = random.below(side - length + 1);
        let cell = |along| if is_across { line * side + along } else { along * side + line };
        let cells: Vec<_> = (first..first + length).map(cell).collect();
        let blocks_exit = is_across && line == exit_row(Size::new(side, side));
        if !blocks_exit && cells.iter().all(|&cell| is_free(cell)) {
            return Some(cells);
        }
    }
    None
}

/// Each car's cells. The red car is first.
#[derive(Clone)]
struct Cars(Vec<Vec<usize>>);

impl Cars {
    fn new(random: &mut Random) -> Self {
        let exit = RUSH_HOUR.cell(exit_row(RUSH_HOUR), RUSH_HOUR.columns - 1);
        // With the red car at the exit, all that can be reached can be solved.
        let mut cars = Self(vec![vec![exit - 1, exit]]);
        for _ in 0..FIRST_CARS {
            cars.add(random);
        }
        cars
    }

    fn add(&mut self, random: &mut Random) {
        let is_free = |cell| self.0.iter().flatten().all(|&taken| taken != cell);
        let car = random_car(RUSH_HOUR.columns, is_free, random);
        self.0.extend(car);
    }

    fn changed(&self, random: &mut Random) -> Self {
        let mut cars = self.clone();
        for _ in 0..random.below(3).min(cars.0.len().saturating_sub(FIRST_CARS - 2)) {
            cars.0.swap_remove(1 + random.below(cars.0.len() - 1));
        }
        for _ in 0..=random.below(2) {
            cars.add(random);
        }
        cars
    }

    /// Labelled in reading order.
    fn puzzle(mut self) -> Puzzle {
        let mut labels = vec!['.'; RUSH_HOUR.cells()];
        self.0[1..].sort_unstable();
        for (cells, label) in self.0.iter().zip(['A'].into_iter().chain(LABELS.chars())) {
            for &cell in cells {
                labels[cell] = label;
            }
        }
        stored_puzzle(&String::from_iter(labels)).expect("cars make a puzzle")
    }

    fn of(puzzle: &Puzzle) -> Self {
        let mut pieces = puzzle.pieces();
        pieces.sort_by_key(|piece| piece.0 != Cell::Block("A"));
        let cell = |(row, column)| RUSH_HOUR.cell(row, column);
        Self(pieces.into_iter().map(|(_, places)| places.into_iter().map(cell).collect()).collect())
    }
}

pub(super) fn draw(lengths: Option<&Lengths>, solver: &Solver, random: &mut Random) -> MadeBoard {
    let lengths = lengths.unwrap_or(&(1..=usize::MAX));
    let metric = solver.options().metric.unwrap_or(Metric::Line);
    let longest = longest(RUSH_HOUR.rows, 0, solver)?;
    if *lengths.start() > longest {
        return Err(too_long("Rush Hour board without walls", lengths, longest));
    }
    let mut kept = Cars::new(random);
    let mut farthest = 0;
    let mut idle = 0;
    for _ in 0..MOST_TRIES {
        let cars = kept.changed(random);
        let Board::Blocks(board) = cars.clone().puzzle().board else {
            unreachable!("cars are blocks")
        };
        let starts = solver
            .with_job(|job| BlockSolver::starts(&board, metric, None, lengths, job))?
            .expect("the start leads to its goals");
        if !starts.counts.is_empty() {
            let (puzzle, length) = pick_start(&starts, *lengths.start(), random);
            return Ok((Cars::of(&puzzle).puzzle(), length));
        }
        idle = if starts.longest > farthest { 0 } else { idle + 1 };
        if idle == MOST_IDLE_TRIES {
            kept = Cars::new(random);
            farthest = 0;
            idle = 0;
        } else if starts.longest >= farthest {
            kept = cars;
            farthest = starts.longest;
        }
    }
    Err(GenerateError(format!(
        "found no Rush Hour board of {} moves in {MOST_TRIES} tries: such boards are rare",
        lengths.start()
    )))
}

/// The longest level that there is, where that is known from Michael Fogleman's search of every
/// board, or from Collette, Raskin and Servais's.
pub(super) fn longest(side: usize, walls: usize, solver: &Solver) -> Result<usize, GenerateError> {
    Ok(match (side, walls, solver.options().metric) {
        (_, _, Some(Metric::Multi)) => return Err(GiveUp::MetricUnsuited.into()),
        (6, 0, Some(Metric::Step)) => 93,
        (_, _, Some(Metric::Step)) => usize::MAX - 1,
        (6, 0, _) => 51,
        (6, 1..=2, _) => 60,
        _ => usize::MAX - 1,
    })
}
