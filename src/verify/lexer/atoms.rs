//! Splits a text into words and marks, and passes over comments, Markdown and LaTeX.

use foldhash::HashSet;

use crate::puzzle::notation::runs;
use crate::puzzle::{Board, Direction, Puzzle, escaped};

/// What only dresses or separates the moves.
const DECORATION: &str = "*_`$~{}[]\"'‘’“”«»!#/\\•·✓✔✅\u{fe0f}\u{feff}-–—−⇒⟹";
pub(in crate::verify) const LATEX_DECORATION: [&str; 18] = [
    "boxed",
    "fbox",
    "text",
    "textbf",
    "textit",
    "texttt",
    "textrm",
    "mathrm",
    "mathbf",
    "mathtt",
    "mathsf",
    "quad",
    "qquad",
    "left",
    "right",
    "to",
    "Rightarrow",
    "implies",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atom<'a> {
    /// Letters and digits, or a label that has other characters.
    Word(&'a str),
    Arrow(Direction),
    /// `+2` or `-1`.
    Signed(isize),
    /// One of `,.:()|`. A semicolon is a comma, and an equals sign a colon.
    Mark(u8),
    LineEnd,
    Unknown(&'a str),
}

/// The labels that would otherwise be taken for decoration, such as `*`, as they are written.
#[derive(Default)]
pub(super) struct OddLabels {
    texts: HashSet<String>,
    /// In bytes, the longest first.
    lengths: Vec<usize>,
}

impl OddLabels {
    pub fn of(puzzle: Option<&Puzzle>) -> Self {
        let texts: HashSet<_> = match puzzle.map(|puzzle| &puzzle.board) {
            Some(Board::Tiles(_)) => return Self::default(),
            Some(Board::Blocks(board)) => {
                let labels = board.pieces.iter().map(|piece| &piece.label);
                let odd = labels.filter(|label| !label.chars().all(char::is_alphanumeric));
                odd.map(|label| escaped(label).into_owned()).collect()
            }
            None => ["*", "_", "$", "@"].into_iter().map(String::from).collect(),
        };
        let mut lengths: Vec<_> = texts.iter().map(String::len).collect();
        lengths.sort_unstable_by(|one, other| other.cmp(one));
        lengths.dedup();
        Self { texts, lengths }
    }

    /// The bytes of the label that begins `text`, if a direction follows it.
    fn at_start_of(&self, text: &str) -> Option<usize> {
        self.lengths.iter().copied().find(|&bytes| {
            text.split_at_checked(bytes)
                .is_some_and(|(label, rest)| begins_with_way(rest) && self.texts.contains(label))
        })
    }
}

/// A copy looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Atoms<'a> {
    pub rest: &'a str,
    odd_labels: &'a OddLabels,
}

pub(in crate::verify) fn arrow(text: &str) -> Option<Direction> {
    Some(match text {
        "↑" | "⬆" | "^" | "uparrow" => Direction::Up,
        "↓" | "⬇" | "downarrow" => Direction::Down,
        "←" | "⬅" | "<" | "leftarrow" => Direction::Left,
        "→" | "➡" | "⟶" | ">" | "rightarrow" | "longrightarrow" => Direction::Right,
        _ => return None,
    })
}

/// Whether the text goes on as a move does after its label: `:R`, `+1` or ` up`.
fn begins_with_way(text: &str) -> bool {
    match text.as_bytes() {
        [b':', letter, ..] => Direction::from_letter(char::from(*letter)).is_some(),
        [b'+' | b'-', digit, ..] => digit.is_ascii_digit(),
        [b' ', ..] => Direction::ALL.iter().any(|way| text[1..].starts_with(way.name())),
        _ => false,
    }
}

impl<'a> Atoms<'a> {
    pub fn new(text: &'a str, odd_labels: &'a OddLabels) -> Self {
        Self { rest: text, odd_labels }
    }

    pub fn peek(mut self) -> Option<Atom<'a>> {
        self.next()
    }

    /// Takes the next atom if `test` makes something of it.
    pub fn take_if<T>(&mut self, test: impl FnOnce(Atom<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = test(ahead.next()?)?;
        *self = ahead;
        Some(found)
    }

    fn split_off(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn split_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.split_off(self.rest.find(|letter| !test(letter)).unwrap_or(self.rest.len()))
    }

    /// The `text` of a fence that opens with ```` ```text ````.
    fn skip_language(&mut self) {
        let after = self.rest.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let language = &self.rest[..self.rest.len() - after.len()];
        if after.starts_with('\n') && runs(language).is_err() && language != "unsolvable" {
            self.rest = after;
        }
    }

    fn word(&mut self) -> Atom<'a> {
        let start = self.rest;
        let word = self.split_while(char::is_alphanumeric);
        let is_fraction = matches!(self.rest.as_bytes(), [b'.', b'0'..=b'9', ..])
            && word.ends_with(|last: char| last.is_ascii_digit());
        if is_fraction {
            let fraction = self.split_while(|letter| letter == '.' || letter.is_alphanumeric());
            return Atom::Unknown(&start[..word.len() + fraction.len()]);
        }
        Atom::Word(word)
    }
}

impl<'a> Iterator for Atoms<'a> {
    type Item = Atom<'a>;

    fn next(&mut self) -> Option<Atom<'a>> {
        loop {
            if let Some(bytes) = self.odd_labels.at_start_of(self.rest) {
                return Some(Atom::Word(self.split_off(bytes)));
            }
            let first = self.rest.chars().next()?;
            if first.is_alphanumeric() {
                return Some(self.word());
            }
            let start = self.rest;
            let mark = self.split_off(first.len_utf8());
            let second = self.rest.bytes().next().unwrap_or_default();
            return Some(match first {
                ' ' => continue,
                '\n' => Atom::LineEnd,
                // Two marks begin a heading, which may hold moves.
                '#' if second == b'#' => {
                    self.split_while(|mark| mark == '#');
                    continue;
                }
                '#' | '/' if start.starts_with("# ") || start.starts_with("//") => {
                    self.split_while(|letter| letter != '\n');
                    continue;
                }
                '`' if start.starts_with("```") => {
                    self.split_while(|mark| mark == '`');
                    self.skip_language();
                    continue;
                }
                '-' | '=' if second == b'>' => {
                    self.split_off(1);
                    continue;
                }
                ',' | '.' | ':' | '(' | ')' | '|' => Atom::Mark(first as u8),
                ';' | '，' | '、' => Atom::Mark(b','),
                '=' | '：' => Atom::Mark(b':'),
                '+' | '-' | '−' | '–' if second.is_ascii_digit() => {
                    let digits = self.split_while(|digit| digit.is_ascii_digit());
                    match digits.parse::<isize>() {
                        Ok(cells) => Atom::Signed(if first == '+' { cells } else { -cells }),
                        Err(_) => Atom::Unknown(digits),
                    }
                }
                '\\' if second.is_ascii_alphabetic() => {
                    let name = self.split_while(|letter| letter.is_ascii_alphabetic());
                    if LATEX_DECORATION.contains(&name) {
                        continue;
                    }
                    arrow(name).map_or(Atom::Unknown(&start[..=name.len()]), Atom::Arrow)
                }
                // Bullets, and the corners and edges of a drawn box.
                '+' | '─'..='╿' => continue,
                _ if first.is_whitespace() || DECORATION.contains(first) => continue,
                _ => arrow(mark).map_or(Atom::Unknown(mark), Atom::Arrow),
            });
        }
    }
}
