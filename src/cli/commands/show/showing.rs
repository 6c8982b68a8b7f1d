//! What is to be shown of one board: its own answer, someone's answer, or only its start.

use crate::cli::answers::Answer;
use crate::cli::messages::unproven;
use crate::input::Entry;
use crate::output::picture::{MOST_STEPS, View};
use crate::puzzle::{Moves, Puzzle};
use crate::runtime::schedule::Turn;
use crate::solver::{Outcome, Solver};
use crate::verify::Judge;

pub(super) enum Wanted {
    Start,
    Solution,
    /// Someone's answer, which may be missing.
    Answer(Option<Answer>),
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
        let mut verdict = None;
        match (showing.entry.puzzle().cloned(), wanted) {
            (None, _) => showing.fail(showing.entry.error().map(|fault| fault.with_advice())),
            (Some(puzzle), Wanted::Start) => showing.moves = Some(puzzle.no_moves()),
            (Some(_), Wanted::Solution) => showing.solve(is_for_page, judge.solver, turn),
            (Some(puzzle), Wanted::Answer(answer)) => {
                showing.replay(&puzzle, answer.as_ref(), judge, turn);
                verdict = Some(if showing.has_failed { "wrong" } else { "valid" });
            }
        }
        if showing.moves.take_if(|moves| moves.steps() > MOST_STEPS).is_some() {
            showing.fail(Some(format!(
                "the answer takes more than the {MOST_STEPS} steps that can be shown"
            )));
        }
        if is_for_page && showing.view.is_none() {
            let mut view = View::new(&showing.entry, showing.moves.as_ref());
            if let Some(verdict) = verdict {
                view.status = verdict;
                view.length = showing.moves.as_ref().map(Moves::len);
                view.message.clone_from(&showing.message);
            }
            showing.view = Some(view);
        }
        showing
    }

    pub fn fail(&mut self, message: Option<String>) {
        self.message = message;
        self.has_failed = true;
    }

    fn solve(&mut self, is_for_page: bool, solver: &Solver, turn: &Turn) {
        let record = solver.record_in_turn(self.entry.clone(), turn);
        self.view = is_for_page.then(|| View::of(&record));
        match record.outcome() {
            Some(Outcome::Solved(solution)) => {
                self.message = (!solution.is_optimal()).then(|| unproven(solution));
                self.moves = Some(solution.moves.clone());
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
    fn replay(&mut self, puzzle: &Puzzle, answer: Option<&Answer>, judge: &Judge, turn: &Turn) {
        let claim = answer.map(|answer| &answer.claim);
        let mut score = judge.case(puzzle, None, turn).score(claim);
        self.answer_line = answer.and_then(|answer| answer.line);
        self.moves = Some(puzzle.no_moves());
        if let Some(claim) = claim {
            judge.add_hint(&mut score, puzzle, claim);
            let text = score.answer_in(claim).unwrap_or_default();
            // One more than can be shown is enough to refuse it.
            let (moves, _) = judge.reading(puzzle, claim).legal_moves(text, puzzle, MOST_STEPS + 1);
            self.moves = Some(puzzle.known_moves(moves.into_iter()));
        }
        if !score.is_valid() {
            self.fail(score.error);
        }
    }
}
