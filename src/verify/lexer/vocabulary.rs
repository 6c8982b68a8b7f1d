//! What the answers to a puzzle can name.

use foldhash::HashMap;

use super::atoms::{Atoms, OddLabels};
use crate::puzzle::{BlockBoard, Board, Puzzle, unescaped};
use crate::runtime::Cancel;

pub(in crate::verify) struct Vocabulary<'a> {
    /// Without one, any letter could be a block.
    pub puzzle: Option<&'a Puzzle>,
    /// With each one's piece.
    labels: HashMap<&'a str, usize>,
    odd_labels: OddLabels,
    /// A direction is enough to name a move.
    pub has_one_blank: bool,
    /// Once this is cancelled, every text seems to end. An answer may take minutes to read.
    cancel: Option<&'a Cancel>,
}

fn blocks_of(puzzle: &Puzzle) -> Option<&BlockBoard> {
    if let Board::Blocks(board) = &puzzle.board { Some(board) } else { None }
}

impl<'a> Vocabulary<'a> {
    pub fn of(puzzle: Option<&'a Puzzle>) -> Self {
        Self {
            puzzle,
            labels: puzzle.and_then(blocks_of).map(BlockBoard::pieces_by_label).unwrap_or_default(),
            odd_labels: OddLabels::of(puzzle),
            has_one_blank: puzzle.is_none_or(Puzzle::has_one_blank),
            cancel: None,
        }
    }

    pub fn until(self, cancel: Option<&'a Cancel>) -> Self {
        Self { cancel, ..self }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
    }

    pub(super) fn atoms(&'a self, text: &'a str) -> Atoms<'a> {
        Atoms::new(text, &self.odd_labels)
    }

    pub fn is_of_tiles(&self) -> bool {
        self.puzzle.is_some_and(|puzzle| matches!(puzzle.board, Board::Tiles(_)))
    }

    /// The block with this label, as it is written.
    pub fn piece(&self, word: &str) -> Option<usize> {
        if self.labels.is_empty() { None } else { self.labels.get(&*unescaped(word)).copied() }
    }

    pub fn has_label(&self, word: &str) -> bool {
        self.piece(word).is_some()
    }

    /// Whether a bare number could be the move of a tile.
    pub fn has_tile(&self, number: usize) -> bool {
        let has_it = |puzzle: &Puzzle| self.is_of_tiles() && number < puzzle.size().cells();
        number > 0 && self.puzzle.is_none_or(has_it)
    }

    pub fn red_car(&self) -> Option<&'a str> {
        let board = blocks_of(self.puzzle?).filter(|board| board.targets.len() == 1)?;
        board.pieces.iter().find(|piece| piece.role.is_some()).map(|piece| piece.label.as_str())
    }
}
