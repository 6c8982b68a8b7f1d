//! Drawings of numbered tiles.

use super::drawing::{Drawing, no_square};
use crate::input::cells::{NOT_A_NUMBER, tile};
use crate::input::entry::{NO_BOARD, Parsed, Reading};
use crate::input::settings::{Goal, Settings};
use crate::puzzle::{
    Board, MAX_SIDE, NamedGoal, PuzzleError, Size, TileBoard, excerpt, first_fault,
};

/// Whether the drawing is nearer to tiles than to blocks: mostly numbers, and few of them repeated.
pub(in crate::input) fn is_likely(drawing: &Drawing) -> bool {
    let mut numbers: Vec<_> = drawing.cells().filter_map(|cell| cell.parse::<u32>().ok()).collect();
    let cells = drawing.count();
    let written = numbers.len();
    numbers.sort_unstable();
    numbers.dedup();
    let may_be_blocks = [20, 36].contains(&cells) || !drawing.is_flat;
    2 * written >= cells && (written - numbers.len() <= 1 + cells / 12 || !may_be_blocks)
}

/// Every tile once, if the cells are that and one more, which is then the blank.
fn whole_set(drawing: &Drawing, number: impl Fn(&str) -> Option<u32>) -> Option<Vec<u16>> {
    let count = drawing.count();
    let mut tiles = Vec::with_capacity(count);
    let mut seen = vec![false; count];
    for cell in drawing.cells() {
        let tile = number(cell).filter(|&tile| (tile as usize) < count).unwrap_or(0);
        if std::mem::replace(&mut seen[tile as usize], true) {
            return None;
        }
        tiles.push(tile as u16);
    }
    // A lone word is no board, though it has every tile of a 1x1.
    let is_lone_word =
        count == 1 && drawing.cells().any(|cell| tile(cell).is_none_or(|tile| tile > 1));
    (count > 0 && !is_lone_word).then_some(tiles)
}

fn tile_or_hex(cell: &str) -> Option<u32> {
    tile(cell).or_else(|| u32::from_str_radix(cell, 16).ok().filter(|_| cell.len() == 1))
}

/// The tiles in reading order, each once.
pub(in crate::input) fn tiles_of(drawing: &Drawing) -> Result<Vec<u16>, PuzzleError> {
    drawing.shown()?;
    let tiles = whole_set(drawing, tile).or_else(|| whole_set(drawing, tile_or_hex));
    tiles.ok_or_else(|| fault_of(drawing))
}

fn fault_of(drawing: &Drawing) -> PuzzleError {
    let count = drawing.count();
    let joined: String = drawing.cells().take(20).collect();
    if drawing.is_flat && joined.to_uppercase().contains("E+") && joined.parse::<f64>().is_ok() {
        return format!(
            "{} is a board's digits rounded as a number: save the column as text",
            excerpt(&joined)
        )
        .into();
    }
    let is_hex = count == 16 && drawing.cells().all(|cell| cell.len() == 1);
    let number = |cell| if is_hex { tile_or_hex(cell) } else { tile(cell) };
    let tiles: Vec<_> = drawing.cells().map(|cell| number(cell).unwrap_or(NOT_A_NUMBER)).collect();
    let from_one = |cell: &str| Some(cell.parse::<u32>().ok()?.saturating_add(1));
    if count > 2 && whole_set(drawing, from_one).is_some() {
        return "the tiles are numbered from 0: number them from 1, with 0 for the blank".into();
    }
    if let Some((cell, word)) =
        drawing.cells().enumerate().find(|cell| tiles[cell.0] == NOT_A_NUMBER)
    {
        let cause = format!("{} is not a tile's number", excerpt(word));
        return PuzzleError::at(drawing.line_of(cell), cause);
    }
    match first_fault(&tiles) {
        Some((_, cause)) if drawing.is_flat && Size::square_of(count).is_none() => {
            format!("there are {count} cells, which make no square; {cause}").into()
        }
        Some((cell, cause)) => PuzzleError::at(drawing.line_of(cell), cause),
        None => NO_BOARD.into(),
    }
}

/// The board of `numbers`, if they are each tile of a square and 0 once, and nothing else needs reading.
pub(in crate::input) fn whole_board(numbers: &[u32], settings: &Settings) -> Option<Parsed> {
    let size = Size::square_of(numbers.len()).filter(|size| size.rows <= MAX_SIDE)?;
    if settings.size.or(settings.size_line).is_some() || settings.dialect.is_some() {
        return None;
    }
    let goal = match settings.goal {
        None => NamedGoal::Last,
        Some(Goal::Named(named)) => named,
        Some(Goal::Written { .. }) => return None,
    };
    first_fault(numbers).is_none().then(|| {
        let board = TileBoard {
            size,
            start: numbers.iter().map(|&tile| tile as u16).collect(),
            goal: goal.tiles(size),
        };
        Parsed { uses_given_goal: true, ..Board::Tiles(board).into() }
    })
}

/// A board's own goal.
#[derive(Clone, Copy)]
pub(super) enum OwnGoal<'a> {
    Named(NamedGoal),
    Drawn(&'a Drawing<'a>),
}

pub(super) fn board(
    start: &Drawing,
    goal: Option<OwnGoal>,
    stated: Option<Size>,
    settings: &Settings,
) -> Reading {
    let size = start.known_size(stated, settings)?;
    let tiles = tiles_of(start)?;
    let uses_given_goal = goal.is_none();
    let given = settings.goal.as_ref();
    let written;
    let goal = match (goal, given) {
        (Some(goal), _) => goal,
        (None, Some(Goal::Written { text, .. })) => {
            written = Drawing::of_text(text, start.line());
            OwnGoal::Drawn(&written)
        }
        (None, Some(Goal::Named(named))) => OwnGoal::Named(*named),
        (None, None) => OwnGoal::Named(NamedGoal::Last),
    };
    let count = tiles.len();
    let or_square = |size: Option<Size>| {
        let size = size.or(Size::square_of(count)).or(settings.title_size_for(count));
        let size = size.ok_or_else(|| no_square(count))?;
        Size::checked(size.rows, size.columns)
    };
    let (size, goal) = match goal {
        OwnGoal::Named(named) => or_square(size).map(|size| (size, named.tiles(size)))?,
        OwnGoal::Drawn(goal) => {
            let goal_tiles = tiles_of(goal).map_err(|fault| fault.within("in the goal"))?;
            let goal_size = goal.shown()?;
            let size = or_square(size.or(goal_size.filter(|size| size.cells() == count)))?;
            if let Some(other) = goal_size.filter(|&other| other != size) {
                return Err(format!("the board is {size}, but its goal is {other}").into());
            }
            if goal_tiles.len() != count {
                let other = goal_tiles.len();
                return Err(format!("the board has {count} cells, but its goal has {other}").into());
            }
            (size, goal_tiles)
        }
    };
    Ok(Parsed { uses_given_goal, ..Board::Tiles(TileBoard { size, start: tiles, goal }).into() })
}
