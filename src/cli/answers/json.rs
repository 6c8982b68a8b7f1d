//! Answers as JSON records, one after another or in a list.

use std::borrow::Cow;
use std::io::{self, Read};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use serde_with::{As, Map, Same};

use super::copier::{Copier, Heading};
use super::record;
use crate::puzzle::excerpt;

const LEAST_READ: usize = 1 << 16;

pub(super) fn begins(text: &str) -> bool {
    let after_bracket = text.trim_start().strip_prefix('[').unwrap_or(text);
    after_bracket.trim_start().starts_with('{')
}

/// An object's keys and values as they are written, which takes far less time than a map.
#[derive(Deserialize)]
#[serde(transparent)]
struct Members<'a>(
    #[serde(borrow, with = "As::<Map<Same, Same>>")] Vec<(&'a RawValue, &'a RawValue)>,
);

impl<'a> Members<'a> {
    fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        let is_named = |key: &str| {
            key.len() == name.len() + 2 && key.trim_matches('"').eq_ignore_ascii_case(name)
        };
        let raw = self.0.iter().find(|member| is_named(member.0.get()))?.1.get();
        if raw == "null" {
            return None;
        }
        // Without escapes it reads as it is written, which is far quicker.
        if !raw.contains('\\') {
            let inside = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            return Some(inside.unwrap_or(raw).into());
        }
        let word = |value: Value| match value {
            Value::String(text) => text,
            other => other.to_string(),
        };
        Some(Cow::Owned(match serde_json::from_str(raw).ok()? {
            Value::Array(moves) => moves.into_iter().map(word).collect::<Vec<_>>().join(" "),
            other => word(other),
        }))
    }
}

/// The text that has been read and not yet passed.
struct Window<R> {
    source: R,
    bytes: Vec<u8>,
    start: usize,
    line: usize,
}

impl<R: Read> Window<R> {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    fn pass(&mut self, count: usize) {
        self.line += self.rest()[..count].iter().filter(|&&byte| byte == b'\n').count();
        self.start += count;
    }

    /// Doubles it, up to `most` bytes. Says whether there was more.
    fn widen(&mut self, most: usize) -> io::Result<bool> {
        self.bytes.drain(..self.start);
        self.start = 0;
        let wanted = self.bytes.len().max(LEAST_READ).min(most.saturating_sub(self.bytes.len()));
        if wanted == 0 {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        Ok((&mut self.source).take(wanted as u64).read_to_end(&mut self.bytes)? > 0)
    }
}

/// After a broken record, reading goes on at the next line.
pub(super) fn split(source: impl Read, copier: &mut Copier) -> io::Result<()> {
    // Text with escapes is held a second time without them.
    let most = copier.longest / 2;
    let mut window = Window { source, bytes: Vec::new(), start: 0, line: 1 };
    // The lines that a broken record ran over are each tried alone, which keeps the time linear.
    let mut broken_until = 0;
    loop {
        let is_between = |byte: &&u8| byte.is_ascii_whitespace() || b"[],".contains(byte);
        window.pass(window.rest().iter().take_while(is_between).count());
        let rest = window.rest();
        let lines = || rest.split(|&byte| byte == b'\n');
        let first_line = || lines().next().unwrap_or_default();
        let text = if window.line < broken_until { first_line() } else { rest };
        let mut records = serde_json::Deserializer::from_slice(text).into_iter::<Members>();
        let record = records.next();
        let taken = records.byte_offset();
        match record {
            Some(Ok(members)) => {
                record::add(window.line, |name| members.text(name), copier)?;
                window.pass(taken);
            }
            None => {
                if !window.widen(most)? {
                    return Ok(());
                }
            }
            Some(Err(fault)) => {
                let taken = first_line().len();
                let start = String::from_utf8_lossy(&rest[..taken.min(200)]);
                let cause = format!("the JSON is broken: {}", excerpt(&start));
                let may_be_cut = lines().nth(fault.line()).is_none();
                if !may_be_cut || !window.widen(most)? {
                    let heading = Heading { is_unreadable: true, ..Heading::at(window.line) };
                    copier.add(heading, &cause)?;
                    broken_until = broken_until.max(window.line + fault.line() - 1);
                    window.pass(taken);
                }
            }
        }
    }
}
