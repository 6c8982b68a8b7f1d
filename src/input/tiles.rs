//! Drawings of numbered tiles.

use super::drawing::Drawing;
use super::fields::tile;
use super::{Goal, Settings};
use crate::puzzle::{PuzzleError, Size, TileBoard, excerpt, first_fault};

fn tile_or_hex(cell: &str) -> Option<u32> {
    tile(cell).or_else(|| u32::from_str_radix(cell, 16).ok().filter(|_| cell.len() == 1))
}

/// Whether the drawing is nearer to tiles than to blocks: mostly numbers, and few of them repeated.
pub(super) fn is_likely(drawing: &Drawing) -> bool {
    let mut numbers: Vec<_> = drawing.cells().filter_map(|cell| cell.parse::<u32>().ok()).collect();
    let (cells, written) = (drawing.cells().count(), numbers.len());
    numbers.sort_unstable();
    numbers.dedup();
    let has_goal_shape = cells == 20 || !drawing.is_flat;
    2 * written >= cells && (written - numbers.len() <= 1 + cells / 12 || !has_goal_shape)
}

/// The tiles in reading order, each once, and the shape if the drawing or `size` tells it.
pub(super) fn cells(
    drawing: &Drawing,
    size: Option<Size>,
) -> Result<(Vec<u32>, Option<Size>), PuzzleError> {
    let shown = if drawing.is_flat { None } else { Some(drawing.size()?) };
    let mut tiles = Vec::with_capacity(drawing.rows.len() * drawing.rows[0].cells.len());
    for (index, cell) in drawing.cells().enumerate() {
        let unreadable = || {
            PuzzleError::at(
                drawing.line_of(index),
                format!("{} is not a tile's number", excerpt(cell)),
            )
        };
        tiles.push(tile_or_hex(cell).ok_or_else(unreadable)?);
    }
    let count = tiles.len();
    if !tiles.contains(&0)
        && let Some(last) = tiles.iter_mut().find(|tile| **tile as usize == count)
    {
        *last = 0;
    }
    if let Some(size) = size.filter(|size| drawing.is_flat && size.cells() != count) {
        return Err(
            format!("there are {count} cells, but a board of {size} has {}", size.cells()).into()
        );
    }
    match first_fault(&tiles) {
        _ if count == 0 => Err(super::NO_BOARD.into()),
        Some((_, cause)) if drawing.is_flat && size.or(Size::square_of(count)).is_none() => {
            Err(format!("there are {count} cells, which make no square; {cause}").into())
        }
        Some((cell, cause)) => Err(PuzzleError::at(drawing.line_of(cell), cause)),
        None => Ok((tiles, shown.or(size))),
    }
}

pub(super) fn board(
    start: &Drawing,
    goal: Option<&Drawing>,
    settings: &Settings,
) -> Result<TileBoard, PuzzleError> {
    let (start_tiles, size) = cells(start, settings.size)?;
    let in_goal = |fault: PuzzleError| fault.within("in the goal");
    let (goal_tiles, goal_size) = match (goal, &settings.goal) {
        (Some(goal), _) => cells(goal, None).map_err(in_goal)?,
        (None, Goal::Written { text, .. }) => {
            cells(&Drawing::of_text(text, start.line()), None).map_err(in_goal)?
        }
        (None, Goal::Named(_)) => (Vec::new(), None),
    };
    let count = start_tiles.len();
    let size = size.or(goal_size.filter(|size| size.cells() == count)).or(Size::square_of(count));
    let size = size.ok_or_else(|| {
        format!("{count} cells make no square: give the shape with --size ROWSxCOLUMNS")
    })?;
    let size = Size::checked(size.rows, size.columns)?;
    let narrowed = |tiles: Vec<u32>| tiles.into_iter().map(|tile| tile as u16).collect();
    let goal = match (&settings.goal, goal_size) {
        (Goal::Named(named), _) if goal_tiles.is_empty() => named.tiles(size),
        (_, Some(other)) if other != size => {
            return Err(format!("the board is {size}, but its goal is {other}").into());
        }
        _ if goal_tiles.len() != count => {
            return Err(format!(
                "the board has {count} cells, but its goal has {}",
                goal_tiles.len()
            )
            .into());
        }
        _ => narrowed(goal_tiles),
    };
    Ok(TileBoard { size, start: narrowed(start_tiles), goal })
}
