//! A tile board given as the moves that make it from its goal.

use super::statement::{Passage, Statement};
use crate::input::entry::Reading;
use crate::input::settings::Settings;
use crate::puzzle::notation::{runs, words};
use crate::puzzle::{Board, NamedGoal, Notation, PuzzleError, TileBoard};

pub(in crate::input) fn read(moves: &str, line: usize, settings: &Settings) -> Reading {
    let unsized_fault = PuzzleError::from("a scramble does not show its board's shape");
    let size = settings.size.ok_or(unsized_fault.advising("give --size ROWSxCOLUMNS"))?;
    // Any board of the size leads to the goal that the settings give.
    let sorted = TileBoard::solved(size, NamedGoal::Last.tiles(size)).to_string();
    let mut parsed = Statement::default().read(Passage::text(line, &sorted), settings)?;
    let Board::Tiles(board) = &mut parsed.puzzle.board else {
        return Err("the goal is not tiles".into());
    };

    board.start.clone_from(&board.goal);
    let mut blank = board.goal_blank();
    let is_blanks = settings.notation == Some(Notation::Blank);
    for (number, word) in (1..).zip(words(moves)) {
        for (way, count) in runs(word)? {
            for _ in 0..count {
                let cell = size.step(blank, if is_blanks { way } else { way.opposite() });
                let cell = cell.ok_or_else(|| {
                    PuzzleError::from(format!("move {number} of the scramble leaves the board"))
                        .advising("--notation says whether its letters are the tiles' ways or the blank's")
                })?;
                board.start.swap(cell, std::mem::replace(&mut blank, cell));
            }
        }
    }
    Ok(parsed)
}
