//! Text, lists and arrays from Python, as the text of a board.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::PuzzleError;

pub(super) fn refuse<T>(cause: String) -> PyResult<T> {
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
