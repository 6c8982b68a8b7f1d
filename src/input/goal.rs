//! A goal that is given apart from the boards: as an argument, or in a file.

use super::cells::label_count;
use super::entry::NO_BOARD;
use super::parse::{Drawing, tiles};
use super::segment::entries_of;
use super::settings::{Goal, Settings};
use crate::puzzle::{Board, Puzzle, PuzzleError};

impl Goal {
    pub fn written(text: &str) -> Result<Self, PuzzleError> {
        // A file may hold all that an input may: a title, a size line, JSON.
        if text.trim().contains(['\n', '['])
            && let [entry] = &entries_of(text.as_bytes(), &Settings::default())[..]
            && let Some(Puzzle(Board::Tiles(board))) = entry.puzzle()
            && board.size.cells() != 4
        {
            return Ok(Self::Written { text: board.to_string(), is_tiles: true });
        }
        let is_comment = |line: &str| {
            line.starts_with('!')
                || line.starts_with("//")
                || line.starts_with('#')
                    && line.contains(' ')
                    && line.split('/').any(|row| label_count(row).is_none())
        };
        let is_row = |line: &&str| !line.trim().is_empty() && !is_comment(line.trim());
        let text = text.lines().filter(is_row).collect::<Vec<_>>().join("\n");
        let drawing = Drawing::of_text(&text, 0);
        let is_rectangles =
            drawing.shown().is_ok_and(|size| size.is_some_and(|size| size.columns == 4));
        match (drawing.count(), tiles::tiles_of(&drawing)) {
            (0, _) => Err(NO_BOARD.into()),
            // One cell is a red car's label.
            (2.., Ok(_)) => Ok(Self::Written { text, is_tiles: true }),
            (5.., Err(fault)) if !is_rectangles && tiles::is_likely(&drawing) => {
                Err(fault.cause().into())
            }
            _ => Ok(Self::Written { text, is_tiles: false }),
        }
    }
}
