//! Moves: how they are counted, kept and shown.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use super::notation::block_move;
use super::{BlockBoard, BlockMove, Direction, PuzzleError, Size, escaped, excerpt};

/// What counts as one move. On tile boards, all but `Multi` count steps.
///
/// ```
/// assert_eq!("piece".parse(), Ok(slidesolve::Metric::Piece));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// One cell.
    Step,
    /// Any distance in a straight line.
    Line,
    /// Any route of one piece.
    Piece,
    /// Any number of tiles of one row or column, pushed toward the blank. Blocks have no such move.
    Multi,
}

impl Metric {
    /// What is counted on tiles, when this is asked for.
    pub(crate) fn for_tiles(asked: Option<Self>) -> Self {
        if asked == Some(Self::Multi) { Self::Multi } else { Self::Step }
    }

    pub(crate) fn allows(self, route: &[Direction]) -> bool {
        let Some((first, rest)) = route.split_first() else { return false };
        match self {
            Self::Step => rest.is_empty(),
            Self::Line => rest.iter().all(|direction| direction == first),
            Self::Piece => true,
            Self::Multi => false,
        }
    }

    /// The cells that the blank can reach in one move, in reading order.
    pub(crate) fn tile_reach(self, size: Size, blank: usize) -> impl Iterator<Item = usize> {
        let (row, column) = size.row_and_column(blank);
        let most = if self == Self::Multi { size.rows.max(size.columns) } else { 1 };
        let in_column =
            move |rows: std::ops::Range<usize>| rows.map(move |row| size.cell(row, column));
        let across = column.saturating_sub(most)..size.columns.min(column + most + 1);
        let in_row = across.filter(move |&other| other != column);
        let above = in_column(row.saturating_sub(most)..row);
        let below = in_column(row + 1..size.rows.min(row + most + 1));
        above.chain(in_row.map(move |other| size.cell(row, other))).chain(below)
    }
}

/// The variant that `text` names, in any letter case. The error calls the variants `kind`.
pub(crate) fn by_name<T>(text: &str, kind: &str) -> Result<T, PuzzleError>
where
    T: VariantArray + Copy + Into<&'static str>,
{
    let names: Vec<&str> = T::VARIANTS.iter().map(|&variant| variant.into()).collect();
    let found = names.iter().position(|name| text.trim().eq_ignore_ascii_case(name));
    found.map(|index| T::VARIANTS[index]).ok_or_else(|| {
        let (last, others) = names.split_last().expect("an option has values");
        format!("{} is not {kind}: {} or {last}", excerpt(text), others.join(", ")).into()
    })
}

impl FromStr for Metric {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        by_name(text, "a metric")
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.into())
    }
}

/// One move of an answer. It prints and parses as the command writes it: `11`, or `G:DL`.
///
/// ```
/// use slidesolve::{Direction, Move};
///
/// let slide = Move::Block { label: "G".into(), route: vec![Direction::Down, Direction::Left] };
/// assert_eq!(slide.to_string(), "G:DL");
/// assert_eq!("11".parse(), Ok(Move::Tile(11)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The tile with this number slides toward the blank, pushing any tiles between them.
    Tile(u16),
    /// A block slides along a route.
    Block {
        /// The block's label in the puzzle.
        label: String,
        /// A direction for each cell travelled.
        route: Vec<Direction>,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => write!(out, "{tile}"),
            Self::Block { label, route } => {
                write!(out, "{}:", escaped(label))?;
                route.iter().try_for_each(|direction| write!(out, "{}", direction.letter()))
            }
        }
    }
}

impl FromStr for Move {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Ok(text.trim().parse().map(Self::Tile).or_else(|_| block_move(text.trim()))?)
    }
}

/// A whole answer, kept compactly: a large tile board takes millions of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Moves {
    Tiles(Vec<u16>),
    Blocks { moves: Vec<BlockMove>, labels: Vec<String> },
}

impl Moves {
    pub fn of_blocks(board: &BlockBoard, moves: Vec<BlockMove>) -> Self {
        let labels = board.pieces.iter().map(|piece| piece.label.clone()).collect();
        Self::Blocks { moves, labels }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.len(),
            Self::Blocks { moves, .. } => moves.len(),
        }
    }

    /// The cells travelled, where a push of several tiles counts once.
    pub fn steps(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.len(),
            Self::Blocks { moves, .. } => moves.iter().map(|step| step.route.len()).sum(),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> {
        (0..self.len()).map(move |index| match self {
            Self::Tiles(tiles) => Move::Tile(tiles[index]),
            Self::Blocks { moves, labels } => {
                let BlockMove { piece, route } = &moves[index];
                Move::Block { label: labels[*piece].clone(), route: route.to_vec() }
            }
        })
    }
}
