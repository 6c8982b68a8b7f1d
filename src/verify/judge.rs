//! Decides whether an answer is right.

use std::borrow::Cow;
use std::cell::OnceCell;

use strum::VariantArray;

use super::extract::extract;
use super::nearness::Walk;
use super::{Ending, Fault, Reading, Score};
use crate::puzzle::{Board, Metric, Notation, Puzzle, ReplayError, excerpt};
use crate::runtime::schedule::Turn;
use crate::solver::{Effort, GiveUp, Outcome, Solver};

/// An answer that is to be checked, as it was given.
#[derive(Clone)]
pub(crate) struct Claim {
    /// What its record counts as a move.
    pub metric: Option<Metric>,
    /// Moves, or a verdict such as `unsolvable`; or the marks for a record that cannot be read.
    pub text: Result<String, Score>,
}

impl Score {
    /// The text that was read to give this score.
    pub(crate) fn answer_in<'a>(&'a self, claim: &'a Claim) -> Option<&'a str> {
        self.extracted().or(claim.text.as_deref().ok())
    }
}

/// What is wanted besides a replay.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    /// The shortest length is found, even for a wrong answer.
    pub is_measured: bool,
    /// A longer answer is wrong.
    pub must_be_shortest: bool,
    /// A valid answer is compared with what a bounded search can prove.
    pub is_ranked: bool,
}

pub(crate) struct Judge<'a> {
    /// Proves lengths, and that boards are unsolvable.
    pub solver: &'a Solver,
    pub notation: Notation,
    pub demand: Demand,
    /// Each answer is a free text, with the moves somewhere in it.
    pub extracts: bool,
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
    /// For each metric.
    truths: [OnceCell<Truth>; Metric::VARIANTS.len()],
    lower_bound: OnceCell<usize>,
}

impl Judge<'_> {
    pub fn case<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        reference: Option<Option<&'a Claim>>,
        turn: &'a Turn,
    ) -> Case<'a> {
        Case {
            judge: self,
            puzzle,
            reference,
            turn,
            truths: Default::default(),
            lower_bound: OnceCell::new(),
        }
    }

    /// Whether lengths are judged.
    pub fn searches(&self) -> bool {
        self.demand.is_measured || self.demand.must_be_shortest
    }

    /// Where no length is judged and no metric named, any route of one piece is a move.
    pub fn reading(&self, puzzle: &Puzzle, claim: &Claim) -> Reading<'_> {
        let named =
            self.solver.options().metric.or(self.claimed_metric(claim)).or(puzzle.stated_metric);
        let counts_moves = self.searches() || named.is_some();
        let metric = if counts_moves { puzzle.metric(named) } else { Metric::Piece };
        Reading { notation: self.notation, metric, cancel: Some(&self.solver.options().cancel) }
    }

    fn claimed_metric(&self, claim: &Claim) -> Option<Metric> {
        claim.metric.filter(|_| !self.is_contested)
    }

    /// A valid score without a length is the word `unsolvable`, not yet tested.
    fn replay(&self, puzzle: &Puzzle, claim: Option<&Claim>, extracts: bool) -> Score {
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
        let cancel = &self.solver.options().cancel;
        let text = if extracts { extract(text, Some(puzzle), Some(cancel)) } else { text };
        let score =
            self.reading(puzzle, claim).replay(text, puzzle, None, |replay| match replay.ending {
                Ending::SaysUnsolvable => Score::default(),
                Ending::Unreadable(cause) => Score::failed(Fault::Unreadable, cause),
                Ending::Illegal(bad_move) => Score {
                    first_bad_move: Some(replay.moves + 1),
                    ..Score::failed(
                        Fault::IllegalMove,
                        ReplayError::at(replay.moves, bad_move.cause).to_string(),
                    )
                },
                _ if !replay.game.is_solved() => {
                    Score::failed(Fault::NotAtGoal, ReplayError::GoalNotReached.to_string())
                }
                Ending::Miscounted(count) => Score::failed(
                    Fault::WrongCount,
                    format!(
                        "the answer says that it has {count} moves, but it has {}",
                        replay.moves
                    ),
                ),
                Ending::Played => Score { length: Some(replay.moves), ..Score::default() },
            });
        if cancel.is_cancelled() {
            return Score::default().undecided(format!("the check gave up: {}", GiveUp::Cancelled));
        }
        Score { extracted: extracts.then(|| text.to_owned()), ..score }
    }
}

impl Case<'_> {
    pub fn score(&self, claim: Option<&Claim>) -> Score {
        let judge = self.judge;
        let suits = |metric: &Metric| self.puzzle.can_count_in(*metric);
        let puzzle = &match claim.and_then(|claim| judge.claimed_metric(claim)).filter(suits) {
            Some(metric) if metric != judge.solver.metric_for(self.puzzle) => {
                Cow::Owned(Puzzle { stated_metric: Some(metric), ..self.puzzle.clone() })
            }
            _ => Cow::Borrowed(self.puzzle),
        };
        if let Err(refusal) = judge.solver.admit(puzzle) {
            return Score::default().undecided(refusal.to_string());
        }
        let mut score = judge.replay(puzzle, claim, judge.extracts);
        let Demand { is_measured, must_be_shortest, is_ranked } = judge.demand;
        let says_unsolvable = score.is_valid() && score.length.is_none();
        let needs_truth = is_measured || says_unsolvable || must_be_shortest && score.is_valid();
        if !needs_truth {
            score.is_best =
                is_ranked && score.length.is_some_and(|length| length == self.lower_bound(claim));
            return score;
        }
        let metric = judge.solver.metric_for(puzzle);
        let truth = self.truths[metric as usize].get_or_init(|| self.find_truth(puzzle));
        score.shortest = truth.clone().ok().flatten().filter(|_| judge.searches());
        let mut score = self.compared(score, truth);
        score.is_best = score.is_valid() && score.length == score.shortest;
        match score.shortest.filter(|_| is_measured) {
            Some(shortest) => self.with_nearness(score, puzzle, claim, shortest),
            None => score,
        }
    }

    /// The shortest length if the usual effort proves it, in the metric that a valid answer is counted in.
    fn lower_bound(&self, claim: Option<&Claim>) -> usize {
        *self.lower_bound.get_or_init(|| {
            let metric = claim.map(|claim| self.judge.reading(self.puzzle, claim).metric);
            let puzzle = Puzzle { stated_metric: metric, ..self.puzzle.clone() };
            let outcome =
                self.judge.solver.attempt_as(&puzzle, Effort::Auto, true, self.turn).outcome;
            outcome.solution().map_or(0, |solution| solution.lower_bound())
        })
    }

    fn with_nearness(
        &self,
        mut score: Score,
        puzzle: &Puzzle,
        claim: Option<&Claim>,
        shortest: usize,
    ) -> Score {
        if score.length == Some(shortest) {
            score.distance_left = Some(0);
            return score;
        }
        let Judge { solver, notation, .. } = *self.judge;
        let answer = claim.and_then(|claim| score.answer_in(claim)).unwrap_or_default();
        let reading = Reading {
            notation,
            metric: solver.metric_for(puzzle),
            cancel: Some(&solver.options().cancel),
        };
        let walk = Walk::new(solver, self.turn, puzzle, shortest, answer, reading);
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
    fn find_truth(&self, puzzle: &Puzzle) -> Truth {
        let is_measured = self.judge.searches();
        if let Board::Tiles(board) = &puzzle.board
            && !is_measured
        {
            return Ok(board.is_solvable().then_some(0));
        }
        let solve =
            |effort| match self.judge.solver.attempt_as(puzzle, effort, true, self.turn).outcome {
                Outcome::GaveUp { reason, .. } => Err(format!("the check gave up: {reason}")),
                outcome => Ok(outcome.solution().map(|solution| solution.len())),
            };
        match self.reference.map(|reference| self.judge.replay(puzzle, reference, false)) {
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
