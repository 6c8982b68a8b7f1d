//! Splits what stands in brackets into its items, over any number of lines. It reads JSON and code
//! alike, and parses neither: that is left to whoever takes an item.

use std::sync::Arc;

use crate::input::cells::{CLOSERS, OPENERS};
use crate::input::line::{Kind, Line};
use crate::input::stream::{Stream, Wait};

pub(super) struct Item {
    pub line: usize,
    pub text: String,
}

pub(super) enum Token {
    Item(Item),
    /// The key of a member whose value is a list of boards. The list is now open.
    List,
    /// The innermost open bracket has closed.
    Close,
    /// The brackets will not close.
    Broken,
}

pub(super) struct Scanner {
    first: Arc<Line>,
    pub line: Arc<Line>,
    at: usize,
    quote: Option<u8>,
    /// The bytes of the lines taken since the stream last passed any, and where it then stood.
    held_bytes: usize,
    held_from: usize,
    most_bytes: usize,
}

fn is_opener(byte: u8) -> bool {
    OPENERS.contains(&byte.into())
}

/// Whether `next` is one more value like `first`, as in JSON Lines, rather than a part of it.
fn is_sibling(first: &Line, next: &Line) -> bool {
    let openers = |line: &Line| line.whole.bytes().take_while(|&byte| is_opener(byte)).count();
    let text = next.whole.trim_end();
    let is_closed =
        text.ends_with(CLOSERS) && text.matches(OPENERS).count() == text.matches(CLOSERS).count();
    is_closed
        && openers(first) == openers(next)
        && openers(next) > 0
        && !first.whole.trim_end().ends_with(OPENERS)
}

impl Scanner {
    /// Starts after the bracket at byte `opener` of `line`.
    pub fn new(line: &Arc<Line>, opener: usize, most_bytes: usize) -> Self {
        Self {
            first: Arc::clone(line),
            line: Arc::clone(line),
            at: opener + 1,
            quote: None,
            held_bytes: line.whole.len(),
            held_from: line.index,
            most_bytes,
        }
    }

    /// Whether that is why the brackets are [`Token::Broken`].
    pub fn is_too_long(&self) -> bool {
        self.held_bytes > self.most_bytes
    }

    /// What is left of the line.
    pub fn rest(&self) -> &str {
        self.line.whole.get(self.at..).unwrap_or_default()
    }

    /// An unclosed bracket must not swallow the next board, so a line goes on only if it shows so.
    fn next_line(&self, stream: &mut Stream) -> Option<Arc<Line>> {
        if self.line.is_cut {
            return stream.line(self.line.index + 1, Wait::Forever);
        }
        let is_open = self.line.text().trim_end().ends_with([',', '[', '{', '(', ':']);
        let is_first = self.line.number == self.first.number;
        let wait = if is_open || !is_first || stream.entries() == 0 {
            Wait::Forever
        } else {
            Wait::Briefly
        };
        let next = stream.find(self.line.index + 1, wait, |next| {
            !matches!(next.kind, Kind::Empty | Kind::Comment)
        })?;
        let is_inner = next.whole.starts_with([' ', '\t', '"', ']', '}', ')', '[', '{']);
        let is_apart = next.kind == Kind::NotText
            || !is_inner && !next.prefix().is_empty()
            || is_first && is_sibling(&self.first, &next);
        ((is_open || is_inner) && !is_apart).then_some(next)
    }

    fn next_byte(&mut self, stream: &mut Stream) -> Option<u8> {
        while self.at >= self.line.whole.len() {
            let was_cut = self.line.is_cut;
            self.line = self.next_line(stream)?;
            self.at = 0;
            if std::mem::replace(&mut self.held_from, stream.position()) < stream.position() {
                self.held_bytes = 0;
            }
            self.held_bytes += self.line.whole.len();
            if self.is_too_long() {
                return None;
            }
            if !was_cut {
                // No string runs over two lines, so a lost quote spoils only its own.
                self.quote = None;
                return Some(b'\n');
            }
        }
        self.at += 1;
        Some(self.line.whole.as_bytes()[self.at - 1])
    }

    /// The next token inside the innermost open bracket. `is_list` tells from a member's key
    /// whether to go into its value.
    pub fn next(&mut self, stream: &mut Stream, is_list: impl Fn(&[u8]) -> bool) -> Token {
        let mut text = Vec::new();
        let mut line = self.line.number;
        let mut depth = 0;
        let mut is_escaped = false;
        while let Some(byte) = self.next_byte(stream) {
            let mut is_complete = false;
            match (self.quote, byte) {
                (Some(quote), _) => {
                    self.quote = Some(quote).filter(|_| is_escaped || byte != quote);
                    is_escaped = !is_escaped && byte == b'\\';
                }
                (None, b',' | b' ' | b'\t' | b'\n') if text.is_empty() => continue,
                (None, b'#' | b'/') if self.rest().starts_with([' ', '/']) && !self.line.is_cut => {
                    self.at = self.line.whole.len();
                    continue;
                }
                (None, b'"' | b'\'') => self.quote = Some(byte),
                (None, b'[') if depth == 0 && is_list(&text) => return Token::List,
                (None, b'[' | b'{' | b'(') => depth += 1,
                (None, b']' | b'}' | b')') if depth > 0 => {
                    depth -= 1;
                    is_complete = depth == 0;
                }
                (None, b']' | b'}' | b')') if text.is_empty() => return Token::Close,
                (None, b']' | b'}' | b')' | b',') if depth == 0 => {
                    self.at -= 1;
                    return Token::Item(Item::new(line, text));
                }
                _ => {}
            }
            if text.is_empty() {
                line = self.line.number;
            }
            text.push(byte);
            if is_complete {
                return Token::Item(Item::new(line, text));
            }
        }
        Token::Broken
    }
}

impl Item {
    fn new(line: usize, text: Vec<u8>) -> Self {
        Self { line, text: String::from_utf8_lossy(text.trim_ascii_end()).into_owned() }
    }
}
