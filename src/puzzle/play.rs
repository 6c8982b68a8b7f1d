//! A puzzle as a game sees it: what is on each cell, and one move at a time.

use super::{
    Board, Floor, Game, Matching, Metric, Move, Puzzle, Reach, ReplayError, Rule, Shape, Size,
    TileBoard,
};

/// What is on a cell; see [`Puzzle::cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// Nothing: the blank, or free floor.
    Empty,
    /// A wall.
    Wall,
    /// A gate with nothing on it.
    Gate,
    /// The tile with this number.
    Tile(u16),
    /// Part of the block with this label.
    Block(&'a str),
}

/// Tiles or blocks, each with its rows and columns.
type Placed<'a> = Vec<(Cell<'a>, Vec<(usize, usize)>)>;

fn placed_tiles(size: Size, tiles: &[u16]) -> Placed<'static> {
    let tiles = tiles.iter().enumerate().filter(|(_, tile)| **tile != 0);
    tiles.map(|(cell, &tile)| (Cell::Tile(tile), vec![size.row_and_column(cell)])).collect()
}

fn placed_blocks<'a>(
    size: Size,
    blocks: impl Iterator<Item = (&'a str, &'a Shape, usize)>,
) -> Placed<'a> {
    let places = |shape: &Shape, anchor| {
        shape.cells(size, anchor).map(|cell| size.row_and_column(cell)).collect()
    };
    blocks.map(|(label, shape, anchor)| (Cell::Block(label), places(shape, anchor))).collect()
}

impl Puzzle {
    /// What is on a cell, or `None` outside the board. Rows and columns count from 0.
    ///
    /// ```
    /// use slidesolve::{Cell, Puzzle};
    ///
    /// let puzzle: Puzzle = "A#/.. -> .#/.A".parse()?;
    /// assert_eq!(puzzle.cell(0, 0), Some(Cell::Block("A")));
    /// assert_eq!(puzzle.cell(0, 1), Some(Cell::Wall));
    /// assert_eq!(puzzle.cell(2, 0), None);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell<'_>> {
        let size = self.size();
        let cell = (row < size.rows && column < size.columns).then(|| size.cell(row, column))?;
        Some(match &self.board {
            Board::Tiles(board) if board.start[cell] == 0 => Cell::Empty,
            Board::Tiles(board) => Cell::Tile(board.start[cell]),
            Board::Blocks(board) => {
                let mut pieces = board.pieces.iter();
                let piece = pieces
                    .find(|piece| piece.shape.cells(size, piece.anchor).any(|own| own == cell));
                match (piece, board.floor[cell]) {
                    (Some(piece), _) => Cell::Block(&piece.label),
                    (None, Floor::Open) => Cell::Empty,
                    (None, Floor::Wall) => Cell::Wall,
                    (None, Floor::Gate) => Cell::Gate,
                }
            }
        })
    }

    /// Each tile or block with its cells, in reading order.
    ///
    /// ```
    /// use slidesolve::{Cell, Puzzle};
    ///
    /// let puzzle: Puzzle = "AA/.. -> ../AA".parse()?;
    /// assert_eq!(puzzle.pieces(), [(Cell::Block("A"), vec![(0, 0), (0, 1)])]);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn pieces(&self) -> Vec<(Cell<'_>, Vec<(usize, usize)>)> {
        match &self.board {
            Board::Tiles(board) => placed_tiles(board.size, &board.start),
            Board::Blocks(board) => {
                let pieces = board.pieces.iter();
                placed_blocks(
                    board.size,
                    pieces.map(|piece| (&*piece.label, &piece.shape, piece.anchor)),
                )
            }
        }
    }

    /// Each tile or block that the goal places, with its cells there, in reading order. Blocks
    /// that are [alike](Rule::Alike) may take each other's places.
    ///
    /// ```
    /// use slidesolve::{Cell, Puzzle};
    ///
    /// let puzzle: Puzzle = "AB/.. -> ../.A".parse()?;
    /// assert_eq!(puzzle.goal(), [(Cell::Block("A"), vec![(1, 1)])]);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn goal(&self) -> Vec<(Cell<'_>, Vec<(usize, usize)>)> {
        match &self.board {
            Board::Tiles(board) => placed_tiles(board.size, &board.goal),
            Board::Blocks(board) => placed_blocks(board.size, board.labelled_targets()),
        }
    }

    /// The puzzle once it is solved, if the goal places every piece.
    ///
    /// ```
    /// let puzzle: slidesolve::Puzzle = "1 2/0 3".parse()?;
    /// assert_eq!(puzzle.solved(), Some("1 2/3 0".parse()?));
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn solved(&self) -> Option<Self> {
        let board = match &self.board {
            Board::Tiles(board) => Board::Tiles(TileBoard::solved(board.size, board.goal.clone())),
            Board::Blocks(board) if board.targets.len() == board.pieces.len() => {
                let pieces = board.pieces_by_label();
                let mut anchors = board.anchors();
                for (label, _, anchor) in board.labelled_targets() {
                    anchors[pieces[label]] = anchor;
                }
                Board::Blocks(board.started_at(&anchors))
            }
            Board::Blocks(_) => return None,
        };
        Some(Self { board, stated_metric: self.stated_metric })
    }

    /// The rules of a block puzzle, however they were stated. A goal that is matched by shape
    /// makes the pieces of each shape [alike](Rule::Alike). Tiles have none.
    ///
    /// ```
    /// use slidesolve::{Puzzle, Rule};
    ///
    /// let puzzle: Puzzle = "AAB/C.B -> AA./... with cars".parse()?;
    /// assert_eq!(puzzle.rules(), [Rule::Cars]);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn rules(&self) -> Vec<Rule> {
        match &self.board {
            Board::Tiles(_) => Vec::new(),
            Board::Blocks(board) => board.rules(Matching::Label),
        }
    }

    /// Whether the pieces already stand as the goal wants them.
    ///
    /// ```
    /// assert!("1 2/3 0".parse::<slidesolve::Puzzle>()?.is_solved());
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn is_solved(&self) -> bool {
        self.replay([]).is_ok()
    }

    /// Every move that `metric` allows, in the order that breaks ties between answers.
    ///
    /// ```
    /// use slidesolve::{Metric, Move, Puzzle};
    ///
    /// let puzzle: Puzzle = "1 2/0 3".parse()?;
    /// assert_eq!(puzzle.legal_moves(Metric::Step), [Move::Tile(1), Move::Tile(3)]);
    /// # Ok::<(), slidesolve::PuzzleError>(())
    /// ```
    pub fn legal_moves(&self, metric: Metric) -> Vec<Move> {
        match &self.board {
            Board::Tiles(board) => {
                let cells = metric.tile_reach(board.size, board.start_blank());
                cells.map(|cell| Move::Tile(board.start[cell])).collect()
            }
            Board::Blocks(board) => {
                let position = board.position();
                let mut reach = Reach::new(board);
                let mut moves = Vec::new();
                for (number, piece) in board.pieces.iter().enumerate() {
                    for anchor in reach.explore(&position, number, metric).to_vec() {
                        moves.push(Move::Block {
                            label: piece.label.clone(),
                            route: reach.route_to(anchor).to_vec(),
                        });
                    }
                }
                moves
            }
        }
    }

    /// The puzzle after one move, with the same goal and rules.
    ///
    /// ```
    /// use slidesolve::{Metric, Puzzle};
    ///
    /// let puzzle: Puzzle = "A./.. -> ../.A".parse()?;
    /// assert!(puzzle.apply(&"A:RD".parse()?, Metric::Piece)?.is_solved());
    /// assert!(puzzle.apply(&"A:RD".parse()?, Metric::Step).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the move breaks the rules, or is not one move in `metric`.
    pub fn apply(&self, step: &Move, metric: Metric) -> Result<Self, ReplayError> {
        let mut game = Game::new(self);
        game.play(step, metric).map_err(|cause| ReplayError::at(0, cause))?;
        Ok(Self { stated_metric: self.stated_metric, ..game.puzzle() })
    }
}
