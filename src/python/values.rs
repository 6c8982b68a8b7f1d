//! Text, lists, arrays and data frames from Python, as the text of a board.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PySequence, PyString, PyTuple};

use super::PuzzleError;
use crate::puzzle::MAX_SIDE;

const MOST_CELLS: usize = MAX_SIDE * MAX_SIDE;

pub(super) fn refuse<T>(cause: String) -> PyResult<T> {
    Err(PuzzleError::new_err(cause))
}

/// A `range` or a broadcast array may stand for more cells than any memory holds.
fn check_cells(cells: Option<usize>) -> PyResult<()> {
    match cells {
        Some(..=MOST_CELLS) => Ok(()),
        _ => refuse(format!("a board has at most {MOST_CELLS} cells")),
    }
}

/// The rows or cells of a value, unless it is a single cell.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyInt>() {
        return Ok(None);
    }
    let mut sequence = value.clone();
    if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
        if let Some(shape) = value.getattr_opt("shape")? {
            let sides: Vec<usize> = shape.extract()?;
            check_cells(sides.into_iter().try_fold(1, usize::checked_mul))?;
        }
        // A data frame's own items are the names of its columns.
        for method in ["to_numpy", "tolist"] {
            if sequence.hasattr(method)? {
                sequence = sequence.call_method0(method)?;
            }
        }
        if sequence.cast::<PySequence>().is_err() || sequence.is_instance_of::<PyString>() {
            return Ok(None);
        }
    }
    check_cells(sequence.len().ok())?;
    sequence.try_iter()?.take(MOST_CELLS).collect::<PyResult<_>>().map(Some)
}

fn cell_text(cell: &Bound<PyAny>) -> PyResult<String> {
    const BLANK: &str = "_";
    if let Ok(text) = cell.cast::<PyString>() {
        let text = text.to_string();
        return Ok(if text.trim().is_empty() { BLANK.to_owned() } else { text });
    }
    if items(cell)?.is_some() {
        return refuse("a board has one or two dimensions, and all its rows are alike".to_owned());
    }
    match cell.extract::<f64>() {
        Ok(number) if number.is_nan() => Ok(BLANK.to_owned()),
        Ok(number) if number.abs() > u32::MAX.into() => refuse(format!("{cell} is out of range")),
        Ok(number) if number.fract() != 0.0 => refuse(format!("{cell} is not a whole number")),
        Ok(number) => Ok((number as i64).to_string()),
        Err(_) if cell.is_none() || cell.get_type().name()? == "NAType" => Ok(BLANK.to_owned()),
        Err(_) => refuse(format!("{} is not a cell", cell.repr()?)),
    }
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
    let mut cells = 0;
    let counted = |row| {
        let row = items(row)?;
        cells += row.as_ref().map_or(0, Vec::len);
        check_cells(Some(cells)).map(|()| row)
    };
    let Some(rows) = outer.iter().map(counted).collect::<PyResult<Option<Vec<_>>>>()? else {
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
