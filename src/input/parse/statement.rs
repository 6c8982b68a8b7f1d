//! All that an input says of one drawn board, and the puzzle that it means.

use std::borrow::Cow;

use strum::VariantArray;

use super::blocks::{self, Stated};
use super::brackets::unnested;
use super::drawing::{Drawing, KLOTSKI};
use super::goal_drawing::ANYTHING;
use super::labels::is_empty_mark;
use super::tiles::{self, OwnGoal, is_lettered, is_numbered, tiles_of};
use crate::input::cells::{is_bracketed, split_arrow, tile, unpadded, without_calls};
use crate::input::entry::{Parsed, Reading};
use crate::input::settings::{Dialect, Goal, Settings};
use crate::input::syntax::{Tiles, plain_numbers};
use crate::puzzle::{
    Board, Matching, Metric, NamedGoal, PuzzleError, Rule, Size, after_with, excerpt,
};

/// More than the largest start, goal and rules take.
const MOST_BYTES: usize = 4 << 20;

/// The text of a start or a goal, with the numbers of its lines.
#[derive(Clone)]
pub(in crate::input) enum Passage<'a> {
    /// In any one-line form.
    Text(usize, Cow<'a, str>),
    Rows(Vec<(usize, &'a str)>),
}

impl<'a> Passage<'a> {
    pub fn text(line: usize, text: &'a str) -> Self {
        Self::Text(line, text.into())
    }

    /// Turns brackets into rows.
    pub fn plain(self) -> Result<Self, PuzzleError> {
        match self {
            Self::Text(line, text) if is_bracketed(&text) => {
                let rows = unnested(&without_calls(&text)).map_err(|fault| fault.or_at(line))?;
                Ok(Self::Text(line, rows.into()))
            }
            passage => Ok(passage),
        }
    }

    pub fn drawing(&self) -> Drawing<'_> {
        match self {
            Self::Text(line, text) => Drawing::of_text(text, *line),
            Self::Rows(rows) => Drawing::of_rows(rows),
        }
    }

    pub fn cell_count(&self) -> usize {
        let start = match self {
            Self::Text(line, text) => {
                Passage::text(*line, split_arrow(text).map_or(text, |sides| sides.0))
            }
            Self::Rows(_) => self.clone(),
        };
        start.plain().map_or(0, |passage| passage.drawing().count())
    }

    pub fn has_goal(&self) -> bool {
        matches!(self, Self::Text(_, text) if split_arrow(text).is_some())
    }
}

#[derive(Clone, Default)]
pub(in crate::input) struct Statement<'a> {
    pub goal: Option<Passage<'a>>,
    pub stated: Stated,
    pub metric: Option<Metric>,
    /// How the blank is said to be written.
    pub blank: Option<String>,
}

/// Splits `... by label with cars` into the drawing, and the matching and rules for `stated`.
pub(in crate::input) fn without_suffixes<'a>(
    text: &'a str,
    stated: &mut Stated,
) -> Result<&'a str, PuzzleError> {
    if text.len() > MOST_BYTES {
        return Err("this is longer than any board".into());
    }
    let is_with =
        |at: &usize| text[*at..].starts_with(['w', 'W']) && after_with(&text[*at..]).is_some();
    let mut word_starts = [0].into_iter().chain(text.match_indices(' ').map(|space| space.0 + 1));
    let end = if text.contains(['w', 'W']) { word_starts.find(is_with) } else { None };
    let (text, rules) = text.split_at(end.unwrap_or(text.len()));
    stated.rules.extend(Rule::list(rules)?);
    let suffixed = |&matching: &Matching| {
        let (rest, name) = text.trim_end().rsplit_once(' ')?;
        let (rest, by) = rest.rsplit_once(' ').unwrap_or(("", rest));
        (name.eq_ignore_ascii_case(matching.into()) && by.eq_ignore_ascii_case("by"))
            .then_some((rest, matching))
    };
    let Some((text, matching)) = Matching::VARIANTS.iter().find_map(suffixed) else {
        return Ok(text);
    };
    if stated.matching.replace(matching).is_some_and(|other| other != matching) {
        return Err("the goal is to be matched both by label and by shape".into());
    }
    Ok(text)
}

impl Statement<'_> {
    /// The puzzle that starts at `start`, which may go on with `-> GOAL by label with RULES`.
    pub fn read(&self, start: Passage, settings: &Settings) -> Reading {
        match self.read_plain_square(&start, settings) {
            Some(parsed) => Ok(parsed),
            None => self.read_any(start, settings),
        }
    }

    /// A fast path for most records: a sound square of numbers, of which nothing else is stated.
    fn read_plain_square(&self, start: &Passage, settings: &Settings) -> Option<Parsed> {
        let Passage::Text(_, text) = start else { return None };
        let Stated { size: None, matching: None, rules } = &self.stated else { return None };
        if self.goal.is_some() || self.blank.is_some() || !rules.is_empty() {
            return None;
        }
        let rows = text.split_terminator('/').count();
        let is_flat = !text.contains('/');
        let mut numbers = Tiles::new();
        for row in text.split_terminator('/') {
            numbers.extend(plain_numbers(row).filter(|row| is_flat || row.len() == rows)?);
        }
        let mut parsed = tiles::whole_board(&numbers, settings)?;
        parsed.puzzle.stated_metric = self.metric;
        Some(parsed)
    }

    fn read_any(&self, start: Passage, settings: &Settings) -> Reading {
        let mut stated = self.stated.clone();
        let mut goal = match &self.goal {
            Some(Passage::Text(line, text)) => {
                Some(Passage::text(*line, without_suffixes(text, &mut stated)?))
            }
            goal => goal.clone(),
        };
        let start = match &start {
            Passage::Text(line, text) => {
                let text = without_suffixes(text, &mut stated)?;
                let (start, after) = split_arrow(text).unzip();
                if let Some(after) = after
                    && goal.replace(Passage::text(*line, after)).is_some()
                {
                    return Err("the board has two goals".into());
                }
                Passage::text(*line, start.unwrap_or(text))
            }
            Passage::Rows(_) => start.clone(),
        };
        let named = match &goal {
            Some(Passage::Text(_, text)) if unpadded(text).is_empty() => {
                return Err("no goal follows the arrow or the heading".into());
            }
            Some(Passage::Text(_, text)) => NamedGoal::named(text),
            _ => None,
        };
        let start = start.plain()?;
        let goal = goal.filter(|_| named.is_none()).map(Passage::plain).transpose()?;
        let start = start.drawing();
        let goal = goal.as_ref().map(Passage::drawing);
        let board = if are_tiles(&start, goal.as_ref(), named, &stated, settings) {
            let own_goal = named.map(OwnGoal::Named).or(goal.as_ref().map(OwnGoal::Drawn));
            tiles::board(&start, own_goal, stated.size, settings)
        } else if named.is_some() {
            Err("only tiles can have the goal last, first or spiral".into())
        } else {
            blocks::board(&start, goal.as_ref(), stated, settings)
        };
        let mut parsed = board.map_err(|fault| fault.or_at(start.line()))?;
        self.check_blank(&start, &parsed.puzzle.board)?;
        parsed.puzzle.stated_metric = self.metric;
        Ok(parsed)
    }

    /// A stated blank must be the cell that was read as empty. It could also be a place.
    fn check_blank(&self, start: &Drawing, board: &Board) -> Result<(), PuzzleError> {
        let Some(blank) = &self.blank else { return Ok(()) };
        let cell = start.cells().position(|cell| cell == blank);
        let is_empty = |cell: usize| match board {
            Board::Tiles(board) => board.start[cell] == 0,
            Board::Blocks(board) => board.start_labels()[cell].is_none(),
        };
        if cell.is_some_and(is_empty) {
            return Ok(());
        }
        let blank = excerpt(blank);
        Err(format!("`blank` is {blank}, which is not how the empty cell is written: write it as 0, and number the tiles from 1").into())
    }
}

/// Chooses the family, once. A slip must not turn tiles into blocks.
fn are_tiles(
    start: &Drawing,
    own_goal: Option<&Drawing>,
    named: Option<NamedGoal>,
    stated: &Stated,
    settings: &Settings,
) -> bool {
    let given = settings.block_goal().map(|text| Drawing::of_text(text, start.line()));
    let goal = own_goal.or(given.as_ref().filter(|_| named.is_none()));
    let is_whole = || tiles_of(start, settings.size).is_ok();
    let is_in_numbers = |goal: &Drawing| is_numbered(goal) && tiles_of(goal, None).is_ok();
    match settings.dialect {
        _ if stated.matching.is_some() || !stated.rules.is_empty() => false,
        Some(Dialect::Tiles) => true,
        Some(Dialect::Blocks | Dialect::RushHour) => false,
        // Letters with a goal in letters keep their labels, as blocks of one cell.
        _ if is_lettered(start) => match (own_goal, &settings.goal) {
            (Some(goal), _) => is_in_numbers(goal),
            (None, Some(Goal::Written { text, .. })) if named.is_none() => {
                is_in_numbers(&Drawing::of_text(text, 0))
            }
            (None, _) => true,
        },
        _ if !is_numbered(start) => false,
        _ if settings.rules.contains(&Rule::Single) && !is_whole() => false,
        _ => match goal.filter(|goal| own_goal.is_some() || goal.count() == start.count()) {
            Some(goal) => !bears_out_blocks(start, goal),
            None => !is_klotski_or_cars(start),
        },
    }
}

/// The cells that are not floor, sorted.
fn labels<'a>(drawing: &Drawing<'a>) -> Vec<&'a str> {
    let is_floor = |cell: &&str| tile(cell) == Some(0) || ["#", "@"].contains(cell);
    let mut labels: Vec<_> = drawing.cells().filter(|cell| !is_floor(cell)).collect();
    labels.sort_unstable();
    labels
}

/// Whether numbers with no goal repeat as no slip makes them: Klotski's large block, or cars.
fn is_klotski_or_cars(start: &Drawing) -> bool {
    let count = start.count();
    if count != KLOTSKI.cells() && Size::square_of(count).is_none() {
        return false;
    }
    if !start.cells().zip(start.cells().skip(1)).any(|(cell, next)| cell == next) {
        return false;
    }
    let labels = labels(start);
    let mut areas = labels.chunk_by(|one, other| one == other).map(<[_]>::len);
    if count == KLOTSKI.cells() {
        areas.any(|area| area >= 4)
    } else {
        !labels.is_empty() && areas.all(|area| (2..=3).contains(&area))
    }
}

/// Whether the goal shows that a start in numbers is meant as blocks: it has the same blanks,
/// walls or repeats, or it leaves more open than a slip could.
fn bears_out_blocks(start: &Drawing, goal: &Drawing) -> bool {
    let has_wildcards = goal.has(ANYTHING) && !start.has(ANYTHING);
    let size = start.shown().ok().flatten();
    if !has_wildcards && tiles_of(start, size).is_ok() && tiles_of(goal, size).is_ok() {
        return false;
    }
    let repeated = |sorted: &[&'_ str]| -> Vec<String> {
        sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0].to_owned()).collect()
    };
    let own = labels(start);
    let wanted = labels(goal);
    let own_repeats = repeated(&own);
    let wanted_repeats = repeated(&wanted);
    let is_partial = goal.cells().filter(|cell| is_empty_mark(cell)).count() > 2;
    own == wanted
        || goal.count() == 1 && !own_repeats.is_empty()
        || own_repeats.iter().any(|label| wanted_repeats.binary_search(label).is_ok())
        || is_partial
        || has_wildcards && own_repeats.len() != 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::random::Random;

    #[test]
    fn the_fast_path_reads_what_the_plain_one_does() {
        let mut random = Random::new(1);
        let mut taken = 0;
        for _ in 0..2000 {
            let count = random.pick(&[4, 6, 9, 16, 25]);
            let mut tiles = Vec::from_iter(0..count);
            for place in 0..count {
                tiles.swap(place, random.below(count));
            }
            if random.below(4) == 0 {
                tiles[0] = random.below(count + 2);
            }
            let row = |row: &[usize]| Vec::from_iter(row.iter().map(usize::to_string)).join(" ");
            let text = Vec::from_iter(tiles.chunks(random.pick(&[2, 3, 4, 5, 25])).map(row))
                .join("/")
                + random.pick(&["", "/"]);
            let (start, settings) = (Passage::text(1, &text), Settings::default());
            if let Some(fast) = Statement::default().read_plain_square(&start, &settings) {
                let plain = Statement::default().read_any(start, &settings).unwrap();
                assert_eq!(
                    (fast.puzzle, fast.uses_given_goal),
                    (plain.puzzle, plain.uses_given_goal)
                );
                taken += 1;
            }
        }
        assert!(taken > 200);
    }
}
