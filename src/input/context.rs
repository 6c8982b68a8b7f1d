//! What the lines before say about the next board.

use super::cells::unpadded;
use super::entry::{Entry, Layout};
use super::line::Line;
use super::parse::{Statement, one_line, record};
use super::settings::Settings;
use crate::puzzle::Size;

#[derive(Clone, Default)]
pub(super) struct Context {
    pub settings: Settings,
    pub previous: Option<Previous>,
    /// That of the last sound board.
    pub last_size: Option<Size>,
    /// A blank line has come since the last board.
    pub is_after_blank: bool,
    /// The board before had an id, or a header has promised one.
    pub expects_id: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Previous {
    pub layout: Layout,
    /// That of its first line.
    pub width: usize,
    pub had_trailer: bool,
}

impl Context {
    pub fn follows_line(&self) -> bool {
        self.previous.is_some_and(|last| last.layout == Layout::Line)
    }

    /// Whether the board before was one line of about this width.
    pub fn follows_like_line(&self, line: &Line) -> bool {
        self.follows_line()
            && self.previous.is_some_and(|last| last.width.abs_diff(line.width()) <= 1)
    }

    /// The sizes that `--size` and a size line state.
    pub fn stated_sizes(&self) -> impl Iterator<Item = Size> + use<> {
        self.settings.size.into_iter().chain(self.settings.size_line)
    }

    pub fn line_entry(&self, line: &Line, statement: &Statement) -> Entry {
        let text = line.text();
        if unpadded(text).strip_prefix('{').is_some_and(|inside| inside.contains(':')) {
            let object = text.trim().trim_end_matches([',', ';']);
            return record::of_json(object, &[], line.number, &self.settings);
        }
        let (id, board) =
            one_line::read(text, line.number, statement, self.expects_id, &self.settings);
        Entry { id, ..Entry::new(line.number, Layout::Line, board) }
    }

    /// A slip may turn a short row into a tiny board, which does not count.
    pub fn is_board_alone(&self, line: &Line) -> bool {
        self.is_board_beside(line, 3)
    }

    /// Whether the line is a board of more cells than a row of `width` could have become.
    pub fn is_board_beside(&self, line: &Line, width: usize) -> bool {
        let entry = self.line_entry(line, &Statement::default());
        let least = width.max(3) + usize::from(entry.id.is_some());
        entry.puzzle().is_some_and(|puzzle| puzzle.size().cells() > least)
    }
}
