//! Moves: how they are kept and shown.

use std::fmt;

use super::{BlockBoard, BlockMove, Direction, escaped};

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
#[cfg_attr(feature = "serde", derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr))]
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
    #[cfg(any(feature = "cli", feature = "web"))]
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
