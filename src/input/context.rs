//! What the lines before say about the next board.

use super::cells::{split_arrow, unpadded};
use super::entry::{Entry, Layout};
use super::line::Line;
use super::parse::{Drawing, KLOTSKI, Statement, one_line, record};
use super::settings::Settings;
use crate::puzzle::Size;

/// The cells of the boards of labels that people write as one word.
const USUAL_CELLS: [usize; 7] = [16, 20, 25, 36, 49, 64, 81];

#[derive(Clone, Default)]
pub(super) struct Context {
    pub settings: Settings,
    /// That of the goal for blocks in the settings.
    goal_size: Option<Size>,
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
    pub fn new(settings: &Settings) -> Self {
        let goal = settings.block_goal().map(|text| Drawing::of_text(text, 0));
        let goal_size = goal.and_then(|goal| goal.shown().ok()?);
        Self { settings: settings.clone(), goal_size, ..Self::default() }
    }

    pub fn follows_line(&self) -> bool {
        self.previous.is_some_and(|last| last.layout == Layout::Line)
    }

    /// Whether the board before was one line of about this width.
    pub fn follows_like_line(&self, line: &Line) -> bool {
        self.follows_line()
            && self.previous.is_some_and(|last| last.width.abs_diff(line.width()) <= 1)
    }

    /// The sizes that `--goal`, `--size` and a size line state.
    pub fn stated_sizes(&self) -> impl Iterator<Item = Size> + use<> {
        [self.goal_size, self.settings.size, self.settings.size_line].into_iter().flatten()
    }

    /// The likely sizes of a grid so wide: those stated, the last board's, Klotski's, the square.
    pub fn sizes(&self, width: usize) -> impl Iterator<Item = Size> + use<> {
        let usual = [KLOTSKI, Size::new(width, width)];
        let sizes = self.stated_sizes().chain(self.last_size).chain(usual);
        sizes.filter(move |size| size.columns == width)
    }

    /// The stated height for this width, else the last board's, else the square's.
    pub fn height_of_tiles(&self, width: usize) -> usize {
        let mut sizes = self.stated_sizes().chain(self.last_size);
        sizes.find(|size| size.columns == width).map_or(width, |size| size.rows)
    }

    /// Whether so many cells on one line have a shape.
    pub fn has_shape(&self, cells: usize) -> bool {
        Size::square_of(cells).is_some()
            || cells == KLOTSKI.cells()
            || self.stated_sizes().any(|size| size.cells() == cells)
    }

    /// Whether the line looks like a board by itself, sound or not, more than like a row of one.
    pub fn may_be_line(&self, line: &Line) -> bool {
        let cells = line.cells();
        let is_stated = self.stated_sizes().any(|size| size.cells() == cells.len());
        if line.length() > 6 && (line.text().contains('/') || line.text().contains(": ")) {
            return true;
        }
        if line.is_labels() {
            return is_stated || USUAL_CELLS.iter().any(|usual| usual.abs_diff(cells.len()) <= 1);
        }
        let large = cells.iter().filter(|&&cell| cell as usize > cells.len()).count();
        is_stated || cells.len() >= 6 && large <= 1 + cells.len() / 8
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

    /// Whether a line that starts with `#` is a board with a wall in its corner, sound or not, and
    /// not a board that is commented out.
    pub fn is_walled_line(&self, line: &Line) -> bool {
        let text = line.text().trim();
        let has_rows = line.has_slash_in_first_word();
        let has_goal = split_arrow(text)
            .is_some_and(|(start, _)| has_rows || !start.contains(char::is_lowercase));
        let hashes = text.len() - text.trim_start_matches('#').len();
        let uncommented = |marks: usize| Line::new(line.number, text[marks..].to_owned());
        let has_two_drawings =
            has_rows && text.rsplit_once(' ').is_some_and(|(_, last)| last.contains('/'));
        (has_goal || has_two_drawings || has_rows && self.is_board_alone(line))
            && !(1..=hashes.min(3)).any(|marks| self.is_board_alone(&uncommented(marks)))
    }

    /// A slip may turn a short row into a tiny board, which does not count.
    pub fn is_board_alone(&self, line: &Line) -> bool {
        let entry = self.line_entry(line, &Statement::default());
        let least = 3 + usize::from(entry.id.is_some());
        entry.puzzle().is_some_and(|puzzle| puzzle.size().cells() > least)
    }
}
