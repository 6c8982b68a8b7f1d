//! What is to be shown of one board: its own answer, someone's answer, or only its start.

use crate::cli::answers::Answer;
use crate::cli::messages::unproven;
use crate::input::Entry;
use crate::output::picture::{MOST_STEPS, Marks, View, too_long};
use crate::puzzle::{Direction, Metric, Move, Moves, Puzzle};
use crate::runtime::schedule::Turn;
use crate::solver::{Outcome, Solver};
use crate::verify::{Claim, Ending, Fault, Judge, Score};

pub(super) enum Wanted {
    Start,
    Solution,
    /// Someone's answer, which may be missing.
    Answer(Option<Answer>),
    /// An answer for no board. Its entry holds only the cause.
    Stray,
}

pub(super) struct Showing {
    pub entry: Entry,
    /// `None` if there is nothing to draw.
    pub moves: Option<Moves>,
    /// Made only for a page.
    pub view: Option<View>,
    pub message: Option<String>,
    /// The line of the answers that the message is about; else it is about the board.
    pub answer_line: Option<usize>,
    pub has_failed: bool,
}

impl Showing {
    pub fn new(
        entry: Entry,
        wanted: Wanted,
        is_for_page: bool,
        judge: &Judge,
        turn: &Turn,
    ) -> Self {
        let mut showing = Self {
            entry,
            moves: None,
            view: None,
            message: None,
            answer_line: None,
            has_failed: false,
        };
        let is_stray = matches!(wanted, Wanted::Stray);
        match (showing.entry.puzzle().cloned(), wanted) {
            (None, _) | (_, Wanted::Stray) => {
                showing.fail(showing.entry.error().map(|fault| fault.with_advice()));
            }
            (Some(puzzle), Wanted::Start) => showing.moves = Some(puzzle.no_moves()),
            (Some(_), Wanted::Solution) => showing.solve(is_for_page, judge.solver, turn),
            (Some(puzzle), Wanted::Answer(answer)) => {
                showing.replay(&puzzle, answer.as_ref(), is_for_page, judge, turn);
            }
        }
        if is_for_page && showing.view.is_none() {
            showing.view = Some(View::new(&showing.entry, None, judge.solver.options().metric));
        }
        if let Some(view) = showing.view.as_mut().filter(|_| is_stray) {
            view.status = "stray";
            showing.answer_line = Some(view.line);
        }
        showing
    }

    pub fn fail(&mut self, message: Option<String>) {
        self.message = message;
        self.has_failed = true;
    }

    fn keep(&mut self, moves: Moves) {
        if moves.steps() > MOST_STEPS {
            self.fail(Some(too_long()));
        } else {
            self.moves = Some(moves);
        }
    }

    fn solve(&mut self, is_for_page: bool, solver: &Solver, turn: &Turn) {
        let record = solver.record_in_turn(self.entry.clone(), turn);
        self.view = is_for_page.then(|| View::of(&record, solver.options().metric));
        match record.outcome() {
            Some(Outcome::Solved(solution)) => {
                self.message = (!solution.is_optimal()).then(|| unproven(solution));
                self.keep(solution.moves.clone());
            }
            Some(Outcome::GaveUp { reason, .. }) => self.fail(Some(format!("gave up: {reason}"))),
            // A page says so itself.
            _ if is_for_page => {}
            _ => self.fail(Some(
                "unsolvable, so there is nothing to show but the start: use --still".to_owned(),
            )),
        }
    }

    /// Takes the moves up to the first bad one.
    fn replay(
        &mut self,
        puzzle: &Puzzle,
        answer: Option<&Answer>,
        is_for_page: bool,
        judge: &Judge,
        turn: &Turn,
    ) {
        let claim = answer.map(|answer| &answer.claim);
        let mut score = judge.case(puzzle, None, turn).score(claim);
        self.answer_line = answer.and_then(|answer| answer.line);
        let mut moves = Vec::new();
        let mut ending = Ending::Played;
        if let Some(claim) = claim {
            judge.add_hint(&mut score, puzzle, claim);
            let text = score.answer_in(claim).unwrap_or_default();
            // One more than can be shown is enough to refuse it.
            (moves, ending) =
                judge.reading(puzzle, claim).legal_moves(text, puzzle, MOST_STEPS + 1);
        }
        let metric = counted_in(puzzle, claim, &moves, judge);
        self.keep(puzzle.known_moves(moves.into_iter()));
        if !score.is_valid() {
            self.fail(score.error.clone());
        }
        if !is_for_page {
            return;
        }
        let mut view = View::new(&self.entry, self.moves.as_ref(), Some(metric));
        view.status = verdict(&score);
        view.length = score.length();
        view.message.clone_from(&self.message);
        let bad = match ending {
            Ending::Illegal(bad) => Some((bad.cell, bad.way.map(Direction::letter))),
            _ => None,
        };
        view.marks = Some(Marks { shortest: shortest(puzzle, metric, judge.solver, turn), bad });
        self.view = Some(view);
    }
}

/// The board's own metric, unless the answer names another, or has moves that are longer than that allows.
fn counted_in(puzzle: &Puzzle, claim: Option<&Claim>, moves: &[Move], judge: &Judge) -> Metric {
    let usual = judge.solver.metric_for(puzzle);
    let Some(claim) = claim else { return usual };
    let fits = |step: &Move| match step {
        Move::Block { route, .. } => usual.allows(route),
        Move::Tile(_) => true,
    };
    if claim.metric.is_none() && moves.iter().all(fits) {
        return usual;
    }
    judge.reading(puzzle, claim).metric
}

fn shortest(puzzle: &Puzzle, metric: Metric, solver: &Solver, turn: &Turn) -> Option<usize> {
    let puzzle = Puzzle { stated_metric: Some(metric), ..puzzle.clone() };
    let outcome = solver.attempt_as(&puzzle, solver.options().effort, true, turn).outcome;
    outcome.solution().filter(|solution| solution.is_optimal()).map(|solution| solution.len())
}

fn verdict(score: &Score) -> &'static str {
    match score.fault() {
        None if score.is_valid() => "valid",
        None => "undecided",
        Some(Fault::Missing) => "missing",
        Some(Fault::Unreadable) => "unreadable",
        Some(_) => "wrong",
    }
}
