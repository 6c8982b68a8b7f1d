//! The ways in which people set one answer apart from the next, where answers have no ids.

use crate::verify::Says;

/// A file is split in the first of these ways that gives an answer for each board.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub(super) enum Grouping {
    /// Every line is an answer.
    Lines,
    /// So it is, but for titles.
    LinesBelowTitles,
    /// A line of moves and the line above it, which counts them.
    CountsFirst,
    CountsLast,
    /// An empty line ends an answer, unless the next step of its path follows.
    Paragraphs,
    /// A title or a heading such as `Case 2:` begins an answer.
    Sections,
    /// Two empty lines end an answer.
    WideGaps,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Outside,
    Begins,
    Continues,
}

pub(super) struct Grouper {
    pub grouping: Grouping,
    pub answers: usize,
    /// What the last line of an answer said.
    last: Option<Says>,
    /// What has come since then.
    empty_lines: usize,
    has_heading: bool,
    is_within_path: bool,
}

impl Grouper {
    pub fn new(grouping: Grouping) -> Self {
        Self {
            grouping,
            answers: 0,
            last: None,
            empty_lines: 0,
            has_heading: false,
            is_within_path: false,
        }
    }

    pub fn place(&mut self, line: &str, says: Says) -> Place {
        use Grouping::*;
        let line = line.trim();
        self.empty_lines += usize::from(line.is_empty());
        if let Some(step) = line
            .strip_prefix("Step ")
            .and_then(|number| number.trim_end_matches(':').parse::<usize>().ok())
        {
            self.is_within_path = step > 0;
            return Place::Outside;
        }
        // The rows of a drawn path say all sorts of things.
        let is_drawn = line.starts_with('|');
        let is_title = !is_drawn && says == Says::Prose && self.grouping != Lines;
        if is_title || says == Says::Nothing && !is_drawn {
            self.has_heading |= !line.is_empty();
            return Place::Outside;
        }
        let is_count = |says| matches!(says, Says::Count | Says::Number);
        let begins = self.last.is_none_or(|last| match self.grouping {
            Lines | LinesBelowTitles => true,
            CountsFirst => !is_count(last) || is_count(says) || says == Says::Verdict,
            CountsLast => is_count(last) || !is_count(says) || last == Says::Verdict,
            Paragraphs => self.empty_lines > 0 && !self.is_within_path,
            Sections => self.has_heading,
            WideGaps => self.empty_lines > 1,
        });
        *self = Self {
            answers: self.answers + usize::from(begins),
            last: Some(says),
            ..Self::new(self.grouping)
        };
        if begins { Place::Begins } else { Place::Continues }
    }
}
