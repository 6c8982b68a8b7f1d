//! How near an answer came, and where it first strayed.

use super::Reading;
use crate::puzzle::{Game, Metric, Move, Puzzle};
use crate::runtime::schedule::Turn;
use crate::solver::{GiveUp, Solver};

/// The legal moves of an answer to a board whose shortest answer is known.
pub(super) struct Walk<'a> {
    solver: &'a Solver,
    turn: &'a Turn<'a>,
    puzzle: &'a Puzzle,
    metric: Metric,
    shortest: usize,
    /// Its first moves, up to one more than the shortest answer has.
    first_moves: Vec<Move>,
    legal: usize,
    end: Puzzle,
}

impl<'a> Walk<'a> {
    pub fn new(
        solver: &'a Solver,
        turn: &'a Turn<'a>,
        puzzle: &'a Puzzle,
        shortest: usize,
        answer: &str,
        reading: Reading,
    ) -> Self {
        let mut first_moves = Vec::new();
        let keep = &mut |step| first_moves.extend((first_moves.len() <= shortest).then_some(step));
        let (legal, end) = reading
            .replay(answer, puzzle, Some(keep), |replay| (replay.moves, replay.game.puzzle()));
        let end = Puzzle { stated_metric: puzzle.stated_metric, ..end };
        Self { solver, turn, puzzle, metric: reading.metric, shortest, first_moves, legal, end }
    }

    pub fn distance_left(&self) -> Result<usize, GiveUp> {
        if self.legal == 0 { Ok(self.shortest) } else { self.solver.distance(&self.end, self.turn) }
    }

    /// Whether each of the first `count` moves brings the goal nearer.
    fn is_direct(&self, count: usize) -> Result<bool, GiveUp> {
        let mut game = Game::new(self.puzzle);
        for step in &self.first_moves[..count] {
            game.play(step, self.metric).expect("the move was legal");
        }
        let position = Puzzle { stated_metric: self.puzzle.stated_metric, ..game.puzzle() };
        self.solver.is_within(&position, self.shortest - count, self.turn)
    }

    /// A move gains at most one, so no later move makes up for a detour. That allows a bisection.
    pub fn first_detour(&self, distance_left: Option<usize>) -> Result<Option<usize>, GiveUp> {
        if distance_left.is_some_and(|left| left + self.legal == self.shortest) {
            return Ok(None);
        }
        let mut direct = 0;
        let mut strayed = self.legal.min(self.shortest) + 1;
        while strayed - direct > 1 {
            let middle = direct.midpoint(strayed);
            if self.is_direct(middle)? { direct = middle } else { strayed = middle }
        }
        Ok((strayed <= self.legal).then_some(strayed))
    }
}
