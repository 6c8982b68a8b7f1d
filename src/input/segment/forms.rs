//! The board that starts on a line, by the first form that gives a sound one.

use super::board::{Context, Found};
use super::lookahead::{Ahead, Lookahead};
use super::{labels, lists, numbers};
use crate::input::settings::Dialect;

pub(super) fn board_at(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Found {
    let is_short = first.line.width() <= 4 || first.line.numbers().is_none();
    if is_short && let Some(found) = lists::cars(ahead, first, context) {
        return found;
    }
    match first.line.numbers().filter(|row| row.len() > 1) {
        Some(row) => from_numbers(ahead, first, row, context),
        None => from_text(ahead, first, context),
    }
}

/// Rectangles, a column of tiles, a grid of labels, or a board on one line.
fn from_text(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Found {
    let line = &first.line;
    if first.through == 1
        && let Some(found) = lists::properties(ahead, line, context)
    {
        return found;
    }
    let column =
        match numbers::column(ahead, first, context).map(|lines| context.read(ahead, &lines)) {
            Some(sound) if sound.is_sound() => return sound,
            unsound => unsound,
        };
    let grid = labels::grid(ahead, first, context);
    let is_word = line.text().trim().len() > 2;
    let found =
        if is_word || grid.as_ref().is_some_and(Found::is_sound) { grid } else { column.or(grid) };
    found.unwrap_or_else(|| {
        let lines = match line.numbers() {
            Some(_) => numbers::rows(ahead, first, context),
            None => context.text_from(ahead, first.clone()),
        };
        context.read(ahead, &lines)
    })
}

/// A data frame, rows of tiles, or blocks with numbers for labels.
fn from_numbers(ahead: &mut Lookahead, first: &Ahead, row: &[u32], context: &Context) -> Found {
    let frame = numbers::data_frame(ahead, first, context).map(|lines| context.read(ahead, &lines));
    if let Some(found) = frame.filter(Found::is_sound) {
        return found;
    }
    let is_for_blocks = context.settings.is(Dialect::Blocks)
        || context.settings.is(Dialect::RushHour)
        || first.line.text().trim_start().starts_with('|');
    if is_for_blocks
        && let Some(found) = labels::grid(ahead, first, context).filter(Found::is_sound)
    {
        return found;
    }
    let lines = numbers::rows(ahead, first, context);
    let tiles = context.read(ahead, &lines);
    if tiles.is_sound() {
        return tiles;
    }
    // Blocks repeat their labels, so their rows must be found another way.
    let repeats = row.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_blocks = |found: &Found| {
        found.is_sound()
            || found.has_trailer && !tiles.has_trailer
            || repeats > 1 && found.through > tiles.through
    };
    let blocks = match repeats {
        0 => ahead.without_long_waits(|ahead| labels::grid(ahead, first, context)),
        _ => labels::grid(ahead, first, context),
    };
    blocks.filter(is_blocks).unwrap_or(tiles)
}
