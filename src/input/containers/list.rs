//! A value in brackets, as JSON or code: one board, a record, or a list of either.

use std::sync::Arc;

use super::scanner::{Item, Scanner, Token};
use crate::input::cells::{CLOSERS, OPENERS, numbers, split_arrow};
use crate::input::entry::{Entry, Layout, Reading};
use crate::input::line::{Line, TOO_LONG};
use crate::input::names::{self, Name};
use crate::input::parse::record::{self, Shared};
use crate::input::parse::{Passage, one_line};
use crate::input::prose::is_board_word;
use crate::input::settings::Settings;
use crate::input::stream::Stream;
use crate::puzzle::{MAX_SIDE, PuzzleError};

/// An object's list waits while it is this short, since its goal or its size may follow it.
const HELD_BYTES: usize = 1 << 20;

pub(in crate::input) enum Value {
    /// Its entries have been given out, and its lines passed.
    Done,
    /// The text of one board, which ends on this line.
    Board(String, Arc<Line>),
}

pub(in crate::input) struct Brackets<'r, 's> {
    pub stream: &'r mut Stream<'s>,
    pub settings: &'r Settings,
    /// With the members of the object that holds the list, once they are read.
    pub shared: Shared,
    pub emit: &'r mut dyn FnMut(&mut Stream, Entry),
}

/// The items of a list that are not given out yet.
#[derive(Default)]
struct Items {
    held: Vec<Item>,
    bytes: usize,
    given: usize,
}

/// Where the bracket round the cells is, past any `np.array(`, `new int[][]` or `[2][8]int`.
fn opener(line: &Line) -> Option<usize> {
    let text = line.text();
    let is_value = |&(at, bracket): &(usize, &str)| {
        let inside = &text[at + 1..];
        let is_call = bracket == "("
            && text[..at].ends_with(char::is_alphanumeric)
            && inside.trim_start().starts_with(OPENERS);
        let is_type = bracket == "["
            && inside.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(']')
            && inside.contains('{');
        !is_call && !is_type
    };
    let (at, _) = text.match_indices(OPENERS).find(is_value)?;
    let is_code = |letter: char| letter.is_alphanumeric() || " \t._!([]".contains(letter);
    let before = text[..at].trim_start();
    let has_id = before.starts_with(|first: char| first.is_ascii_digit());
    (before.chars().all(is_code) && !has_id).then_some(line.prefix().len() + at)
}

fn is_member(item: &Item) -> bool {
    item.text.starts_with(['"', '\'']) && item.text.contains(':')
}

fn is_record(item: &Item) -> bool {
    item.text.starts_with('{') && item.text[1..].trim_start().starts_with(['"', '\'', '}'])
}

/// Whether an item looks like a whole board, sound or not, more than like a row or a cell.
fn is_like_board(item: &Item) -> bool {
    let text = item.text.trim_matches(['"', '\'']);
    let is_nested = text.matches(OPENERS).nth(1).is_some() && !text.contains("int64(");
    let is_whole = |cells: Vec<u32>| {
        cells.len() > 3
            && cells.iter().filter(|&&cell| cell as usize > cells.len()).count() <= cells.len() / 8
    };
    is_record(item)
        || is_nested
        || text.contains('/')
        || split_arrow(text).is_some()
        || !text.contains([' ', ',']) && text.len() > 7 && is_board_word(text)
        || numbers(text).is_some_and(is_whole)
}

fn joined(items: &[Item]) -> String {
    Vec::from_iter(items.iter().map(|item| item.text.as_str())).join(",")
}

fn names_list(key: &[u8]) -> bool {
    key.len() < 40
        && key.contains(&b':')
        && names::LIST.contains(&names::plain(&String::from_utf8_lossy(key)).as_str())
}

impl Brackets<'_, '_> {
    /// Reads the value that `first` begins, if it begins one.
    pub fn read(mut self, first: &Arc<Line>) -> Option<Value> {
        let text = first.text().trim();
        let may_list = || {
            let ends_with_name = |key: &str| {
                names::LIST.iter().any(|name| {
                    key.get(key.len().wrapping_sub(name.len())..)
                        .is_some_and(|end| end.eq_ignore_ascii_case(name))
                })
            };
            text.contains('[') && text.split('"').any(ends_with_name)
        };
        if text.starts_with("{\"") && text.ends_with('}') && !first.is_cut && !may_list() {
            return Some(self.finish(first, self.record(text, first.number)));
        }
        let mut scanner = Scanner::new(first, opener(first)?, self.settings.longest_line());
        let mut items = Items::default();
        let mut listed = None;
        let is_closed = loop {
            match scanner.next(self.stream, names_list) {
                Token::Item(item)
                    if is_member(&item) && first.whole.contains('{') && items.given == 0 =>
                {
                    items.held.push(item)
                }
                Token::Item(item) => self.add(&mut items, item, &scanner, 0),
                Token::List => {
                    self.share(&items.held);
                    if !self.read_list(&mut scanner, listed.get_or_insert_default()) {
                        break false;
                    }
                }
                Token::Close => break true,
                Token::Broken => break false,
            }
        };
        // After the value, code may close its calls and name a type.
        let rest = scanner.rest().trim_start_matches(|letter: char| {
            CLOSERS.contains(&letter) || ",; \t".contains(letter)
        });
        let is_idle = rest.starts_with(['#', '/'])
            || rest.starts_with("dtype=")
            || rest.starts_with("device=");
        let rest = if is_idle { "" } else { rest };
        let last = &scanner.line;
        let is_object = items.held.first().is_some_and(is_member);
        let mut list = match listed {
            Some(list) => {
                let late = items.held.iter().filter(|member| self.is_new_setting(member)).count();
                self.share(&items.held);
                if list.given > 0 && late > 0 {
                    let cause = "a goal or a size must come before a long list, whose first boards were read without it";
                    (self.emit)(self.stream, Entry::refusal(last.number, cause));
                }
                list
            }
            None if is_closed && is_object => {
                let entry =
                    self.record(&format!("{{{}}}{rest}", joined(&items.held)), first.number);
                let layout = if last.number > first.number { Layout::Grid } else { Layout::Line };
                return Some(self.finish(last, Entry { layout, ..entry }));
            }
            None if items.given > 0 => items,
            None if !is_object
                && (is_closed || items.held.len() > 1)
                && self.holds_boards(&items.held) =>
            {
                items
            }
            None if is_closed => {
                return Some(Value::Board(
                    format!("[{}] {rest}", joined(&items.held)),
                    Arc::clone(last),
                ));
            }
            None => Items::default(),
        };
        self.give_out(&mut list);
        if is_closed && rest.is_empty() {
            self.stream.pass(last);
            return Some(Value::Done);
        }
        let too_long = format!("the value is {TOO_LONG}");
        let cause = match (is_closed, list.given) {
            _ if scanner.is_too_long() => &too_long,
            (true, _) => "text follows the list, and is not read",
            (false, 0) if is_object || text.starts_with("{\"") => {
                "the JSON is broken: its brackets do not match"
            }
            (false, 0) => "the brackets do not match",
            (false, _) => "the brackets do not match, so the rest of the list is not read",
        };
        let line = if list.given == 0 { first.number } else { last.number };
        self.stream.pass(last);
        self.stream.skip_while(|part| part.number == last.number);
        Some(self.finish(last, Entry::refusal(line, cause)))
    }

    fn finish(&mut self, last: &Line, entry: Entry) -> Value {
        self.stream.pass(last);
        (self.emit)(self.stream, entry);
        Value::Done
    }

    fn record(&self, object: &str, line: usize) -> Entry {
        record::of_json(object, &self.shared, line, self.settings)
    }

    /// Reads the list of an object, and says whether it closes.
    fn read_list(&mut self, scanner: &mut Scanner, items: &mut Items) -> bool {
        loop {
            match scanner.next(self.stream, |_| false) {
                Token::Item(item) => self.add(items, item, scanner, HELD_BYTES),
                token => return matches!(token, Token::Close),
            }
        }
    }

    /// Items are held while they could be the rows or cells of one board, and up to `most_bytes`.
    fn add(&mut self, items: &mut Items, item: Item, scanner: &Scanner, most_bytes: usize) {
        let is_cell =
            item.text.len() < 9 || !item.text.contains([',', ' ', '"']) && item.text.contains('(');
        let most_parts = if is_cell { MAX_SIDE * MAX_SIDE } else { MAX_SIDE };
        let is_list = items.given > 0 || is_record(&item) || items.held.len() >= most_parts;
        items.bytes += item.text.len();
        items.held.push(item);
        if is_list && items.bytes > most_bytes {
            if let Some(before) = scanner.line.index.checked_sub(1) {
                self.stream.pass_to(before);
            }
            self.give_out(items);
        }
    }

    fn is_new_setting(&self, member: &Item) -> bool {
        let key = member.text.split(':').next().unwrap_or_default();
        let is_setting = names::is_setting(&names::plain(key))
            || Name::of(key).is_some_and(|name| name.is_goal() && name.is_exact);
        is_setting && self.shared.iter().all(|(known, _)| names::plain(known) != names::plain(key))
    }

    /// Takes the members of the object that holds a list as true of each of its boards.
    fn share(&mut self, members: &[Item]) {
        for member in members {
            let object = format!("{{{}}}", member.text);
            match record::members(&object) {
                Ok(members) => self.shared.extend(
                    members.into_iter().map(|(name, raw)| (name.into_owned(), raw.to_owned())),
                ),
                Err(fault) => (self.emit)(self.stream, Entry::refusal(member.line, fault)),
            }
        }
    }

    /// Whether the items are boards, not the rows or cells of one.
    fn holds_boards(&self, items: &[Item]) -> bool {
        2 * items.iter().filter(|item| is_like_board(item)).count() > items.len()
            && (items.len() == 1 || self.board(&format!("[{}]", joined(items)), 0).is_err())
    }

    fn board(&self, text: &str, line: usize) -> Reading {
        let start = Passage::text(line, text);
        record::statement(&self.shared, &start, false, line)?.read(start, self.settings)
    }

    fn item(&self, item: &Item) -> Entry {
        if is_record(item) {
            return self.record(&item.text, item.line);
        }
        let string = serde_json::from_str::<String>(&item.text);
        let text = string.as_deref().unwrap_or(item.text.trim_matches('\''));
        if text.starts_with(OPENERS) {
            return Entry::new(item.line, Layout::Line, self.board(text, item.line));
        }
        one_line::entry(text, item.line, &self.shared, self.settings)
    }

    fn give_out(&mut self, items: &mut Items) {
        for item in items.held.drain(..) {
            items.given += 1;
            let entry = self.item(&item);
            let place = |fault: PuzzleError| fault.within(&format!("in item {}", items.given));
            (self.emit)(self.stream, Entry { board: entry.board.map_err(place), ..entry });
        }
    }
}
