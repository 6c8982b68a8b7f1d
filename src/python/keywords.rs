//! Python's keywords, which are the command's options.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use strum::VariantArray;

use super::values::text_of;
use crate::cli::args::{count, duration};
use crate::input::{Goal, Settings};
use crate::puzzle::{Notation, Rule, Size, by_name};
use crate::solver::{Effort, Options};

#[derive(Default)]
pub(super) struct Keywords {
    pub settings: Settings,
    pub options: Options,
    pub notation: Option<Notation>,
}

fn named<T: VariantArray + Copy + Into<&'static str>>(
    value: &Bound<PyAny>,
    kind: &str,
) -> PyResult<T> {
    by_name(&value.extract::<String>()?, kind)
        .map_err(|fault| PyValueError::new_err(fault.to_string()))
}

/// A number, or a text such as `50M`, read as the command reads it.
pub(super) fn amount<T>(value: &Bound<PyAny>, parse: fn(&str) -> Result<T, String>) -> PyResult<T> {
    let text = value
        .extract::<String>()
        .or_else(|_| value.extract().map(|number: f64| number.to_string()))?;
    parse(&text).map_err(PyValueError::new_err)
}

pub(super) fn size(value: &Bound<PyAny>) -> PyResult<Size> {
    if let Ok(text) = value.extract::<String>() {
        return Ok(text.parse()?);
    }
    let sides = value.extract().or_else(|_| value.extract().map(|side: usize| [side; 2]));
    let [rows, columns] = sides.map_err(|_| {
        PyValueError::new_err(format!("a size is like '4x4' or (4, 4), not {value}"))
    })?;
    Ok(Size::checked(rows, columns)?)
}

fn rules(value: &Bound<PyAny>) -> PyResult<Vec<Rule>> {
    let text = value
        .extract::<String>()
        .or_else(|_| value.extract().map(|rules: Vec<String>| rules.join(",")))?;
    Ok(Rule::list(&text)?)
}

impl Keywords {
    /// A keyword whose value is `None` keeps its default.
    pub fn of(given: &Bound<PyDict>) -> PyResult<Self> {
        let mut keywords = Self::default();
        let Self { settings, options, notation } = &mut keywords;
        for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
            match &*name.extract::<String>()? {
                "goal" => {
                    let goal = Goal::of(&text_of(&value)?);
                    settings.goal = Some(goal.map_err(|fault| fault.within("in the goal"))?);
                }
                "size" => settings.size = Some(size(&value)?),
                "rules" => settings.rules = rules(&value)?,
                "match" => settings.matching = Some(named(&value, "a way to match")?),
                "input_format" => settings.dialect = Some(named(&value, "an input format")?),
                "metric" => options.metric = Some(named(&value, "a metric")?),
                "effort" => options.effort = named(&value, "an effort")?,
                "algorithm" => options.algorithm = named(&value, "an algorithm")?,
                "any" => options.any = value.is_truthy()?,
                "timeout" => options.timeout = Some(amount(&value, duration)?),
                "deadline" => options.deadline = Some(amount(&value, duration)?),
                "nodes" => options.nodes = Some(amount(&value, count)?),
                "notation" => *notation = Some(named(&value, "a notation")?),
                other => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{other}'"
                    )));
                }
            }
        }
        if options.deadline.is_some() && options.effort == Effort::Shortest {
            return Err(PyValueError::new_err(
                "a deadline settles for an answer without a proof, which effort='shortest' forbids",
            ));
        }
        settings.notation = *notation;
        Ok(keywords)
    }
}
