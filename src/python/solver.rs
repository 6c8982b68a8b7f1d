//! The solver's calls, for Python.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use super::batch::{Batch, valid_row};
use super::boards::{Board, states};
use super::keywords::{Keywords, amount};
use super::order::Order;
use super::watch::{TableNotice, watched};
use super::{GaveUp, PuzzleError};
use crate::cli::args::bytes;
use crate::cli::formats::{AnalysisRecord, Format, Style};
use crate::generate::Shortfall;
use crate::input::Entry;
use crate::puzzle::{self, Notation, Puzzle};
use crate::runtime::Cancel;
use crate::runtime::schedule::{Turn, Weight};
use crate::solver::{GiveUp, Options, Outcome, Solution, Solver};
use crate::verify::{Claim, Demand, Judge, Score};

/// Tile boards of up to this many cells are solved sooner than anyone could press Ctrl-C.
const QUICK_CELLS: usize = 9;

#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Record(crate::Record, Notation);

#[pymethods]
impl Record {
    fn json(&self) -> String {
        serde_json::to_string(&self.0.json(self.1)).expect("every field has a JSON form")
    }
}

#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Engine {
    solver: Arc<Solver>,
    process: u32,
    /// The calls that may hold the cores for long.
    long_calls: AtomicUsize,
}

impl Drop for Engine {
    fn drop(&mut self) {
        // A forked child has the parent's locks but not its threads, so it leaves the solver alone.
        if self.process != std::process::id() {
            std::mem::forget(Arc::clone(&self.solver));
        }
    }
}

impl Engine {
    fn run<T: Send>(
        &self,
        py: Python,
        options: Options,
        tick: impl Fn(Python) -> PyResult<()> + Sync,
        work: impl FnOnce(&Solver) -> T + Send,
    ) -> PyResult<T> {
        let cancel = Cancel::new();
        let solver = self.solver.with(|_| options.cancel(&cancel));
        self.long_calls.fetch_add(1, Relaxed);
        let notice = TableNotice::default();
        let tick = |py: Python| notice.give_if_slow(py, &solver).and_then(|()| tick(py));
        let result = watched(py, &cancel, tick, || work(&solver));
        self.long_calls.fetch_sub(1, Relaxed);
        result
    }

    /// Runs `work` on each entry across the cores. The results are in order, and the first error ends it.
    fn map<R: Send>(
        &self,
        py: Python,
        options: Options,
        batch: &Batch,
        report: Option<Py<PyAny>>,
        work: impl Fn(&Solver, Entry, &Turn) -> PyResult<R> + Sync,
    ) -> PyResult<Vec<R>> {
        let done = AtomicUsize::new(0);
        let tick = |py: Python| {
            report.iter().try_for_each(|report| report.call1(py, (done.load(Relaxed),)).map(drop))
        };
        self.run(py, options, tick, |solver| {
            let mut entries = batch.entries();
            let count = entries.len();
            // One board needs none of the scheduler's threads.
            if count == 1 {
                let only = entries.next().expect("there is one");
                return Ok(vec![solver.with_turn_in_time(|turn| work(solver, only, turn))?]);
            }
            let mut results = Vec::with_capacity(count);
            let weigh = |entry: &Entry| entry.puzzle().map_or(Weight::SLIGHT, Weight::of);
            let keep = |result: PyResult<R>| {
                results.push(result?);
                done.store(results.len(), Relaxed);
                go_on(solver)
            };
            solver.map(
                entries,
                count as u64,
                weigh,
                |entry, turn| work(solver, entry, turn),
                keep,
            )?;
            Ok(results)
        })?
    }
}

fn no_tick(_: Python) -> PyResult<()> {
    Ok(())
}

fn go_on(solver: &Solver) -> PyResult<()> {
    if solver.options().cancel.is_cancelled() { Err(GiveUp::Cancelled.into()) } else { Ok(()) }
}

fn gave_up(entry: &Entry, reason: impl std::fmt::Display) -> PyErr {
    GaveUp::new_err(format!("row {}: {reason}", entry.index - 1))
}

/// `None` if the board has no answer. It is a shortest one, unless the options ask for less.
fn solution_of_row(solver: &Solver, entry: &Entry, turn: &Turn) -> PyResult<Option<Solution>> {
    match solver.attempt(valid_row(entry)?, turn).outcome {
        Outcome::Solved(found) if found.is_optimal() || solver.options().settle_for_less() => {
            Ok(Some(found))
        }
        Outcome::Solved(found) => Err(gave_up(
            entry,
            format!(
                "the length is from {} to {}, and not proven; effort='shortest' tries for a proof, and effort='short' accepts such lengths",
                found.lower_bound(),
                found.len()
            ),
        )),
        Outcome::Unsolvable => Ok(None),
        Outcome::GaveUp { reason, .. } => Err(gave_up(entry, reason)),
    }
}

#[pyfunction]
pub(super) fn memory_bytes(memory: &Bound<PyAny>) -> PyResult<u64> {
    amount(memory, bytes)
}

#[pymethods]
impl Engine {
    #[new]
    fn new(jobs: Option<usize>, memory: Option<u64>) -> Self {
        let solver = Solver::new(Options { jobs, memory, ..Options::new() });
        Self {
            solver: Arc::new(solver),
            process: std::process::id(),
            long_calls: AtomicUsize::new(0),
        }
    }

    fn solve(&self, py: Python, board: &Board, keywords: &Bound<PyDict>) -> PyResult<Record> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let is_quick = matches!(&board.puzzle()?.board, puzzle::Board::Tiles(tiles) if tiles.size.cells() <= QUICK_CELLS);
        let solve = |solver: &Solver| solver.record(board.0.clone());
        // A thread would take longer than such a board.
        let record = if is_quick && self.long_calls.load(Relaxed) == 0 {
            py.detach(|| solve(&self.solver.with(|_| options)))
        } else {
            self.run(py, options, no_tick, solve)?
        };
        Ok(Record(record, notation.unwrap_or(Notation::Number)))
    }

    /// `report` is called now and then with how many are done.
    fn solve_all(
        &self,
        py: Python,
        batch: &Batch,
        report: Option<Py<PyAny>>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<Record>> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        self.map(py, options, batch, report, |solver, entry, turn| {
            Ok(Record(solver.record_in_turn(entry, turn), notation.unwrap_or(Notation::Number)))
        })
    }

    /// As native 64-bit integers.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        batch: &Batch,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let options = Keywords::of(keywords)?.options.any_shortest(true);
        let lengths = self.map(py, options, batch, None, |solver, entry, turn| {
            Ok(solution_of_row(solver, &entry, turn)?.map_or(-1, |found| found.len() as i64))
        })?;
        Ok(PyBytes::new(py, bytemuck::cast_slice(&lengths)))
    }

    fn states(&self, py: Python, batch: &Batch, keywords: &Bound<PyDict>) -> PyResult<Vec<Board>> {
        let paths =
            self.map(py, Keywords::of(keywords)?.options, batch, None, |solver, entry, turn| {
                let puzzle = valid_row(&entry)?;
                let stated_metric = solver.options().metric.or(puzzle.stated_metric);
                let along = |found: Solution| {
                    states(&Puzzle { stated_metric, ..puzzle.clone() }, found.moves.iter())
                };
                Ok(solution_of_row(solver, &entry, turn)?.map(along).unwrap_or_default())
            })?;
        Ok(paths.into_iter().flatten().collect())
    }

    /// Four bytes for each board.
    fn best_moves<'py>(
        &self,
        py: Python<'py>,
        batch: &Batch,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let notation = notation.filter(|notation| notation.is_letters()).unwrap_or(Notation::Blank);
        let masks = self.map(py, options, batch, None, |solver, entry, turn| {
            let puzzle = valid_row(&entry)?;
            if !puzzle.has_one_blank() {
                let row = entry.index - 1;
                return Err(PuzzleError::new_err(format!(
                    "row {row}: only a board with one blank has just four moves; use analyze_all"
                )));
            }
            let (analysis, _) = solver
                .analyze_in_turn(puzzle, false, 0, turn)
                .map_err(|reason| gave_up(&entry, reason))?;
            let text = |step| notation.texts(puzzle, &puzzle.known_moves(std::iter::once(step)));
            let best: String = analysis.best_moves.into_iter().flat_map(text).collect();
            Ok(['U', 'D', 'L', 'R'].map(|way| u8::from(best.contains(way))))
        })?;
        Ok(PyBytes::new(py, masks.as_flattened()))
    }

    fn score(
        &self,
        py: Python,
        batch: &Batch,
        answers: Vec<Option<Bound<PyString>>>,
        extracts: bool,
        must_be_shortest: bool,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<String>> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        if answers.len() != batch.entries().len() {
            return Err(PyValueError::new_err("there must be an answer for each board"));
        }
        let claim = |text: Bound<PyString>| Claim {
            metric: None,
            text: Ok(text.to_string_lossy().into_owned()),
        };
        let claims: Vec<_> = answers.into_iter().map(|answer| answer.map(claim)).collect();
        let demand = Demand { is_measured: true, must_be_shortest, is_ranked: false };
        let notation = notation.unwrap_or(Notation::Blank);
        self.map(py, options, batch, None, |solver, entry, turn| {
            let judge = Judge { solver, notation, demand, extracts, is_contested: false };
            let claim = claims[entry.index - 1 - batch.skipped].as_ref();
            let score = match &entry.board {
                Ok(parsed) => judge.case(&parsed.puzzle, None, turn).score(claim),
                Err(fault) => {
                    Score::default().undecided(format!("the board is invalid: {}", fault.cause()))
                }
            };
            Ok(serde_json::to_string(&score.fields(|text| text))
                .expect("every field has a JSON form"))
        })
    }

    fn analyze(
        &self,
        py: Python,
        batch: &Batch,
        with_space: bool,
        most_listed: Option<usize>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<String>> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let style = Style {
            format: Format::Jsonl,
            notation: notation.unwrap_or(Notation::Number),
            expects_unproven: false,
        };
        self.map(py, options, batch, None, |solver, entry, turn| {
            let mut list = Vec::new();
            let analysis = entry.puzzle().map(|puzzle| {
                let found =
                    solver.analyze_in_turn(puzzle, with_space, most_listed.unwrap_or(0), turn);
                let without_list = found.map(|(analysis, listed)| {
                    list = listed;
                    analysis
                });
                (solver.metric_for(puzzle), without_list)
            });
            let list = most_listed.map(|_| &list[..]);
            let mut json = Vec::new();
            AnalysisRecord {
                entry: &entry,
                source: "",
                with_space,
                list,
                analysis: analysis.as_ref(),
            }
            .write(style, &mut json)?;
            Ok(String::from_utf8(json)?)
        })
    }

    /// Also says what the pack lacks.
    fn generate(
        &self,
        py: Python,
        order: Order,
        keywords: &Bound<PyDict>,
    ) -> PyResult<(Vec<Board>, Option<String>)> {
        let Keywords { options, settings, .. } = Keywords::of(keywords)?;
        let (theme, pack, seed) = (order.theme(&settings)?, order.pack()?, order.seed);
        let mut boards = Vec::new();
        let shortfall = self.run(py, options, no_tick, |solver| {
            pack.make(&theme, seed, solver, &mut |puzzle, _| {
                boards.push(Board(puzzle.into()));
                go_on(solver)
            })
        })??;
        Ok((boards, shortfall.map(|(Shortfall::MadeUp(text) | Shortfall::Missing(text))| text)))
    }
}
