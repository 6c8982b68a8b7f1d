//! Many boards from Python: a list, the rows of an array, or a file.

use std::io::{self, Read};

use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::PuzzleError;
use super::boards::{Board, entry_of};
use super::keywords::Keywords;
use crate::input::{self, Entry, Reader, Settings};
use crate::puzzle::Puzzle;

enum Contents {
    Entries(Vec<Entry>),
    /// Rows of tiles. They are many, so each becomes a board only when its turn comes.
    Rows {
        tiles: Vec<i32>,
        cells: usize,
        settings: Settings,
    },
}

/// A part of a call's boards, which has `skipped` before it.
#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Batch {
    contents: Contents,
    pub skipped: usize,
}

impl Batch {
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> + Send {
        (0..self.__len__()).map(|place| {
            let entry = match &self.contents {
                Contents::Entries(entries) => entries[place].clone(),
                Contents::Rows { tiles, cells, settings } => {
                    input::entry_of_numbers(&tiles[place * cells..][..*cells], settings)
                }
            };
            Entry { index: self.skipped + place + 1, ..entry }
        })
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(boards: Vec<Bound<PyAny>>, skipped: usize, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let settings = Keywords::of(keywords)?.settings;
        let entry = |board: &Bound<PyAny>| {
            board.py().check_signals().and_then(|()| entry_of(board, &settings))
        };
        Ok(Self {
            contents: Contents::Entries(boards.iter().map(entry).collect::<PyResult<_>>()?),
            skipped,
        })
    }

    /// `tiles` are native 32-bit integers.
    #[staticmethod]
    fn of_rows(
        tiles: &[u8],
        cells: usize,
        skipped: usize,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Self> {
        let settings = Keywords::of(keywords)?.settings;
        let contents =
            Contents::Rows { tiles: bytemuck::pod_collect_to_vec(tiles), cells, settings };
        Ok(Self { contents, skipped })
    }

    fn __len__(&self) -> usize {
        match &self.contents {
            Contents::Entries(entries) => entries.len(),
            Contents::Rows { tiles, cells, .. } => tiles.len() / cells,
        }
    }
}

/// An array has no place for an error, so this names the row and ends the call.
pub(super) fn valid_row(entry: &Entry) -> PyResult<&Puzzle> {
    let refusal = |cause| PuzzleError::new_err(format!("row {}: {cause}", entry.index - 1));
    entry.board.as_ref().map(|parsed| &parsed.puzzle).map_err(|fault| refusal(fault.cause()))
}

/// Python does the reading, since only it can see Ctrl-C while it waits.
struct PythonReader(Py<PyAny>);

impl Read for PythonReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            let bytes = self.0.bind(py).call1((buffer.len(),))?;
            bytes.cast::<PyBytes>().map_err(PyErr::from)?.as_bytes().read(buffer)
        })
    }
}

/// The boards of a file.
#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Boards(Mutex<Box<dyn Iterator<Item = io::Result<Entry>> + Send>>);

#[pymethods]
impl Boards {
    /// `read` gives up to so many of the next bytes.
    #[new]
    fn new(read: Py<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let reader = Reader(Keywords::of(keywords)?.settings);
        Ok(Self(Mutex::new(Box::new(reader.read(PythonReader(read))))))
    }

    fn take(&self, py: Python) -> PyResult<Option<Board>> {
        Ok(py.detach(|| self.0.lock().next()).transpose()?.map(Board))
    }
}
