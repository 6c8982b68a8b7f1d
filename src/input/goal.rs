//! A goal that is given apart from the boards: as an argument, or in a file.

use super::cells::{label_count, numbers, tile};
use super::entry::NO_BOARD;
use super::parse::{Drawing, tiles};
use super::prose::is_board_word;
use super::settings::{Goal, Settings};
use super::text::only_entry;
use crate::puzzle::{Board, NamedGoal, OTHER_EMPTIES, Puzzle, PuzzleError, excerpt};

impl Goal {
    /// A goal's name, or a board.
    pub fn of(text: &str) -> Result<Self, PuzzleError> {
        if let Some(goal) = Self::named(text) {
            return Ok(goal);
        }
        let is_word = |run: &[u8]| {
            run.iter().all(u8::is_ascii_lowercase)
                && run[0] != run[1]
                && run[1] != run[2]
                && run.iter().any(|&letter| letter > b'f')
        };
        // A path has words too, but not as rows of one width.
        let shape = Drawing::of_text(text, 0).shown().ok().flatten();
        if text.as_bytes().windows(3).any(is_word)
            && !is_board_word(text)
            && shape.is_none_or(|size| size.rows == 1)
        {
            return Err(format!("{} is not last, first, spiral or a board", excerpt(text)).into());
        }
        Self::written(text)
    }

    pub fn named(text: &str) -> Option<Self> {
        NamedGoal::named(text).filter(|_| text.chars().all(char::is_alphabetic)).map(Self::Named)
    }

    pub fn written(text: &str) -> Result<Self, PuzzleError> {
        // A file may hold all that an input may: a title, a size line, JSON.
        if text.trim().contains(['\n', '['])
            && let Some(Puzzle { board: Board::Tiles(board), .. }) =
                only_entry(text, &Settings::default()).puzzle()
            && board.size.cells() != 4
            && text.contains(|letter: char| letter.is_ascii_digit())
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
        let is_rectangle = |row: &str| numbers(row).is_some_and(|edges| edges.len() == 4);
        let is_rectangles = text.split(['\n', '/']).all(is_rectangle)
            || text.split(';').next().is_some_and(is_rectangle);
        let is_empty = |cell: &&str| tile(cell) == Some(0) || OTHER_EMPTIES.contains(cell);
        let blanks = drawing.cells().filter(is_empty).count();
        let is_for_blocks = blanks > 1 || drawing.cells().any(|cell| ["?", "#"].contains(&cell));
        match (drawing.count(), tiles::tiles_of(&drawing, None)) {
            (0, _) => Err(NO_BOARD.into()),
            // One cell is a red car's label.
            (2.., Ok(_)) => {
                let is_tiles = !tiles::is_lettered(&drawing);
                Ok(Self::Written { text, is_tiles })
            }
            (5.., Err(fault))
                if !is_rectangles && !is_for_blocks && tiles::is_numbered(&drawing) =>
            {
                Err(fault.cause().into())
            }
            _ => Ok(Self::Written { text, is_tiles: false }),
        }
    }
}
