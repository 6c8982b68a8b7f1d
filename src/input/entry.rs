//! What reading gives: an entry for each board, and notes for a person.

use std::borrow::Cow;
use std::ops::ControlFlow;

use crate::puzzle::{Board, Metric, Moves, Puzzle, PuzzleError, excerpt};

pub(super) const NO_BOARD: &str = "there is no board here";

/// How a board was written, which decides how its answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Line,
    Grid,
}

/// What a person should hear about how a board was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    SolvedByShape,
    EmptyIsNotDemanded,
    StartsAtExit,
    /// The key of a record that holds a second board.
    UnusedBoard(Box<str>),
    RedCarOutsideExitRow,
    BarsAreFree,
    SizeFromCars,
    SizeFromRectangles,
    RepeatedKey,
}

impl Remark {
    /// `None` where the remark matters only if the board turns out unsolvable, and it has not.
    pub fn text(&self, is_unsolvable: bool) -> Option<Cow<'static, str>> {
        Some(Cow::from(match self {
            Self::UnusedBoard(key) => {
                let key = excerpt(key);
                return Some(format!("warning: {key} holds a board that is not used; if it is the goal, name it `goal`").into());
            }
            Self::EmptyIsNotDemanded => {
                "warning: an empty cell of this goal may hold a piece in the end, as a `?` may"
            }
            Self::StartsAtExit => {
                "note: the red car starts at the exit; the rule `exit left`, `right`, `up` or `down` says where it leaves"
            }
            Self::SolvedByShape => {
                "warning: the start is solved only because pieces of one shape count as the same; --match label tells them apart"
            }
            Self::RedCarOutsideExitRow => {
                "note: no X, A or R lies in the exit row, so A is the red car; --goal LABEL names another"
            }
            Self::BarsAreFree => {
                "hint: a drawn goal lets these bars slide sideways too; the rule `cars` or --input-format rush-hour keeps them to their axis"
            }
            Self::SizeFromCars => "note: these cars are not read on 6x6; --size gives the board",
            Self::SizeFromRectangles => is_unsolvable.then_some(
                "hint: the board is the smallest that holds the rectangles; --size gives a larger one",
            )?,
            Self::RepeatedKey => "warning: a key is set twice, and its last value counts",
        }))
    }
}

/// Where a goal drew its labels, if it is matched by shape though nobody said so.
#[derive(Clone, Debug)]
pub(crate) struct LabelCheck {
    /// For each piece, if the goal has its label.
    pub anchors: Vec<Option<usize>>,
    pub is_like_tiles: bool,
}

impl LabelCheck {
    pub fn holds(&self, anchors: &[usize]) -> bool {
        let mut pairs = self.anchors.iter().zip(anchors);
        pairs.all(|(drawn, anchor)| drawn.is_none_or(|drawn| drawn == *anchor))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub puzzle: Puzzle,
    pub remark: Option<Remark>,
    pub label_check: Option<Box<LabelCheck>>,
    /// Its goal came from the settings.
    pub uses_given_goal: bool,
}

impl From<Board> for Parsed {
    fn from(board: Board) -> Self {
        Self {
            puzzle: Puzzle::from(board),
            remark: None,
            label_check: None,
            uses_given_goal: false,
        }
    }
}

impl Parsed {
    /// What to say of an answer that leaves labels elsewhere than the goal drew them.
    pub fn remark_on(&self, moves: &Moves) -> Option<String> {
        let check = self.label_check.as_ref().filter(|_| moves.len() > 0)?;
        let (Board::Blocks(board), Moves::Blocks { moves, .. }) = (&self.puzzle.board, moves)
        else {
            return None;
        };
        let mut position = board.position();
        for step in moves {
            position.play(step, Metric::Piece).ok()?;
        }
        let kind = if check.is_like_tiles { "warning" } else { "note" };
        let text = "the goal is matched by shape, and this answer leaves labels elsewhere than it draws them; --match label tells them apart";
        (!check.holds(position.anchors())).then(|| format!("{kind}: {text}"))
    }
}

pub(super) type Reading = Result<Parsed, PuzzleError>;

/// One board of an input, or the reason that it is not one; see [`Reader`](crate::Reader).
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its number in its input, from 1.
    pub(crate) index: usize,
    pub(crate) line: usize,
    /// The input that it took up, with the comments before it.
    pub(crate) bytes: usize,
    pub(crate) id: Option<String>,
    pub(crate) title: Option<String>,
    /// Its record's other keys or columns, each with its value as JSON.
    pub(crate) extra: Vec<(String, String)>,
    pub(crate) layout: Layout,
    pub(crate) board: Reading,
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(1, Layout::Line, Ok(Parsed { puzzle: puzzle.clone(), ..puzzle.board.into() }))
    }
}

impl Entry {
    pub(super) fn new(line: usize, layout: Layout, board: Reading) -> Self {
        let board = board.map_err(|fault| fault.or_at(line));
        Self { index: 1, line, bytes: 0, id: None, title: None, extra: Vec::new(), layout, board }
    }

    pub(crate) fn refusal(line: usize, cause: impl Into<PuzzleError>) -> Self {
        Self::new(line, Layout::Line, Err(cause.into()))
    }

    /// A file that holds nothing is more likely a mistake than an empty batch.
    pub(crate) fn for_empty_file() -> Self {
        Self::refusal(1, NO_BOARD)
    }

    /// The puzzle, unless the board is invalid.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.board.as_ref().ok().map(|parsed| &parsed.puzzle)
    }

    pub(crate) fn remark(&self) -> Option<&Remark> {
        self.board.as_ref().ok()?.remark.as_ref()
    }

    /// Why the board is invalid, if it is.
    pub fn error(&self) -> Option<&PuzzleError> {
        self.board.as_ref().err()
    }

    /// The id that the input gives the board.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The line where it starts, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Receives entries as they are read. A break ends the reading.
pub(crate) trait Sink {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()>;

    /// Something to tell a person about a line that is no board.
    fn note(&mut self, _line: usize, _text: String) {}

    /// Called before each wait for a stream that has nothing more to give yet.
    fn idle(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Sink for Vec<Entry> {
    fn entry(&mut self, entry: Entry) -> ControlFlow<()> {
        self.push(entry);
        ControlFlow::Continue(())
    }
}
