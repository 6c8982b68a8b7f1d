//! The directions and distances of one move: `left 2`, `two cells up`, `:DL` or `+1`.

use smallvec::SmallVec;

use super::atoms::Atom;
use super::words::Meaning;
use super::{Leg, Token, Tokens, is_number, meaning_of, number};
use crate::puzzle::MAX_SIDE;
use crate::puzzle::notation::{LONGEST_ROUTE, runs};

impl<'a> Tokens<'a> {
    /// `2`, `two cells`, `by 2`, `x2` or `twice`. A bare number counts only if `may_be_bare`.
    fn distance(&mut self, may_be_bare: bool) -> Option<usize> {
        if self.is_before_piece() {
            return None;
        }
        self.attempt(|ahead| {
            ahead.atoms.take_if(|atom| matches!(atom, Atom::Word("by" | "x")).then_some(()));
            let atom = ahead.atoms.next()?;
            let (cells, is_whole) = match (atom, meaning_of(atom)) {
                (_, Some(Meaning::Times(cells))) => (cells, true),
                (_, Some(Meaning::Number(cells))) => (cells, false),
                (Atom::Word(word), _) if word.starts_with('x') => (word[1..].parse().ok()?, true),
                _ => (number(atom)?, false),
            };
            let is_unit = |atom| match meaning_of(atom)? {
                Meaning::Cells | Meaning::Steps => Some(()),
                _ => (atom == Atom::Word("step")).then_some(()),
            };
            let has_unit = ahead.atoms.take_if(is_unit).is_some();
            let counts_moves = ahead.atoms.peek() == Some(Atom::Word("moves"));
            let is_distance = is_whole || has_unit || may_be_bare && !counts_moves;
            (is_distance && (1..=MAX_SIDE).contains(&cells)).then_some(cells)
        })
    }

    /// Whether the next word begins another move, as `8` does in `5 up 8 left`.
    fn is_before_piece(&self) -> bool {
        let mut ahead = *self;
        let Some(Atom::Word(word)) = ahead.atoms.next() else { return false };
        let is_tile = self.vocabulary.is_of_tiles() && is_number(word);
        (is_tile || self.vocabulary.has_label(word))
            && ahead.atoms.next().is_some_and(|atom| {
                matches!(atom, Atom::Mark(b':') | Atom::Signed(_)) || self.clear_way(atom).is_some()
            })
    }

    /// `left`, `left 2` or `2 cells left`. `is_named` says that a piece's name came before it.
    pub(super) fn leg(&mut self, is_named: bool) -> Option<Leg> {
        self.attempt(|ahead| {
            let before = ahead.distance(is_named && !ahead.vocabulary.is_of_tiles());
            ahead.skip_joints(b"");
            let atom = ahead.atoms.next()?;
            let way = ahead.clear_way(atom)?;
            let names_tile = is_named && ahead.vocabulary.is_of_tiles();
            let is_lone_arrow = !is_named && matches!(atom, Atom::Arrow(_));
            let may_be_bare = !names_tile && !is_lone_arrow && !ahead.is_before_ordinal();
            Some((way, before.or_else(|| ahead.distance(may_be_bare)).unwrap_or(1)))
        })
    }

    /// The route that follows the name of a piece.
    pub(super) fn route(&mut self, name: &'a str) -> Option<Token<'a>> {
        self.attempt(|ahead| {
            ahead.skip_joints(b":,(|");
            let is_of_tiles = ahead.vocabulary.is_of_tiles();
            if let Some(first) = ahead.leg(true) {
                let mut legs = SmallVec::from_iter([first]);
                while !is_of_tiles
                    && legs.len() <= LONGEST_ROUTE
                    && let Some(leg) = ahead.attempt(|further| {
                        further.skip_joints(b",");
                        further.leg(true)
                    })
                {
                    legs.push(leg);
                }
                return Some(Token::Named { name, legs, may_split: true });
            }
            match ahead.atoms.next()? {
                Atom::Signed(cells) if !is_of_tiles => Some(Token::Signed(name, cells)),
                Atom::Word(letters) => ahead.lettered_route(name, letters),
                _ => None,
            }
        })
    }

    pub(super) fn lettered_route(&mut self, name: &'a str, letters: &str) -> Option<Token<'a>> {
        let mut legs: SmallVec<[Leg; 2]> = runs(letters).ok()?.take(LONGEST_ROUTE + 1).collect();
        let mut may_split = letters.ends_with(|last: char| last.is_ascii_digit());
        if self.vocabulary.is_of_tiles() {
            // In `8 D L U`, the number is a count.
            let mut further = *self;
            further.skip_joints(b",");
            let has_more =
                matches!(further.atoms.peek(), Some(Atom::Word(word)) if runs(word).is_ok());
            return (letters.len() == 1 && !has_more).then_some(Token::Named {
                name,
                legs,
                may_split,
            });
        }
        let cells = self.attempt(|ahead| {
            ahead.skip_joints(b",");
            let may_count = letters.len() == 1 && !ahead.is_before_ordinal();
            may_count.then(|| ahead.distance(true))?
        });
        if let Some(cells) = cells {
            legs[0].1 = cells;
            may_split = true;
        }
        Some(Token::Named { name, legs, may_split })
    }
}
