//! Drawings of tiles: numbers, hexadecimal digits, or letters from `A`.

use super::drawing::{Drawing, bad_size, no_square};
use crate::input::cells::{NOT_A_NUMBER, tile};
use crate::input::entry::{NO_BOARD, Parsed, Reading};
use crate::input::settings::{Goal, Settings};
use crate::puzzle::{
    Board, MAX_SIDE, NamedGoal, PuzzleError, PuzzleErrorKind, Size, TileBoard, excerpt, first_fault,
};

/// A spelling of the blank that is no number: one letter, or marks such as `*` and `__`.
fn is_blank_mark(cell: &str) -> bool {
    let is_letter = cell.chars().count() == 1 && cell.starts_with(char::is_alphabetic);
    is_letter || !cell.contains(char::is_alphanumeric)
}

/// Whether most of the cells that are not empty are numbers.
pub(in crate::input) fn is_numbered(drawing: &Drawing) -> bool {
    let mut lead = 0;
    for cell in drawing.cells() {
        match tile(cell) {
            Some(0) => {}
            Some(_) => lead += 1,
            None => lead -= i32::from(cell.contains(char::is_alphanumeric)),
        }
    }
    lead >= 0
}

fn letter(cell: &str) -> Option<u32> {
    match cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        _ => None,
    }
}

/// Whether the cells are letters, nearly all different, and one blank.
pub(in crate::input) fn is_lettered(drawing: &Drawing) -> bool {
    if drawing.cells().take(3).all(|cell| letter(cell).is_none()) {
        return false;
    }
    let letters = drawing.cells().filter_map(letter).fold(0_u32, |set, letter| set | 1 << letter);
    let count = drawing.count();
    count > 3 && letters.count_ones() as usize + 1 + usize::from(count > 6) >= count
}

/// Each cell's number, with 0 for the blank.
fn numbers_of(drawing: &Drawing) -> Vec<u32> {
    let count = drawing.count();
    let hex = |cell: &str| {
        u32::from_str_radix(cell, 16)
            .ok()
            .filter(|&tile| cell.len() == 1 && (tile as usize) < count)
    };
    let is_hex = (11..=16).contains(&count) && drawing.cells().all(|cell| cell.len() <= 1);
    let is_lettered = is_lettered(drawing);
    let number = |cell: &str| {
        let own = if is_lettered { letter(cell) } else { hex(cell).filter(|_| is_hex) };
        own.or_else(|| tile(cell)).unwrap_or(if is_blank_mark(cell) { 0 } else { NOT_A_NUMBER })
    };
    drawing.cells().map(number).collect()
}

/// The tiles in reading order, each once. `stated` is the size, if the input or the caller gave one.
pub(in crate::input) fn tiles_of(
    drawing: &Drawing,
    stated: Option<Size>,
) -> Result<Vec<u16>, PuzzleError> {
    let shown = drawing.shown()?;
    let mut tiles = numbers_of(drawing);
    let count = tiles.len();
    // Elsewhere, the tiles 1 to N are more likely the top of a board that has lost a row.
    let is_square =
        Size::square_of(count).is_some_and(|square| shown.is_none_or(|size| size == square));
    let is_stated = stated.is_some_and(|size| size.cells() == count);
    if (is_square || is_stated)
        && !tiles.contains(&0)
        && !is_lettered(drawing)
        && let Some(last) = tiles.iter_mut().find(|tile| **tile as usize == count)
    {
        *last = 0;
    }
    let is_lone_word = count == 1 && drawing.cells().any(|cell| tile(cell).is_none());
    match first_fault(&tiles) {
        Some((cell, cause)) => Err(fault_of(drawing, &tiles, cell, cause)),
        None if count == 0 || is_lone_word => Err(NO_BOARD.into()),
        None => Ok(tiles.into_iter().map(|tile| tile as u16).collect()),
    }
}

/// Says why `tiles` are no board. `cause` is what is wrong with `cell`, the first that spoils them.
fn fault_of(drawing: &Drawing, tiles: &[u32], cell: usize, cause: String) -> PuzzleError {
    use PuzzleErrorKind::*;
    let count = tiles.len();
    let joined: String = drawing.cells().take(20).collect();
    if drawing.is_flat && joined.to_uppercase().contains("E+") && joined.parse::<f64>().is_ok() {
        let digits = excerpt(&joined);
        return format!(
            "{digits} is a board's digits rounded as a number: save the column as text"
        )
        .into();
    }
    let from_one = |cell: &str| match cell.parse::<u32>() {
        Ok(number) => number.saturating_add(1),
        Err(_) => tile(cell).unwrap_or(NOT_A_NUMBER),
    };
    if count > 2 && first_fault(&Vec::from_iter(drawing.cells().map(from_one))).is_none() {
        return "the tiles are numbered from 0: number them from 1, with 0 for the blank".into();
    }
    let is_several = |cells: &usize| {
        count > 2 * cells
            && tiles
                .chunks(*cells)
                .all(|board| board.len() == *cells && first_fault(board).is_none())
    };
    if let Some(cells) = [9, 16, 25].into_iter().find(is_several) {
        return format!("these are {} boards: give each a line of its own", count / cells).into();
    }
    if let Some((cell, word)) =
        drawing.cells().enumerate().find(|cell| tiles[cell.0] == NOT_A_NUMBER)
    {
        let fault =
            PuzzleError::of_kind(NotATile, format!("{} is not a tile's number", excerpt(word)));
        return fault.on_cells([cell]).or_at(drawing.line_of(cell));
    }
    let holding = |tile: u32| (0..count).filter(move |&cell| tiles[cell] == tile);
    let blanks = holding(0).count();
    let is_in_order =
        || first_fault(&Vec::from_iter(tiles.iter().map(|tile| tile.wrapping_sub(1)))).is_none();
    let fault = match tiles[cell] {
        _ if blanks > 2 => {
            let cause = format!(
                "{blanks} cells are empty: tiles have one blank, unless a goal is drawn after `->`"
            );
            PuzzleError::of_kind(SeveralBlanks, cause).on_cells(holding(0))
        }
        _ if is_in_order() && !is_lettered(drawing) => {
            let cause = format!(
                "there is no blank: a row may be missing; if {count} is the blank, write 0 for it"
            );
            PuzzleError::of_kind(NoEmptyCell, cause).advising("or give --size")
        }
        _ if drawing.is_flat && Size::square_of(count).is_none() => {
            bad_size(format!("there are {count} cells, which make no square; {cause}"))
        }
        0 => PuzzleError::of_kind(SeveralBlanks, cause).on_cells(holding(0)),
        tile if tile as usize >= count => {
            PuzzleError::of_kind(TileOutOfRange, cause).on_cells([cell])
        }
        tile => PuzzleError::of_kind(RepeatedTile, cause).on_cells(holding(tile)),
    };
    let fault = if is_lettered(drawing) { fault.within("with A as tile 1") } else { fault };
    fault.or_at(drawing.line_of(cell))
}

/// The board of `numbers`, if they are each tile of a square and 0 once, and nothing else needs reading.
#[inline]
pub(in crate::input) fn whole_board(numbers: &[u32], settings: &Settings) -> Option<Parsed> {
    let size = Size::square_of(numbers.len()).filter(|size| size.rows <= MAX_SIDE)?;
    if settings.stated_sizes().next().is_some() || settings.dialect.is_some() {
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
    let is_stated =
        |size: &Size| stated.into_iter().chain(settings.stated_sizes()).any(|own| own == *size);
    let stated = size.filter(is_stated);
    let tiles = tiles_of(start, stated)?;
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
            let goal_tiles = tiles_of(goal, stated).map_err(PuzzleError::in_goal)?;
            let goal_size = goal.shown()?;
            let size = or_square(size.or(goal_size.filter(|size| size.cells() == count)))?;
            goal.check_as_goal(size)?;
            (size, goal_tiles)
        }
    };
    Ok(Parsed { uses_given_goal, ..Board::Tiles(TileBoard { size, start: tiles, goal }).into() })
}
