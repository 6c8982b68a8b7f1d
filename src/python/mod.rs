//! The native half of the Python package. It takes keywords as dictionaries and gives records as
//! JSON; the classes that people see are in `slidesolve/`.

mod batch;
mod boards;
mod keywords;
mod order;
mod solver;
mod values;
mod watch;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    slidesolve,
    PuzzleError,
    PyValueError,
    "A board, a goal, a rule or a move is not valid."
);
pyo3::create_exception!(
    slidesolve,
    GaveUp,
    PyRuntimeError,
    "A search ended at a limit, or found no such board."
);

impl From<crate::PuzzleError> for PyErr {
    fn from(fault: crate::PuzzleError) -> Self {
        PuzzleError::new_err(fault.to_string())
    }
}

impl From<crate::GiveUp> for PyErr {
    fn from(reason: crate::GiveUp) -> Self {
        GaveUp::new_err(reason.to_string())
    }
}

impl From<crate::GenerateError> for PyErr {
    fn from(error: crate::GenerateError) -> Self {
        GaveUp::new_err(error.to_string())
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::batch::{Batch, Boards};
    #[pymodule_export]
    use super::boards::Board;
    #[pymodule_export]
    use super::solver::{Engine, Record, memory_bytes};
    #[pymodule_export]
    use super::{GaveUp, PuzzleError};

    #[pymodule_init]
    fn add_version(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::run_with(arguments))
    }
}
