//! The formats in which the command, and the Python package that holds it, write answers.

mod analysis;
mod csv;
mod positions;
mod style;

pub(crate) use self::csv::{CSV_HEADER, csv_row, defused};
pub(crate) use analysis::{AnalysisRecord, analysis_header};
pub(crate) use positions::write_positions;
pub(crate) use style::{Format, Style, separator};
