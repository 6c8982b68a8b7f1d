//! A puzzle of either kind in play, a move at a time. It keeps no list of the moves.

use foldhash::HashMap;

use super::tiles::TilePosition;
use super::{
    BlockBoard, BlockMove, BlockPosition, Board, Metric, Move, OTHER_KIND, Puzzle, TileBoard,
    no_piece,
};

pub(crate) enum Game<'a> {
    Tiles(&'a TileBoard, TilePosition),
    /// With each label's piece.
    Blocks(&'a BlockBoard, BlockPosition<'a>, HashMap<&'a str, usize>),
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        match &puzzle.board {
            Board::Tiles(board) => Self::Tiles(board, board.position()),
            Board::Blocks(board) => Self::Blocks(board, board.position(), board.pieces_by_label()),
        }
    }

    /// An illegal move changes nothing.
    pub fn play(&mut self, step: &Move, metric: Metric) -> Result<(), String> {
        match (self, step) {
            (Self::Tiles(_, position), &Move::Tile(tile)) => position.play(tile, metric).map(drop),
            (Self::Blocks(_, position, pieces), Move::Block { label, route }) => {
                let piece = *pieces.get(label.as_str()).ok_or_else(|| no_piece(label))?;
                position.play(&BlockMove { piece, route: route[..].into() }, metric)
            }
            _ => Err(OTHER_KIND.to_owned()),
        }
    }

    pub fn is_solved(&self) -> bool {
        match self {
            Self::Tiles(board, position) => position.tiles() == board.goal,
            Self::Blocks(_, position, _) => position.is_goal(),
        }
    }

    /// The puzzle that starts from here.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle::from(match self {
            Self::Tiles(board, position) => Board::Tiles(TileBoard {
                size: board.size,
                start: position.tiles(),
                goal: board.goal.clone(),
            }),
            Self::Blocks(board, position, _) => Board::Blocks(board.started_at(position.anchors())),
        })
    }
}
