//! Where a board of numbered tiles ends.
//!
//! Its tiles are all different, so it ends when they make a whole set and the next row would
//! repeat them. Blank lines are not needed between boards, and do no harm inside one.

use foldhash::HashSet;

use super::board::{Context, Form, Lines};
use super::line::{Kind, Line, could_be_board};
use super::lookahead::{Ahead, Lookahead, Wait};
use crate::input::cells::NOT_A_NUMBER;
use crate::input::settings::Dialect;
use crate::puzzle::{MAX_SIDE, Size};

/// The rows taken so far.
#[derive(Default)]
struct RowGroup {
    rows: Vec<Ahead>,
    tiles: HashSet<u32>,
    count: usize,
    /// The numbers of rows after which it could end, and whether it was whole then.
    breaks: Vec<(usize, bool)>,
}

impl RowGroup {
    fn push(&mut self, next: Ahead, numbers: &[u32]) {
        if !self.rows.is_empty() && (next.after_blank || self.is_whole()) {
            self.breaks.push((self.rows.len(), self.is_whole()));
        }
        self.tiles.extend(numbers);
        self.count += numbers.len();
        self.rows.push(next);
    }

    /// Whether it has every tile once. The blank may be anything, or left out.
    fn is_whole(&self) -> bool {
        self.count > 1
            && self.tiles.len() == self.count
            && (1..self.count as u32).rev().all(|tile| self.tiles.contains(&tile))
    }

    fn is_mostly_new(&self, row: &[u32]) -> bool {
        is_mostly_new(row, |number| self.tiles.contains(number))
    }

    /// The rows before its first blank line, unless it is double-spaced throughout.
    fn first_gap(&self) -> Option<usize> {
        let is_spaced = self.rows.iter().skip(1).all(|row| row.after_blank);
        (1..self.rows.len()).find(|&rows| !is_spaced && self.rows[rows].after_blank)
    }

    fn through(&self) -> usize {
        self.rows[self.rows.len() - 1].through
    }
}

fn is_mostly_new(row: &[u32], is_known: impl Fn(&u32) -> bool) -> bool {
    let new = row.iter().filter(|&number| *number == NOT_A_NUMBER || !is_known(number)).count();
    2 * new > row.len() || 2 * new == row.len() && new > 1
}

/// Whether the numbers are so small that they are unlikely to be one row among several.
pub(super) fn is_self_contained(row: &[u32]) -> bool {
    row.len() >= 6
        && row.iter().filter(|&&number| number as usize > row.len()).count() <= 1 + row.len() / 8
}

/// The lines of the board whose first row is `first`.
pub(super) fn rows(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Lines {
    let (numbers, is_grid) =
        (first.line.numbers().unwrap_or_default(), context.settings.is(Dialect::Grid));
    // The usual line of a stream: the next has small numbers too, so it repeats these.
    if !is_grid && is_self_contained(numbers) {
        let wait = if context.follows_like_line(&first.line) { Wait::Never } else { Wait::Briefly };
        let next = ahead.content(first.through, wait);
        if next.is_none_or(|next| next.line.numbers().is_none_or(is_self_contained)) {
            return Lines { form: Form::Text, lines: vec![first.clone()] };
        }
    }
    let mut group = gather(ahead, first, context);
    group.rows.truncate(height(ahead, &group, context));
    Lines {
        form: if group.rows.len() > 1 || is_grid { Form::Rows } else { Form::Text },
        lines: group.rows,
    }
}

/// How many of the group's rows are the board's. It may have taken the first rows of the next.
fn height(ahead: &mut Lookahead, group: &RowGroup, context: &Context) -> usize {
    let mut widths: Vec<_> = group.rows.iter().map(|row| row.line.width()).collect();
    let (all, width) = (widths.len(), *widths.select_nth_unstable(group.rows.len() / 2).1);
    let usual =
        context.last_size.filter(|size| size.columns == width).map_or(width, |size| size.rows);
    // The height of the whole board that starts at a row.
    let whole_from = |ahead: &mut Lookahead, row: &Ahead| {
        let below = ahead.without_long_waits(|ahead| gather(ahead, row, context));
        (below.is_whole() && below.first_gap().is_none()).then_some(below.rows.len())
    };
    let whole_tops = || {
        group.breaks.iter().rev().take(4).filter(|(_, is_whole)| *is_whole).map(|(rows, _)| *rows)
    };
    if group.is_whole() {
        // It gives rows up only if it has an unusual shape, and the rows after it need them.
        let is_unusual = all != usual && all != width && whole_tops().any(|rows| rows > 1);
        let next = is_unusual.then(|| ahead.content(group.through(), Wait::Briefly)).flatten();
        let is_needed = next.is_some_and(|next| {
            !next.after_blank && next.line.numbers().is_some() && whole_from(ahead, &next).is_none()
        });
        return whole_tops()
            .find(|&rows| is_needed && rows > 1 && whole_from(ahead, &group.rows[rows]).is_some())
            .unwrap_or(all);
    }
    // One damaged board is one error, so its top rows are a board only where that is likely.
    let mut is_likely = |&rows: &usize| {
        rows == usual
            || group.rows[rows].after_blank
            || whole_from(ahead, &group.rows[rows]).is_some_and(|below| below == rows || rows > 1)
    };
    let paragraph = group.first_gap().unwrap_or(all);
    whole_tops()
        .filter(|&rows| rows <= paragraph)
        .find(&mut is_likely)
        .unwrap_or(if paragraph >= 2 * usual - 1 { usual } else { paragraph })
}

fn gather(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> RowGroup {
    let (settings, numbers) = (&context.settings, first.line.numbers().unwrap_or_default());
    let (mut group, mut width) = (RowGroup::default(), numbers.len());
    group.push(first.clone(), numbers);
    let sizes = || settings.size.into_iter().chain(settings.size_line);
    let is_line = is_self_contained(numbers) || sizes().any(|size| size.cells() == width);
    while group.rows.len() <= MAX_SIDE {
        let rows = group.rows.len();
        let expected = sizes().find(|size| size.columns == width).map_or(width, |size| size.rows);
        let is_as_last = context.last_size == Some(Size::new(rows, width));
        // A wide board may be the top of a square one whose other rows are still to come.
        let is_stray = context.follows_line()
            && (!group.is_whole()
                || Size::square_of(width).is_none()
                || context.follows_like_line(&first.line));
        let wait = match rows {
            1 if group.is_whole() && context.follows_like_line(&first.line) => Wait::Never,
            1 if is_line || is_stray => Wait::Briefly,
            _ if rows >= expected || context.is_after_pause => Wait::Briefly,
            _ => Wait::Forever,
        };
        let Some(next) =
            ahead.content(group.through(), wait).filter(|next| next.line.part.is_none())
        else {
            break;
        };
        let may_be_done =
            rows == 1 && is_line || rows >= expected || is_as_last || group.is_whole();
        let line = next.line.clone();
        let lone = line
            .lone_number()
            .filter(|_| width == 2 && !may_be_done && !context.is_board_alone(&line))
            .map(|number| [number as u32]);
        let belongs = match line.numbers().or(lone.as_ref().map(|row| &row[..])) {
            Some(_) if settings.is(Dialect::Grid) => !next.after_blank,
            Some(row) => {
                let is_alike = row.len().abs_diff(width) <= 1;
                let is_new = is_alike && group.is_mostly_new(row);
                is_new
                    || !next.after_blank
                        && !may_be_done
                        && (is_alike || !is_self_contained(row))
                        && !context.is_board_alone(&line)
            }
            None => {
                rows < expected
                    && !(rows == 1 && is_line)
                    && !next.after_blank
                    && is_damaged_row(&line, &group, context)
            }
        };
        if !belongs {
            break;
        }
        let row =
            line.numbers().or(lone.as_ref().map(|row| &row[..])).unwrap_or(&[NOT_A_NUMBER; 2]);
        // The first row is one short if its blank is an empty cell.
        if rows == 1 && row.len() == width + 1 || rows == 2 && row.len() == numbers.len() {
            width = row.len();
        }
        group.push(next, row);
    }
    group
}

/// Whether a line that is not numbers stands where one of the group's rows should.
fn is_damaged_row(line: &Line, group: &RowGroup, context: &Context) -> bool {
    let (text, first) = (line.text().trim(), group.rows[0].line.text().trim());
    let is_short = text.len() <= 2 * first.len() + 2;
    let is_wordy = text.chars().filter(|letter| letter.is_alphabetic()).count() > 3;
    let may_go_on = !group.is_whole() || text.contains(|letter: char| letter.is_ascii_digit());
    line.kind == Kind::Other
        && may_go_on
        && is_short
        && (could_be_board(text)
            || !is_wordy && line.lone_number().is_none()
            || group.rows.len() > 1 && !group.is_whole())
        && !context.is_board_alone(line)
}

/// A board with one number on each line, unless `first` stands alone.
pub(super) fn column(ahead: &mut Lookahead, first: &Ahead, context: &Context) -> Option<Lines> {
    let cell = |line: &Line| {
        let text = crate::input::cells::unpadded(line.text());
        crate::input::cells::tile(text)
            .filter(|&tile| !text.is_empty() && (tile as usize) <= MAX_SIDE * MAX_SIDE)
    };
    let (mut group, size) =
        (RowGroup::default(), context.settings.size.or(context.settings.size_line));
    group.push(first.clone(), &[cell(&first.line)?]);
    let wait = if context.follows_line() { Wait::Never } else { Wait::Briefly };
    while group.count <= MAX_SIDE * MAX_SIDE
        && let Some(next) = ahead.content(group.through(), wait).filter(|next| !next.after_blank)
        && let Some(tile) = cell(&next.line).filter(|_| next.line.part.is_none())
    {
        let is_full = Some(group.count) == size.map(Size::cells);
        if is_full || group.tiles.contains(&tile) && group.count > 3 && group.is_whole() {
            break;
        }
        group.tiles.insert(tile);
        group.count += 1;
        group.rows.push(next);
    }
    let is_prime = (2..group.count).all(|side| !group.count.is_multiple_of(side));
    let is_drawn = is_prime && size.is_none() || context.settings.is(Dialect::Grid);
    let is_long_enough = group.count > 2 || group.count == 2 && group.tiles.contains(&0);
    let form = if is_drawn { Form::Rows } else { Form::Column };
    is_long_enough.then_some(Lines { form, lines: group.rows })
}

/// The rows under a line that numbers their columns, as a data frame prints them. Each is
/// without its own number, if it has one.
pub(super) fn data_frame(
    ahead: &mut Lookahead,
    header: &Ahead,
    context: &Context,
) -> Option<Lines> {
    let columns = header.line.numbers()?;
    let first = *columns.first().filter(|&&first| first <= 1)?;
    (columns.len() > 1 && columns.iter().copied().eq(first..first + columns.len() as u32))
        .then_some(())?;
    let mut frame = Lines { form: Form::Rows, lines: Vec::new() };
    let wait = if context.follows_like_line(&header.line) { Wait::Never } else { Wait::Briefly };
    let mut through = header.through;
    while let Some(next) = ahead.content(through, wait).filter(|next| !next.after_blank)
        && let Some([index, row @ ..]) = next.line.numbers()
        && *index == first + frame.lines.len() as u32
        && (columns.len() - 1..=columns.len()).contains(&row.len())
    {
        let rest = next
            .line
            .text()
            .trim_start()
            .trim_start_matches(|letter: char| letter == '"' || letter.is_ascii_digit());
        through = next.through;
        frame
            .lines
            .push(Ahead { line: Line::new(next.line.number, rest.to_owned()).into(), ..next });
    }
    if frame.lines.iter().any(|row| row.line.width() == columns.len()) && frame.lines.len() > 1 {
        return Some(frame);
    }
    // Without the rows' numbers, it is a header only if the rows below repeat it.
    let next =
        ahead.content(header.through, wait).filter(|next| !next.after_blank && first == 0)?;
    let is_row = next
        .line
        .numbers()
        .is_some_and(|row| row.len() == columns.len() && !is_self_contained(row));
    let below = is_row.then(|| rows(ahead, &next, context))?;
    let repeats = |row: &Ahead| row.line.numbers().is_some_and(|row| row.contains(&1));
    let is_sheet = header.line.text().contains([',', ';', '\t'])
        && header.line.text().contains('0')
        && context.previous.is_none();
    let is_joined = below.lines.len() > 1 && below.lines.iter().all(|row| !row.after_blank);
    (is_sheet && is_joined && below.lines.iter().any(repeats)).then_some(below)
}
