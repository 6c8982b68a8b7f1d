//! The lines that are no board: titles, counts and size lines, and what is said of them.

use std::sync::Arc;

use crate::input::cells::unpadded;
use crate::input::entry::Entry;
use crate::input::line::Line;
use crate::input::lookahead::Lookahead;
use crate::puzzle::{Size, excerpt};

/// A number above the boards that may say how many there are.
struct Count {
    line: usize,
    stated: usize,
    found: usize,
    /// It could be the side of the first board, or the number in the puzzle's name.
    is_size: bool,
}

#[derive(Default)]
pub(super) struct Headings {
    /// The first heading that no board has followed yet.
    pub unanswered: Option<Arc<Line>>,
    title: Option<(usize, String)>,
    /// The first word of the last title.
    last_word: Option<String>,
    has_noted: bool,
    count: Option<Count>,
    /// A size line that no board has had yet.
    unused_size: Option<(usize, Size)>,
}

fn first_word(line: &Line) -> &str {
    unpadded(line.wording())
        .split(|letter: char| !letter.is_alphabetic())
        .next()
        .unwrap_or_default()
}

impl Headings {
    /// Between boards, text is a lost board unless this input gives its boards titles.
    pub fn expects_title(&self, line: &Line, is_apart: bool) -> bool {
        let word = first_word(line);
        self.unanswered.is_some()
            || self
                .last_word
                .as_ref()
                .is_some_and(|last| is_apart || !word.is_empty() && word == last)
    }

    /// Whether the heading that no board has followed is text, which may have been meant as one.
    pub fn may_be_lost_board(&self) -> bool {
        self.unanswered.as_ref().is_some_and(|heading| {
            heading.part.is_none()
                && !unpadded(heading.text()).starts_with(|first: char| first.is_ascii_digit())
        })
    }

    pub fn add_title(&mut self, line: &Arc<Line>) {
        let text = unpadded(line.wording());
        if self.title.is_none() {
            self.last_word = Some(first_word(line).to_owned());
        }
        let (_, title) = self.title.get_or_insert((line.number, String::new()));
        if title.len() < 1000 {
            title.extend([
                if title.is_empty() { "" } else { " " },
                &text[..text.floor_char_boundary(1000)],
            ]);
        }
        self.unanswered.get_or_insert_with(|| Arc::clone(line));
    }

    pub fn add_count(&mut self, ahead: &mut Lookahead, line: &Arc<Line>, stated: usize) {
        // Numbers above each board are their sizes, or number them.
        if self.count.as_ref().is_some_and(|count| count.found > 1) {
            self.check_count(ahead);
        }
        let is_size = self.count.is_some();
        self.count = Some(Count { line: line.number, stated, found: 0, is_size });
        self.last_word.get_or_insert_default();
        self.unanswered.get_or_insert_with(|| Arc::clone(line));
    }

    pub fn add_size(&mut self, ahead: &mut Lookahead, line: &Arc<Line>, size: Size) {
        self.check_size(ahead);
        self.unused_size = Some((line.number, size));
        self.unanswered.get_or_insert_with(|| Arc::clone(line));
    }

    /// Gives out an entry under the headings above it.
    pub fn emit(&mut self, ahead: &mut Lookahead, mut entry: Entry) {
        let is_heading = self
            .unanswered
            .take()
            .is_some_and(|heading| heading.number == entry.line && entry.board.is_err());
        if is_heading {
            self.title = None;
            self.unused_size = None;
            self.count.take_if(|count| count.found == 0);
        }
        if let Some((line, title)) = self.title.take() {
            if !std::mem::replace(&mut self.has_noted, true) {
                ahead.note(line, format!("note: {} is passed over as a title", excerpt(&title)));
            }
            entry.title.get_or_insert(title);
        }
        let own = entry.puzzle().map(|puzzle| puzzle.size());
        self.unused_size
            .take_if(|(_, size)| own.is_none_or(|own| [own, own.transposed()].contains(size)));
        if let Some(count) = &mut self.count {
            count.found += 1;
            count.is_size |= own
                .is_none_or(|own| [own.rows, own.cells(), own.cells() - 1].contains(&count.stated));
        }
        ahead.emit(entry);
    }

    pub fn finish(&mut self, ahead: &mut Lookahead) {
        self.check_size(ahead);
        self.check_count(ahead);
    }

    fn check_size(&mut self, ahead: &mut Lookahead) {
        if let Some((line, size)) = self.unused_size.take() {
            ahead.note(
                line,
                format!("warning: this line gives the size {size}, which no board below it has"),
            );
        }
    }

    fn check_count(&mut self, ahead: &mut Lookahead) {
        let is_wrong =
            |count: &Count| count.stated != count.found && !(count.found == 1 && count.is_size);
        if let Some(Count { line, stated, found, .. }) = self.count.take().filter(is_wrong) {
            ahead.note(
                line,
                format!(
                    "warning: the count is {stated}, but the boards that follow number {found}"
                ),
            );
        }
    }
}
