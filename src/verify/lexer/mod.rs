//! The one lexer of moves, for every notation. It knows the puzzle's labels, but not its position.

mod atoms;
mod route;
mod vocabulary;
mod words;

use smallvec::SmallVec;

use atoms::{Atom, Atoms};
pub(super) use atoms::{LATEX_DECORATION, arrow};
pub(super) use vocabulary::Vocabulary;
use words::{Meaning, meaning};
pub(super) use words::{Verdict, verdict};

use crate::puzzle::notation::runs;
use crate::puzzle::{Direction, Notation};

/// A direction, and the cells that it goes.
pub(super) type Leg = (Direction, usize);

/// Where a direction has a [`Notation`], its sentence says whether the blank or a tile moves.
pub(super) enum Token<'a> {
    /// A tile, or a count.
    Number {
        value: usize,
        is_alone_on_line: bool,
    },
    /// Directions alone, in one word of letters.
    Letters(&'a str, Option<Notation>),
    Way(Leg, Option<Notation>),
    /// A tile or a block with its route. One that `may_split` stands for as many moves as the metric needs.
    Named {
        name: &'a str,
        legs: SmallVec<[Leg; 2]>,
        may_split: bool,
    },
    /// Rush Hour's `B+1` or `B-2`.
    Signed(&'a str, isize),
    /// How many moves the answer says that it has.
    Count(usize),
    /// What stands in brackets after a move.
    Aside(&'a str),
    Unreadable(&'a str),
}

/// An arrow to the right is a move among other arrows, but only a separator between other moves.
fn has_separating_arrows(atoms: Atoms) -> bool {
    if atoms.rest.is_ascii() && !atoms.rest.contains(['>', '\\']) {
        return false;
    }
    let mut follows_word = false;
    for atom in atoms {
        match atom {
            Atom::Arrow(Direction::Right) if follows_word => follows_word = false,
            Atom::Arrow(_) | Atom::Word("v") => return false,
            Atom::Word(_) | Atom::Signed(_) => follows_word = true,
            _ => {}
        }
    }
    follows_word
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(atom: Atom) -> Option<usize> {
    match atom {
        Atom::Word(word) if is_number(word) => word.parse().ok(),
        _ => None,
    }
}

fn meaning_of(atom: Atom) -> Option<Meaning> {
    if let Atom::Word(word) = atom { meaning(word) } else { None }
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    vocabulary: &'a Vocabulary<'a>,
    atoms: Atoms<'a>,
    has_separating_arrows: bool,
    /// The last number of a numbered list.
    ordinal: usize,
    moves: usize,
    line_has_move: bool,
    is_line_start: bool,
    is_in_brackets: bool,
    mover: Option<Notation>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, vocabulary: &'a Vocabulary<'a>) -> Self {
        let atoms = vocabulary.atoms(text);
        Self {
            vocabulary,
            atoms,
            has_separating_arrows: has_separating_arrows(atoms),
            ordinal: 0,
            moves: 0,
            line_has_move: false,
            is_line_start: true,
            is_in_brackets: false,
            mover: None,
        }
    }

    fn bare_number(&self, value: usize) -> Token<'a> {
        let ends_line = || self.atoms.peek().is_none_or(|next| next == Atom::LineEnd);
        Token::Number { value, is_alone_on_line: self.is_line_start && ends_line() }
    }

    /// A direction that is spelt out or drawn, and so cannot be a label.
    fn clear_way(&self, atom: Atom) -> Option<Direction> {
        match (atom, meaning_of(atom)) {
            (Atom::Arrow(Direction::Right), _) if self.has_separating_arrows => None,
            (Atom::Arrow(way), _) | (_, Some(Meaning::Way(way))) => Some(way),
            _ => None,
        }
    }

    /// Passes over `marks`, and over the words that may join the parts of one move.
    fn skip_joints(&mut self, marks: &[u8]) {
        let is_joint = |atom| match (atom, meaning_of(atom)) {
            (Atom::Mark(mark), _) => marks.contains(&mark),
            (Atom::Word(word), Some(Meaning::Filler | Meaning::Moves)) => {
                !self.vocabulary.has_label(word)
            }
            _ => false,
        };
        while self.atoms.take_if(|atom| is_joint(atom).then_some(())).is_some() {}
    }

    /// Runs `read` on a copy, and goes on from there if it finds something.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn is_before_ordinal(&self) -> bool {
        let mut ahead = *self;
        ahead.atoms.next().and_then(number).is_some_and(|value| ahead.takes_ordinal(value))
    }

    /// After a number: whether it numbers a list, as in `3. up`, `3) up` or `| 3 | up |`.
    fn takes_ordinal(&mut self, value: usize) -> bool {
        let is_next_in_list = value == self.ordinal + 1 && (self.ordinal > 0 || self.moves == 0);
        let taken = self.attempt(|ahead| {
            let is_spaced =
                ahead.atoms.rest.as_bytes().get(1).is_none_or(|next| !next.is_ascii_alphabetic());
            let is_ordinal = match ahead.atoms.next()? {
                Atom::Mark(b'.' | b')') => {
                    is_next_in_list || ahead.is_line_start && !ahead.is_in_brackets
                }
                Atom::Mark(b':') => is_next_in_list && is_spaced,
                Atom::Mark(b'|') => {
                    let is_tile_next = ahead.vocabulary.is_of_tiles()
                        && ahead.atoms.peek().and_then(number).is_some();
                    is_next_in_list && ahead.is_line_start && !is_tile_next
                }
                _ => false,
            };
            (is_ordinal && ahead.atoms.peek().is_some_and(|atom| atom != Atom::LineEnd))
                .then_some(())
        });
        if taken.is_some() {
            self.ordinal = value;
            self.is_in_brackets = false;
        }
        taken.is_some()
    }

    fn after_number(&mut self, word: &'a str) -> Option<Token<'a>> {
        let Ok(value) = word.parse() else { return Some(Token::Unreadable(word)) };
        if matches!(self.atoms.rest.as_bytes(), [] | [b'\n', ..]) {
            return Some(self.bare_number(value));
        }
        if self.takes_ordinal(value) {
            return None;
        }
        let is_blank = matches!(self.atoms.peek(), Some(Atom::Word("and" | "with")))
            || self.atoms.peek().is_some_and(|atom| self.clear_way(atom).is_some());
        if value == 0 && is_blank && !self.vocabulary.has_label(word) {
            self.mover = Some(Notation::Blank);
            return None;
        }
        let may_be_name = self.vocabulary.has_tile(value) || self.vocabulary.has_label(word);
        if may_be_name && let Some(token) = self.route(word) {
            return Some(token);
        }
        let is_unit =
            |atom| matches!(meaning_of(atom)?, Meaning::Moves | Meaning::Steps).then_some(());
        let is_singular = matches!(self.atoms.peek(), Some(Atom::Word("move" | "Move")));
        if (value == 1 || !is_singular) && self.atoms.take_if(is_unit).is_some() {
            return Some(Token::Count(value));
        }
        Some(self.bare_number(value))
    }

    /// A word that may be a block's label, with its route.
    fn labelled(&mut self, word: &'a str) -> Option<Token<'a>> {
        let vocabulary = self.vocabulary;
        if vocabulary.is_of_tiles() {
            return None;
        }
        let is_joined = matches!(self.atoms.rest.as_bytes(), [b':', b'A'..=b'z', ..] | [b'+', ..]);
        let is_short = word.chars().count() == 1 || word.starts_with('%');
        // `D L` is two moves of a lone blank, but `D left` is a piece and its way.
        let is_way = vocabulary.has_one_blank
            && runs(word).is_ok()
            && !is_joined
            && !self.atoms.peek().is_some_and(|next| {
                (word.len() == 1 || vocabulary.has_label(word))
                    && (matches!(next, Atom::Signed(_)) || self.clear_way(next).is_some())
            });
        let is_known = meaning(word).is_some();
        if is_way || !(vocabulary.has_label(word) || !is_known && (is_short || is_joined)) {
            return None;
        }
        self.route(word)
    }

    /// `XR3`, as Rush Hour's cards have it.
    fn fused(&mut self, word: &'a str) -> Option<Token<'a>> {
        let (label, letters) = word.split_at_checked(1)?;
        let is_fused = !self.vocabulary.has_one_blank && self.vocabulary.has_label(label);
        is_fused.then(|| self.lettered_route(label, letters))?
    }

    /// `Length: 8` or `number of moves = 8`, after the first word.
    fn stated_count(&mut self) -> Option<Token<'a>> {
        self.attempt(|ahead| {
            let is_joint = |atom| {
                let is_word = matches!(
                    meaning_of(atom),
                    Some(Meaning::Filler | Meaning::Moves | Meaning::Steps | Meaning::Length)
                );
                (is_word || atom == Atom::Mark(b':')).then_some(())
            };
            while ahead.atoms.take_if(is_joint).is_some() {}
            let count = ahead.atoms.next().and_then(number)?;
            // In `tile number 5 up` and `minimum moves: 5 8`, it is a tile.
            let mut further = *ahead;
            further.skip_joints(b",");
            let goes_on = further.atoms.peek().is_some_and(|next| {
                number(next).is_some()
                    || ahead.atoms.peek().and_then(|next| ahead.clear_way(next)).is_some()
            });
            (!goes_on).then_some(Token::Count(count))
        })
    }

    fn after_word(&mut self, word: &'a str, before: Atoms<'a>) -> Option<Token<'a>> {
        let bare_leg = |tokens: &mut Self| {
            let leg = tokens.attempt(|ahead| {
                ahead.atoms = before;
                ahead.leg(false)
            })?;
            Some(Token::Way(leg, tokens.mover))
        };
        if is_number(word) {
            let has_unit = !self.atoms.rest.starts_with(['\n', ','])
                && matches!(
                    self.atoms.peek().and_then(meaning_of),
                    Some(Meaning::Cells | Meaning::Steps)
                );
            return has_unit.then(|| bare_leg(self)).flatten().or_else(|| self.after_number(word));
        }
        if let Some(token) = self.labelled(word).or_else(|| self.fused(word)) {
            return Some(token);
        }
        if word == "v" {
            return Some(Token::Way((Direction::Down, 1), self.mover));
        }
        let Some(meaning) = meaning(word) else {
            let is_letters = self.vocabulary.has_one_blank && runs(word).is_ok();
            return Some(if is_letters {
                Token::Letters(word, self.mover)
            } else {
                Token::Unreadable(word)
            });
        };
        match meaning {
            Meaning::Way(_) | Meaning::Number(_) | Meaning::Times(_) => {
                return bare_leg(self).or(Some(Token::Unreadable(word)));
            }
            Meaning::Red => return self.route(self.vocabulary.red_car()?),
            Meaning::Length => return self.stated_count(),
            Meaning::Blank => self.mover = Some(Notation::Blank),
            Meaning::Tile => self.mover = self.mover.or(Some(Notation::Tile)),
            Meaning::Pushing => _ = self.atoms.take_if(number),
            Meaning::Heading if self.is_line_start => _ = self.atoms.take_if(number),
            Meaning::Heading => {
                _ = self.attempt(|ahead| {
                    ahead.atoms.take_if(number)?;
                    ahead.atoms.take_if(|atom| (atom == Atom::Mark(b':')).then_some(()))
                })
            }
            Meaning::Filler | Meaning::Moves | Meaning::Steps | Meaning::Cells => {}
        }
        None
    }

    /// Most answers to tiles are nothing but numbers, which need none of the looking ahead.
    #[inline]
    fn plain_number(&mut self) -> Option<Token<'a>> {
        let bytes = self.atoms.rest.as_bytes();
        let digits = bytes.iter().take(5).take_while(|byte| byte.is_ascii_digit()).count();
        let ([b' ' | b',', b'0'..=b'9', ..], 1..) = (&bytes[digits..], digits) else { return None };
        let value =
            bytes[..digits].iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
        self.atoms.rest = &self.atoms.rest[digits + 1..];
        Some(Token::Number { value, is_alone_on_line: false })
    }

    /// Nor does `A:RR` in a list of its like, which is how blocks' answers are written.
    #[inline]
    fn plain_route(&mut self) -> Option<Token<'a>> {
        let rest = self.atoms.rest;
        let [b'A'..=b'z', b':', letters @ ..] = rest.as_bytes() else { return None };
        let cells = letters.iter().take(8).take_while(|byte| b"UDLR".contains(byte)).count();
        let ([b' ' | b',', b'A'..=b'z', b':', ..], 1..) = (&letters[cells..], cells) else {
            return None;
        };
        let (name, next) = (&rest[..1], &rest[cells + 3..]);
        if !self.vocabulary.has_label(name) || !self.vocabulary.has_label(&next[..1]) {
            return None;
        }
        let legs = runs(&rest[2..2 + cells]).ok()?.collect();
        self.atoms.rest = next;
        Some(Token::Named { name, legs, may_split: false })
    }

    fn after_atom(&mut self, atom: Atom<'a>, before: Atoms<'a>) -> Option<Token<'a>> {
        match atom {
            Atom::Word(word) => return self.after_word(word, before),
            // A quotation's mark.
            Atom::Arrow(Direction::Right)
                if self.is_line_start && before.rest.starts_with("> ") => {}
            Atom::Arrow(_) => return Some(Token::Way((self.clear_way(atom)?, 1), self.mover)),
            // The dashes of `5-8-7` only separate tiles.
            Atom::Signed(value @ ..0)
                if self.line_has_move
                    && before.rest.starts_with('-')
                    && self.vocabulary.is_of_tiles() =>
            {
                return Some(self.bare_number(value.unsigned_abs()));
            }
            Atom::Signed(_) | Atom::Unknown(_) => {
                let taken = before.rest.len() - self.atoms.rest.len();
                return Some(Token::Unreadable(before.rest[..taken].trim()));
            }
            Atom::Mark(b'(') if self.line_has_move && !self.is_in_brackets => return self.aside(),
            Atom::Mark(b'(') => self.is_in_brackets = true,
            Atom::Mark(_) => {}
            Atom::LineEnd => {
                self.line_has_move = false;
                self.is_line_start = true;
                self.is_in_brackets = false;
                self.mover = None;
            }
        }
        None
    }

    /// After an opening bracket that follows a move on its line.
    fn aside(&mut self) -> Option<Token<'a>> {
        let line = &self.atoms.rest[..self.atoms.rest.floor_char_boundary(200)];
        let (inside, _) = line.split_once(')').filter(|(inside, _)| !inside.contains('\n'))?;
        self.atoms.rest = &self.atoms.rest[inside.len() + 1..];
        Some(Token::Aside(inside))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        while !self.vocabulary.is_cancelled() {
            let before = self.atoms;
            let plain = if self.vocabulary.is_of_tiles() {
                self.plain_number()
            } else {
                self.plain_route()
            };
            let token = match plain {
                Some(_) => plain,
                None => self.atoms.next().map(|atom| self.after_atom(atom, before))?,
            };
            if let Some(token) = token {
                let is_move = !matches!(token, Token::Count(_) | Token::Aside(_));
                self.moves += usize::from(is_move);
                self.line_has_move |= is_move;
                self.is_line_start = false;
                return Some(token);
            }
        }
        None
    }
}
