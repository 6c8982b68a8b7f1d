//! Reads each input beside its answer files, and passes on its boards with their answers.

use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::cli::answers::{Answer, Form, Outline, Sheet, Stored};
use crate::cli::batch::Tally;
use crate::cli::board_file::BoardFile;
use crate::cli::messages::unreadable;
use crate::input::{Entry, Settings};
use crate::runtime::Reservation;
use crate::runtime::schedule::{Intake, Weight};
use crate::verify::{Fault, Judge};

/// The scheduler's window has room for a board's answers of up to this many bytes.
const SMALL_ANSWERS: usize = 1 << 18;

/// An input file, each contestant's answer file, and perhaps the judge's.
pub(super) struct TestFiles {
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
    pub reference: Option<PathBuf>,
}

/// A board with each contestant's answers, and then the judge's.
pub(super) struct BoardAnswers {
    pub files: Arc<TestFiles>,
    /// `None` for answers that are for no board.
    pub entry: Option<Entry>,
    pub answers: Vec<Vec<Answer>>,
    _room: Option<Reservation>,
}

pub(super) struct Feeder<'a, 'i> {
    pub judge: &'a Judge<'a>,
    pub settings: &'a Settings,
    pub form: Form,
    pub intake: &'a mut Intake<'i, Result<BoardAnswers>>,
    pub tally: &'a Tally,
}

impl Feeder<'_, '_> {
    /// `count` says how many `tests` there are.
    pub fn run(&mut self, tests: impl Iterator<Item = TestFiles>, count: usize) {
        let mut boards_before = 0;
        for (done, files) in tests.enumerate() {
            // The solver learns how much work is coming, and so which tables pay.
            let tally = self.tally;
            let foresee = |boards: usize| {
                tally.expect((boards_before + boards * (count - done)) as u64);
                boards_before += boards;
            };
            match self.feed(&Arc::new(files), foresee) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return,
                Err(error) => {
                    _ = self.intake.push(Err(error), Weight::SLIGHT);
                    return;
                }
            }
        }
    }

    fn feed(
        &mut self,
        files: &Arc<TestFiles>,
        foresee: impl FnOnce(usize),
    ) -> Result<ControlFlow<()>> {
        let Self { settings, judge, form, .. } = *self;
        let path = &files.input;
        let stored = self.open(path).with_context(|| unreadable(path))?;
        let mut input = BoardFile { path, stored, settings };
        let outline = input.outline(judge.solver.memory())?;
        foresee(outline.len());

        let mut sheets = Vec::new();
        for path in &files.answers {
            sheets.push(match self.sheet(path, &outline, form) {
                // A missing answer is the contestant's fault. A missing temporary folder is not.
                Err(error)
                    if error.kind() == ErrorKind::NotFound && path != "-" && !path.exists() =>
                {
                    Sheet::failed(
                        None,
                        Fault::Missing,
                        format!("the answer {} is missing", path.display()),
                    )
                }
                sheet => sheet.with_context(|| unreadable(path))?,
            });
        }
        if let Some(path) = &files.reference {
            sheets.push(self.sheet(path, &outline, Form::Moves).with_context(|| unreadable(path))?);
        }
        drop(outline);

        let send = |entry| self.send(files, Some(entry), &mut sheets);
        let mut flow = input.each_until(send)?;
        for contestant in 0..files.answers.len() {
            while flow.is_continue() && sheets[contestant].bytes_for(None) > 0 {
                flow = self.send(files, None, &mut sheets[..files.answers.len()]);
            }
        }
        Ok(flow)
    }

    /// A large file gets the memory that earlier work has held.
    fn open(&mut self, path: &Path) -> std::io::Result<Stored> {
        let mut file = Stored::open(path)?;
        if file.is_large()? {
            _ = self.make_room(self.judge.solver.memory().total() / 2);
        }
        Ok(file)
    }

    fn sheet(&mut self, path: &Path, outline: &Outline, form: Form) -> std::io::Result<Sheet> {
        Sheet::read(&mut self.open(path)?, outline, form, self.judge.solver.memory())
    }

    /// Lets the work in flight end, and then drops tables, until `bytes` are free.
    fn make_room(&mut self, bytes: usize) -> ControlFlow<()> {
        let solver = self.judge.solver;
        if solver.memory().free() < bytes.max(solver.memory().total() / 4 * 3) {
            self.intake.drain()?;
        }
        if solver.memory().free() < bytes {
            solver.forget();
        }
        ControlFlow::Continue(())
    }

    fn send(
        &mut self,
        files: &Arc<TestFiles>,
        entry: Option<Entry>,
        sheets: &mut [Sheet],
    ) -> ControlFlow<()> {
        let judge = self.judge;
        let board = entry.as_ref().map(|entry| entry.index - 1);
        let bytes: usize = sheets.iter().map(|sheet| sheet.bytes_for(board)).sum();
        let mut room = None;
        if bytes > SMALL_ANSWERS {
            self.make_room(bytes)?;
            room = judge.solver.memory().reserve(bytes).ok();
        }
        let fits = bytes <= SMALL_ANSWERS || room.is_some();
        let weight = match entry.as_ref().and_then(Entry::puzzle) {
            Some(puzzle) if judge.searches() || judge.demand.is_ranked => Weight::of(puzzle),
            Some(puzzle) => Weight::unsearched(puzzle),
            None => Weight::SLIGHT,
        };
        let weight = weight.plus(bytes + entry.as_ref().map_or(0, |entry| entry.bytes));
        let answers =
            sheets.iter_mut().map(|sheet| sheet.take(board, fits)).collect::<Result<_, _>>();
        let task = answers
            .context("cannot read the copy of the answers")
            .map(|answers| BoardAnswers { files: Arc::clone(files), entry, answers, _room: room });
        self.intake.push(task, weight)
    }
}
