//! A board among named values: a JSON object or a CSV record.

use std::borrow::Cow;

use foldhash::HashSet;
use serde_json::Value;
use serde_json::value::RawValue;
use serde_with::{As, BorrowCow, Map, Same};

use super::brackets::text_of;
use super::numbered::join_numbered;
use super::statement::{Passage, Statement};
use crate::input::entry::{Entry, Layout, Reading};
use crate::input::names::{self, Name};
use crate::input::settings::Settings;
use crate::puzzle::{Board, NamedGoal, Puzzle, PuzzleError, Rule, Size, by_name, excerpt};

/// No board takes more, and a parsed value is many times the size of its text.
const MOST_BYTES: usize = 4 << 20;

/// Values that hold for every board of a list or of a file, unless it has its own.
pub(in crate::input) type Shared = Vec<(String, Box<RawValue>)>;

#[derive(Clone)]
pub(in crate::input) enum Datum<'a> {
    Json(&'a RawValue),
    Text(Cow<'a, str>),
}

impl<'a> Datum<'a> {
    fn is_absent(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::Json(raw) => raw.get() == "null",
        }
    }

    /// A string's own text, and any other value as it was written.
    pub fn verbatim(&self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.clone(),
            Self::Json(raw) => {
                serde_json::from_str::<String>(raw.get()).map_or(raw.get().into(), Cow::from)
            }
        }
    }

    fn value(&self) -> Result<Value, PuzzleError> {
        match self {
            Self::Text(text) => Ok(text.as_ref().into()),
            Self::Json(raw) if raw.get().len() > MOST_BYTES => {
                Err("this is longer than any board".into())
            }
            Self::Json(raw) => serde_json::from_str(raw.get()).map_err(|fault| broken(&fault)),
        }
    }

    fn passage(&self, line: usize) -> Result<Passage<'a>, PuzzleError> {
        match self {
            Self::Text(text) => Ok(Passage::Text(line, text.clone())),
            Self::Json(_) => Ok(Passage::Text(line, text_of(&self.value()?)?.into())),
        }
    }

    fn json(&self) -> String {
        match self {
            // JSON has raw line ends only between its tokens.
            Self::Json(raw) => raw.get().replace('\n', " "),
            Self::Text(text) => Value::from(text.as_ref()).to_string(),
        }
    }
}

fn broken(fault: &serde_json::Error) -> PuzzleError {
    let cause = fault.to_string();
    format!("the JSON is broken: {}", cause.split(" at line ").next().unwrap_or_default()).into()
}

/// An object's members in order, with any that repeat.
pub(in crate::input) fn members(
    object: &str,
) -> Result<Vec<(Cow<'_, str>, &RawValue)>, PuzzleError> {
    let mut json = serde_json::Deserializer::from_str(object);
    let members = As::<Map<BorrowCow, Same>>::deserialize(&mut json);
    members.and_then(|members| json.end().map(|()| members)).map_err(|fault| broken(&fault))
}

pub(in crate::input) fn of_json(
    object: &str,
    shared: &Shared,
    line: usize,
    settings: &Settings,
) -> Entry {
    match members(object) {
        Ok(members) => {
            let fields = members.iter().map(|(name, raw)| (&**name, Datum::Json(raw)));
            of_fields(fields, shared, line, settings)
        }
        Err(fault) => Entry::refusal(line, fault),
    }
}

pub(in crate::input) fn of_fields<'a>(
    fields: impl Iterator<Item = (&'a str, Datum<'a>)>,
    shared: &'a Shared,
    line: usize,
    settings: &Settings,
) -> Entry {
    let mut fields = Fields::new(fields.collect(), shared);
    let mut text = |names| fields.take(names).map(|datum| datum.verbatim().into_owned());
    let id = text(names::ID);
    let title = text(&["title"]);
    let entry = Entry::new(line, Layout::Line, fields.board(line, settings));
    let extra = fields.own.into_iter().map(|field| (field.name.into_owned(), field.datum.json()));
    Entry { id, title, extra: extra.collect(), ..entry }
}

/// What the shared values say of a board that is no record.
pub(in crate::input) fn statement<'a>(
    shared: &'a Shared,
    start: &Passage,
    has_goal: bool,
    line: usize,
) -> Result<Statement<'a>, PuzzleError> {
    if shared.is_empty() {
        return Ok(Statement::default());
    }
    Fields::new(Vec::new(), shared).statement(start, has_goal, line)
}

struct Field<'a> {
    name: Cow<'a, str>,
    plain: String,
    part: Option<Name>,
    datum: Datum<'a>,
}

impl<'a> Field<'a> {
    fn new((name, datum): (Cow<'a, str>, Datum<'a>)) -> Self {
        Self { plain: names::plain(&name), part: Name::of(&name), name, datum }
    }

    /// Under a name such as `goal_config` a value is the goal only if it is like one.
    fn is_goal_of(&self, start: &Passage) -> bool {
        let Some(name) = self.part.filter(|name| name.is_goal() && !self.datum.is_absent()) else {
            return names::RED_CAR.contains(&self.plain.as_str());
        };
        let is_flag = matches!(self.datum.value(), Ok(Value::Bool(_)));
        let is_like = |goal: Passage| {
            resembles(&goal, start) || NamedGoal::named(&self.datum.verbatim()).is_some()
        };
        name.is_exact && !is_flag
            || names::RED_CAR.contains(&self.plain.as_str())
            || self.datum.passage(0).is_ok_and(is_like)
    }
}

/// Whether `other` has about as many cells as `start`, and mostly the same ones, sound or not.
fn resembles(other: &Passage, start: &Passage) -> bool {
    let (Ok(other), Ok(start)) = (other.clone().plain(), start.clone().plain()) else {
        return false;
    };
    let (other, start) = (other.drawing(), start.drawing());
    let known: HashSet<_> = start.cells().chain(["?"]).collect();
    let shared = other.cells().filter(|cell| known.contains(cell)).count();
    3 * other.count().abs_diff(start.count()) <= start.count() && 4 * shared > 3 * other.count()
}

/// The values that no part of the board has taken yet.
struct Fields<'a> {
    own: Vec<Field<'a>>,
    shared: Vec<Field<'a>>,
}

impl<'a> Fields<'a> {
    fn new(own: Vec<(&'a str, Datum<'a>)>, shared: &'a Shared) -> Self {
        let shared = shared.iter().map(|(name, raw)| Field::new((name.into(), Datum::Json(raw))));
        let own = join_numbered(own, Datum::verbatim, |cells| Datum::Text(cells.into()));
        Self { own: own.into_iter().map(Field::new).collect(), shared: shared.collect() }
    }

    /// The record's own value under the first of `names` that has one.
    fn take(&mut self, names: &[&str]) -> Option<Datum<'a>> {
        self.own
            .retain(|field| !(names.contains(&field.plain.as_str()) && field.datum.is_absent()));
        let index =
            names.iter().find_map(|name| self.own.iter().position(|field| field.plain == *name))?;
        Some(self.own.remove(index).datum)
    }

    /// The one value whose field passes `test`, or else the last such shared one.
    fn take_only(
        &mut self,
        what: &str,
        test: impl Fn(&Field) -> bool,
    ) -> Result<Option<Datum<'a>>, PuzzleError> {
        let found = self.own.extract_if(.., |field| test(field)).map(|field| field.datum);
        let found: Vec<_> = found.filter(|datum| !datum.is_absent()).collect();
        if found.iter().any(|other| other.verbatim() != found[0].verbatim()) {
            return Err(format!("the record has two values for `{what}`").into());
        }
        let shared = || self.shared.iter().rfind(|field| test(field) && !field.datum.is_absent());
        Ok(found.into_iter().next().or_else(|| Some(shared()?.datum.clone())))
    }

    fn setting(&mut self, names: &[&str]) -> Result<Option<Cow<'a, str>>, PuzzleError> {
        let datum = self.take_only(names[0], |field| names.contains(&field.plain.as_str()))?;
        Ok(datum.map(|datum| datum.verbatim()))
    }

    fn size(&mut self, start: &Passage) -> Result<Option<Size>, PuzzleError> {
        let numbers = |text: Cow<str>| {
            let words = text
                .split(|letter: char| "xX×*,[]()\" ".contains(letter) || letter.is_whitespace());
            let number = |word: &str| word.trim_end_matches(".0").parse::<usize>().ok();
            let numbers: Option<Vec<_>> =
                words.filter(|word| !word.is_empty()).map(number).collect();
            numbers.ok_or_else(|| PuzzleError::from(format!("{} is not a size", excerpt(&text))))
        };
        let mut side = |names| self.setting(names)?.map(numbers).transpose();
        let rows = side(names::ROWS)?;
        let columns = side(names::COLUMNS)?;
        let size = side(names::SIZE)?;
        let cells = || start.cell_count();
        let sides = match (rows.as_deref(), columns.as_deref()) {
            (None, None) => None,
            (Some(&[rows]), Some(&[columns])) => Some(Size::checked(rows, columns)?),
            (Some(&[rows]), None) => Some(Size::checked(rows, cells() / rows.max(1))?),
            (None, Some(&[columns])) => Some(Size::checked(cells() / columns.max(1), columns)?),
            _ => return Err("rows and columns are each one number".into()),
        };
        let size = match size.as_deref() {
            None => None,
            // People also give the number of cells, or of tiles.
            Some(&[count]) if (cells().saturating_sub(1)..=cells()).contains(&count) => None,
            Some(&[side]) => Some(Size::checked(side, side)?),
            Some(&[rows, columns]) => Some(Size::checked(rows, columns)?),
            Some(_) => return Err("a size is ROWSxCOLUMNS, such as 3x4".into()),
        };
        match sides.zip(size) {
            Some((one, other)) if one != other => {
                Err(format!("the record states both {one} and {other}").into())
            }
            _ => Ok(sides.or(size)),
        }
    }

    /// `has_goal` says that the board has one outside the fields, which wins over a shared one.
    fn statement(
        &mut self,
        start: &Passage,
        has_goal: bool,
        line: usize,
    ) -> Result<Statement<'a>, PuzzleError> {
        // Most records hold only a board and an id.
        let says_more = |field: &Field| field.part.is_some() || names::is_setting(&field.plain);
        if !self.own.iter().chain(&self.shared).any(says_more) {
            return Ok(Statement::default());
        }
        if has_goal || start.has_goal() {
            self.shared.retain(|field| !field.is_goal_of(start));
        }
        let is_empty_goal = |field: &Field| {
            field.datum.is_absent()
                && field.part.is_some_and(|name| name.is_goal() && name.is_exact)
        };
        let goal =
            self.take_only("goal", |field| field.is_goal_of(start) || is_empty_goal(field))?;
        let mut statement = Statement {
            goal: goal.map(|goal| goal.passage(line)).transpose()?,
            ..Statement::default()
        };
        if let Some(text) = self.setting(&["rules"])? {
            let rules = serde_json::from_str::<Vec<String>>(&text).map(|rules| rules.join(","));
            statement.stated.rules = Rule::list(rules.as_deref().unwrap_or(&text))?;
        }
        if let Some(side) = self.setting(&["exit"])? {
            statement.stated.rules.push(format!("exit {side}").parse()?);
        }
        let matching = self.setting(&["match"])?;
        statement.stated.matching =
            matching.map(|name| by_name(&name, "a way to match")).transpose()?;
        statement.stated.size = self.size(start)?;
        statement.metric = self.setting(&["metric"])?.map(|name| name.parse()).transpose()?;
        statement.blank = self.setting(names::BLANK)?.map(Cow::into_owned);
        Ok(statement)
    }

    /// Of the fields that are named as a board is, the first that has enough cells to be one.
    fn take_start(&mut self, line: usize) -> Result<Passage<'a>, PuzzleError> {
        let mut named: Vec<_> = self
            .own
            .iter()
            .filter(|field| !field.datum.is_absent())
            .filter_map(|field| Some((names::rank_as_start(&field.plain, field.part)?, field)))
            .collect();
        named.sort_by_key(|(rank, _)| *rank);
        let is_board = |field: &Field| {
            field
                .datum
                .passage(line)
                .and_then(|start| Statement::default().read(start, &Settings::default()))
                .is_ok()
        };
        let is_clear = named.len() == 1 || named.first().is_some_and(|first| first.0 == 0);
        let sound = named.iter().find(|(_, field)| is_clear || is_board(field));
        let (_, chosen) = sound.or(named.first()).ok_or("the record has no `board`")?;
        let name = chosen.plain.clone();
        self.take_only(&name, |field| field.plain == name)?
            .ok_or("the record has no `board`")?
            .passage(line)
    }

    fn board(&mut self, line: usize, settings: &Settings) -> Reading {
        let is_ours =
            self.own.iter().any(|field| field.plain == "version" && field.datum.verbatim() == "1");
        let start = self.take_start(line)?;
        let statement = self.statement(&start, false, line)?;
        if is_ours {
            return statement.read(start, &Settings { is_stored: true, ..settings.clone() });
        }
        let has_goal = statement.goal.is_some() || start.has_goal() || settings.goal.is_some();
        let parsed = statement.read(start, settings)?;
        // Only a long value can hold a board, and most records have none.
        let least = parsed.puzzle.size().cells().min(9);
        let mut others =
            self.own.iter().filter(|field| !has_goal && field.datum.verbatim().len() >= least);
        let is_second = |field: &&Field| {
            field.datum.value().is_ok_and(|value| holds_board(&value, &parsed.puzzle))
        };
        match others.find(is_second) {
            Some(field) => {
                let name = excerpt(&field.name);
                let cause = format!(
                    "{name} holds a second board, which may be the goal: give the record a `goal`"
                );
                Err(PuzzleError::ambiguous(cause).advising("or give --goal"))
            }
            None => Ok(parsed),
        }
    }
}

/// Whether a value holds, at any depth, a board other than `own`, or a goal.
fn holds_board(value: &Value, own: &Puzzle) -> bool {
    let is_other = |text: String| {
        let passage = Passage::Text(0, text.into());
        let cells = passage.cell_count();
        let mut statement = Statement::default();
        statement.stated.size = Some(own.size()).filter(|size| size.cells() == cells);
        let is_sized = statement.stated.size.is_some();
        match (statement.read(passage.clone(), &Settings::default()), &own.board) {
            (Ok(other), _) => other.puzzle != *own && (is_sized || cells >= 9),
            // A goal for blocks is no board by itself.
            (Err(_), Board::Blocks(board)) => {
                let start = board.start_cells().join(" ");
                is_sized && resembles(&passage, &Passage::text(0, &start))
            }
            (Err(_), Board::Tiles(_)) => false,
        }
    };
    let is_named_goal = |key: &str, inner: &Value| {
        Name::of(key).is_some_and(Name::is_goal)
            && inner.as_str().and_then(NamedGoal::named).is_some()
    };
    match value {
        Value::Object(members) => {
            members.iter().any(|(key, inner)| is_named_goal(key, inner) || holds_board(inner, own))
        }
        _ if text_of(value).is_ok_and(is_other) => true,
        Value::Array(items) => items.iter().any(|item| !item.is_number() && holds_board(item, own)),
        _ => false,
    }
}
