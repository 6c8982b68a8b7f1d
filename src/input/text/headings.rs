//! The lines that are no board: titles, counts, sizes and settings. Each is checked against the
//! boards under it.

use std::sync::Arc;

use serde_json::value::to_raw_value;

use crate::input::cells::unpadded;
use crate::input::entry::Entry;
use crate::input::line::Line;
use crate::input::names;
use crate::input::parse::record::Shared;
use crate::input::stream::Stream;
use crate::puzzle::{PuzzleError, PuzzleErrorKind, Size, excerpt};

/// A number on a line of its own. It counts the boards below it, gives their size, or numbers one.
struct Number {
    line: usize,
    value: usize,
    /// The entries before it.
    before: usize,
    /// It is the side of every board so far, or their number of cells or of tiles.
    is_size: bool,
    /// It is one more than the last, which had one board.
    is_serial: bool,
    has_damaged: bool,
}

#[derive(Default)]
pub(super) struct Headings {
    /// The first heading that no board has followed yet.
    pub unanswered: Option<Arc<Line>>,
    /// The last heading or title since the last board that calls the next one a start.
    pub start: Option<Arc<Line>>,
    pub title: Option<String>,
    /// The lines of titles in the input so far.
    pub titles: usize,
    /// Lines such as `rows: 2`, and a goal above the boards.
    pub shared: Shared,
    /// Of two numbers in a row, the first holds to the end of the input.
    outer: Option<Number>,
    inner: Option<Number>,
    /// A size line that no board has had yet.
    size: Option<(usize, Size)>,
}

/// The name and the value of a line such as `rows: 2` or `exit = left`.
pub(super) fn setting(line: &Line) -> Option<(&str, &str)> {
    let text = line.wording();
    let (name, value) = text.split_once([':', '=']).or_else(|| {
        text.split_once([' ', ',', ';', '\t'])
            .filter(|(_, value)| unpadded(value).starts_with(|first: char| first.is_ascii_digit()))
    })?;
    names::is_setting(&names::plain(name)).then_some((name, unpadded(value)))
}

impl Headings {
    pub fn add(&mut self, line: &Arc<Line>) {
        self.unanswered.get_or_insert_with(|| Arc::clone(line));
        if line.is_start() {
            self.start = Some(Arc::clone(line));
        }
    }

    pub fn share(&mut self, name: &str, value: &str) {
        self.shared.retain(|(known, _)| known != name);
        self.shared.push((name.to_owned(), to_raw_value(value).expect("any text has a JSON form")));
    }

    pub fn add_title(&mut self, line: &Arc<Line>) {
        const LONGEST: usize = 1000;
        let text = line.wording();
        let title = self.title.get_or_insert_default();
        if title.len() < LONGEST {
            title.extend([
                if title.is_empty() { "" } else { " " },
                &text[..text.floor_char_boundary(LONGEST)],
            ]);
        }
        self.titles += 1;
        self.add(line);
    }

    pub fn add_size(&mut self, line: &Arc<Line>, size: Size) {
        self.size = Some((line.number, size));
        self.add(line);
    }

    pub fn add_number(&mut self, stream: &mut Stream, line: &Arc<Line>, value: usize) {
        let before = stream.entries();
        let last = self.inner.take();
        let is_serial = value
            == last
                .as_ref()
                .filter(|last| last.is_serial && last.before + 1 == before)
                .map_or(1, |last| last.value + 1);
        match last {
            Some(last) if last.before == before && self.outer.is_none() => self.outer = Some(last),
            Some(last) => self.check(last, stream),
            None => {}
        }
        self.inner = Some(Number {
            line: line.number,
            value,
            before,
            is_size: true,
            is_serial,
            has_damaged: false,
        });
        self.add(line);
    }

    /// The number directly above the next board, which is now that board's own affair.
    pub fn take_number_if(
        &mut self,
        stream: &Stream,
        test: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let number =
            self.inner.take_if(|number| number.before == stream.entries() && test(number.value));
        number.map(|number| number.value)
    }

    pub fn is_counting(&self) -> bool {
        self.inner.is_some() || self.outer.is_some()
    }

    /// Gives out an entry under the headings above it.
    #[inline]
    pub fn emit(&mut self, stream: &mut Stream, mut entry: Entry) {
        self.unanswered = None;
        self.start = None;
        entry.title = entry.title.or(self.title.take());
        let own = entry.puzzle().map(|puzzle| puzzle.size());
        if let Some(((line, size), own)) = self.size.take().zip(own)
            && ![own, own.transposed()].contains(&size)
        {
            let cause = format!("the board is {own}, but line {line} gives the size {size}");
            entry.board =
                Err(PuzzleError::of_kind(PuzzleErrorKind::BadSize, cause).or_at(entry.line));
        }
        let are_two = self.outer.is_some();
        for number in self.outer.iter_mut().chain(&mut self.inner) {
            number.has_damaged |= entry.board.is_err();
            number.is_size &= own.is_some_and(|own| {
                let is_side = [own.rows, own.columns].contains(&number.value)
                    && (are_two || own.rows == own.columns);
                is_side || [own.cells(), own.cells() - 1].contains(&number.value)
            });
        }
        stream.emit(entry);
    }

    /// Checks all that is still open at the end of the input.
    pub fn finish(&mut self, stream: &mut Stream) {
        // A last `0` ends a contest's input.
        let is_end_mark = self.take_number_if(stream, |value| value == 0).is_some();
        if let Some(line) = self.unanswered.take().filter(|_| !is_end_mark) {
            self.take_number_if(stream, |_| true);
            self.title = None;
            let entry = Entry::refusal(
                line.number,
                format!("{} is not a board, and none follows it", excerpt(line.wording())),
            );
            self.emit(stream, entry);
        }
        if let Some(number) = self.inner.take() {
            self.check(number, stream);
        }
        if let Some(number) = self.outer.take() {
            self.check(Number { is_serial: number.is_size, ..number }, stream);
        }
    }

    fn check(&self, number: Number, stream: &mut Stream) {
        let Number { line, value, is_size, is_serial, .. } = number;
        let found = stream.entries() - number.before;
        let is_told = found > 0
            && (found == 1 && is_serial
                || is_size && (found == 1 || is_serial || self.outer.is_some()));
        if found == value || is_told || number.has_damaged {
            return;
        }
        let boards = if found == 1 {
            "1 board follows".to_owned()
        } else {
            format!("{found} boards follow")
        };
        let cause = format!(
            "{boards} the number {value} on line {line}, which is neither their count nor the size of one"
        );
        let fault = PuzzleError::ambiguous(cause);
        // One board may have lost a row, and twice the count may be starts with their goals.
        let are_in_doubt = found == 1 || found == 2 * value || found == 2 && is_size;
        if !(are_in_doubt && stream.refuse_last(found, &fault)) {
            stream.emit(Entry::refusal(line, fault));
        }
    }
}
