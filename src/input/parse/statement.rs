//! All that an input says of one drawn board, and the puzzle that it means.

use std::borrow::Cow;

use strum::VariantArray;

use super::blocks::{self, Stated};
use super::brackets::{is_bracketed, unnested};
use super::drawing::Drawing;
use super::family;
use super::tiles::{self, OwnGoal};
use crate::input::calls::without_calls;
use crate::input::cells::{split_arrow, unpadded};
use crate::input::entry::Reading;
use crate::input::settings::{Dialect, Settings};
use crate::puzzle::{Matching, NamedGoal, PuzzleError, Rule, Size, after_with};

/// More than the largest start, goal and rules take.
const MOST_BYTES: usize = 4 << 20;

/// The text of a start or a goal, with the numbers of its lines.
#[derive(Clone)]
pub(in crate::input) enum Passage<'a> {
    /// In any one-line form.
    Text(usize, Cow<'a, str>),
    Rows(Vec<(usize, &'a str)>),
    /// A cell on each line.
    Column(Vec<(usize, &'a str)>),
}

impl<'a> Passage<'a> {
    pub fn text(line: usize, text: &'a str) -> Self {
        Self::Text(line, text.into())
    }

    /// Turns brackets into rows.
    fn plain(self) -> Result<Self, PuzzleError> {
        match self {
            Self::Text(line, text) if is_bracketed(&text) => Ok(Self::Text(
                line,
                unnested(&without_calls(&text)).map_err(|fault| fault.or_at(line))?.into(),
            )),
            passage => Ok(passage),
        }
    }

    fn drawing(&self) -> Drawing<'_> {
        match self {
            Self::Text(line, text) => Drawing::of_text(text, *line),
            Self::Rows(rows) => Drawing::of_rows(rows),
            Self::Column(rows) => Drawing::of_rows(rows).flattened(),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.clone().plain().map_or(0, |passage| passage.drawing().count())
    }
}

#[derive(Clone, Default)]
pub(in crate::input) struct Statement<'a> {
    pub goal: Option<Passage<'a>>,
    pub rules: Vec<Rule>,
    pub size: Option<Size>,
}

/// Splits `... by label with cars` into the drawing, the matching and the rules.
fn without_suffixes(text: &str) -> Result<(&str, Option<Matching>, Vec<Rule>), PuzzleError> {
    let mut spaces =
        text.contains(['w', 'W']).then(|| text.match_indices(' ')).into_iter().flatten();
    let with = spaces.find(|&(at, _)| {
        text[at + 1..].starts_with(['w', 'W']) && after_with(&text[at..]).is_some()
    });
    let (text, rules) = match with {
        Some((at, _)) => (&text[..at], Rule::list(&text[at..])?),
        None => (text, Vec::new()),
    };
    let suffixed = |&matching: &Matching| {
        let (rest, name) = text.trim_end().rsplit_once(' ')?;
        let (rest, by) =
            name.eq_ignore_ascii_case(matching.into()).then(|| rest.rsplit_once(' '))??;
        by.eq_ignore_ascii_case("by").then_some((rest, Some(matching)))
    };
    let (text, matching) = Matching::VARIANTS.iter().find_map(suffixed).unwrap_or((text, None));
    Ok((text, matching, rules))
}

impl Statement<'_> {
    /// The puzzle that starts at `start`, which may go on with `-> GOAL by label with RULES`.
    pub fn read(&self, start: Passage, settings: &Settings) -> Reading {
        let mut stated = Stated { size: self.size, matching: None, rules: self.rules.clone() };
        let mut trimmed = |passage: &Passage<'_>| -> Result<Option<usize>, PuzzleError> {
            let Passage::Text(_, text) = passage else { return Ok(None) };
            if text.len() > MOST_BYTES {
                return Err("this is longer than any board".into());
            }
            let (text, matching, rules) = without_suffixes(text)?;
            stated.matching = stated.matching.or(matching);
            stated.rules.extend(rules);
            Ok(Some(text.len()))
        };
        let mut goal = match &self.goal {
            Some(goal @ Passage::Text(line, text)) => {
                trimmed(goal)?.map(|end| Passage::text(*line, &text[..end]))
            }
            goal => goal.clone(),
        };
        let start = match (&start, trimmed(&start)?) {
            (Passage::Text(line, text), Some(end)) => match split_arrow(&text[..end]) {
                Some(_) if goal.is_some() => return Err("the board has two goals".into()),
                Some((start, after)) => {
                    goal = Some(Passage::text(*line, after));
                    Passage::text(*line, start)
                }
                None => Passage::text(*line, &text[..end]),
            },
            _ => start.clone(),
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
        interpret(&start, goal.as_ref(), named, stated, settings)
            .map_err(|fault| fault.or_at(start.line()))
    }
}

/// Tiles, unless the drawings or the rules are those of blocks.
fn interpret(
    start: &Drawing,
    goal: Option<&Drawing>,
    named: Option<NamedGoal>,
    stated: Stated,
    settings: &Settings,
) -> Reading {
    let size = stated.size;
    let own_goal = named.map(OwnGoal::Named).or(goal.map(OwnGoal::Drawn));
    let as_tiles = || tiles::board(start, own_goal, size, settings);
    let is_for_blocks = stated.matching.is_some() || !stated.rules.is_empty();
    let as_blocks = || match named {
        Some(_) => Err("only tiles can have the goal last, first or spiral".into()),
        None => blocks::board(start, goal, stated, settings),
    };
    match settings.dialect {
        _ if is_for_blocks => as_blocks(),
        Some(Dialect::Tiles) => as_tiles(),
        Some(Dialect::Blocks | Dialect::RushHour) => as_blocks(),
        _ => as_tiles().or_else(|fault| {
            let is_whole = tiles::tiles_of(start).is_ok();
            let given = settings.block_goal().map(|text| Drawing::of_text(text, start.line()));
            match goal.or(given.as_ref().filter(|given| given.count() == start.count())) {
                _ if !is_whole && !tiles::is_likely(start) => as_blocks(),
                _ if !is_whole && settings.rules.contains(&Rule::Single) => as_blocks(),
                Some(goal) if family::are_blocks(start, goal) => as_blocks(),
                // No slip makes Rush Hour or Klotski, which alone need no goal.
                None if !is_whole => as_blocks().map_err(|_| fault),
                _ => Err(fault),
            }
        }),
    }
}
