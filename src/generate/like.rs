//! Other starts for a block board: from the layers of a search back from its goals, or where those
//! are too many, by random walks from its own start.

use super::{GenerateError, Lengths, MadeBoard, Starts, pick_start, point_on_answer, too_long};
use crate::engine::blocks::{BlockSolver, fits_keys};
use crate::puzzle::{BlockBoard, Metric, Puzzle, Reach};
use crate::runtime::random::Random;
use crate::solver::Solver;

const MOST_GOALS: usize = 4_000_000;
const LISTING_NODES: u64 = 40_000_000;
const STEPS_A_PIECE: usize = 500;
const MOST_STEPS: usize = 1_000_000;
const MOST_WALKS: usize = 50;
/// Without lengths, any start that is not solved already.
const UNSOLVED: Lengths = 1..=usize::MAX;

pub(super) struct LikeMaker {
    pub board: BlockBoard,
    is_surveyed: bool,
    pub starts: Option<Starts>,
}

impl LikeMaker {
    pub fn new(board: BlockBoard) -> Self {
        Self { board, is_surveyed: false, starts: None }
    }

    fn puzzle_at(&self, anchors: &[usize]) -> Puzzle {
        Puzzle::from(self.board.started_at(anchors))
    }

    /// Lists the starts if it can, and then says how many there are.
    pub fn supply(
        &mut self,
        lengths: Option<&Lengths>,
        solver: &Solver,
    ) -> Result<Option<usize>, GenerateError> {
        let lengths = lengths.unwrap_or(&UNSOLVED);
        let mut kind = "start with these pieces";
        if !std::mem::replace(&mut self.is_surveyed, true) {
            let puzzle = self.puzzle_at(&self.board.anchors());
            solver.admit(&puzzle)?;
            let metric = solver.metric_for(&puzzle);
            // Too little memory is an error: walks would give other boards for the seed.
            let list = |most_goals| {
                if !fits_keys(&self.board) {
                    return Ok(None);
                }
                solver.with_job(|job| {
                    let starts =
                        || BlockSolver::starts(&self.board, metric, most_goals, lengths, job);
                    Ok(job.within(LISTING_NODES, starts)?.flatten())
                })
            };
            self.starts = list(Some(MOST_GOALS))?;
            if self.starts.is_none() {
                self.starts = list(None)?;
                kind = "position that this start can reach";
            }
        }
        match &self.starts {
            Some(starts) if starts.counts.is_empty() => {
                Err(too_long(kind, lengths, starts.longest))
            }
            starts => Ok(starts.as_ref().map(|starts| starts.counts.iter().sum())),
        }
    }

    pub fn draw(
        &self,
        lengths: Option<&Lengths>,
        solver: &Solver,
        random: &mut Random,
    ) -> MadeBoard {
        if let Some(starts) = &self.starts {
            return Ok(pick_start(starts, *lengths.unwrap_or(&UNSOLVED).start(), random));
        }
        let Some(lengths) = lengths else { return Ok((self.walk(random), None)) };
        for _ in 0..MOST_WALKS {
            if let Some(found) = point_on_answer(&self.walk(random), lengths, solver, random)? {
                return Ok(found);
            }
        }
        Err(GenerateError::new(format!(
            "found no start of {} moves in {MOST_WALKS} random walks: such starts are rare, if there are any",
            lengths.start()
        )))
    }

    fn walk(&self, random: &mut Random) -> Puzzle {
        let mut position = self.board.position();
        let mut reach = Reach::new(&self.board);
        let pieces = self.board.pieces.len();
        for _ in 0..MOST_STEPS.min(STEPS_A_PIECE * pieces) {
            let piece = random.below(pieces);
            if let anchors @ [_, ..] = reach.explore(&position, piece, Metric::Line) {
                position.put(piece, random.pick(anchors));
            }
        }
        self.puzzle_at(position.anchors())
    }
}
