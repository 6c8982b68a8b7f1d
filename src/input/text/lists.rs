//! Frames that list something a line: a tray's rectangles, cars, cells, or a data frame's rows.

use std::sync::Arc;

use foldhash::HashSet;

use super::frame::Frame;
use crate::input::cells::{fields, tile, unpadded};
use crate::input::line::{Content, Line};
use crate::input::stream::{Stream, Wait};
use crate::puzzle::{MAX_PIECES, MAX_SIDE, Size};

/// Numbers that make no column are looked through once, if there are more than this. From each of
/// their lines, that would take quadratic time.
const LONG_COLUMN: usize = 64;
const MOST_HEADINGS: usize = 4;

/// `first`, and the lines after it for as long as they pass `test`.
fn list(
    stream: &mut Stream,
    first: &Arc<Line>,
    wait: Wait,
    mut test: impl FnMut(&Line) -> bool,
) -> Vec<Arc<Line>> {
    let mut lines = vec![Arc::clone(first)];
    while lines.len() <= MAX_PIECES
        && let Some(next) = stream.after(&lines[lines.len() - 1], wait)
        && next.name.is_none()
        && test(&next)
    {
        lines.push(next);
    }
    lines
}

/// Whether the line could be a block of a tray of `size`: top, left, bottom, right.
pub(super) fn is_rectangle(line: &Line, size: Size) -> bool {
    let [top, left, bottom, right] = line.tiles[..] else { return false };
    top <= bottom
        && left <= right
        && (bottom as usize) < size.rows
        && (right as usize) < size.columns
        && !line.is_word()
}

/// The lines of a tray's start or goal, mistyped or not.
pub(super) fn rectangles(stream: &mut Stream, first: &Arc<Line>) -> Frame {
    Frame::of_rows(&list(stream, first, Wait::Forever, |line| line.tiles.len() > 2))
}

pub(super) fn is_like_car(line: &Line) -> bool {
    let is_way = |word: &&str| ["h", "v", "H", "V"].contains(word);
    let words = || fields(line.text(), 6);
    (4..6).contains(&line.width) && line.tiles.len() > 2 && words().iter().any(is_way)
}

/// Lines of `column row h|v length`.
pub(super) fn cars(stream: &mut Stream, first: &Arc<Line>) -> Frame {
    let is_listed = |line: &Line| {
        is_like_car(line) || line.paragraph == first.paragraph && (2..6).contains(&line.tiles.len())
    };
    let mut paragraph = first.paragraph;
    // After an empty line, a car in the exit's row is the red car of the next list.
    let lines = list(stream, first, Wait::Briefly, |line| {
        let is_apart = std::mem::replace(&mut paragraph, line.paragraph) != line.paragraph;
        is_listed(line) && !(is_apart && line.tiles.get(1) == first.tiles.get(1))
    });
    Frame::of_rows(&lines)
}

fn lone_cell(line: &Line) -> Option<u32> {
    let text = unpadded(line.text());
    tile(text).filter(|&tile| {
        !text.is_empty() && text.len() < 6 && (tile as usize) <= MAX_SIDE * MAX_SIDE
    })
}

/// A board with one number on each line, or the damaged remains of one.
pub(super) fn column(
    stream: &mut Stream,
    first: &Arc<Line>,
    size: Option<Size>,
    is_drawn: bool,
) -> Option<Frame> {
    if stream.queues.without_columns.contains(&first.index) {
        return None;
    }
    let mut seen = HashSet::from_iter([lone_cell(first)?]);
    let mut count = 1;
    let is_whole = |seen: &HashSet<u32>, count: usize| {
        seen.len() == count && (1..count as u32).all(|tile| seen.contains(&tile))
    };
    let is_small = |line: &Line| lone_cell(line).is_some_and(|tile| tile < 100);
    let lines = list(stream, first, Wait::Briefly, |line| {
        let Some(tile) = lone_cell(line).filter(|_| line.paragraph == first.paragraph) else {
            return false;
        };
        let is_next_board = size
            .map_or(count > 3 && seen.contains(&tile) && is_whole(&seen, count), |size| {
                count == size.cells()
            });
        if !is_next_board {
            seen.insert(tile);
            count += 1;
        }
        !is_next_board
    });
    let below: HashSet<_> = lines[1..].iter().filter_map(|line| lone_cell(line)).collect();
    let is_count = !is_whole(&seen, count) && is_whole(&below, count - 1);
    let is_damaged = count > 5 && lines.iter().take(6).all(|line| is_small(line));
    if count < 3 || is_count || !is_whole(&seen, count) && !is_damaged {
        // Counts and sizes may head a column, so it is looked for again a few lines down, but no further.
        if count > LONG_COLUMN && first.index >= stream.queues.without_columns.end {
            stream.queues.without_columns = first.index + MOST_HEADINGS..lines[count - 1].index;
        }
        return None;
    }
    let is_prime = (2..count).all(|side| !count.is_multiple_of(side));
    let between = if is_drawn || is_prime && size.is_none() { "/" } else { " " };
    let cells: Vec<_> = lines.iter().map(|line| unpadded(line.text())).collect();
    Some(Frame::of_text(first, &lines[count - 1], cells.join(between)))
}

/// The number of the first column, if the line numbers columns from 0 or 1.
pub(super) fn first_column(line: &Line) -> Option<u32> {
    let is_counted = line.tiles.len() > 1
        && line.tiles[0] <= 1
        && line.tiles.windows(2).all(|pair| pair[1] == pair[0].wrapping_add(1));
    is_counted.then(|| line.tiles[0]).filter(|_| !line.is_word())
}

/// The rows under numbered columns, without the index that stands before each.
pub(super) fn indexed_rows(stream: &mut Stream, header: &Arc<Line>) -> Option<Frame> {
    let first = first_column(header)?;
    let mut indexes = first..first + MAX_SIDE as u32;
    let is_row = |line: &Line| {
        line.tiles.first().copied() == indexes.next()
            && (header.width..=header.width + 1).contains(&line.width)
    };
    let lines = list(stream, header, Wait::Briefly, is_row);
    let without_index = |line: &Arc<Line>| {
        let text = line
            .text()
            .trim_start()
            .trim_start_matches(|letter: char| letter == '"' || letter.is_ascii_digit());
        let mut row = Line::new(text.to_owned(), Content::Boards);
        row.number = line.number;
        row.index = line.index;
        row.paragraph = line.paragraph;
        Arc::new(row)
    };
    let rows: Vec<_> = lines[1..].iter().map(without_index).collect();
    (rows.len() > 1 && rows.iter().any(|row| row.width == header.width))
        .then(|| Frame::of_rows(&rows))
}
