//! A board among named values: a JSON object or a CSV record.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::brackets::text_of;
use super::statement::{Passage, Statement};
use crate::input::cells::split_arrow;
use crate::input::entry::{Entry, Layout, Reading, Remark};
use crate::input::names;
use crate::input::settings::Settings;
use crate::puzzle::{PuzzleError, Rule, Size, excerpt};

/// No board takes more, and a parsed value is many times the size of its text.
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(in crate::input) enum Datum<'a> {
    Json(&'a RawValue),
    Text(&'a str),
}

impl<'a> Datum<'a> {
    fn is_absent(self) -> bool {
        matches!(self, Self::Text("")) || matches!(self, Self::Json(raw) if raw.get() == "null")
    }

    fn len(self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Json(raw) => raw.get().len(),
        }
    }

    /// A string's own text, and any other value as it was written.
    fn verbatim(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Json(raw) => {
                serde_json::from_str::<String>(raw.get()).map_or(raw.get().into(), Cow::from)
            }
        }
    }

    fn board_text(self) -> Result<Cow<'a, str>, PuzzleError> {
        match self {
            Self::Json(raw) if raw.get().len() > MOST_BYTES => {
                Err("this is longer than any board".into())
            }
            Self::Json(raw) => {
                let value: Value =
                    serde_json::from_str(raw.get()).map_err(|fault| broken(&fault))?;
                text_of(&value).map(Cow::from)
            }
            Self::Text(text) => Ok(text.into()),
        }
    }

    fn json(self) -> String {
        match self {
            // JSON has raw line ends only between its tokens.
            Self::Json(raw) => raw.get().replace('\n', " "),
            Self::Text(text) => Value::from(text).to_string(),
        }
    }
}

pub(in crate::input) fn broken(fault: &serde_json::Error) -> PuzzleError {
    let cause = fault.to_string();
    format!("the JSON is broken: {}", cause.split(" at line ").next().unwrap_or_default()).into()
}

/// An object's members in order, with any that repeat.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// One JSON value as a board. `shared` are the members of the object that lists it.
pub(in crate::input) fn of_json(
    text: &str,
    shared: &[(String, Box<RawValue>)],
    line: usize,
    settings: &Settings,
) -> Entry {
    let members = if text.starts_with('{') {
        serde_json::from_str(text).map(|Members(members)| members)
    } else {
        serde_json::from_str(text).map(|board| vec![("board".to_owned(), board)])
    };
    let members = match members {
        Ok(members) => members,
        Err(fault) => return Entry::refusal(line, broken(&fault)),
    };
    let own = members.iter().map(|(name, raw)| (name.as_str(), Datum::Json(raw)));
    let lists = [names::GOAL, names::ROWS, names::COLUMNS, &["size"], &["rules"]];
    let is_inherited = |name: &str| {
        let list = lists.iter().find(|list| list.contains(&names::plain(name).as_str()));
        list.is_some_and(|list| {
            own.clone().all(|own| !list.contains(&names::plain(own.0).as_str()))
        })
    };
    let shared = shared.iter().filter(|(name, _)| is_inherited(name));
    let shared = shared.map(|(name, raw)| (name.as_str(), Datum::Json(raw)));
    of_fields(own.clone().chain(shared), line, settings)
}

/// The values that no part of the board has taken yet, by their given and their plain names.
struct Fields<'a>(Vec<(&'a str, String, Datum<'a>)>);

impl<'a> Fields<'a> {
    /// The value under the first of `names` that has one.
    fn take(&mut self, names: &[&str]) -> Option<Datum<'a>> {
        let find =
            |name: &&str| self.0.iter().position(|field| field.1 == *name && !field.2.is_absent());
        let found = names.iter().find_map(find).map(|index| self.0.remove(index).2);
        self.0.retain(|field| !(names.contains(&field.1.as_str()) && field.2.is_absent()));
        found
    }

    /// The same, where a second value would contradict the first.
    fn take_only(&mut self, names: &[&str]) -> Result<Option<Datum<'a>>, PuzzleError> {
        let first = self.take(names);
        match first.zip(self.take(names)) {
            Some((one, other)) if one.verbatim() != other.verbatim() => {
                Err(format!("the record has two values for `{}`", names[0]).into())
            }
            _ => Ok(first),
        }
    }

    fn size(&mut self, cells: impl Fn() -> usize) -> Result<Option<Size>, PuzzleError> {
        let numbers = |datum: Datum| {
            let text = datum.verbatim();
            let words = text
                .split(|letter: char| "xX×*,[]()\" ".contains(letter) || letter.is_whitespace());
            let number = |word: &str| word.trim_end_matches(".0").parse::<usize>().ok();
            let numbers: Option<Vec<_>> =
                words.filter(|word| !word.is_empty()).map(number).collect();
            numbers.ok_or_else(|| PuzzleError::from(format!("{} is not a size", excerpt(&text))))
        };
        let mut side = |names| self.take_only(names)?.map(numbers).transpose();
        let rows = side(names::ROWS)?;
        let columns = side(names::COLUMNS)?;
        let size = side(&["size"])?;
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

    fn board(&mut self, line: usize, settings: &Settings) -> Reading {
        let name = names::BOARD
            .iter()
            .find(|name| self.0.iter().any(|field| field.1 == **name && !field.2.is_absent()));
        let start =
            self.take_only(&[name.unwrap_or(&"board")])?.ok_or("the record has no `board`")?;
        let start = start.board_text()?;
        let has_arrow = split_arrow(&start).is_some();
        let start = Passage::Text(line, start);
        let goal = self.take_only(names::GOAL)?.map(Datum::board_text).transpose()?;
        let rules = self.take_only(&["rules"])?.map_or(String::new(), |datum| {
            let text = datum.verbatim();
            serde_json::from_str::<Vec<String>>(&text).map_or(text.into(), |rules| rules.join(","))
        });
        let goal = goal.map(|text| Passage::Text(line, text));
        let size = self.size(|| start.cell_count())?;
        let has_goal = goal.is_some() || has_arrow;
        let mut parsed =
            Statement { goal, rules: Rule::list(&rules)?, size }.read(start, settings)?;
        if !has_goal && let Some(key) = self.key_of_board(parsed.puzzle.size()) {
            parsed.remark = Some(Remark::UnusedBoard(key.into()));
        }
        Ok(parsed)
    }

    /// A key that is left, and holds a whole board of this size. It may be a misspelt goal.
    fn key_of_board(&self, size: Size) -> Option<&'a str> {
        const OWN_FIELDS: [&str; 2] = ["moves", "hardest"];
        let statement = Statement { size: Some(size), ..Statement::default() };
        let is_board = |datum: Datum| {
            let is_board_long = (size.cells()..=32 * size.cells()).contains(&datum.len());
            let read = |text| statement.read(Passage::Text(0, text), &Settings::default());
            is_board_long && datum.board_text().and_then(read).is_ok()
        };
        let mut others = self.0.iter().filter(|field| !OWN_FIELDS.contains(&field.1.as_str()));
        others.find(|field| is_board(field.2)).map(|field| field.0)
    }
}

pub(in crate::input) fn of_fields<'a>(
    fields: impl Iterator<Item = (&'a str, Datum<'a>)>,
    line: usize,
    settings: &Settings,
) -> Entry {
    let mut fields =
        Fields(fields.map(|(name, datum)| (name, names::plain(name), datum)).collect());
    let mut text = |names| fields.take(names).map(|datum| datum.verbatim().into_owned());
    let id = text(names::ID);
    let title = text(&["title"]);
    let entry = Entry::new(line, Layout::Line, fields.board(line, settings));
    let extra = fields.0.into_iter().map(|(name, _, datum)| (name.to_owned(), datum.json()));
    Entry { id, title, extra: extra.collect(), ..entry }
}
