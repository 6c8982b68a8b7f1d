//! Python's text, sequences and files as boards.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use parking_lot::Mutex;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::PuzzleError;
use super::keywords::Keywords;
use crate::input::{self, Entry, Reader, Settings};
use crate::output::picture::{Scene, svg};
use crate::puzzle::{Game, Metric, Move, Notation, Puzzle, ReplayError};
use crate::verify::given_moves;

/// A notebook shows a longer answer as its start alone.
const MOST_PLAYED: usize = 2000;
const STEP_TIME: Duration = Duration::from_millis(200);

fn refuse<T>(cause: String) -> PyResult<T> {
    Err(PuzzleError::new_err(cause))
}

fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let is_sequence = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    if is_sequence {
        return value.try_iter()?.collect::<PyResult<_>>().map(Some);
    }
    if value.is_instance_of::<PyString>() || value.is_instance_of::<pyo3::types::PyInt>() {
        return Ok(None);
    }
    // Arrays and tensors.
    if value.hasattr("tolist")? {
        return items(&value.call_method0("tolist")?);
    }
    Ok(value.extract().ok())
}

fn cell_text(cell: &Bound<PyAny>) -> PyResult<String> {
    if cell.is_none() {
        return Ok("_".to_owned());
    }
    if let Ok(text) = cell.cast::<PyString>() {
        let text = text.to_string();
        return Ok(if text.trim().is_empty() { "_".to_owned() } else { text });
    }
    if items(cell)?.is_some() {
        return refuse("a board has one or two dimensions, and all its rows are alike".to_owned());
    }
    let Ok(number) = cell.extract::<f64>() else {
        return refuse(format!("{} is not a cell", cell.repr()?));
    };
    if number.fract() != 0.0 {
        return refuse(format!("{cell} is not a whole number"));
    }
    Ok((number as i64).to_string())
}

/// A board or a goal in one of the reader's forms.
pub(super) fn text_of(value: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_string());
    }
    let Some(outer) = items(value)? else {
        return refuse(format!(
            "a board is text, a sequence or an array, not {}",
            value.get_type().name()?
        ));
    };
    let row_text = |row: &[Bound<PyAny>]| -> PyResult<String> {
        Ok(row.iter().map(cell_text).collect::<PyResult<Vec<_>>>()?.join(" "))
    };
    let Some(rows) = outer.iter().map(items).collect::<PyResult<Option<Vec<_>>>>()? else {
        let is_row = |item: &Bound<PyAny>| {
            item.cast::<PyString>().is_ok_and(|text| text.to_string().trim().contains(' '))
        };
        let text = |item: &Bound<PyAny>| item.to_string() + "/";
        return if outer.iter().all(is_row) {
            Ok(outer.iter().map(text).collect())
        } else {
            row_text(&outer)
        };
    };
    if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
        return refuse(format!(
            "the board is ragged: row {} has {} cells, but row 1 has {}",
            odd + 1,
            rows[odd].len(),
            rows[0].len()
        ));
    }
    rows.iter().map(|row| Ok(row_text(row)? + "/")).collect()
}

/// A bad board is an entry with an error.
pub(super) fn entry_of(value: &Bound<PyAny>, settings: &Settings) -> PyResult<Entry> {
    if let Ok(board) = value.cast::<Board>() {
        return Ok(board.get().0.clone());
    }
    match text_of(value) {
        Ok(text) if value.is_instance_of::<PyString>() => Ok(input::only_entry(&text, settings)),
        Ok(text) => Ok(input::entry_of_cells(&text, settings)),
        Err(error) if error.is_instance_of::<PuzzleError>(value.py()) => {
            Ok(Entry::refusal(1, error.value(value.py()).to_string()))
        }
        Err(error) => Err(error),
    }
}

/// A board as it was read, which may be invalid.
#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Board(pub Entry);

impl Board {
    pub fn puzzle(&self) -> PyResult<&Puzzle> {
        self.0
            .board
            .as_ref()
            .map(|parsed| &parsed.puzzle)
            .map_err(|fault| PuzzleError::new_err(fault.cause().to_owned()))
    }

    fn moves(&self, text: &str, keywords: &Keywords) -> PyResult<(Vec<Move>, Puzzle)> {
        let puzzle = self.puzzle()?;
        let metric = keywords.options.metric.unwrap_or(Metric::Piece);
        let mut game = Game::new(puzzle);
        let mut moves = Vec::new();
        let notation = keywords.notation.unwrap_or(Notation::Blank);
        for step in given_moves(text, puzzle, notation, metric) {
            match step.and_then(|step| game.play(&step, metric).map(|()| step)) {
                Ok(step) => moves.push(step),
                Err(cause) => return refuse(ReplayError::at(moves.len(), cause).to_string()),
            }
        }
        Ok((moves, Puzzle { stated_metric: puzzle.stated_metric, ..game.puzzle() }))
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(board: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Self> {
        entry_of(board, &Keywords::of(keywords)?.settings).map(Self)
    }

    /// The line and the cause, if it is invalid.
    fn error(&self) -> Option<(usize, &str)> {
        self.0.error().map(|fault| (fault.line().unwrap_or(1), fault.cause()))
    }

    /// The metric that its record states.
    fn metric(&self) -> Option<&'static str> {
        self.0.puzzle()?.stated_metric.map(Into::into)
    }

    fn id(&self) -> Option<&str> {
        self.0.id()
    }

    fn text(&self) -> PyResult<String> {
        Ok(self.puzzle()?.to_string())
    }

    fn size(&self) -> PyResult<(usize, usize)> {
        Ok((self.puzzle()?.rows(), self.puzzle()?.columns()))
    }

    fn is_solved(&self) -> PyResult<bool> {
        Ok(self.puzzle()?.is_solved())
    }

    fn is_same(&self, other: &Self) -> bool {
        self.0.puzzle() == other.0.puzzle()
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.puzzle().hash(&mut hasher);
        hasher.finish()
    }

    fn legal_moves(&self, keywords: &Bound<PyDict>) -> PyResult<Vec<String>> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let puzzle = self.puzzle()?;
        let text = |step| {
            notation
                .unwrap_or(Notation::Number)
                .texts(puzzle, &puzzle.known_moves(std::iter::once(step)))
        };
        Ok(puzzle.legal_moves(puzzle.metric(options.metric)).into_iter().flat_map(text).collect())
    }

    fn after(&self, moves: &str, keywords: &Bound<PyDict>) -> PyResult<Self> {
        Ok(Self(self.moves(moves, &Keywords::of(keywords)?)?.1.into()))
    }

    fn svg(&self, moves: &str, keywords: &Bound<PyDict>) -> PyResult<String> {
        let puzzle = self.puzzle()?;
        let mut moves = self.moves(moves, &Keywords::of(keywords)?)?.0;
        if moves.len() > MOST_PLAYED {
            moves.clear();
        }
        let mut text = Vec::new();
        let scene = Scene::new(puzzle, &puzzle.known_moves(moves.into_iter()));
        svg::draw(&scene, STEP_TIME, &mut text)?;
        Ok(String::from_utf8(text)?)
    }
}

/// The boards of a file.
#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Boards(Mutex<Box<dyn Iterator<Item = io::Result<Entry>> + Send>>);

#[pymethods]
impl Boards {
    #[new]
    fn new(path: PathBuf, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let reader = Reader(Keywords::of(keywords)?.settings);
        let named = |error: io::Error| {
            PyOSError::new_err((
                error.raw_os_error(),
                error.kind().to_string(),
                path.clone().into_os_string(),
            ))
        };
        Ok(Self(Mutex::new(Box::new(reader.read(File::open(&path).map_err(named)?)))))
    }

    fn take(&self, py: Python) -> PyResult<Option<Board>> {
        Ok(py.detach(|| self.0.lock().next()).transpose()?.map(Board))
    }
}
