//! A board and its moves as the pages take them. `src/web/view/types.ts` describes the same fields.

use serde::Serialize;

use super::scene::{Exit, Figure, Scene};
use crate::input::Entry;
use crate::output::Record;
use crate::output::words::in_words;
use crate::puzzle::{Board, Metric, Moves, Puzzle, Rule};
use crate::solver::Outcome;

/// A page can play no more steps than this.
pub(crate) const MOST_STEPS: usize = 20_000;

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
    /// Each rule's name and labels.
    rules: Vec<(&'static str, Vec<String>)>,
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
        let rule = |rule: &Rule| {
            let (name, labels) = rule.parts();
            (name, labels.to_vec())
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
            rules: puzzle.rules().iter().map(rule).collect(),
            slides: slides.collect(),
        }
    }
}

/// What is known of someone's answer besides its moves.
#[derive(Serialize)]
pub(crate) struct Marks {
    /// The shortest length, if that was proven.
    pub shortest: Option<usize>,
    /// The cell and the direction of a move that breaks the rules, as far as they are known.
    pub bad: Option<(Option<usize>, Option<char>)>,
}

/// One board of a page.
#[derive(Serialize)]
pub(crate) struct View {
    index: usize,
    pub line: usize,
    id: Option<String>,
    title: Option<String>,
    /// A record's status, a verdict on someone's answer, or `unsolved`.
    pub status: &'static str,
    metric: Option<&'static str>,
    /// That of moves which solve the board.
    pub length: Option<usize>,
    optimal: bool,
    bound: usize,
    /// Why the board is invalid, or the answer wrong or lacking.
    pub message: Option<String>,
    /// A named goal that unsolvable tiles could reach instead.
    reachable: Option<&'static str>,
    pub marks: Option<Marks>,
    /// `None` if the board is invalid.
    drawing: Option<Drawing>,
}

impl View {
    /// The board with these moves, and nothing said of them.
    pub fn new(entry: &Entry, moves: Option<&Moves>, metric: Option<Metric>) -> Self {
        let drawing =
            entry.puzzle().map(|puzzle| Drawing::new(puzzle, moves.unwrap_or(&puzzle.no_moves())));
        Self {
            index: entry.index,
            line: entry.blamed_line(),
            id: entry.id.clone(),
            title: entry.title.clone(),
            status: if drawing.is_some() { "unsolved" } else { "invalid" },
            metric: entry.puzzle().map(|puzzle| puzzle.metric(metric).into()),
            length: None,
            optimal: false,
            bound: 0,
            message: entry.error().map(|fault| fault.cause().to_owned()),
            reachable: None,
            marks: None,
            drawing,
        }
    }

    /// `metric` is the one that the solver was asked for.
    pub fn of(record: &Record, metric: Option<Metric>) -> Self {
        let solution = record.outcome().and_then(Outcome::solution);
        let moves =
            solution.map(|solution| &solution.moves).filter(|moves| moves.steps() <= MOST_STEPS);
        let mut view = Self::new(&record.entry, moves, metric);
        view.status = record.status().into();
        match (record.outcome(), record.entry.puzzle().map(|puzzle| &puzzle.board)) {
            (Some(Outcome::Solved(solution)), _) => {
                view.length = Some(solution.len());
                view.optimal = solution.is_optimal();
                view.bound = solution.lower_bound();
                view.message = moves.is_none().then(too_long);
            }
            (Some(Outcome::Unsolvable), Some(Board::Tiles(board))) => {
                view.reachable = board.reachable_named_goal().map(Into::into);
            }
            (Some(Outcome::GaveUp { reason, .. }), _) => view.message = Some(reason.to_string()),
            _ => {}
        }
        view
    }
}

pub(crate) fn too_long() -> String {
    format!("the answer takes more than the {MOST_STEPS} steps that can be shown")
}
