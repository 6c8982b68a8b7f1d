//! A board and its moves as the pages take them. `src/web/view/types.js` describes the same fields.

use serde::Serialize;

use super::scene::{Exit, Figure, Scene};
use crate::input::Entry;
use crate::output::Record;
use crate::output::words::in_words;
use crate::puzzle::{Board, Moves, Puzzle};
use crate::solver::Outcome;

/// A label, a paint and cells in reading order. There are many, so they have no keys.
type Piece = (String, usize, Vec<usize>);
/// Its words, the pieces that move, and a letter for each cell that they travel.
pub(crate) type Slide = (String, Vec<usize>, String);

#[derive(Serialize)]
pub(crate) struct Drawing {
    text: String,
    tiles: bool,
    rows: usize,
    columns: usize,
    walls: Vec<usize>,
    gates: Vec<usize>,
    /// A cell and its side.
    exit: Option<(usize, char)>,
    pieces: Vec<Piece>,
    goal: Vec<Piece>,
    pub slides: Vec<Slide>,
}

impl Drawing {
    /// `moves` must be legal.
    pub fn new(puzzle: &Puzzle, moves: &Moves) -> Self {
        let scene = Scene::new(puzzle, moves);
        let size = scene.size;
        let cell = |&[x, y]: &[i32; 2]| size.cell(y as usize, x as usize);
        let piece = |figure: &Figure| {
            (figure.label.clone(), figure.paint, figure.cells.iter().map(cell).collect())
        };
        let by_move = scene.steps.chunk_by(|one, other| one.number == other.number);
        let slides = in_words(puzzle, moves).zip(by_move).map(|(words, steps)| {
            (words, steps[0].figures.clone(), steps.iter().map(|step| step.way.letter()).collect())
        });
        Self {
            text: puzzle.to_string(),
            tiles: matches!(puzzle.board, Board::Tiles(_)),
            rows: size.rows,
            columns: size.columns,
            walls: scene.walls.iter().map(cell).collect(),
            gates: scene.gates.iter().map(cell).collect(),
            exit: scene.exit.map(|Exit { side, cell: at }| (cell(&at), side.letter())),
            pieces: scene.figures.iter().map(piece).collect(),
            goal: scene.goal(puzzle).iter().map(piece).collect(),
            slides: slides.collect(),
        }
    }
}

/// Why a board is invalid, as data.
#[derive(Serialize)]
struct Fault {
    kind: &'static str,
    cells: Vec<usize>,
    in_goal: bool,
}

/// One board of a page.
#[derive(Serialize)]
pub(crate) struct View {
    pub index: usize,
    id: Option<String>,
    title: Option<String>,
    /// A record's status; or `valid` or `wrong` for someone's answer; or `unsolved`.
    pub status: &'static str,
    pub length: Option<usize>,
    optimal: bool,
    bound: usize,
    /// What a person should know: an error, or why there is no answer.
    pub message: Option<String>,
    fault: Option<Fault>,
    /// `None` if the board is invalid.
    pub drawing: Option<Drawing>,
}

/// A page can play no more steps than this.
pub(crate) const MOST_STEPS: usize = 20_000;

impl View {
    /// The board with these moves, and nothing said of them.
    pub fn new(entry: &Entry, moves: Option<&Moves>) -> Self {
        let drawing =
            entry.puzzle().map(|puzzle| Drawing::new(puzzle, moves.unwrap_or(&puzzle.no_moves())));
        Self {
            index: entry.index,
            id: entry.id.clone(),
            title: entry.title.clone(),
            status: if drawing.is_some() { "unsolved" } else { "invalid" },
            length: None,
            optimal: false,
            bound: 0,
            message: entry.error().map(ToString::to_string),
            fault: entry.error().map(|fault| Fault {
                kind: fault.kind().into(),
                cells: fault.cells().to_vec(),
                in_goal: fault.is_in_goal(),
            }),
            drawing,
        }
    }

    pub fn of(record: &Record) -> Self {
        let solution = record.outcome().and_then(Outcome::solution);
        let moves =
            solution.map(|solution| &solution.moves).filter(|moves| moves.steps() <= MOST_STEPS);
        let view = Self::new(&record.entry, moves);
        let message = match (record.outcome(), record.entry.puzzle()) {
            (Some(Outcome::Unsolvable), Some(puzzle)) => Some(why_unsolvable(puzzle)),
            (Some(Outcome::GaveUp { .. }), _) => Some(record.verdict()),
            (Some(_), _) if moves.is_none() => Some(format!(
                "The answer takes more than the {MOST_STEPS} steps that can be shown."
            )),
            _ => view.message.clone(),
        };
        Self {
            status: record.status().into(),
            length: solution.map(|solution| solution.len()),
            optimal: solution.is_some_and(|solution| solution.is_optimal()),
            bound: solution.map_or(0, |solution| solution.lower_bound()),
            message,
            ..view
        }
    }
}

fn why_unsolvable(puzzle: &Puzzle) -> String {
    let parity = "No slide changes the parity of the tiles, and this board's is not the goal's: two tiles would have to be lifted and swapped.";
    match &puzzle.board {
        Board::Tiles(board) if board.size.is_line() => {
            "In a single line, tiles cannot pass each other.".to_owned()
        }
        Board::Tiles(board) => match board.reachable_named_goal().map(<&str>::from) {
            Some(goal) => format!("{parity} It can reach the goal “{goal}”."),
            None => parity.to_owned(),
        },
        Board::Blocks(_) => "No position that these pieces can reach is the goal.".to_owned(),
    }
}
