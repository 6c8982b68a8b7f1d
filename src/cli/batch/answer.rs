//! A worker's part: answers a board, and renders all that is to be written of it.

use std::io::{self, Write};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::journal::{self, Earlier};
use super::tally::GoalKind;
use super::task::{Place, Question};
use super::{Batch, Work};
use crate::cli::formats::{AnalysisRecord, Format, Style};
use crate::cli::messages::{located, quicker_choice, unproven};
use crate::output::{Record, Status};
use crate::puzzle::{Board, Metric, Puzzle, PuzzleError, Spelling};
use crate::runtime::schedule::Turn;
use crate::solver::{Algorithm, Attempt, Effort, GiveUp, Outcome, Solver};

/// `--format boards` would take too long and too much room beyond this.
const MOST_DRAWN_CELLS: usize = 1 << 27;
/// A longer text is not held in memory, but written straight from the moves.
const MOST_HELD: usize = 1 << 16;

type Render = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync;

#[derive(Default)]
pub(super) enum Text {
    #[default]
    None,
    Ready(Vec<u8>),
    Later(Box<Render>),
}

impl Text {
    fn of(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Self {
        let mut bytes = Vec::with_capacity(120);
        write(&mut bytes).expect("memory takes any text");
        Self::Ready(bytes)
    }

    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::None => Ok(()),
            Self::Ready(bytes) => out.write_all(bytes),
            Self::Later(render) => render(out),
        }
    }
}

pub(super) struct Answer {
    pub place: Place,
    pub status: Status,
    pub length: usize,
    pub is_unproven: bool,
    /// Of a valid board.
    pub terms: Option<(GoalKind, Metric)>,
    pub is_paragraph: bool,
    /// An earlier run found it.
    pub is_recalled: bool,
    pub text: Text,
    pub report: Text,
    pub journal: Text,
    /// Lines for a person. Of those with the same topic, a run says only the first.
    pub messages: Vec<(String, Option<Topic>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    OtherGoal,
    TileMetric,
    ShortEffort,
    MoreNodes,
}

/// A board whose search was cancelled.
pub(super) struct Stopped {
    pub place: Place,
    /// How far it had come, if it had taken long.
    pub message: Option<String>,
}

pub(super) type Answered = Result<Answer, Stopped>;

pub(super) struct Answerer<'a> {
    pub batch: &'a Batch,
    pub solver: &'a Solver,
    pub earlier: &'a Earlier,
    pub has_journal: bool,
}

impl Answerer<'_> {
    pub fn answer(&self, mut question: Question, turn: &Turn) -> Answered {
        if let Some(puzzle) = question.entry.puzzle()
            && let Err(refusal) = self.solver.admit(puzzle)
        {
            question.entry.board = Err(PuzzleError::at(question.entry.line, refusal.to_string()));
        }
        let fault =
            question.entry.error().map(|fault| (located(&question.source.name, fault), None));
        let place = question.place.clone();
        let is_paragraph = self.batch.style.format.is_paragraph(question.entry.layout);
        let answer = Answer {
            place,
            status: Status::Invalid,
            length: 0,
            is_unproven: false,
            terms: question.entry.puzzle().map(|it| (GoalKind::of(it), self.solver.metric_for(it))),
            is_paragraph,
            is_recalled: false,
            text: Text::None,
            report: Text::None,
            journal: Text::None,
            messages: Vec::from_iter(fault),
        };
        match self.batch.work {
            Work::Solve => self.solve(question, answer, turn),
            Work::Analyze { with_space, list } => {
                self.analyze(&question, with_space, list, answer, turn)
            }
        }
    }

    /// What the journal knows a board by: the puzzle, and the options that choose its answer.
    fn key(&self, puzzle: &Puzzle, is_proven: bool) -> u128 {
        let is_only_answer = is_proven && self.solver.has_one_proof(puzzle);
        let options = self.solver.options();
        let mut text = String::new();
        match &puzzle.board {
            Board::Tiles(board) => text = board.to_string(),
            Board::Blocks(board) => _ = board.write(Spelling::Key, &mut text),
        }
        let any = if options.any { "any" } else { "first" };
        text.extend([
            "\0",
            self.solver.metric_for(puzzle).into(),
            "\0",
            options.effort.into(),
            "\0",
            any,
        ]);
        // Keys are stored, so what is added here must leave the usual ones as they are.
        if let Work::Analyze { with_space, .. } = self.batch.work {
            text += if with_space { "\0analyze space" } else { "\0analyze" };
        } else if options.algorithm != Algorithm::Auto && !is_only_answer {
            text.extend(["\0", options.algorithm.into()]);
        }
        if !is_only_answer {
            text.extend(options.nodes.map(|nodes| format!("\0nodes {nodes}")));
            text.extend(options.deadline.map(|deadline| format!("\0deadline {deadline:?}")));
        }
        xxh3_128(text.as_bytes())
    }

    fn recall(&self, puzzle: &Puzzle) -> Option<Attempt> {
        let journaled = |is_proven| {
            let attempt = self.earlier.solved(self.key(puzzle, is_proven), puzzle, self.solver)?;
            (attempt.is_proven() == is_proven).then_some(attempt)
        };
        journaled(true).or_else(|| journaled(false))
    }

    fn solve(&self, question: Question, mut answer: Answer, turn: &Turn) -> Answered {
        let style = self.batch.style;
        let puzzle = question.entry.puzzle();
        let journaled = puzzle.filter(|_| self.has_journal);
        let recalled =
            journaled.filter(|_| self.batch.resume).and_then(|puzzle| self.recall(puzzle));
        answer.is_recalled = recalled.is_some();
        let name = || question.name();
        let turn = &Turn { name: Some(&name), ..*turn };
        let mut attempt = recalled.or_else(|| Some(self.solver.attempt(puzzle?, turn)));
        let length = attempt
            .as_ref()
            .and_then(|attempt| attempt.outcome.solution())
            .map_or(0, |solution| solution.len());
        let drawn = puzzle
            .filter(|_| style.format == Format::Boards)
            .map_or(0, |puzzle| length * puzzle.size().cells());
        if let Some(Attempt { outcome, method, elapsed, .. }) = &mut attempt {
            match outcome {
                Outcome::GaveUp { reason: GiveUp::Cancelled, lower_bound } => {
                    let message = (elapsed.as_secs() > 0).then(|| {
                        format!(
                            "{}: stopped after {} s; an answer needs at least {lower_bound} moves; {}",
                            name(),
                            elapsed.as_secs(),
                            quicker_choice(self.solver.options())
                        )
                    });
                    return Err(Stopped { place: answer.place, message });
                }
                Outcome::Solved(solution) if drawn > MOST_DRAWN_CELLS => {
                    let lower_bound = solution.lower_bound();
                    *outcome = Outcome::GaveUp { reason: GiveUp::OutOfMemory, lower_bound };
                    *method = None;
                }
                _ => {}
            }
        }
        let to_journal = journaled.filter(|_| !answer.is_recalled).zip(attempt.as_ref());
        let new_key = to_journal.map(|(puzzle, attempt)| self.key(puzzle, attempt.is_proven()));
        let Question { source, entry, .. } = question;
        let record = Record { entry, source: Some(Arc::clone(&source.name)), attempt };
        answer.status = record.status();
        answer.length = record.solved().map_or(0, |_| length);
        answer.is_unproven = record.solved().is_some_and(|(_, found)| !found.is_optimal());
        self.remark_on(&record, &source.name, &mut answer);

        let report = self
            .batch
            .report
            .as_ref()
            .map(|path| Rendering::Styled(Style { format: Format::of_report(path), ..style }));
        let text = Some(Rendering::Styled(style));
        let parts = [text, report, new_key.map(Rendering::Journal)];
        [answer.text, answer.report, answer.journal] = if length.max(drawn) <= MOST_HELD {
            parts.map(|part| {
                part.map_or(Text::None, |part| Text::of(|out| part.write(&record, out)))
            })
        } else {
            let record = Arc::new(record);
            parts.map(|part| {
                let record = Arc::clone(&record);
                part.map_or(Text::None, |part| {
                    Text::Later(Box::new(move |mut out| part.write(&record, &mut out)))
                })
            })
        };
        Ok(answer)
    }

    fn remark_on(&self, record: &Record, source: &str, answer: &mut Answer) {
        let (Ok(parsed), Some(attempt)) = (&record.entry.board, &record.attempt) else { return };
        let mut say = |text: &str, topic| {
            answer.messages.push((format!("{source}:{}: {text}", record.entry.line), topic))
        };
        let options = self.solver.options();
        if options.metric.is_some_and(|asked| asked != attempt.metric)
            && attempt.metric == Metric::Step
        {
            let note = "note: on tiles this metric counts steps; --metric multi counts a push of several tiles as one move";
            say(note, Some(Topic::TileMetric));
        }
        match (&parsed.puzzle.board, &attempt.outcome) {
            (_, Outcome::GaveUp { reason: GiveUp::NodeLimit, .. }) => {
                say(&record.verdict(), None);
                let hint = "hint: the board may have no answer; --nodes 1G or --deadline 10m looks further for one, and --effort shortest for a proof";
                say(hint, Some(Topic::MoreNodes));
            }
            (_, Outcome::GaveUp { .. }) => {
                say(&record.verdict(), None);
                if options.effort != Effort::Short && options.deadline.is_none() {
                    say(&format!("hint: {}", quicker_choice(options)), Some(Topic::ShortEffort));
                }
            }
            (_, Outcome::Solved(found)) if !found.is_optimal() => say(&unproven(found), None),
            (Board::Tiles(board), Outcome::Unsolvable) => {
                if let Some(goal) = board.reachable_named_goal().map(<&str>::from) {
                    say(
                        &format!("hint: unsolvable for this goal, but solvable with --goal {goal}"),
                        Some(Topic::OtherGoal),
                    );
                }
            }
            _ => {}
        }
    }

    fn analyze(
        &self,
        question: &Question,
        with_space: bool,
        most_listed: Option<usize>,
        mut answer: Answer,
        turn: &Turn,
    ) -> Answered {
        let Question { source, entry, .. } = question;
        let name = || question.name();
        let turn = &Turn { name: Some(&name), ..*turn };
        let mut list = Vec::new();
        let analysis = entry.puzzle().map(|puzzle| {
            let key = self.has_journal.then(|| self.key(puzzle, true));
            // The journal holds no lists.
            let wanted = most_listed.unwrap_or(0);
            let journaled = key.filter(|_| wanted == 0).and_then(|key| self.earlier.analyzed(key));
            answer.is_recalled = journaled.is_some();
            let analyze = || {
                let found;
                (found, list) = self.solver.analyze_in_turn(puzzle, with_space, wanted, turn)?;
                Ok(found)
            };
            let found = journaled.map_or_else(analyze, Ok);
            if let (Some(key), Ok(analysis)) = (key, &found)
                && !answer.is_recalled
            {
                answer.journal = Text::of(|out| journal::write_analysis(key, analysis, out));
            }
            (self.solver.metric_for(puzzle), found)
        });
        match &analysis {
            Some((_, Err(GiveUp::Cancelled))) => {
                return Err(Stopped { place: answer.place, message: None });
            }
            Some((_, Err(reason))) => answer
                .messages
                .push((format!("{}:{}: gave up: {reason}", source.name, entry.line), None)),
            _ => {}
        }
        let record = AnalysisRecord {
            entry,
            source: &source.name,
            with_space,
            list: most_listed.map(|_| &list[..]),
            analysis: analysis.as_ref(),
        };
        answer.status = record.status();
        answer.length = record.length().unwrap_or(0);
        let style = self.batch.style;
        answer.text = Text::of(|out| record.write(style, out));
        if let Some(path) = &self.batch.report {
            answer.report = Text::of(|out| {
                record.write(Style { format: Format::of_report(path), ..style }, out)
            });
        }
        Ok(answer)
    }
}

/// One of the things written of a board.
#[derive(Clone, Copy)]
enum Rendering {
    Styled(Style),
    Journal(u128),
}

impl Rendering {
    fn write(self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        match (self, record.entry.puzzle().zip(record.attempt.as_ref())) {
            (Self::Styled(style), _) => style.write(record, out),
            (Self::Journal(key), Some((puzzle, attempt))) => {
                journal::write_board(key, puzzle, attempt, out)
            }
            (Self::Journal(_), None) => Ok(()),
        }
    }
}
