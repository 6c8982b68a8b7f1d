//! Decides whether an answer is right.

use std::cell::OnceCell;

use super::moves::{given_moves, gives_moves, is_readable, says_unsolvable};
use super::nearness::Walk;
use super::{Claim, Fault, Score, replay_text};
use crate::puzzle::{Board, Metric, Notation, Puzzle, ReplayError, excerpt};
use crate::runtime::schedule::Turn;
use crate::solver::{Effort, Outcome, Solver};

/// What is wanted besides a replay.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    /// The shortest length is found, even for a wrong answer.
    pub is_measured: bool,
    /// A longer answer is wrong.
    pub must_be_shortest: bool,
}

pub(crate) struct Judge<'a> {
    /// Proves lengths, and that boards are unsolvable.
    pub solver: &'a Solver,
    pub notation: Notation,
    pub demand: Demand,
    /// The answers are contestants', so none may choose its own metric.
    pub is_contested: bool,
}

/// The shortest length, or `None` if there is no answer; or why that is not known.
type Truth = Result<Option<usize>, String>;

/// One board, which is solved at most once however many answers it has.
pub(crate) struct Case<'a> {
    judge: &'a Judge<'a>,
    puzzle: &'a Puzzle,
    /// The judge's own answer, where a judging system gives one. It may be missing.
    reference: Option<Option<&'a Claim>>,
    turn: &'a Turn<'a>,
    truth: OnceCell<Truth>,
}

impl Judge<'_> {
    pub fn case<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        reference: Option<Option<&'a Claim>>,
        turn: &'a Turn,
    ) -> Case<'a> {
        Case { judge: self, puzzle, reference, turn, truth: OnceCell::new() }
    }

    /// Whether lengths are judged.
    pub fn searches(&self) -> bool {
        self.demand.is_measured || self.demand.must_be_shortest
    }

    /// Where no length is judged and no metric named, any route of one piece is a move.
    pub fn metric(&self, puzzle: &Puzzle, claim: &Claim) -> Metric {
        let asked = self.solver.options().metric;
        if self.searches() {
            return puzzle.metric(asked);
        }
        let claimed = claim.metric.filter(|_| !self.is_contested);
        asked.or(puzzle.stated_metric).or(claimed).unwrap_or(Metric::Piece)
    }

    /// A valid score without a length is the word `unsolvable`, not yet tested.
    fn replay(&self, puzzle: &Puzzle, claim: Option<&Claim>) -> Score {
        let Some(claim) = claim else {
            return Score::failed(Fault::Missing, "the answer is missing");
        };
        let text = match &claim.text {
            Ok(text) => text.trim(),
            Err(score) => return score.clone(),
        };
        if text.starts_with("invalid: ") || text.starts_with("gave up: ") {
            return Score::failed(
                Fault::Missing,
                format!("there is no answer, only {}", excerpt(text)),
            );
        }
        if says_unsolvable(text) && gives_moves(text) {
            return Score::failed(
                Fault::Unreadable,
                "the answer both says that there is no solution and gives moves",
            );
        }
        if says_unsolvable(text) {
            return Score::default();
        }
        let metric = self.metric(puzzle, claim);
        let fault = match replay_text(text, puzzle, self.notation, metric) {
            Ok(length) => return Score { length: Some(length), ..Score::default() },
            Err(fault) => fault,
        };
        let first_bad_move =
            if let ReplayError::BadMove { number, .. } = fault { Some(number) } else { None };
        let kind = match first_bad_move {
            None => Fault::NotAtGoal,
            Some(_) if is_readable(text, puzzle) => Fault::IllegalMove,
            Some(_) => Fault::Unreadable,
        };
        let mut score = Score::failed(kind, fault.to_string());
        score.first_bad_move = first_bad_move;
        score
    }
}

impl Case<'_> {
    pub fn score(&self, claim: Option<&Claim>) -> Score {
        if let Err(refusal) = self.judge.solver.admit(self.puzzle) {
            return Score::default().undecided(refusal.to_string());
        }
        let mut score = self.judge.replay(self.puzzle, claim);
        let Demand { is_measured, must_be_shortest } = self.judge.demand;
        let says_unsolvable = score.is_valid() && score.length.is_none();
        let needs_truth = is_measured || says_unsolvable || must_be_shortest && score.is_valid();
        if !needs_truth {
            return score;
        }
        let truth = self.truth.get_or_init(|| self.find_truth());
        score.shortest = truth.clone().ok().flatten().filter(|_| self.judge.searches());
        let score = self.compared(score, truth);
        match score.shortest.filter(|_| is_measured) {
            Some(shortest) => self.with_nearness(score, claim, shortest),
            None => score,
        }
    }

    fn with_nearness(&self, mut score: Score, claim: Option<&Claim>, shortest: usize) -> Score {
        if score.length == Some(shortest) {
            score.distance_left = Some(0);
            return score;
        }
        let Judge { solver, notation, .. } = *self.judge;
        let text = claim.and_then(|claim| claim.text.as_deref().ok()).unwrap_or_default();
        let moves = given_moves(text.trim(), self.puzzle, notation, solver.metric_for(self.puzzle));
        let walk = Walk::new(solver, self.turn, self.puzzle, shortest, moves);
        let left = walk.distance_left();
        score.distance_left = left.clone().ok();
        let detour = walk.first_detour(score.distance_left);
        score.first_detour = detour.clone().ok().flatten();
        for (field, reason) in [("distance_left", left.err()), ("first_detour", detour.err())] {
            if let Some(reason) = reason {
                let before = score.error.take().map_or(String::new(), |error| error + "; ");
                score.error = Some(format!("{before}the search for {field} gave up: {reason}"));
            }
        }
        score
    }

    fn compared(&self, mut score: Score, truth: &Truth) -> Score {
        let must_be_shortest = self.judge.demand.must_be_shortest;
        match (score.length, truth) {
            _ if !score.is_valid() => score,
            (Some(_), Err(cause)) if !must_be_shortest => {
                score.error = Some(cause.clone());
                score
            }
            (_, Err(cause)) => score.undecided(cause),
            (None, Ok(Some(_))) => score.failing(
                Fault::WrongVerdict,
                "the answer is `unsolvable`, but the board can be solved",
            ),
            (Some(length), &Ok(least)) if least.is_none_or(|least| length < least) => {
                score.undecided("the answer is valid, and better than the judge's")
            }
            (Some(length), &Ok(Some(least))) if length > least && must_be_shortest => score
                .failing(
                    Fault::NotShortest,
                    format!("the answer has {length} moves, but the shortest has {least}"),
                ),
            _ => score,
        }
    }

    /// Unless lengths are judged, any length will do for a board that can be solved.
    fn find_truth(&self) -> Truth {
        let is_measured = self.judge.searches();
        if let Board::Tiles(board) = &self.puzzle.board
            && !is_measured
        {
            return Ok(board.is_solvable().then_some(0));
        }
        let solve =
            |effort| match self.judge.solver.outcome_at(self.puzzle, effort, true, self.turn) {
                Outcome::GaveUp { reason, .. } => Err(format!("the check gave up: {reason}")),
                outcome => Ok(outcome.solution().map(|solution| solution.len())),
            };
        match self.reference.map(|reference| self.judge.replay(self.puzzle, reference)) {
            None => solve(Effort::Shortest),
            Some(Score { error: None, length, .. }) => Ok(length),
            Some(Score { error: Some(cause), .. }) if is_measured => {
                Err(format!("in the judge's answer, {cause}"))
            }
            // A contestant's word must not start a search without end.
            Some(_) => solve(Effort::Short),
        }
    }
}
