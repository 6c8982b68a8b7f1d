//! What one line is, without regard to its neighbours.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::cells::{MOST_CELLS, fields, is_separator, label_count, unpadded, without_calls};
use super::doubtful::is_doubtful;
use super::names::{Name, Part};
use super::prose::{could_be_board, without_comment};
pub(super) use super::syntax::Kind;
use super::syntax::{
    Tiles, is_comment, is_property, is_walled, kind_of, mistyped_tiles, plain_numbers, prefix,
    row_cells,
};
use crate::puzzle::Size;

pub(super) const TOO_LONG: &str =
    "longer than the limit: 16 MiB, or a twelfth of --memory, but at least 3 MiB";

#[derive(Default)]
pub(super) struct Line {
    pub number: usize,
    /// Its place in the stream, where each part of a long line counts.
    pub index: usize,
    /// Lines with no empty line between them have the same.
    pub paragraph: usize,
    pub whole: String,
    /// The next `Line` goes on with this one, which was too long to hold at once.
    pub is_cut: bool,
    pub kind: Kind,
    /// What its heading, its prefix or its words call a board.
    pub name: Option<Name>,
    /// It holds only numbers and spaces.
    pub is_plain: bool,
    /// The cells of a row of numbers or of digits. A blank may be missing.
    pub tiles: Tiles,
    /// The cells of a row.
    pub width: usize,
    /// It may be a row of blocks whatever its kind, and its neighbours have yet to be asked.
    pub is_doubtful: bool,
    /// Without the prefix, and without a comment at the end.
    text: Range<usize>,
    cells: OnceLock<usize>,
}

/// What the lines of an input are known to be. Telling rows from titles takes longer than reading a record.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Content {
    #[default]
    Boards,
    /// Records of boards, under a header.
    Records,
    /// Anything else, which is taken as it is.
    Verbatim,
}

impl Line {
    pub fn new(mut whole: String, content: Content) -> Self {
        if content == Content::Verbatim {
            let kind = if whole.trim().is_empty() { Kind::Empty } else { Kind::Other };
            return Self { text: 0..whole.len(), whole, kind, ..Self::default() };
        }
        if let Some(tiles) = plain_numbers(&whole) {
            let line = Self { text: 0..whole.len(), width: tiles.len(), whole, ..Self::default() };
            return Self { kind: Kind::Row, is_plain: true, tiles, ..line };
        }
        // Joined files leave byte-order marks inside, and old ones end with Ctrl-Z.
        if !whole.is_ascii() || whole.ends_with('\x1a') {
            whole.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a'));
        }
        // A record's other values stay as they were written.
        if !whole.contains(['"', '\t'])
            && let Cow::Owned(plain) = without_calls(&whole)
        {
            whole = plain;
        }
        let mut line = Self { whole, ..Self::default() };
        line.classify(content);
        line.is_doubtful = content == Content::Boards && is_doubtful(&line);
        line
    }

    /// A part of a line that is too long for anything but a list.
    pub fn of_part(whole: String, is_cut: bool) -> Self {
        Self { text: 0..whole.len(), whole, is_cut, kind: Kind::TooLong, ..Self::default() }
    }

    fn classify(&mut self, content: Content) {
        let whole = &self.whole;
        if whole.contains('\0') {
            self.kind = Kind::NotText;
            return;
        }
        if is_comment(whole.trim_start_matches([' ', '\t', '"']).trim_end()) {
            self.kind = Kind::Comment;
            self.text = 0..whole.len();
            self.name = Name::of(whole).filter(|name| name.is_exact && whole.len() < 40);
            return;
        }
        let end = without_comment(whole).len();
        if content == Content::Records || whole.starts_with("{\"") && whole.contains(':') {
            self.text = 0..end;
            self.kind = kind_of(&whole[..end]);
            return;
        }
        let (name, start) = prefix(&whole[..end]).unwrap_or((None, 0));
        let text = &whole[start..end];
        self.name = name;
        self.text = start..end;
        self.kind = kind_of(text);
        if self.kind == Kind::Empty && start > 0 {
            self.kind = Kind::Heading;
        } else if self.kind == Kind::Other
            && let Some((tiles, width)) = row_cells(text)
        {
            self.kind = Kind::Row;
            self.tiles = tiles.into();
            self.width = width;
        } else if self.kind == Kind::Other && start == 0 {
            self.tiles = mistyped_tiles(text).into();
            if !text.starts_with('{') && !is_property(text) {
                self.name = Name::of(text).filter(|_| !could_be_board(text));
            }
        }
    }

    /// Takes it for a row with a label in each character.
    pub fn make_row(&mut self) {
        self.kind = Kind::Row;
        self.tiles.clear();
        self.width = self.length();
    }

    /// Why the line cannot be read at all.
    pub fn fault(&self) -> Option<String> {
        match self.kind {
            Kind::NotText => {
                Some("this is not text in UTF-8, or in UTF-16 with a byte-order mark".into())
            }
            Kind::TooLong => Some(format!("the line is {TOO_LONG}")),
            _ => None,
        }
    }

    pub fn text(&self) -> &str {
        &self.whole[self.text.clone()]
    }

    /// What stands before the text: `goal:`, or `int board[3][3] =`.
    pub fn prefix(&self) -> &str {
        &self.whole[..self.text.start]
    }

    /// The text and its prefix, as a title or a message shows them.
    pub fn wording(&self) -> &str {
        unpadded(&self.whole[..self.text.end])
    }

    /// The words that give it its name: its prefix, or else all of it.
    pub fn naming(&self) -> &str {
        if self.prefix().is_empty() { self.wording() } else { self.prefix().trim() }
    }

    pub fn is_goal(&self) -> bool {
        self.name.is_some_and(Name::is_goal)
    }

    pub fn is_start(&self) -> bool {
        self.name.is_some_and(|name| name.part == Part::Start)
    }

    /// The number that it holds, if it holds nothing else.
    pub fn lone_number(&self) -> Option<usize> {
        let is_labels = self.kind == Kind::Row && self.tiles.is_empty();
        unpadded(self.text()).parse().ok().filter(|_| !is_labels)
    }

    /// The size that it could state: `3 4` or `3x4`.
    pub fn size(&self) -> Option<Size> {
        match self.tiles[..] {
            [rows, columns] if self.kind == Kind::Row && !self.is_word() => {
                Size::checked(rows as usize, columns as usize).ok()
            }
            _ => unpadded(self.text()).parse().ok(),
        }
    }

    /// Whether its cells stand side by side, with nothing between them.
    pub fn is_word(&self) -> bool {
        let text = unpadded(self.text());
        is_walled(text)
            || !text.contains(|letter: char| letter.is_whitespace() || is_separator(letter))
    }

    /// Its characters, without padding.
    pub fn length(&self) -> usize {
        unpadded(self.text()).chars().count()
    }

    /// Its cells, also if it is a row only by its place.
    pub fn cells(&self) -> usize {
        let count = || match self.kind {
            Kind::Empty => fields(self.text(), MOST_CELLS).len(),
            _ if self.is_word() => self.length(),
            _ if !self.tiles.is_empty() => self.tiles.len(),
            _ => label_count(self.text()).unwrap_or(self.length()),
        };
        if self.kind == Kind::Row { self.width } else { *self.cells.get_or_init(|| count().max(1)) }
    }

    /// The fields of a row of labels from a spreadsheet, if it leaves some of them empty.
    pub fn fields_with_gaps(&self) -> Option<usize> {
        let may_have_gaps = self.tiles.is_empty() && self.text().contains([',', ';', '\t']);
        may_have_gaps
            .then(|| fields(self.text(), MOST_CELLS).len())
            .filter(|&count| count > self.width)
    }

    /// Whether it is a comment whatever follows its mark, as it must be among records.
    pub fn has_comment_mark(&self) -> bool {
        ["# ", "!", "//"].iter().any(|mark| self.whole.starts_with(mark))
    }

    /// Whether it is a comment that holds cells, such as a row that is commented out.
    pub fn is_commented_row(&self) -> bool {
        let inside = self.whole.trim_start_matches(['#', '!', '/', ' ']);
        self.kind == Kind::Comment && (row_cells(inside).is_some() || could_be_board(inside))
    }
}
