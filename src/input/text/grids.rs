//! Finds the frame of a start or a goal among the rows ahead.

use std::sync::Arc;

use super::cut::{Cutter, are_nearly_tiles, has_larger_tiles, height_of_tiles, width_of};
use super::frame::Frame;
use super::run::{Rows, Run, is_like_board};
use crate::input::entry::Layout;
use crate::input::line::{Kind, Line};
use crate::input::parse::{Drawing, Statement};
use crate::input::settings::{Dialect, Settings};
use crate::input::stream::{Stream, Wait};
use crate::puzzle::{MAX_SIDE, Size};

/// The last board of an input.
#[derive(Clone, Copy)]
pub(super) struct Last {
    pub layout: Layout,
    pub paragraph: usize,
    /// The cells of its first line.
    pub width: usize,
    /// The rows that it took, if each was a line and no title or goal came after them.
    pub height: Option<usize>,
    pub size: Option<Size>,
    pub is_numbered: bool,
}

pub(super) enum Cut {
    Board(Frame),
    /// The rows to the end of the run, which do not divide into boards.
    Lost(Frame),
}

pub(super) struct Grids<'r, 's> {
    pub stream: &'r mut Stream<'s>,
    pub run: &'r mut Run,
    pub settings: &'r Settings,
    pub last: Option<Last>,
    /// A pause ends no grid, since a goal is likely to follow.
    pub awaits_goal: bool,
}

impl Grids<'_, '_> {
    fn parses(&self, rows: &Rows) -> bool {
        Statement::default().read(Frame::of_rows(rows).passage(), self.settings).is_ok()
    }

    fn with_cutter<T>(&self, rows: &Rows, work: impl FnOnce(&Cutter) -> T) -> T {
        let width = width_of(rows);
        let goal =
            self.settings.block_goal().and_then(|text| Drawing::of_text(text, 0).shown().ok()?);
        let sizes = goal.into_iter().chain(self.settings.stated_sizes());
        let above = self.last.filter(|last| {
            last.paragraph == rows[0].paragraph
                && last.width == width
                && last.is_numbered == rows.iter().take(2).any(|row| !row.tiles.is_empty())
        });
        work(&Cutter {
            rows,
            is_open: self.run.is_full() && !self.run.is_closed,
            last_height: above.and_then(|last| last.height).filter(|&height| height > 1),
            stated: sizes.filter(|size| size.columns == width).map(|size| size.rows).collect(),
            parses: &|rows| self.parses(rows),
        })
    }

    /// Whether a pause after the rows so far ends them: they are whole, and shaped as expected.
    fn may_end(&self) -> bool {
        let all = self.run.rows();
        let size = all[0].size().filter(|_| all.len() > 1 && all[1].cells() != 2);
        let rows = &all[usize::from(size.is_some())..];
        if let [.., line] = rows
            && is_like_board(line)
            && (line.width >= 8 || size.is_some() || self.settings.size.is_some())
        {
            return true;
        }
        let width = width_of(rows);
        !self.awaits_goal
            && self.with_cutter(rows, |cutter| {
                let is_filled = |height: usize| {
                    rows.len().is_multiple_of(height)
                        && cutter.is_whole(rows.len() - height, height)
                };
                match size.or(self.last.and_then(|last| last.size)) {
                    Some(size) => size.columns == width && is_filled(size.rows),
                    None => cutter.usual_heights().any(is_filled),
                }
            })
    }

    /// Brings in the run that `first` begins or goes on with.
    pub fn measure(&mut self, first: &Arc<Line>) -> &Rows {
        self.run.move_to(first);
        self.run.fill(self.stream, Wait::Briefly);
        while !self.run.is_closed && !self.run.is_full() && !self.may_end() {
            self.run.add_line(self.stream, Wait::Forever);
            self.run.fill(self.stream, Wait::Briefly);
        }
        self.run.rows()
    }

    /// Whether the two numbers on `first` are the size of the board below, not its first row.
    pub fn is_size_line(&mut self, first: &Arc<Line>, size: Size) -> bool {
        self.measure(first);
        let spread;
        let rows = match self.run.rows() {
            [_] => {
                spread = self.spread(first, 2, |_| Wait::Briefly);
                &spread
            }
            rows => rows,
        };
        let below = &rows[1..];
        if below.is_empty() {
            return true;
        }
        let is_board =
            |rows: &Rows| rows.get(..size.rows).and_then(height_of_tiles) == Some(size.rows);
        let width = width_of(below);
        if below.iter().take(2).any(|row| row.tiles.len() == 2 && !row.is_word())
            && width <= 2 + usize::from(below[0].is_word()) * 2
        {
            return size.columns == 2 && is_board(below) && !is_board(rows);
        }
        let is_short_row = width == 3
            && (3..=MAX_SIDE.min(rows.len()).min(8))
                .any(|height| are_nearly_tiles(&rows[..height], width));
        height_of_tiles(rows).is_none()
            && (is_board(below) && width == size.columns || !is_short_row)
    }

    /// Whether `first` is a board by itself. `is_sound` says that it can be read as one.
    pub fn is_line(&mut self, first: &Arc<Line>, is_sound: bool) -> bool {
        let is_routine = self.last.is_some_and(|last| {
            let is_like_small = last.size.is_some_and(|size| size.cells() == last.width)
                && last.is_numbered != first.tiles.is_empty();
            let was_board = last.width > 7 || is_like_small;
            last.layout == Layout::Line && last.width.abs_diff(first.cells()) <= 1 && was_board
        });
        let is_stated = self.settings.stated_sizes().any(|size| size.cells() == first.width);
        // Four numbers are more likely the top of a 15-puzzle.
        let is_short = first.width <= 4 && !first.is_word();
        if !(is_routine || is_stated || is_like_board(first) || is_sound && !is_short) {
            return false;
        }
        let wait = if is_routine { Wait::Never } else { Wait::Briefly };
        // A row that begins with a wall looks like a comment.
        let is_row = |next: Arc<Line>| next.has_comment_mark() && next.fits_beside(first, 0);
        if self.stream.line(first.index + 1, wait).is_some_and(is_row) {
            return false;
        }
        let Some(next) = self.stream.after(first, wait).filter(|next| next.prefix().is_empty())
        else {
            return true;
        };
        let touches = next.paragraph == first.paragraph;
        let is_as_wide = next.cells().abs_diff(first.cells()) <= 1;
        let is_next_board = || is_like_board(&next) || self.parses(&[Arc::clone(&next)]);
        let is_top = !first.tiles.is_empty()
            && is_as_wide
            && has_larger_tiles(&next, first.width)
            && !is_next_board();
        let is_two_rows = !is_sound && !is_routine && touches && 2 * next.cells() == first.cells();
        if is_top || is_two_rows {
            return false;
        }
        if is_routine || !is_as_wide || !touches || is_sound && self.parses(&[next]) {
            return true;
        }
        // Long lines are the rows of a wide grid only if that has a goal, or needs none.
        let rows = self.measure(first).to_vec();
        !(self.is_above_goal() || rows.len() <= MAX_SIDE && self.parses(&rows))
    }

    /// Whether a word that is as long as the rows below it is their title: they are whole without it.
    pub fn is_title(&mut self, word: &Arc<Line>) -> bool {
        self.measure(word);
        if !word.text().chars().all(char::is_alphabetic) || self.is_above_goal() {
            return false;
        }
        let rows = self.run.rows();
        rows.len() > 2
            && rows[0].text() != rows[1].text()
            && self.with_cutter(rows, |cutter| {
                cutter.usual_heights().any(|height| cutter.is_whole(1, height))
                    && !cutter.usual_heights().any(|height| cutter.is_whole(0, height))
            })
    }

    /// Whether a goal's heading follows the run.
    fn is_above_goal(&mut self) -> bool {
        let last = Arc::clone(self.run.rows().last().expect("a run has a row"));
        self.run.is_closed
            && self.stream.after(&last, Wait::Briefly).is_some_and(|next| next.is_goal())
    }

    /// The rows that are as wide as `first`, from it on, whatever empty lines stand between them.
    fn spread(
        &mut self,
        first: &Arc<Line>,
        width: usize,
        wait: impl Fn(usize) -> Wait,
    ) -> Vec<Arc<Line>> {
        let is_row = |line: &Line| {
            line.name.is_none()
                && line.prefix().is_empty()
                && (line.cells().abs_diff(width) <= usize::from(!line.tiles.is_empty())
                    || line.fields_with_gaps() == Some(width))
                && (line.kind == Kind::Row || line.fits_beside(first, 1))
        };
        let is_text = |line: &Line| {
            !matches!(line.kind, Kind::Empty | Kind::Comment | Kind::Ruled)
                || line.is_goal()
                || line.kind != Kind::Empty && is_row(line)
        };
        let mut rows = vec![Arc::clone(first)];
        while rows.len() <= 2 * width.max(8)
            && let Some(next) =
                self.stream.find(rows[rows.len() - 1].index + 1, wait(rows.len()), is_text)
            && is_row(&next)
        {
            rows.push(next);
        }
        rows
    }

    /// The board that `first` begins, if empty lines stand between its rows. It has over `least`.
    pub fn spread_board(&mut self, first: &Arc<Line>, width: usize, least: usize) -> Option<Frame> {
        let rows =
            self.spread(
                first,
                width,
                |count| if count < width { Wait::Forever } else { Wait::Briefly },
            );
        let ends_paragraph = |rows: &Rows, height: usize| {
            rows.get(height).is_none_or(|next| next.paragraph != rows[height - 1].paragraph)
        };
        let whole = self.with_cutter(&rows, |cutter| {
            let mut heights = height_of_tiles(&rows).into_iter().chain(cutter.usual_heights());
            let is_board = |&height: &usize| {
                height > least
                    && cutter.is_whole(0, height)
                    && (ends_paragraph(&rows, height)
                        || height_of_tiles(&rows[height..]) == Some(height))
            };
            heights.find(is_board)
        });
        if let Some(height) = whole {
            return Some(Frame::of_rows(&rows[..height]));
        }
        // Blocks with a goal are as high as it is.
        let heading = self
            .stream
            .after(&rows[rows.len() - 1], Wait::Briefly)
            .filter(|next| next.is_goal() && rows.len() > least)?;
        let top = self.stream.after(&heading, Wait::Forever)?;
        let goal = self.spread(&top, width, |_| Wait::Briefly);
        (goal.len() >= rows.len() && ends_paragraph(&goal, rows.len()))
            .then(|| Frame::of_rows(&rows))
    }

    /// The frame of the start whose first row is `first`.
    pub fn start(&mut self, first: &Arc<Line>) -> Cut {
        self.measure(first);
        let is_above_goal = self.is_above_goal();
        let rows = self.run.rows();
        let count = rows.len();
        let width = width_of(rows);
        let natural = height_of_tiles(rows);
        if self.settings.is(Dialect::Grid)
            || is_above_goal
                && natural.is_none_or(|height| height_of_tiles(&rows[height..]).is_none())
        {
            return Cut::Board(Frame::of_rows(rows));
        }
        let height = self.with_cutter(rows, |cutter| cutter.height());
        let frame = Frame::of_rows(&rows[..height.unwrap_or(count)]);
        let is_complete = match (height, natural) {
            (Some(height), _) if height < count => true,
            (_, Some(height)) => {
                let next = self.stream.after(frame.last(), Wait::Briefly);
                height < count || next.is_none_or(|next| !has_larger_tiles(&next, height * width))
            }
            (height, None) => height.is_some() || count > MAX_SIDE,
        };
        let spread = if is_complete { None } else { self.spread_board(first, width, count) };
        match spread {
            Some(frame) => Cut::Board(frame),
            None if height.is_some() => Cut::Board(frame),
            None => Cut::Lost(self.rest_of_run(frame)),
        }
    }

    /// Passes a run that is too long to keep, and gives its first and last rows.
    fn rest_of_run(&mut self, mut frame: Frame) -> Frame {
        while self.run.is_full() {
            let last = Arc::clone(frame.last());
            self.stream.pass(&last);
            self.run.move_to(&last);
            self.run.fill(self.stream, Wait::Briefly);
            frame.lines.truncate(MAX_SIDE + 1);
            frame.lines.extend(self.run.rows().last().cloned());
            if self.run.is_closed {
                break;
            }
        }
        frame
    }

    /// Whether a short row touches one as wide, which is neither a board nor a start.
    fn is_above_stray_row(&mut self, first: &Arc<Line>) -> bool {
        let is_as_wide = |next: Arc<Line>| next.kind == Kind::Row && next.cells() == first.cells();
        if is_like_board(first)
            || !self.stream.line(first.index + 1, Wait::Briefly).is_some_and(is_as_wide)
        {
            return false;
        }
        self.run.move_to(first);
        self.run.fill(self.stream, Wait::Briefly);
        let below = &self.run.rows()[1..];
        let is_board = below.is_empty() || self.parses(&below[..1]) || self.parses(below);
        !is_board && !self.is_above_goal()
    }

    /// The frame of a goal whose first row is `first`. Its start has so many `cells`, and
    /// `start_rows` rows if it is a grid.
    pub fn goal(&mut self, first: &Arc<Line>, cells: usize, start_rows: Option<usize>) -> Frame {
        let width = first.cells().max(1);
        let height =
            start_rows.filter(|_| 3 * width < 2 * cells).unwrap_or((cells + width / 2) / width);
        if height <= 1 {
            // The start may have lost a row, and the parser is to say so.
            let is_grid = self.is_above_stray_row(first);
            return if is_grid { Frame::of_rows(self.run.rows()) } else { Frame::of_line(first) };
        }
        self.run.move_to(first);
        while self.run.rows().len() < height.min(MAX_SIDE) && !self.run.is_closed {
            self.run.add_line(self.stream, Wait::Forever);
        }
        self.run.fill(self.stream, Wait::Briefly);
        let rows = self.run.rows().to_vec();
        if rows.len() < height {
            let spread =
                self.spread(
                    first,
                    width,
                    |count| if count < height { Wait::Forever } else { Wait::Never },
                );
            let is_exact = spread.len() >= height
                && spread
                    .get(height)
                    .is_none_or(|next| next.paragraph != spread[height - 1].paragraph);
            return Frame::of_rows(if is_exact { &spread[..height] } else { &rows });
        }
        // Another start may touch it. Else a row is doubled, and the parser is to say so.
        let below = &rows[height..];
        let is_apart = below.is_empty()
            || below.len() == height
            || width_of(below) != width_of(&rows) && below.len() > 1
            || below[0].cells().abs_diff(width) > 1
            || height_of_tiles(&rows) == Some(height) && below[0].text() != rows[height - 1].text()
            || self.with_cutter(below, |cutter| {
                cutter.usual_heights().any(|height| cutter.is_whole(0, height))
            });
        Frame::of_rows(if is_apart { &rows[..height] } else { &rows })
    }
}
