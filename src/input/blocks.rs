//! Drawings of blocks: grids with a goal, Klotski and Rush Hour.

use foldhash::HashMap;

use super::drawing::Drawing;
use super::fields::is_label;
use super::{Matching, Parsed, Reading, Settings};
use crate::puzzle::{
    BlockBoard, Board, MAX_BLOCK_SIDE, MAX_PIECES, Piece, Puzzle, PuzzleError, Shape, Size, Target,
    excerpt,
};

pub(super) const KLOTSKI: Size = Size::new(5, 4);
pub(super) const RUSH_HOUR: Size = Size::new(6, 6);
/// These are empty cells too, unless the start has a `.` and uses them as labels.
const OTHER_EMPTIES: [&str; 3] = ["_", "@", "0"];

pub(super) fn check_limits(size: Size, pieces: usize) -> Result<(), PuzzleError> {
    if size.rows.max(size.columns) > MAX_BLOCK_SIDE {
        Err(format!("a block board of {size} is over the limit of {MAX_BLOCK_SIDE} a side").into())
    } else if pieces > MAX_PIECES {
        Err(format!("there are more pieces than the limit of {MAX_PIECES}").into())
    } else {
        Ok(())
    }
}

/// Whether a goal has more than one empty cell, as no goal for tiles has.
pub(super) fn is_partial(goal: &Drawing) -> bool {
    goal.cells().filter(|cell| *cell == "." || OTHER_EMPTIES.contains(cell)).count() > 2
}

fn size_of(drawing: &Drawing, given: Option<Size>) -> Result<Size, PuzzleError> {
    let count = drawing.cells().count();
    let is_prime =
        (2..count).take_while(|side| side * side <= count).all(|side| !count.is_multiple_of(side));
    match given.or(Size::square_of(count)) {
        _ if !drawing.is_flat => drawing.size(),
        Some(size) if size.cells() == count => Ok(size),
        Some(size) => {
            Err(format!("there are {count} cells, but a board of {size} has {}", size.cells())
                .into())
        }
        None if count == KLOTSKI.cells() => Ok(KLOTSKI),
        None if is_prime => Size::checked(1, count),
        None => {
            Err(format!("{count} cells make no square: give the shape with --size ROWSxCOLUMNS")
                .into())
        }
    }
}

/// What a drawing holds. The pieces are in the order of their first cells.
struct Contents {
    walls: Vec<bool>,
    pieces: Vec<Piece>,
}

fn contents(
    drawing: &Drawing,
    size: Size,
    is_empty: impl Fn(&str) -> bool,
    wall: &str,
) -> Result<Contents, PuzzleError> {
    check_limits(size, 0)?;
    let walls: Vec<_> = drawing.cells().map(|label| label == "#" || label == wall).collect();
    let mut cells_of: HashMap<&str, Vec<usize>> = HashMap::default();
    for (cell, label) in drawing.cells().enumerate() {
        if !walls[cell] && !label.is_empty() && label != "." && !is_empty(label) {
            cells_of.entry(label).or_default().push(cell);
        }
    }
    check_limits(size, cells_of.len())?;
    let mut labelled: Vec<_> = cells_of.into_iter().collect();
    labelled.sort_unstable_by_key(|(_, cells)| cells[0]);
    let piece = |(label, cells): (&str, Vec<usize>)| {
        let (shape, anchor) = Shape::of(size, &cells);
        let fault = |cause| Err(PuzzleError::at(drawing.line_of(anchor), cause));
        if !is_label(label) {
            fault(format!("{} cannot be a label", excerpt(label)))
        } else if !shape.is_connected() {
            fault(format!("piece {label} is split: a label must be one connected piece"))
        } else {
            Ok(Piece { label: label.to_owned(), shape, anchor })
        }
    };
    Ok(Contents { walls, pieces: labelled.into_iter().map(piece).collect::<Result<_, _>>()? })
}

pub(super) fn board(start: &Drawing, goal: Option<&Drawing>, settings: &Settings) -> Reading {
    let given = settings.goal.for_blocks().map(|text| Drawing::of_text(text, start.line()));
    let goal = goal.or(given.as_ref());
    let goal_size = goal.filter(|goal| !goal.is_flat).and_then(|goal| goal.size().ok());
    let size = size_of(start, settings.size.or(goal_size))?;
    if size == RUSH_HOUR && goal.is_none() {
        return rush_hour(start);
    }
    let has_dots = start.cells().any(|cell| cell == ".");
    let Contents { walls, pieces } =
        contents(start, size, |label| !has_dots && OTHER_EMPTIES.contains(&label), "#")?;
    let mut board = BlockBoard { size, walls, pieces, targets: Vec::new(), axis_locked: false };
    let warning = match goal {
        Some(goal) => set_goal(&mut board, goal, settings.matching)
            .map_err(|fault| fault.or_at(goal.line()))?,
        None => set_klotski_goal(&mut board).map(|()| None)?,
    };
    Ok(Parsed { puzzle: Puzzle(Board::Blocks(board)), warning })
}

/// Returns a warning, if the goal earns one.
fn set_goal(
    board: &mut BlockBoard,
    goal: &Drawing,
    matching: Option<Matching>,
) -> Result<Option<&'static str>, PuzzleError> {
    let in_goal = |fault: PuzzleError| fault.within("in the goal");
    let size = size_of(goal, Some(board.size)).map_err(in_goal)?;
    if size != board.size {
        return Err(format!("the board is {}, but its goal is {size}", board.size).into());
    }
    let number_of = |label: &str| board.pieces.iter().position(|piece| piece.label == label);
    let is_empty = |label: &str| OTHER_EMPTIES.contains(&label) && number_of(label).is_none();
    let Contents { walls, pieces: drawn } = contents(goal, size, is_empty, "#").map_err(in_goal)?;
    if let Some(cell) = (0..size.cells()).find(|&cell| walls[cell] && !board.walls[cell]) {
        return Err(PuzzleError::at(
            goal.line_of(cell),
            "the goal has a wall where the start has none",
        ));
    }
    if drawn.is_empty() {
        return Err("the goal draws no piece".into());
    }

    let by_shape =
        matching.map_or(drawn.len() == board.pieces.len(), |matching| matching == Matching::Shape);
    let mut targets = Vec::new();
    for Piece { label, shape, anchor } in &drawn {
        let fault = |cause| {
            Err(PuzzleError::at(
                goal.line_of(*anchor),
                format!("piece {label} of the goal {cause}"),
            ))
        };
        let piece = number_of(label).filter(|_| !by_shape);
        match piece {
            _ if shape.cells(size, *anchor).any(|cell| board.walls[cell]) => {
                return fault("lies on a wall");
            }
            None if !by_shape => return fault("is not in the start"),
            Some(piece) if board.pieces[piece].shape != *shape => {
                return fault("has another shape in the start");
            }
            _ => targets.push(Target { shape: shape.clone(), anchor: *anchor, piece }),
        }
        if by_shape && board.lacks_piece_for(&targets) {
            return fault("has no piece of its shape left in the start");
        }
    }
    board.targets = targets;
    let is_misleading =
        matching.is_none() && board.position().is_goal() && drawn != board.pieces && by_shape;
    Ok(is_misleading.then_some("the start is solved only because pieces of one shape count as the same; --match label tells them apart"))
}

fn set_klotski_goal(board: &mut BlockBoard) -> Result<(), PuzzleError> {
    let (square, exit) = Shape::of(KLOTSKI, &[13, 14, 17, 18]);
    let squares: Vec<_> =
        (0..board.pieces.len()).filter(|&piece| board.pieces[piece].shape == square).collect();
    match squares[..] {
        [piece] if board.size == KLOTSKI && square.cells(KLOTSKI, exit).all(|cell| !board.walls[cell]) => {
            board.targets.push(Target { shape: square, anchor: exit, piece: Some(piece) });
            Ok(())
        }
        _ => Err("the blocks have no goal: draw it after `->` or give --goal (only 5x4 Klotski, with one 2x2 block, needs none)".into()),
    }
}

fn rush_hour(start: &Drawing) -> Reading {
    let Contents { walls, pieces } =
        contents(start, RUSH_HOUR, |label| label == "o" || label == "_", "x")?;
    let fault = |piece: &Piece, cause: &str| {
        let cause =
            format!("piece {} {cause}; other 6x6 blocks need a goal after `->`", piece.label);
        Err(PuzzleError::at(start.line_of(piece.anchor), cause))
    };
    let is_car = |piece: &&Piece| {
        piece.shape.area() > 1
            && piece.shape.height().min(piece.shape.width()) == 1
            && piece.label.chars().count() == 1
    };
    if let Some(piece) = pieces.iter().find(|piece| !is_car(piece)) {
        return fault(
            piece,
            "is not a Rush Hour car, which is straight and at least two cells long",
        );
    }
    let piece =
        pieces.iter().position(|piece| piece.label == "A").ok_or("Rush Hour needs a car A")?;
    let Piece { shape, anchor, .. } = &pieces[piece];
    if shape.height() > 1 {
        return fault(&pieces[piece], "must lie in a row to reach Rush Hour's exit");
    }
    let exit = (anchor + 1).next_multiple_of(RUSH_HOUR.columns) - shape.width();
    let targets = vec![Target { shape: shape.clone(), anchor: exit, piece: Some(piece) }];
    Ok(Puzzle(Board::Blocks(BlockBoard {
        size: RUSH_HOUR,
        walls,
        pieces,
        targets,
        axis_locked: true,
    }))
    .into())
}
