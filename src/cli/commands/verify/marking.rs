//! Marks the answers across the cores.

use std::sync::Arc;

use anyhow::Result;

use super::feeder::{BoardAnswers, Feeder, TestFiles};
use crate::cli::answers::{Answer, Form};
use crate::cli::batch::Tally;
use crate::input::{Entry, Settings};
use crate::runtime::Cancel;
use crate::runtime::schedule::Turn;
use crate::verify::{Blame, Judge, Score};

/// The marks for one answer.
pub(super) struct Mark {
    pub contestant: usize,
    pub id: Option<String>,
    /// Where the answer is in its file, if it is there.
    pub line: Option<usize>,
    pub score: Score,
}

/// The marks for one board's answers, or for answers that have no board.
pub(super) struct Marked {
    pub files: Arc<TestFiles>,
    /// Its number in its input, from 1, and its line.
    pub board: Option<(usize, usize)>,
    pub marks: Vec<Mark>,
}

impl Marked {
    /// What is to be said of a mark, under the name of the file that is to blame.
    pub fn message(&self, mark: &Mark) -> Option<String> {
        let input = self.files.input.display();
        let answer = self.files.answers[mark.contestant].display();
        let cause = mark.score.error()?;
        let at = mark.line.map_or(String::new(), |line| format!(":{line}"));
        Some(match (self.board, mark.score.blame) {
            (None, _) => format!("{answer}{at}: {cause}"),
            (Some((_, line)), Some(Blame::Form | Blame::Wrong)) => {
                format!("{answer}{at}: {cause} (for {input}:{line})")
            }
            (Some((_, line)), _) => format!("{input}:{line}: {cause}"),
        })
    }
}

pub(super) struct Marking<'a> {
    pub judge: Judge<'a>,
    pub settings: Settings,
    pub form: Form,
}

impl Marking<'_> {
    /// `count` says how many `tests` there are.
    pub fn mark(
        &self,
        tests: impl Iterator<Item = TestFiles> + Send,
        count: usize,
        tally: &Tally,
        mut take: impl FnMut(Marked) -> Result<()>,
    ) -> Result<()> {
        let mut done = 0;
        let mut deliver = |marked: Result<Marked>| {
            done += 1;
            tally.set_done(done);
            take(marked?)
        };
        self.judge.solver.schedule(&tally.expected, true, &Cancel::new()).run(
            |intake| {
                Feeder {
                    judge: &self.judge,
                    settings: &self.settings,
                    form: self.form,
                    intake,
                    tally,
                }
                .run(tests, count)
            },
            |task, turn| task.map(|task| self.mark_one(&task, turn)),
            &mut deliver,
        )
    }

    fn mark_one(&self, task: &BoardAnswers, turn: &Turn) -> Marked {
        let (contestants, reference) = task.answers.split_at(task.files.answers.len());
        let entry = task.entry.as_ref();
        let puzzle = entry.and_then(Entry::puzzle);
        let case = puzzle.map(|puzzle| {
            self.judge.case(
                puzzle,
                reference.first().map(|answers| Some(&answers.first()?.claim)),
                turn,
            )
        });
        let mark = |contestant: usize, answer: Option<&Answer>| {
            let claim = answer.map(|answer| &answer.claim);
            let mut score = match (&case, entry.map(|entry| &entry.board)) {
                (Some(case), _) => case.score(claim),
                (_, Some(Err(fault))) => Score::default()
                    .undecided(format!("the board is invalid: {}", fault.with_advice())),
                _ => claim.and_then(|claim| claim.text.clone().err()).expect("a stray has a fault"),
            };
            if let (Some(puzzle), Some(claim)) = (puzzle, claim) {
                self.judge.add_hint(&mut score, puzzle, claim);
            }
            let id = entry.and_then(|entry| entry.id.clone()).or_else(|| answer?.id.clone());
            Mark { contestant, id, line: answer.and_then(|answer| answer.line), score }
        };
        let mut marks = Vec::new();
        for (contestant, answers) in contestants.iter().enumerate() {
            marks.extend(answers.iter().map(|answer| mark(contestant, Some(answer))));
            if answers.is_empty() && entry.is_some() {
                marks.push(mark(contestant, None));
            }
        }
        Marked {
            marks,
            board: entry.map(|entry| (entry.index, entry.line)),
            files: Arc::clone(&task.files),
        }
    }
}
