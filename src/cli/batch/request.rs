//! What a run is asked to do.

use std::path::PathBuf;

use super::Plan;
use crate::cli::formats::{CSV_HEADER, Format, Style, analysis_header};
use crate::input::Settings;

/// What is found out about each board.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    Solve,
    Analyze { with_space: bool, list: Option<usize> },
}

/// Everything about a run but the solver's own options.
pub(crate) struct Batch {
    pub work: Work,
    pub plan: Plan,
    pub settings: Settings,
    pub style: Style,
    pub report: Option<PathBuf>,
    pub goal_file: Option<PathBuf>,
    pub resume: bool,
    pub unordered: bool,
    /// The journal goes once nothing is left to resume.
    pub tidy: bool,
    /// Answers and messages go to one screen, where an error need show only once.
    pub shares_terminal: bool,
}

impl Batch {
    /// What comes before the first answer.
    pub(super) fn header(&self, format: Format) -> String {
        match (format, self.work) {
            (Format::Csv, Work::Solve) => CSV_HEADER.to_owned(),
            (Format::Csv, Work::Analyze { with_space, list }) => {
                analysis_header(with_space, list.is_some())
            }
            _ => String::new(),
        }
    }
}
