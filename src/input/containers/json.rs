//! JSON that may run over many lines or list many boards, streamed an item at a time.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::context::Context;
use crate::input::entry::{Entry, Layout};
use crate::input::line::{Kind, Line};
use crate::input::lookahead::{Bytes, Lookahead, Wait};
use crate::input::names;
use crate::input::parse::record::{broken, of_json};
use crate::input::settings::Settings;
use crate::input::source::MAX_LINE_BYTES;
use crate::puzzle::MAX_SIDE;

pub(in crate::input) enum Json {
    /// Not JSON, or an array that is one board's cells or rows.
    Other,
    /// Its entries have been given out, but for this last one, which takes so many lines.
    Done(Option<Box<(Entry, usize)>>),
}

/// An item and the line where it starts.
type Item = (usize, Box<RawValue>);

/// The lines that the parser reads, which the list's items are also given out through.
struct Stream<'s, 'a> {
    ahead: RefCell<&'s mut Lookahead<'a>>,
    /// The lines given to the parser and not yet passed, their bytes, and the last of them.
    fed: Cell<usize>,
    bytes: Cell<usize>,
    last: RefCell<Option<Arc<Line>>>,
    /// In JSON Lines, a line that starts the same way begins the next record.
    is_record: bool,
}

impl Stream<'_, '_> {
    fn next_line(&self) -> Option<Arc<Line>> {
        let last = self.last.borrow().clone();
        let is_open = last.as_ref().is_none_or(|last| {
            last.is_cut || last.whole.trim_end().ends_with([',', '[', '{', ':'])
        });
        let wait = if is_open || !self.is_record { Wait::Forever } else { Wait::Briefly };
        let line = self.ahead.borrow_mut().peek(self.fed.get(), wait)?;
        let begins_record = self.is_record
            && last
                .is_some_and(|last| !last.is_cut && !last.whole.trim_end().ends_with(['[', ',']))
            && line.whole.starts_with(['{', '[']);
        if begins_record || self.bytes.get() > MAX_LINE_BYTES {
            return None;
        }
        self.fed.set(self.fed.get() + 1);
        self.bytes.set(self.bytes.get() + line.whole.len());
        self.last.replace(Some(Arc::clone(&line)));
        Some(line)
    }

    fn line(&self) -> usize {
        self.last.borrow().as_ref().map_or(0, |line| line.number)
    }
}

struct List<'r, 's, 'a> {
    stream: &'r Stream<'s, 'a>,
    settings: &'r Settings,
    emit: &'r mut dyn FnMut(&mut Lookahead, Entry),
    /// Items are held while they could still be the rows of one board.
    held: Vec<Item>,
    given: usize,
    /// The outer object's members besides its list.
    members: Vec<(String, Box<RawValue>)>,
    has_list: bool,
}

impl List<'_, '_, '_> {
    fn give_out(&mut self) {
        let mut ahead = self.stream.ahead.borrow_mut();
        ahead.advance(self.stream.fed.replace(1) - 1);
        self.stream.bytes.set(0);
        for (line, item) in self.held.drain(..) {
            self.given += 1;
            let entry = of_json(item.get(), &self.members, line, self.settings);
            let board =
                entry.board.map_err(|fault| fault.within(&format!("in item {}", self.given)));
            (self.emit)(&mut ahead, Entry { board, ..entry });
        }
    }

    /// Whether the held items are boards, not the rows or cells of one.
    fn holds_boards(&self) -> bool {
        let read = |text: &str| of_json(text, &[], 0, self.settings).board.ok();
        let is_board = |(_, item): &Item| {
            item.get().starts_with('{')
                || item.get().matches('[').nth(1).is_some()
                || read(item.get()).is_some_and(|parsed| parsed.puzzle.size().cells() > 4)
        };
        let texts = || self.held.iter().map(|item| item.1.get()).collect::<Vec<_>>().join(",");
        self.held.iter().any(is_board)
            && (self.held.len() == 1 || read(&format!("[{}]", texts())).is_none())
    }
}

impl<'de> DeserializeSeed<'de> for &mut List<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut List<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of boards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<Box<RawValue>>()? {
            let is_cell = !item.get().starts_with(['[', '{']) && item.get().len() < 9;
            self.held.push((self.stream.line() - item.get().matches('\n').count(), item));
            if self.given == 0 && is_cell && self.held.len() > MAX_SIDE * MAX_SIDE {
                return Err(A::Error::custom("it lists more cells than any board has"));
            }
            if self.given > 0 || !is_cell && self.held.len() > MAX_SIDE {
                self.give_out();
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(name) = members.next_key::<String>()? {
            let plain = names::plain(&name);
            let is_about_boards = [names::GOAL, names::ROWS, names::COLUMNS, &["size", "rules"]]
                .concat()
                .contains(&plain.as_str());
            if names::LIST.contains(&plain.as_str()) {
                self.has_list = true;
                members.next_value_seed(&mut *self)?;
            } else if self.given > 0 && is_about_boards {
                return Err(A::Error::custom(format!(
                    "`{plain}` must come before a long list, whose boards were read without it"
                )));
            } else {
                self.members.push((name, members.next_value()?));
            }
        }
        Ok(())
    }
}

/// Reads the JSON value that starts on `first`, the next line.
pub(in crate::input) fn read(
    ahead: &mut Lookahead,
    first: &Line,
    context: &Context,
    emit: &mut dyn FnMut(&mut Lookahead, Entry),
) -> Json {
    let text = first.whole.trim();
    let inside = text.get(1..).unwrap_or_default().trim_start();
    let is_object = text.starts_with('{') && (inside.is_empty() || inside.starts_with(['"', '}']));
    if !is_object && !text.starts_with('[')
        || matches!(first.kind, Kind::Numbers(_) | Kind::NotText)
    {
        return Json::Other;
    }
    let may_list =
        || ["oards\"", "uzzles\"", "OARDS\"", "UZZLES\""].iter().any(|name| text.contains(name));
    if is_object && text.ends_with('}') && !first.is_cut && !may_list() {
        return Json::Done(Some(Box::new((
            of_json(text, &[], first.number, &context.settings),
            1,
        ))));
    }

    let is_record = !text.ends_with([',', '[', '{']) || is_object && !inside.is_empty();
    let stream = Stream {
        ahead: RefCell::new(ahead),
        fed: 0.into(),
        bytes: 0.into(),
        last: None.into(),
        is_record,
    };
    let held = Vec::new();
    let members = Vec::new();
    let settings = &context.settings;
    let mut list =
        List { stream: &stream, settings, emit, held, given: 0, members, has_list: false };
    let is_over = Cell::new(false);
    let parsed = {
        let mut json = serde_json::Deserializer::from_reader(Bytes::new(|| {
            let is_within_line = stream.last.borrow().as_ref().is_some_and(|last| last.is_cut);
            (!is_over.get() || is_within_line).then(|| stream.next_line())?
        }));
        let parsed = list.deserialize(&mut json);
        is_over.set(true);
        let is_separated = stream.last.borrow().as_ref().is_some_and(|last| {
            ["],", "},", "];", "};"].iter().any(|end| last.whole.trim_end().ends_with(end))
        });
        parsed.and_then(|()| {
            if is_separated && (is_object || stream.line() > first.number) {
                Ok(())
            } else {
                json.end()
            }
        })
    };
    let is_long = first.kind == Kind::TooLong;
    let has_keys = inside.is_empty()
        && stream.last.borrow().as_ref().is_some_and(|last| last.whole.contains(':'));
    let has_records = is_object
        || has_keys
        || inside.starts_with('{')
        || list.held.iter().any(|item| item.1.get().starts_with('{'));
    let has_boards = list.given > 0 || list.has_list || list.holds_boards();
    let whole = match parsed {
        Ok(()) if has_boards => {
            list.give_out();
            stream.ahead.borrow_mut().advance(1);
            return Json::Done(None);
        }
        Ok(()) if is_object => {
            let member = |(name, value): &(String, Box<RawValue>)| {
                format!("{}:{value}", serde_json::Value::from(name.as_str()))
            };
            format!("{{{}}}", list.members.iter().map(member).collect::<Vec<_>>().join(","))
        }
        Ok(()) if is_long => {
            format!("[{}]", list.held.iter().map(|item| item.1.get()).collect::<Vec<_>>().join(","))
        }
        Ok(()) => return Json::Other,
        Err(_) if !(list.given > 0 || is_long || has_records) => return Json::Other,
        Err(fault) => {
            return Json::Done(Some(Box::new(after_fault(list, first, is_object, &fault))));
        }
    };
    let entry = of_json(&whole, &[], first.number, settings);
    let layout = if stream.line() > first.number { Layout::Grid } else { Layout::Line };
    Json::Done(Some(Box::new((Entry { layout, ..entry }, stream.fed.get()))))
}

/// Gives out the items before a fault, and passes over the lines that cannot be trusted after it.
fn after_fault(
    mut list: List,
    first: &Line,
    is_object: bool,
    fault: &serde_json::Error,
) -> (Entry, usize) {
    let stream = list.stream;
    let spills =
        stream.is_record && !list.has_list && stream.line() > first.number && list.given == 0;
    let line = if spills { first.number } else { stream.line() };
    if !spills {
        list.give_out();
    }
    let mut ahead = stream.ahead.borrow_mut();
    let begins_anew = |next: &Line| {
        let is_inner =
            next.whole.starts_with([' ', '\t', '"', ']', '}']) || next.kind == Kind::Blank;
        next.number > line && (!is_inner || !is_object && next.whole.trim_start().starts_with('{'))
    };
    let is_one_line =
        stream.is_record && first.kind != Kind::TooLong && line == first.number && !spills;
    let last = if is_one_line { None } else { ahead.skip_while(|next| !begins_anew(next)) };
    let mut fault = broken(fault);
    match last.filter(|&last| last > line) {
        Some(last) => {
            fault = format!("{}; the rest, through line {last}, is not read", fault.cause()).into()
        }
        None if !is_object || list.has_list => {
            fault = format!("{}; the rest is not read", fault.cause()).into()
        }
        None => {}
    }
    (Entry::refusal(line, fault), is_one_line.into())
}
