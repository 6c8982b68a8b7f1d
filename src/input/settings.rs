//! What the command line says about how to read boards.

use super::drawing::Drawing;
use super::fields::is_comment;
use super::{entries_of, tiles};
use crate::puzzle::{Board, NamedGoal, Puzzle, PuzzleError, Size};

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    /// For boards that draw no goal of their own.
    pub goal: Goal,
    /// For boards that do not show their shape.
    pub size: Option<Size>,
    pub matching: Option<Matching>,
    pub dialect: Option<Dialect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    Label,
    Shape,
}

impl Matching {
    pub const ALL: [Self; 2] = [Self::Label, Self::Shape];

    pub fn name(self) -> &'static str {
        ["label", "shape"][self as usize]
    }
}

/// One side of each choice that the reader otherwise makes for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Tiles,
    Blocks,
    /// Each line is a whole board.
    Lines,
    /// Each run of lines is one board.
    Grid,
    Tray,
}

impl Dialect {
    pub const ALL: [Self; 5] = [Self::Tiles, Self::Blocks, Self::Lines, Self::Grid, Self::Tray];

    pub fn name(self) -> &'static str {
        ["tiles", "blocks", "lines", "grid", "tray"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Named(NamedGoal),
    /// Rows of tiles, labels or rectangles. Which they are depends on the board.
    Written {
        text: String,
        is_tiles: bool,
    },
}

impl Default for Goal {
    fn default() -> Self {
        Self::Named(NamedGoal::Last)
    }
}

impl Goal {
    pub fn named(name: &str) -> Option<Self> {
        NamedGoal::ALL.into_iter().find(|goal| goal.name() == name).map(Self::Named)
    }

    /// A goal from the command line or a file.
    pub fn written(text: &str) -> Result<Self, PuzzleError> {
        // A file may hold all that an input may: a title, a size line, JSON.
        if text.trim().contains(['\n', '\r', '['])
            && let [entry] = &entries_of(text.as_bytes(), &Settings::default())[..]
            && let Ok(Puzzle(Board::Tiles(board))) =
                entry.board.as_ref().map(|parsed| &parsed.puzzle)
            && board.size.cells() != 4
        {
            return Ok(Self::Written { text: board.to_string(), is_tiles: true });
        }
        let is_row = |line: &&str| !line.trim().is_empty() && !is_comment(line);
        let text = text.split(['\n', '\r']).filter(is_row).collect::<Vec<_>>().join("\n");
        let drawing = Drawing::of_text(&text, 0);
        let cells = drawing.cells().count();
        match tiles::cells(&drawing, None) {
            Ok(_) => Ok(Self::Written { text, is_tiles: true }),
            Err(fault)
                if cells > 4 && drawing.rows[0].cells.len() != 4 && tiles::is_likely(&drawing) =>
            {
                Err(fault.cause().into())
            }
            Err(_) if cells == 0 => Err(super::NO_BOARD.into()),
            Err(_) => Ok(Self::Written { text, is_tiles: false }),
        }
    }

    /// The text of a goal that blocks could use.
    pub(super) fn for_blocks(&self) -> Option<&str> {
        match self {
            Self::Written { text, is_tiles: false } => Some(text),
            _ => None,
        }
    }
}
