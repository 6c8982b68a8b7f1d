//! Checked boards and their plain rules. Nothing here searches, and everything is replayed here.

mod block_position;
mod block_text;
mod blocks;
mod builder;
mod draft;
mod error;
mod game;
mod grid;
mod metric;
mod moves;
pub(crate) mod notation;
mod play;
mod rules;
pub(crate) mod rush_hour;
mod shape;
mod single;
mod symmetry;
mod tiles;

use std::fmt;
use std::hash::{Hash, Hasher};

pub(crate) use block_position::{BlockPosition, Reach};
pub(crate) use block_text::OTHER_EMPTIES;
#[cfg(feature = "cli")]
pub(crate) use block_text::Spelling;
pub(crate) use blocks::{
    BlockBoard, BlockMove, Floor, MAX_PIECES, Matching, Mobility, Piece, Target,
};
pub use builder::BlockBuilder;
pub(crate) use draft::{Draft, Placement};
pub(crate) use error::excerpt;
pub use error::{PuzzleError, PuzzleErrorKind, ReplayError};
pub(crate) use game::Game;
pub use grid::Direction;
pub(crate) use grid::{Axis, MAX_SIDE, Size};
pub use metric::Metric;
pub(crate) use metric::by_name;
pub use moves::Move;
pub(crate) use moves::Moves;
pub(crate) use notation::Notation;
pub use play::Cell;
pub use rules::Rule;
pub(crate) use rules::{after_with, escaped, is_label, is_label_character, unescaped};
pub(crate) use shape::Shape;
pub(crate) use symmetry::Symmetry;
pub(crate) use tiles::{NamedGoal, TileBoard, cells_of, first_fault};

/// A board of numbered tiles or sliding blocks, with its goal.
///
/// Parse one from any text that the command reads, or build one with [`Puzzle::tiles`] or
/// [`Puzzle::blocks`].
/// It prints on one line, in a form that parses back.
///
/// ```
/// use slidesolve::Puzzle;
///
/// let tiles: Puzzle = "1 2 3\n4 * 6\n7 5 8".parse()?;
/// assert_eq!(tiles.to_string(), "1 2 3/4 0 6/7 5 8");
///
/// let blocks: Puzzle = "AA./B.. -> .../.AA".parse()?;
/// assert_eq!((blocks.rows(), blocks.columns()), (2, 3));
/// # Ok::<(), slidesolve::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Eq)]
#[cfg_attr(feature = "serde", derive(serde_with::SerializeDisplay))]
pub struct Puzzle {
    pub(crate) board: Board,
    /// What its record counts as a move. Like a solver's option, it is no part of its text.
    pub(crate) stated_metric: Option<Metric>,
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self { board, stated_metric: None }
    }
}

impl From<TileBoard> for Puzzle {
    fn from(board: TileBoard) -> Self {
        Board::Tiles(board).into()
    }
}

impl From<BlockBoard> for Puzzle {
    fn from(board: BlockBoard) -> Self {
        Board::Blocks(board).into()
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Board {
    Tiles(TileBoard),
    Blocks(BlockBoard),
}

impl Puzzle {
    /// Numbered tiles in reading order, 0 for the blank, to be sorted with the blank last.
    ///
    /// ```
    /// let puzzle = slidesolve::Puzzle::tiles(2, 3, &[1, 2, 3, 4, 0, 5])?;
    /// assert_eq!(puzzle.to_string(), "1 2 3/4 0 5");
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is outside 1 to 256, or `start` does not hold every tile once.
    pub fn tiles(rows: usize, columns: usize, start: &[u16]) -> Result<Self, PuzzleError> {
        let goal = NamedGoal::Last.tiles(Size::checked(rows, columns)?);
        Self::tiles_with_goal(rows, columns, start, &goal)
    }

    /// Like [`Puzzle::tiles`], toward any arrangement.
    ///
    /// # Errors
    /// If a side is outside 1 to 256, or `start` or `goal` does not hold every tile once.
    pub fn tiles_with_goal(
        rows: usize,
        columns: usize,
        start: &[u16],
        goal: &[u16],
    ) -> Result<Self, PuzzleError> {
        let widened = |tiles: &[u16]| tiles.iter().map(|&tile| tile.into()).collect::<Vec<_>>();
        let board = TileBoard::new(Size::checked(rows, columns)?, &widened(start), &widened(goal))?;
        Ok(Board::Tiles(board).into())
    }

    /// The board's height in cells.
    pub fn rows(&self) -> usize {
        self.size().rows
    }

    /// The board's width in cells.
    pub fn columns(&self) -> usize {
        self.size().columns
    }

    /// Checks that `moves` are legal and end at the goal. A block may take any route in a move.
    ///
    /// ```
    /// use slidesolve::{Move, Puzzle, ReplayError};
    ///
    /// let puzzle: Puzzle = "1 2 3/4 0 6/7 5 8".parse()?;
    /// assert_eq!(puzzle.replay([Move::Tile(5), Move::Tile(8)]), Ok(()));
    /// assert_eq!(puzzle.replay([Move::Tile(5)]), Err(ReplayError::GoalNotReached));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// Names the first move that breaks the rules, or says that the goal is not reached.
    pub fn replay(&self, moves: impl IntoIterator<Item = Move>) -> Result<(), ReplayError> {
        self.replay_in(moves, Metric::Piece)
    }

    /// Like [`Puzzle::replay`], where each move must be one move in `metric`.
    ///
    /// ```
    /// use slidesolve::{Metric, Move, Puzzle};
    ///
    /// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
    /// assert_eq!(puzzle.replay_in([Move::Tile(5)], Metric::Multi), Ok(()));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Puzzle::replay`].
    pub fn replay_in(
        &self,
        moves: impl IntoIterator<Item = Move>,
        metric: Metric,
    ) -> Result<(), ReplayError> {
        let mut game = Game::new(self);
        for (index, step) in moves.into_iter().enumerate() {
            game.play(&step, metric).map_err(|cause| ReplayError::at(index, cause))?;
        }
        if game.is_solved() { Ok(()) } else { Err(ReplayError::GoalNotReached) }
    }

    /// The moves in their compact form, up to the first that names no piece.
    pub(crate) fn known_moves(&self, moves: impl Iterator<Item = Move>) -> Moves {
        match &self.board {
            Board::Tiles(_) => {
                let tile = |step| if let Move::Tile(tile) = step { Some(tile) } else { None };
                Moves::Tiles(moves.map_while(tile).collect())
            }
            Board::Blocks(board) => {
                let pieces = board.pieces_by_label();
                let known = |step| {
                    let Move::Block { label, route } = step else { return None };
                    Some(BlockMove { piece: *pieces.get(label.as_str())?, route: route.into() })
                };
                Moves::of_blocks(board, moves.map_while(known).collect())
            }
        }
    }

    pub(crate) fn replay_moves(&self, moves: &Moves, metric: Metric) -> Result<(), ReplayError> {
        match (&self.board, moves) {
            (Board::Tiles(board), Moves::Tiles(tiles)) => board.replay(tiles, metric),
            (Board::Blocks(board), Moves::Blocks { moves, .. }) => board.replay(moves, metric),
            _ => Err(ReplayError::at(0, OTHER_KIND.to_owned())),
        }
    }

    /// The start, as the `boards` format draws it.
    #[cfg(feature = "cli")]
    pub(crate) fn drawn_rows(&self) -> Vec<String> {
        match &self.board {
            Board::Tiles(board) => board.grid_rows(&board.start, true).collect(),
            Board::Blocks(board) => board.drawn_rows(),
        }
    }

    /// Whether a direction is enough to name a move.
    pub(crate) fn has_one_blank(&self) -> bool {
        match &self.board {
            Board::Tiles(_) => true,
            Board::Blocks(board) => board.blank().is_some(),
        }
    }

    pub(crate) fn no_moves(&self) -> Moves {
        self.known_moves(std::iter::empty())
    }

    pub(crate) fn size(&self) -> Size {
        match &self.board {
            Board::Tiles(board) => board.size,
            Board::Blocks(board) => board.size,
        }
    }

    /// Only tiles can be pushed. Any other metric can be asked of any puzzle.
    pub(crate) fn can_count_in(&self, metric: Metric) -> bool {
        metric != Metric::Multi || matches!(self.board, Board::Tiles(_))
    }

    /// The metric in which every legal move is one move.
    #[cfg(any(feature = "python", all(feature = "web", target_family = "wasm")))]
    pub(crate) fn widest_metric(&self) -> Metric {
        if self.can_count_in(Metric::Multi) { Metric::Multi } else { Metric::Piece }
    }

    /// The metric asked for, else its record's, else the one that players of such puzzles use.
    pub(crate) fn metric(&self, asked: Option<Metric>) -> Metric {
        let asked = asked.or(self.stated_metric);
        match &self.board {
            Board::Tiles(_) => Metric::for_tiles(asked),
            Board::Blocks(board) => asked.unwrap_or(board.usual_metric()),
        }
    }
}

const OTHER_KIND: &str = "it is a move for another kind of puzzle";

pub(crate) fn no_piece(label: &str) -> String {
    format!("there is no piece {}", excerpt(label))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.board {
            Board::Tiles(board) => board.fmt(out),
            Board::Blocks(board) => board.fmt(out),
        }
    }
}
