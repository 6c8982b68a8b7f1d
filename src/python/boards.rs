//! One board, for Python.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::PuzzleError;
use super::keywords::Keywords;
use super::values::{refuse, text_of};
use crate::input::{self, Entry, Settings};
use crate::output::picture::{Scene, svg};
use crate::puzzle::notation::not_a_move;
use crate::puzzle::{self, Cell, Game, Metric, Move, Notation, Puzzle, ReplayError};
use crate::verify::{Ending, Reading};

/// A notebook shows a longer answer as its start alone.
const MOST_PLAYED: usize = 2000;
const STEP_TIME: Duration = Duration::from_millis(200);

/// A bad board is an entry with an error.
pub(super) fn entry_of(value: &Bound<PyAny>, settings: &Settings) -> PyResult<Entry> {
    if let Ok(board) = value.cast::<Board>() {
        return Ok(board.get().0.clone());
    }
    match text_of(value) {
        Ok(text) if value.is_instance_of::<PyString>() => Ok(input::only_entry(&text, settings)),
        Ok(text) => Ok(input::entry_of_cells(&text, settings)),
        Err(error) if error.is_instance_of::<PuzzleError>(value.py()) => {
            Ok(Entry::refusal(1, error.value(value.py()).to_string()))
        }
        Err(error) => Err(error),
    }
}

/// The start, and the position after each of some legal moves.
pub(super) fn states(puzzle: &Puzzle, moves: impl Iterator<Item = Move>) -> Vec<Board> {
    let mut game = Game::new(puzzle);
    let after = moves.map(|step| {
        game.play(&step, puzzle.widest_metric()).expect("the moves are legal");
        Puzzle { stated_metric: puzzle.stated_metric, ..game.puzzle() }
    });
    [puzzle.clone()].into_iter().chain(after).map(|state| Board(state.into())).collect()
}

/// A label, and the row and column of each cell.
type Piece = (String, Vec<(usize, usize)>);

/// A board as it was read, which may be invalid.
#[pyclass(frozen, module = "slidesolve._native")]
pub(super) struct Board(pub Entry);

impl Board {
    pub fn puzzle(&self) -> PyResult<&Puzzle> {
        self.0
            .board
            .as_ref()
            .map(|parsed| &parsed.puzzle)
            .map_err(|fault| PuzzleError::new_err(fault.cause().to_owned()))
    }

    fn moves(&self, text: &Bound<PyString>, keywords: &Keywords) -> PyResult<(Vec<Move>, Puzzle)> {
        let text = &*text.to_string_lossy();
        let puzzle = self.puzzle()?;
        let metric = keywords
            .options
            .metric
            .or(puzzle.stated_metric.filter(|&stated| stated == Metric::Multi))
            .unwrap_or(Metric::Piece);
        let reading = Reading {
            notation: keywords.notation.unwrap_or(Notation::Blank),
            metric,
            cancel: None,
        };
        let mut moves = Vec::new();
        let (ending, end) =
            reading.replay(text, puzzle, Some(&mut |step| moves.push(step)), |replay| {
                (replay.ending, replay.game.puzzle())
            });
        match ending {
            Ending::Played => Ok((moves, Puzzle { stated_metric: puzzle.stated_metric, ..end })),
            Ending::Illegal(bad_move) => {
                refuse(ReplayError::at(moves.len(), bad_move.cause).to_string())
            }
            Ending::Unreadable(cause) => refuse(cause),
            Ending::Miscounted(count) => {
                refuse(format!("there are {} moves, not {count}", moves.len()))
            }
            Ending::SaysUnsolvable => refuse(not_a_move(text)),
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(board: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Self> {
        entry_of(board, &Keywords::of(keywords)?.settings).map(Self)
    }

    /// The line and the cause, if it is invalid.
    fn error(&self) -> Option<(usize, &str)> {
        self.0.error().map(|fault| (fault.line().unwrap_or(1), fault.cause()))
    }

    /// The metric that its record states.
    fn metric(&self) -> Option<&'static str> {
        self.0.puzzle()?.stated_metric.map(Into::into)
    }

    fn id(&self) -> Option<&str> {
        self.0.id()
    }

    fn text(&self) -> PyResult<String> {
        Ok(self.puzzle()?.to_string())
    }

    fn size(&self) -> PyResult<(usize, usize)> {
        Ok((self.puzzle()?.rows(), self.puzzle()?.columns()))
    }

    fn is_solved(&self) -> PyResult<bool> {
        Ok(self.puzzle()?.is_solved())
    }

    /// The tiles in reading order, unless it is a board of blocks.
    fn tiles(&self) -> PyResult<Option<Vec<u16>>> {
        Ok(if let puzzle::Board::Tiles(board) = &self.puzzle()?.board {
            Some(board.start.clone())
        } else {
            None
        })
    }

    /// A text for each cell, in reading order.
    fn cells(&self) -> PyResult<Vec<String>> {
        Ok(match &self.puzzle()?.board {
            puzzle::Board::Tiles(board) => board.start.iter().map(u16::to_string).collect(),
            puzzle::Board::Blocks(board) => {
                board.start_cells().into_iter().map(String::from).collect()
            }
        })
    }

    fn pieces(&self) -> PyResult<Vec<Piece>> {
        let labelled = |(piece, cells)| match piece {
            Cell::Block(label) => (label.to_owned(), cells),
            Cell::Tile(tile) => (tile.to_string(), cells),
            _ => unreachable!("a piece is a tile or a block"),
        };
        Ok(self.puzzle()?.pieces().into_iter().map(labelled).collect())
    }

    fn goal(&self) -> PyResult<Option<Self>> {
        Ok(self.puzzle()?.solved().map(|solved| Self(solved.into())))
    }

    fn states(&self, moves: &Bound<PyString>, keywords: &Bound<PyDict>) -> PyResult<Vec<Self>> {
        let (moves, _) = self.moves(moves, &Keywords::of(keywords)?)?;
        Ok(states(self.puzzle()?, moves.into_iter()))
    }

    fn is_same(&self, other: &Self) -> bool {
        self.0.puzzle() == other.0.puzzle()
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.puzzle().hash(&mut hasher);
        hasher.finish()
    }

    fn legal_moves(&self, keywords: &Bound<PyDict>) -> PyResult<Vec<String>> {
        let Keywords { options, notation, .. } = Keywords::of(keywords)?;
        let puzzle = self.puzzle()?;
        let text = |step| {
            notation
                .unwrap_or(Notation::Number)
                .texts(puzzle, &puzzle.known_moves(std::iter::once(step)))
        };
        Ok(puzzle.legal_moves(puzzle.metric(options.metric)).into_iter().flat_map(text).collect())
    }

    fn after(&self, moves: &Bound<PyString>, keywords: &Bound<PyDict>) -> PyResult<Self> {
        Ok(Self(self.moves(moves, &Keywords::of(keywords)?)?.1.into()))
    }

    fn svg(&self, moves: &Bound<PyString>, keywords: &Bound<PyDict>) -> PyResult<String> {
        let puzzle = self.puzzle()?;
        let mut moves = self.moves(moves, &Keywords::of(keywords)?)?.0;
        if moves.len() > MOST_PLAYED {
            moves.clear();
        }
        let mut text = Vec::new();
        let scene = Scene::new(puzzle, &puzzle.known_moves(moves.into_iter()));
        svg::draw(&scene, STEP_TIME, &mut text)?;
        Ok(String::from_utf8(text)?)
    }
}
