//! Frames of numbered tiles. A board has each tile once, so it ends where its tiles come again.

use foldhash::HashSet;

use super::Segmenter;
use super::frame::Frame;
use crate::input::cells::{NOT_A_NUMBER, fields};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::Ahead;
use crate::input::wording::is_prose;
use crate::puzzle::{MAX_SIDE, Size};

/// A row's numbers, or whatever numbers a garbled one shows.
fn numbers_in(line: &Line) -> Vec<u32> {
    let runs = || line.text().split(|letter: char| !letter.is_ascii_digit());
    line.numbers()
        .map_or_else(|| runs().filter_map(|run| run.parse().ok()).collect(), <[u32]>::to_vec)
}

/// Whether the numbers are so small that they could be a board by themselves.
fn is_self_contained(row: &[u32]) -> bool {
    let large = row.iter().filter(|&&number| number as usize > row.len()).count();
    let twins = row.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_like_blocks = row.len() < 9 && twins > 1;
    row.len() >= 6 && !is_like_blocks && large <= 1 + row.len() / 8
}

/// Numbers, as they are added.
#[derive(Default)]
struct Tiles {
    seen: HashSet<u32>,
    count: usize,
    /// The greatest, and the one before it.
    greatest: [u32; 2],
}

impl Tiles {
    fn of(rows: &[Ahead]) -> Self {
        let mut tiles = Self::default();
        for row in rows {
            tiles.add(&numbers_in(&row.line));
        }
        tiles
    }

    fn add(&mut self, numbers: &[u32]) {
        for &number in numbers {
            self.seen.insert(number);
            let [first, second] = self.greatest;
            self.greatest = [first.max(number), second.max(first.min(number))];
        }
        self.count += numbers.len();
    }

    fn has_repeat(&self) -> bool {
        self.seen.len() < self.count
    }

    /// Whether it has every tile once. The blank may be any other number, or left out.
    fn is_whole(&self) -> bool {
        let last_tile = self.greatest[usize::from(!self.seen.contains(&0))];
        self.count > 1 && !self.has_repeat() && last_tile as usize == self.count - 1
    }

    fn repeats(&self, rows: &[Ahead]) -> usize {
        let numbers = rows.iter().flat_map(|row| numbers_in(&row.line));
        numbers.filter(|number| *number != NOT_A_NUMBER && self.seen.contains(number)).count()
    }
}

/// The rows from the next line on, fetched as they are needed. Blank lines do not end it.
pub(super) struct Run<'r, 's, 'a> {
    segmenter: &'r mut Segmenter<'s, 'a>,
    rows: Vec<Ahead>,
    has_ended: bool,
}

impl<'r, 's, 'a> Run<'r, 's, 'a> {
    pub fn new(segmenter: &'r mut Segmenter<'s, 'a>, first: &Ahead) -> Self {
        Self { segmenter, rows: vec![first.clone()], has_ended: false }
    }

    fn row(&mut self, index: usize) -> Option<&Ahead> {
        while self.rows.len() <= index && !self.has_ended {
            let last = &self.rows[self.rows.len() - 1];
            let is_garbled = |next: &Ahead| {
                let text = next.line.text().trim();
                let has_fields = || fields(text, MAX_SIDE).len() == last.line.width();
                next.line.kind == Kind::Other
                    && !next.after_blank
                    && text.len() <= 2 * last.line.text().len() + 2
                    && (text.contains(|letter: char| letter.is_ascii_digit()) && !is_prose(text)
                        || has_fields())
            };
            let next = self.segmenter.ahead.content(last.through).filter(|next| {
                let is_row = next.line.numbers().is_some()
                    || is_garbled(next)
                        && !self
                            .segmenter
                            .context
                            .is_board_beside(&next.line, last.line.width().min(6));
                next.line.may_be_row() && is_row
            });
            self.has_ended = next.is_none();
            self.rows.extend(next);
        }
        self.rows.get(index)
    }

    fn width(&mut self, index: usize) -> Option<usize> {
        self.row(index)
            .map(|row| row.line.numbers().map_or_else(|| numbers_in(&row.line).len(), <[u32]>::len))
    }

    /// Whether the paragraph ends before the row `index`. A grid may be double-spaced.
    fn is_gap(&mut self, index: usize) -> bool {
        let Some(row) = self.row(index) else { return true };
        if !row.after_blank {
            return false;
        }
        let is_spaced = (index == 1 || self.rows[index - 1].after_blank)
            && self.width(index) == self.width(index - 1)
            && self.is_new_to_row_above(index)
            && self.row(index + 1).is_none_or(|next| next.after_blank);
        !is_spaced
    }

    fn is_new_to_row_above(&mut self, index: usize) -> bool {
        let shorter = self.width(index).min(self.width(index - 1)).unwrap_or(0);
        2 * Tiles::of(&self.rows[index - 1..index]).repeats(&self.rows[index..=index])
            < shorter.max(3)
    }

    fn is_doubled(&mut self, index: usize) -> bool {
        !self.is_gap(index)
            && self.rows[index].line.text().trim() == self.rows[index - 1].line.text().trim()
    }

    /// Whether so many numbers on one line have a shape.
    fn has_shape(&self, count: usize) -> bool {
        Size::square_of(count).is_some()
            || self.segmenter.context.stated_sizes().any(|size| size.cells() == count)
    }

    /// Whether a row is a board by itself, sound or not, rather than the top of a wide grid.
    fn is_line(&mut self, index: usize) -> bool {
        let Some(line) = self.row(index).map(|row| row.line.clone()) else { return false };
        let Some(numbers) = line.numbers() else { return false };
        let is_stated = |size: Size| (size.cells()..=size.cells() + 1).contains(&numbers.len());
        let is_numbered_2x2 = || numbers.len() == 5 && numbers[1..].iter().all(|&tile| tile <= 4);
        if !is_self_contained(numbers)
            && !self.segmenter.context.stated_sizes().any(is_stated)
            && !is_numbered_2x2()
        {
            return false;
        }
        let is_alike = |next: &Ahead| {
            next.line.numbers().is_some_and(|next| is_self_contained(next) && next != numbers)
        };
        if self.row(index + 1).is_none_or(is_alike) {
            return true;
        }
        let next = index + 1 + usize::from(self.is_doubled(index + 1));
        let is_exact =
            self.has_shape(numbers.len()) && Tiles::of(&self.rows[index..=index]).is_whole();
        self.is_gap(next)
            || self.rows[next].line.numbers().is_none() && (is_exact || numbers.len() > 8)
            || !self.is_new_to_row_above(next)
            || is_exact && self.width(next).is_some_and(|width| width.abs_diff(numbers.len()) > 1)
    }

    /// The numbers of rows from `top` that hold each tile once, rising.
    fn whole_heights(&mut self, top: usize) -> Vec<usize> {
        let mut tiles = Tiles::default();
        let mut heights = Vec::new();
        let mut has_blank_line = false;
        let width = self.width(top).unwrap_or(0);
        for height in 1..=MAX_SIDE {
            let Some(row) = self.row(top + height - 1) else { break };
            let Some(numbers) = row.line.numbers().filter(|row| row.len().abs_diff(width) <= 1)
            else {
                break;
            };
            has_blank_line |= height > 1 && row.after_blank;
            tiles.add(numbers);
            if tiles.has_repeat() || tiles.greatest[1] as usize > MAX_SIDE * (width + 1) {
                break;
            }
            // Past a blank line, only a whole paragraph is taken.
            if tiles.is_whole()
                && (height > 1 || self.has_shape(width))
                && (!has_blank_line || self.row(top + height).is_none_or(|next| next.after_blank))
            {
                heights.push(height);
            }
        }
        heights
    }

    /// The height of the whole board at `top`, if the paragraph ends after it or another board begins.
    pub fn closed_height(&mut self, top: usize) -> Option<usize> {
        self.whole_heights(top).into_iter().rfind(|&height| {
            let end = top + height;
            if self.is_gap(end) {
                return true;
            }
            let next = if self.is_line(end) { Some(1) } else { self.whole_heights(end).pop() };
            // A doubled row may look like a board on one line.
            next.is_some_and(|next| {
                Tiles::of(&self.rows[top..end]).repeats(&self.rows[end..end + next]) > 1
                    && ((height > 1) == (next > 1) || !self.is_doubled(end))
                    && (!self.is_shifted(top, height) || self.goes_on_whole(end, height))
            })
        })
    }

    /// Whether boards of this height follow from `top`, to the end of the paragraph or far enough.
    fn goes_on_whole(&mut self, top: usize, height: usize) -> bool {
        for top in (top..).step_by(height).take(4) {
            if self.is_gap(top) {
                break;
            }
            if self.whole_heights(top).is_empty() {
                return false;
            }
        }
        true
    }

    /// How far the tiles are from their places in rising order.
    fn disorder(&self, top: usize, height: usize) -> usize {
        let rows = self.rows[top..top + height].iter();
        let tiles: Vec<_> =
            rows.flat_map(|row| numbers_in(&row.line)).filter(|&tile| tile > 0).collect();
        let places = tiles.iter().zip(1..);
        places
            .map(|(&tile, place): (_, u32)| (tile.min(tiles.len() as u32).abs_diff(place)) as usize)
            .sum()
    }

    /// Boards that are nearly solved share rows, so the end of one and the top of the next look
    /// whole together. The true boards are far more orderly.
    fn is_shifted(&mut self, top: usize, height: usize) -> bool {
        (top + 1..top + height).any(|other| {
            // The top row must come again for the rows below it to be whole.
            self.row(other + height - 1).is_some()
                && Tiles::of(&self.rows[top..=top])
                    .repeats(&self.rows[top + height..other + height])
                    > 1
                && self.whole_heights(other).contains(&height)
                && 2 * self.disorder(other, height) < self.disorder(top, height)
        })
    }

    /// The stated size's, else the last board's of that width, else the square's.
    fn expected_height(&mut self, top: usize) -> usize {
        let width =
            self.width(top).max(self.width(top + 1).filter(|_| !self.is_gap(top + 1))).unwrap_or(0);
        let context = &self.segmenter.context;
        let mut sizes = context.stated_sizes().chain(context.last_size);
        sizes.find(|size| size.columns == width).map_or(width, |size| size.rows)
    }

    /// The same, if damage follows it. The top of a board that is nearly solved is whole too, so
    /// the damage must show that it is another board's.
    fn open_height(&mut self, top: usize) -> Option<usize> {
        let touches_above = top > 0 || self.segmenter.touches_board_above();
        self.whole_heights(top).into_iter().rfind(|&height| {
            let end = top + height;
            let (Some(own), Some(next)) = (self.width(end - 1), self.width(end)) else {
                return false;
            };
            let has_second = !self.is_gap(end + 1);
            let is_expected = height == self.expected_height(top);
            let tiles = Tiles::of(&self.rows[top..end]);
            let repeats = tiles.repeats(&self.rows[end..=end]);
            let comes_again = 2 * repeats >= next
                && repeats > 1
                && (has_second || touches_above || next != own)
                || is_expected && has_second && tiles.repeats(&self.rows[end + 1..=end + 1]) > 1;
            let last = (end + 1..end + MAX_SIDE).find(|&row| self.is_gap(row)).unwrap_or(end + 1);
            let is_other_width = next != own
                && has_second
                && self.width(end + 1) != Some(own)
                && tiles.repeats(&self.rows[end..last]) > 1;
            let is_no_row = self.rows[end].line.numbers().is_none()
                && (next < 2
                    && (own > 2 || height > 2 && self.rows[end].line.lone_number() > Some(99))
                    || is_expected && 2 * repeats >= next);
            // What is left of a damaged board may look whole with the first rows of the next.
            let is_outdone = |run: &mut Self, inner: usize| {
                run.closed_height(inner).is_some_and(|other| {
                    other >= height && run.disorder(inner, other) <= 2 * run.disorder(top, height)
                })
            };
            (comes_again || is_other_width || is_no_row)
                && !self.is_doubled(end)
                && !self.is_shifted(top, height)
                && !(top + 1..end).any(|inner| is_outdone(self, inner))
        })
    }

    /// The rows up to the end of the paragraph, or to a board that has their tiles again.
    fn damaged_height(&mut self) -> usize {
        let mut passed = Tiles::default();
        for end in 1..=MAX_SIDE {
            passed.add(&numbers_in(&self.rows[end - 1].line));
            if self.is_gap(end) {
                return end;
            }
            let is_line = self.is_line(end);
            let height = if is_line {
                Some(1)
            } else {
                self.closed_height(end).or_else(|| self.open_height(end))
            };
            let is_joined = self.width(end) == self.width(end - 1).map(|above| 2 * above)
                && passed.repeats(&self.rows[end..=end]) == 0;
            let is_far_wider = !is_joined
                && is_line
                && self.width(end) > self.width(end - 1).map(|above| (above + 1).max(8));
            // A slip repeats one tile, and a doubled row all of its own.
            let by_damage = if self.is_doubled(end) { self.rows[end].line.width() } else { 1 };
            let comes_again = |height| passed.repeats(&self.rows[end..end + height]) > by_damage;
            if is_far_wider || height.is_some_and(comes_again) {
                return end;
            }
        }
        MAX_SIDE + 1
    }

    /// The rows of the paragraph, if a goal follows them.
    fn height_above_goal(&mut self) -> Option<usize> {
        let end = (1..=MAX_SIDE).find(|&end| self.is_gap(end) || self.is_line(end))?;
        let Ahead { line, through, .. } = &self.rows[end - 1];
        self.segmenter.goal_heading(*through, Some(line)).map(|_| end)
    }

    /// Whether the first rows repeat their labels side by side, as blocks do.
    pub fn is_blocks(&mut self) -> bool {
        let end = (1..6).find(|&end| self.is_gap(end)).unwrap_or(6);
        let has_pair = |row: &&Ahead| {
            let numbers = row
                .line
                .numbers()
                .filter(|numbers| !is_self_contained(numbers) || numbers.len() < 8);
            numbers.is_some_and(|numbers| numbers.windows(2).any(|pair| pair[0] == pair[1]))
        };
        self.rows[..end].iter().filter(has_pair).count() > 1
    }

    /// Whether the first row is a board on one line.
    pub fn begins_with_line(&mut self) -> bool {
        self.is_line(0)
    }

    /// Waits for as many rows as the grid is likely to have.
    pub fn await_grid(&mut self) {
        let first = self.rows[0].clone();
        let width = first.line.width();
        // After boards on one line, a lone row is more likely a stray than the top of a grid.
        if self.segmenter.context.follows_line() && self.row(1).is_none() {
            return;
        }
        let stated = self.segmenter.context.stated_sizes().find(|size| size.columns == width);
        self.segmenter
            .ahead
            .await_rows(&first, stated.map_or(width, |size| size.rows).clamp(1, MAX_SIDE) - 1);
        self.has_ended = false;
    }

    /// The frame of a grid, sound or not.
    pub fn frame(mut self) -> Frame {
        let height = match self.closed_height(0) {
            Some(height) if height > 1 => height,
            closed => {
                let open = self.open_height(0);
                let above_text = open.filter(|&end| self.rows[end].line.lone_number().is_some());
                let known = above_text.or_else(|| self.height_above_goal()).or(closed).or(open);
                known.unwrap_or_else(|| self.damaged_height())
            }
        };
        if height == 1 {
            Frame::of_line(&self.rows[0])
        } else {
            Frame::of_rows(&self.rows[..height])
        }
    }

    /// The size that the first row states, if it is two numbers and no row of a grid.
    pub fn size_line(&mut self) -> Option<Size> {
        let &[rows, columns] = self.rows[0].line.numbers()? else { return None };
        let size = Size::checked(rows as usize, columns as usize).ok()?;
        // `2 1` above `570` is a mistyped row of digits.
        let is_other_digits = |row: &Ahead| {
            let fits = [size.columns, size.cells()].contains(&3) || size.cells() > 99;
            !row.after_blank && row.line.lone_number().is_some() && row.line.width() == 3 && !fits
        };
        if self.row(1).is_some_and(is_other_digits) {
            return None;
        }
        let is_above_joined = !self.is_gap(1)
            && self.width(1) == Some(4)
            && !self.is_gap(2)
            && self.width(2) == Some(2);
        let is_wide = |row: &Ahead| row.line.numbers().is_none_or(|numbers| numbers.len() > 3);
        if self.row(1).is_none_or(is_wide) && !is_above_joined {
            return Some(size);
        }
        // A board of that size holds one of the numbers again.
        let end = (2..=size.rows).find(|&end| self.is_gap(end)).unwrap_or(size.rows + 1);
        let comes_again = Tiles::of(&self.rows[..1]).repeats(&self.rows[1..end]) > 0;
        let is_size = match self.width(1) {
            Some(2) if self.rows[1].after_blank || self.closed_height(0).is_none() => {
                size.columns <= 3 && self.whole_heights(1).contains(&size.rows)
            }
            Some(2) => false,
            _ => comes_again && self.closed_height(0).is_none(),
        };
        is_size.then_some(size)
    }
}
