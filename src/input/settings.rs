//! What the caller says about how to read boards.

use strum::{IntoStaticStr, VariantArray};

use crate::puzzle::{Matching, NamedGoal, Notation, Rule, Size};

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    /// For boards that state no goal of their own.
    pub goal: Option<Goal>,
    /// For boards that do not show their shape.
    pub size: Option<Size>,
    /// The input's last size line. It applies to boards with that many cells.
    pub size_line: Option<Size>,
    /// The size in the input's last title. It applies to boards that have no shape without it.
    pub title_size: Option<Size>,
    pub matching: Option<Matching>,
    pub dialect: Option<Dialect>,
    /// For every block board, besides its own.
    pub rules: Vec<Rule>,
    /// How the letters of a scramble are meant.
    pub notation: Option<Notation>,
    /// The text is from a stored record, where a goal's matching and the red car may go unsaid.
    pub is_stored: bool,
    /// The bytes that the whole process may take, if the caller has said.
    pub memory: Option<u64>,
}

/// One side of each choice that the reader otherwise makes for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Dialect {
    Tiles,
    Blocks,
    /// Each line is a whole board.
    Lines,
    /// Each run of lines is one board.
    Grid,
    Tray,
    RushHour,
    /// Each line is moves made from the goal.
    Scramble,
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Named(NamedGoal),
    /// Rows of tiles, labels or rectangles, or a red car's label. The board decides which.
    Written {
        text: String,
        is_tiles: bool,
    },
}

impl Settings {
    /// The longest line or JSON value. Reading one takes several times its size.
    pub(super) fn longest_line(&self) -> usize {
        self.memory.map_or(u64::MAX, |memory| memory / 12).clamp(3 << 20, 16 << 20) as usize
    }

    /// The text of a goal that blocks could use.
    pub(super) fn block_goal(&self) -> Option<&str> {
        match &self.goal {
            Some(Goal::Written { text, is_tiles: false }) => Some(text),
            _ => None,
        }
    }

    /// The sizes that the caller and a size line state.
    pub(super) fn stated_sizes(&self) -> impl Iterator<Item = Size> + use<> {
        self.size.into_iter().chain(self.size_line)
    }

    pub(super) fn title_size_for(&self, cells: usize) -> Option<Size> {
        self.title_size.filter(|size| size.cells() == cells)
    }

    pub(super) fn is(&self, dialect: Dialect) -> bool {
        self.dialect == Some(dialect)
    }
}
