//! What `generate` is asked for, from Python.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::batch::{Batch, valid_row};
use super::boards::Board;
use super::keywords::{amount, size};
use crate::cli::args::duration;
use crate::generate::{Excluded, Kind, Pack, Theme};
use crate::input::Settings;

/// The keys of a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Order<'py> {
    /// A name, a size, or a board to be like.
    kind: Bound<'py, PyAny>,
    count: u64,
    pub seed: Option<u64>,
    lengths: Option<String>,
    unique: bool,
    even: bool,
    distinct: bool,
    minimal: bool,
    unsolvable: bool,
    exclude: Vec<Bound<'py, Batch>>,
    walls: usize,
    stop_after: Option<Bound<'py, PyAny>>,
}

impl Order<'_> {
    pub fn theme(&self, settings: &Settings) -> PyResult<Theme> {
        if let Ok(board) = self.kind.cast::<Board>() {
            return Ok(Theme::Like(board.get().puzzle()?.clone()));
        }
        let kind = match self.kind.extract::<String>() {
            Ok(name) => name.parse().map_err(PyValueError::new_err)?,
            Err(_) => Kind::Tiles(size(&self.kind)?),
        };
        Ok(kind.theme(settings, self.walls)?)
    }

    pub fn pack(&self) -> PyResult<Pack> {
        let mut excluded = Excluded::default();
        for entry in self.exclude.iter().flat_map(|batch| batch.get().entries()) {
            excluded.add(valid_row(&entry)?);
        }
        Ok(Pack {
            count: self.count,
            lengths: self
                .lengths
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(PyValueError::new_err)?,
            is_unique: self.unique,
            is_even: self.even,
            is_distinct: self.distinct,
            is_minimal: self.minimal,
            is_unsolvable: self.unsolvable,
            excluded,
            stop_after: self.stop_after.as_ref().map(|time| amount(time, duration)).transpose()?,
        })
    }
}
