//! The board that starts on a line, by the first form that gives a sound one.

use super::board::{Context, Found};
use super::line::Line;
use super::lookahead::{Ahead, Lookahead, Wait};
use super::{labels, lists, numbers};
use crate::input::entry::{Entry, Layout};
use crate::input::parse::tiles;
use crate::input::settings::Dialect;

pub(super) fn board_at(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Found {
    if let Some(found) = next_in_stream(ahead, first, context) {
        return found;
    }
    let is_short = first.line.width() <= 4 || first.line.numbers().is_none();
    if is_short && let Some(found) = lists::cars(ahead, first, context) {
        return found;
    }
    match first.line.numbers().filter(|row| row.len() > 1) {
        Some(row) => from_numbers(ahead, first, row, context),
        None => from_text(ahead, first, context),
    }
}

/// A fast path for most of a long stream: a square board's numbers, between lines like it.
fn next_in_stream(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Option<Found> {
    let (line, settings) = (&first.line, &context.settings);
    let size = context.last_size.filter(|size| size.rows == size.columns && size.rows > 2)?;
    let is_bare = |line: &Line| line.is_plain && line.width() == size.cells();
    let is_usual = context.previous.is_some_and(|last| !last.had_trailer)
        && context.follows_like_line(line)
        && context.leading_goal.is_none();
    let is_unstated =
        settings.size.is_none() && settings.size_line.is_none() && settings.dialect.is_none();
    (is_bare(line) && is_usual && is_unstated).then_some(())?;
    let parsed = tiles::whole_board(size, line.numbers()?, settings)?;
    let is_alone = ahead.content(first.through, Wait::Never).is_none_or(|next| {
        is_bare(&next.line) && next.line.numbers().is_some_and(numbers::is_self_contained)
    });
    is_alone.then(|| Found::new(Entry::new(line.number, Layout::Line, Ok(parsed)), first.through))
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
