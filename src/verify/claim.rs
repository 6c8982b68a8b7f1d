//! An answer that is to be checked, as it was given.

use super::Score;
use crate::puzzle::Metric;

#[derive(Clone)]
pub(crate) struct Claim {
    /// Where it starts in its file, or 0 if it is not there.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command's messages use it")
    )]
    pub line: usize,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command's messages use it")
    )]
    pub id: Option<String>,
    pub metric: Option<Metric>,
    /// Moves, or a verdict such as `unsolvable`; or the marks for a record that cannot be read.
    pub text: Result<String, Score>,
}

impl Claim {
    pub fn new(line: usize, text: Result<String, Score>) -> Self {
        Self { line, id: None, metric: None, text }
    }
}
