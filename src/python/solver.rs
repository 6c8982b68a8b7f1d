//! The solver's calls, for Python.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::boards::{Board, entry_of};
use super::keywords::{Keywords, seconds};
use super::watch::{TableNotice, watched};
use super::{GaveUp, PuzzleError};
use crate::cli::formats::{AnalysisRecord, Format, Style};
use crate::generate::{Kind, Pack, Shortfall, Theme};
use crate::input::{self, Entry};
use crate::puzzle::{self, Notation};
use crate::runtime::Cancel;
use crate::solver::{Options, Outcome, Solver};
use crate::verify::{Claim, Demand, Judge};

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

/// What a pack is like besides its theme, as the keys of a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Order {
    count: u64,
    seed: Option<u64>,
    lengths: Option<(usize, usize)>,
    unique: bool,
    even: bool,
    distinct: bool,
    minimal: bool,
    walls: usize,
    stop_after: Option<f64>,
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
        let tick = |py: Python| notice.give_if_due(py, &solver).and_then(|()| tick(py));
        let result = watched(py, &cancel, tick, || work(&solver));
        self.long_calls.fetch_sub(1, Relaxed);
        result
    }
}

fn no_tick(_: Python) -> PyResult<()> {
    Ok(())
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

    /// The records are numbered from `first`. `report` is called now and then with how many are done.
    fn solve_all(
        &self,
        py: Python,
        boards: Vec<Bound<PyAny>>,
        first: usize,
        report: Option<Py<PyAny>>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<Record>> {
        let Keywords { options, notation, settings } = Keywords::of(keywords)?;
        let mut entries = Vec::with_capacity(boards.len());
        for (index, board) in (first..).zip(&boards) {
            py.check_signals()?;
            entries.push(Entry { index, ..entry_of(board, &settings)? });
        }
        let done = AtomicUsize::new(0);
        let tick = |py: Python| {
            report
                .as_ref()
                .map_or(Ok(()), |report| report.call1(py, (done.load(Relaxed),)).map(drop))
        };
        self.run(py, options, tick, |solver| {
            let mut records = Vec::with_capacity(entries.len());
            solver.record_each(entries, |record| {
                records.push(Record(record, notation.unwrap_or(Notation::Number)));
                done.fetch_add(1, Relaxed);
                if solver.options().cancel.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            records
        })
    }

    /// `tiles` and the lengths are native 64-bit integers. The rows are numbered from `first`.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        tiles: &[u8],
        cells: usize,
        first: usize,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let Keywords { options, settings, .. } = Keywords::of(keywords)?;
        let entry = |row: &[u8]| {
            let numbers: Vec<_> =
                row.as_chunks().0.iter().map(|bytes| i64::from_ne_bytes(*bytes)).collect();
            input::entry_of_numbers(&numbers, &settings)
        };
        let mut lengths = Vec::with_capacity(tiles.len() / cells);
        let needs_proofs = !options.settle_for_less();
        let mut failure = None;
        self.run(py, options.any_shortest(true), no_tick, |solver| {
            solver.record_each(tiles.chunks(cells * size_of::<i64>()).map(entry), |record| {
                let row = first + lengths.len() / size_of::<i64>();
                match (record.outcome(), record.entry.error()) {
                    (Some(Outcome::GaveUp { reason, .. }), _) => {
                        failure = Some(GaveUp::new_err(format!("row {row}: {reason}")))
                    }
                    (Some(Outcome::Solved(found)), _) if needs_proofs && !found.is_optimal() => {
                        failure = Some(GaveUp::new_err(format!(
                            "row {row}: the length is from {} to {}, and not proven; effort='shortest' tries for a proof, and effort='short' accepts such lengths",
                            found.lower_bound(),
                            found.len()
                        )))
                    }
                    (_, Some(fault)) => {
                        failure =
                            Some(PuzzleError::new_err(format!("row {row}: {}", fault.cause())))
                    }
                    _ => {}
                }
                let solution = record.outcome().and_then(Outcome::solution);
                lengths.extend(solution.map_or(-1, |solution| solution.len() as i64).to_ne_bytes());
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        })?;
        failure.map_or_else(|| Ok(PyBytes::new(py, &lengths)), Err)
    }

    fn score(
        &self,
        py: Python,
        board: &Board,
        answer: Option<String>,
        extract: bool,
        shortest: bool,
        keywords: &Bound<PyDict>,
    ) -> PyResult<String> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let puzzle = board.puzzle()?;
        let claim = answer.map(|text| Claim { metric: None, text: Ok(text) });
        let demand = Demand { is_measured: true, must_be_shortest: shortest, is_ranked: false };
        let score = self.run(py, options, no_tick, |solver| {
            let notation = notation.unwrap_or(Notation::Blank);
            let judge = Judge { solver, notation, demand, extracts: extract, is_contested: false };
            solver.with_turn(|turn| judge.case(puzzle, None, turn).score(claim.as_ref()))
        })?;
        Ok(serde_json::to_string(&score.fields(|text| text)).expect("every field has a JSON form"))
    }

    fn analyze(
        &self,
        py: Python,
        board: &Board,
        with_space: bool,
        most_listed: Option<usize>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<String> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let puzzle = board.puzzle()?;
        let (analysis, list) = self.run(py, options, no_tick, |solver| {
            let wanted = most_listed.unwrap_or(0);
            let metric = solver.metric_for(puzzle);
            match solver.with_turn(|turn| solver.analyze_in_turn(puzzle, with_space, wanted, turn))
            {
                Ok((found, list)) => ((metric, Ok(found)), list),
                Err(reason) => ((metric, Err(reason)), Vec::new()),
            }
        })?;
        let list = most_listed.map(|_| &list[..]);
        let record = AnalysisRecord {
            entry: &board.0,
            source: "",
            with_space,
            list,
            analysis: Some(&analysis),
        };
        let notation = notation.unwrap_or(Notation::Number);
        let mut json = Vec::new();
        record
            .write(Style { format: Format::Jsonl, notation, expects_unproven: false }, &mut json)?;
        Ok(String::from_utf8(json)?)
    }

    /// `kind` is a name, a size, or a board to be like. Also says what there was no time for.
    fn generate(
        &self,
        py: Python,
        kind: &Bound<PyAny>,
        order: Order,
        keywords: &Bound<PyDict>,
    ) -> PyResult<(Vec<Board>, Option<String>)> {
        let Keywords { options, settings, .. } = Keywords::of(keywords)?;
        let theme = match kind.extract::<String>() {
            Ok(name) => name
                .parse::<Kind>()
                .map_err(PyValueError::new_err)?
                .theme(&settings, order.walls)?,
            Err(_) => Theme::Like(kind.cast::<Board>()?.get().puzzle()?.clone()),
        };
        let pack = Pack {
            count: order.count,
            lengths: order.lengths.map(|(least, most)| (least..=most).into()),
            is_unique: order.unique,
            is_even: order.even,
            is_distinct: order.distinct,
            is_minimal: order.minimal,
            stop_after: order.stop_after.map(seconds).transpose()?,
            ..Pack::default()
        };
        let mut boards = Vec::new();
        let missing = self.run(py, options, no_tick, |solver| {
            pack.make(&theme, order.seed, solver, &mut |puzzle, _| {
                boards.push(Board(puzzle.into()));
                if solver.options().cancel.is_cancelled() {
                    Err(PyErr::from(crate::GiveUp::Cancelled))
                } else {
                    Ok(())
                }
            })
        })??;
        Ok((boards, missing.map(|(Shortfall::MadeUp(text) | Shortfall::Missing(text))| text)))
    }
}
