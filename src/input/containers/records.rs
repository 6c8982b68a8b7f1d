//! Records of something other than boards, as JSON or as CSV with a header. A broken one fails alone.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use csv::StringRecord;
use serde_json::Value;
use serde_json::value::RawValue;

use super::rows::{DELIMITERS, Rows, record_of};
use super::scanner::{Scanner, Token};
use crate::input::line::{Content, Kind, Line};
use crate::input::parse::record::members;
use crate::input::source::{Feed, LineReader};
use crate::input::stream::{Queues, Stream, Wait};
use crate::puzzle::excerpt;

/// So many titles and comments may stand above the records.
const MOST_TITLES: usize = 64;

pub(crate) enum Fields<'a> {
    Json(Vec<(Cow<'a, str>, &'a RawValue)>),
    Csv(&'a StringRecord, &'a StringRecord),
}

pub(crate) trait RecordSink {
    /// Whether a column of this name makes a line a header.
    fn wants(&self, column: &str) -> bool;

    fn is_title(&self, line: &str) -> bool;

    /// A record with its line, or why it cannot be read.
    fn record(&mut self, line: usize, fields: Result<Fields, String>) -> io::Result<()>;
}

impl<'a> Fields<'a> {
    /// The text under a name in any letter case, unless it is null. A list is its items, with commas or spaces between.
    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Json(members) => json_text(
                members.iter().find(|member| member.0.eq_ignore_ascii_case(name))?.1.get(),
            ),
            Self::Csv(names, row) => {
                let text =
                    row.get(names.iter().position(|known| known.eq_ignore_ascii_case(name))?)?;
                // Our own CSV keeps a spreadsheet from running such text.
                let defused =
                    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
                Some(defused.unwrap_or(text).into())
            }
        }
    }
}

fn json_text(raw: &str) -> Option<Cow<'_, str>> {
    // Without escapes it reads as it is written, which is far quicker.
    if !raw.contains('\\') {
        if let Some(items) = raw.strip_prefix("[\"").and_then(|rest| rest.strip_suffix("\"]")) {
            return Some(items.replace('"', "").into());
        }
        let inside = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        return (raw != "null").then(|| inside.unwrap_or(raw).into());
    }
    let word = |value| if let Value::String(text) = value { text } else { value.to_string() };
    Some(Cow::Owned(match serde_json::from_str(raw).ok()? {
        Value::Array(items) => Vec::from_iter(items.into_iter().map(word)).join(" "),
        other => word(other),
    }))
}

struct Records<'r, 's> {
    stream: &'r mut Stream<'s>,
    sink: &'r mut dyn RecordSink,
    most_bytes: usize,
}

/// Says whether the text is records. Fails with [`ErrorKind::OutOfMemory`] if one is over `most_bytes`.
pub(crate) fn read_records(
    feed: Feed,
    most_bytes: usize,
    sink: &mut dyn RecordSink,
) -> io::Result<bool> {
    let mut queues = Queues::default();
    queues.content = Content::Verbatim;
    let source = &mut LineReader::new(feed, most_bytes);
    let stream = &mut Stream { source, queues: &mut queues, sink: &mut Vec::new() };
    let are_records = Records { stream, sink, most_bytes }.read()?;
    queues.error.map_or(Ok(are_records), Err)
}

impl Records<'_, '_> {
    /// The next line that says something.
    fn next_line(&mut self) -> Option<Arc<Line>> {
        self.stream.skip_while(|line| line.kind == Kind::Empty || line.has_comment_mark());
        self.stream.line(self.stream.position(), Wait::Forever)
    }

    fn read(&mut self) -> io::Result<bool> {
        for _ in 0..MOST_TITLES {
            let Some(line) = self.next_line() else { break };
            if self.begins_json(&line) {
                return self.read_json().map(|()| true);
            }
            if line.is_cut {
                break;
            }
            self.stream.pass(&line);
            let near = &line.whole[..line.whole.floor_char_boundary(1 << 12)];
            let delimiter =
                near.bytes().find(|byte| DELIMITERS[..3].contains(byte)).unwrap_or(b',');
            let names =
                near.contains(char::is_alphabetic).then(|| record_of(&line, delimiter)).flatten();
            if let Some(names) =
                names.filter(|names| names.iter().any(|name| self.sink.wants(name)))
            {
                return self.read_csv(delimiter, &names).map(|()| true);
            }
            if !self.sink.is_title(near) {
                break;
            }
        }
        Ok(false)
    }

    fn begins_json(&mut self, line: &Line) -> bool {
        let is_object = |text: &str| {
            text.trim_start().strip_prefix('{').is_some_and(|rest| {
                rest.trim_start().chars().next().is_none_or(|first| "\"'}".contains(first))
            })
        };
        match line.whole.trim().strip_prefix('[') {
            Some("") => {
                self.stream.after(line, Wait::Forever).is_some_and(|next| is_object(&next.whole))
            }
            inside => is_object(inside.unwrap_or(&line.whole)),
        }
    }

    fn object(&mut self, line: usize, text: &str) -> io::Result<()> {
        let fields = members(text).map_err(|_| format!("the JSON is broken: {}", excerpt(text)));
        self.sink.record(line, fields.map(Fields::Json))
    }

    fn read_json(&mut self) -> io::Result<()> {
        // The lines that a broken value ran over are each tried alone, which keeps the time linear.
        let mut broken_until = 0;
        while let Some(line) = self.next_line() {
            let text = line.whole.trim_matches([' ', '\t', ',']);
            let whole = (!line.is_cut).then(|| members(text).ok()).flatten();
            let is_tried = line.index < broken_until || !text.starts_with(['[', '{']);
            match whole {
                Some(members) => self.sink.record(line.number, Ok(Fields::Json(members)))?,
                None if text == "]" => {}
                None if is_tried => self.object(line.number, text)?,
                None => {
                    broken_until = self.read_brackets(&line)?;
                    continue;
                }
            }
            self.stream.pass(&line);
        }
        Ok(())
    }

    /// Reads the values that begin on `first`. If they are broken, says at which line that showed.
    fn read_brackets(&mut self, first: &Arc<Line>) -> io::Result<usize> {
        let opener = first.whole.find(['[', '{']).expect("the line begins with one");
        let is_list = first.whole[opener..].starts_with('[');
        let mut scanner = Scanner::new(first, opener, self.most_bytes);
        let mut object = String::from("{");
        loop {
            match scanner.next(self.stream, |_| false) {
                Token::Item(item) if is_list => {
                    self.object(item.line, &item.text)?;
                    if let Some(before) = scanner.line.index.checked_sub(1) {
                        self.stream.pass_to(before);
                    }
                }
                Token::Item(member) => {
                    object.extend([if object.len() > 1 { "," } else { "" }, &member.text])
                }
                Token::Close => break,
                _ if scanner.is_too_long() => return Err(ErrorKind::OutOfMemory.into()),
                _ => {
                    let line = self.next_line().unwrap_or(Arc::clone(first));
                    self.stream.skip_while(|part| part.number == line.number);
                    let cause = format!("the JSON is broken: {}", excerpt(&line.whole));
                    return self
                        .sink
                        .record(line.number, Err(cause))
                        .map(|()| scanner.line.index + 1);
                }
            }
        }
        if !is_list {
            object.push('}');
            self.object(first.number, &object)?;
        }
        let rest = scanner.rest().trim_matches([' ', '\t', ',', ']']);
        if !rest.is_empty() {
            self.object(scanner.line.number, rest)?;
        }
        self.stream.pass(&scanner.line);
        Ok(0)
    }

    fn read_csv(&mut self, delimiter: u8, names: &StringRecord) -> io::Result<()> {
        let mut rows = Rows::new(delimiter);
        while let Some(first) = self.next_line() {
            if first.is_cut {
                return Err(ErrorKind::OutOfMemory.into());
            }
            let last = rows.read(&first, self.stream, [usize::MAX, self.most_bytes]);
            self.stream.pass(last.as_ref().unwrap_or(&first));
            let row = &rows.record;
            match last {
                None => self.sink.record(
                    first.number,
                    Err("a quote opens a field and does not close it".to_owned()),
                )?,
                Some(_) if row == names || row.iter().all(str::is_empty) => {}
                Some(_) => self.sink.record(first.number, Ok(Fields::Csv(names, row)))?,
            }
        }
        Ok(())
    }
}
