//! Which board an answer is for.

use foldhash::HashMap;

use super::Outline;
use crate::puzzle::excerpt;

/// An answer's board, from 0, or why it has none. Answers are marked in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Board(u32),
    UnknownId,
    Surplus,
    WithoutId,
    Repeat(u32),
}

impl Owner {
    pub fn board(self) -> Option<usize> {
        if let Self::Board(board) = self { Some(board as usize) } else { None }
    }

    /// What is wrong with an answer that has no board.
    pub fn fault(self, id: Option<&str>) -> Option<String> {
        Some(match self {
            Self::Board(_) => return None,
            Self::UnknownId => format!("no board has the id {}", excerpt(id?)),
            Self::Surplus => "there are more answers than boards".to_owned(),
            Self::WithoutId => "the answer has no id, though others do".to_owned(),
            Self::Repeat(board) => format!("there is one record too many, for board {}", board + 1),
        })
    }
}

/// By id where both sides have ids, else by the index that an answer gives, else by its place.
pub(super) struct Pairing<'a> {
    outline: &'a Outline,
    is_by_id: bool,
    is_answered: Vec<bool>,
    /// For the first of some boards that share an id, how many of them are known to be answered.
    turns: HashMap<usize, usize>,
}

impl<'a> Pairing<'a> {
    pub fn new(outline: &'a Outline, answers_have_ids: bool) -> Self {
        Self {
            outline,
            is_by_id: answers_have_ids && outline.has_ids(),
            is_answered: vec![false; outline.len()],
            turns: HashMap::default(),
        }
    }

    /// `stated` is the board that the answer's index names, and `place` its own number. Both count from 0.
    pub fn owner(&mut self, id: Option<&str>, stated: Option<usize>, place: usize) -> Owner {
        let board = match id.filter(|_| self.is_by_id) {
            Some(id) => self.by_id(id, stated),
            None => self.by_number(stated.unwrap_or(place)),
        };
        match board {
            Ok(board) => {
                self.is_answered[board] = true;
                Owner::Board(board as u32)
            }
            Err(stray) => stray,
        }
    }

    fn by_id(&mut self, id: &str, stated: Option<usize>) -> Result<usize, Owner> {
        let boards = self.outline.with_id(id);
        let first = boards.get(0).ok_or(Owner::UnknownId)?;
        if boards.get(1).is_none() {
            return Ok(first);
        }
        if let Some(board) = stated.filter(|&board| boards.contains(board)) {
            return Ok(board);
        }
        // Boards that share an id take its answers in turn.
        let turn = self.turns.entry(first).or_default();
        while boards.get(*turn).is_some_and(|board| self.is_answered[board]) {
            *turn += 1;
        }
        Ok(boards.get(*turn).unwrap_or(first))
    }

    fn by_number(&self, board: usize) -> Result<usize, Owner> {
        match self.outline.boards.get(board) {
            None => Err(Owner::Surplus),
            Some(facts) if self.is_by_id && facts.has_id => Err(Owner::WithoutId),
            Some(_) if self.is_answered[board] => Err(Owner::Repeat(board as u32)),
            Some(_) => Ok(board),
        }
    }
}
