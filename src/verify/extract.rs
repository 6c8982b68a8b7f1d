//! Finds the answer in a free text, such as a language model's. It takes linear time.

use std::ops::Range;

use super::drawings::{Part, Parts};
use super::lexer::{LATEX_DECORATION, Vocabulary, arrow};
use super::line::Says;
use super::marked::{Mark, enclosed, last_tags, marked_parts};
use crate::puzzle::{Direction, Puzzle};
use crate::runtime::Cancel;

/// A part is tested this far past the next mark, which may be a word of it: `Answer: no solution`.
const OVERLAP_BYTES: usize = 32;

/// The lines of a text with their places. A drawing counts as one line, and says `None`.
fn lines<'a>(
    text: &'a str,
    vocabulary: &'a Vocabulary<'a>,
) -> impl Iterator<Item = (Range<usize>, Option<Says>)> {
    let lines_of = move |part| {
        let (text, boards) = match part {
            Part::Text(text) => (text, 0),
            Part::Drawn(boards, text) => (text, boards.len()),
        };
        // Each further board of one line is an empty line of its own.
        let further = (1..boards).map(|_| (0, None));
        let lines = text.split_inclusive(move |letter| letter == '\n' && boards == 0);
        lines
            .map(move |line| (line.len(), (boards == 0).then(|| Says::of(line, vocabulary))))
            .chain(further)
    };
    Parts::new(text, vocabulary).flat_map(lines_of).take_while(|_| !vocabulary.is_cancelled()).scan(
        0,
        |at, (bytes, says)| {
            *at += bytes;
            Some((*at - bytes..*at, says))
        },
    )
}

/// The places at which a sentence ends and another begins.
fn sentence_ends(line: &str) -> impl DoubleEndedIterator<Item = usize> {
    let is_end = |at: &usize| {
        let rest = line[*at..].trim_start_matches(['*', '_', '$', '"']);
        rest.starts_with(' ') && rest.contains(char::is_alphanumeric)
    };
    line.match_indices(['.', '!', '?']).map(|(at, _)| at + 1).filter(is_end)
}

fn begins_list(line: &str) -> bool {
    let line = line.trim_start_matches(['*', '_', '#', '-', ' ']);
    ["1. ", "1) ", "Step 1:", "Move 1:"].iter().any(|first| line.starts_with(first))
}

/// Lines that belong to one answer.
#[derive(Default)]
struct Run {
    bytes: Option<Range<usize>>,
    has_moves: bool,
    drawings: usize,
}

impl Run {
    fn add(&mut self, line: Range<usize>, says: Option<Says>) {
        self.has_moves |= !matches!(says, None | Some(Says::Count));
        self.drawings += usize::from(says.is_none());
        // A drawing below the moves only shows where they lead.
        if says.is_some() || !self.has_moves {
            self.bytes.get_or_insert(line.clone()).end = line.end;
        }
    }

    /// One drawing is no answer, but several are its path.
    fn answer(self, text: &str) -> Option<&str> {
        self.bytes.filter(|_| self.has_moves || self.drawings > 1).map(|bytes| &text[bytes])
    }
}

struct Finder<'a>(&'a Vocabulary<'a>);

impl<'a> Finder<'a> {
    fn says(&self, line: &str) -> Says {
        Says::of(line, self.0)
    }

    /// The bytes of the moves or the verdict that begin a line, if only a closing sentence follows.
    fn before_closing(&self, line: &str) -> Option<usize> {
        let end = sentence_ends(line).next().into_iter().chain(line.find(", which ")).min()?;
        let is_answer = matches!(self.says(&line[..end]), Says::Moves(_) | Says::Verdict);
        let is_ordinal = line[..end - 1].trim().parse::<usize>().is_ok();
        (is_answer && !is_ordinal && self.says(&line[end..]) == Says::Prose).then_some(end)
    }

    /// The moves or the verdict that begin `text`, up to the first line that is neither.
    fn leading(&self, text: &'a str) -> Option<&'a str> {
        let mut run = Run::default();
        for (place, says) in lines(text, self.0) {
            let line = &text[place.clone()];
            let has_begun = run.has_moves || run.drawings > 1;
            match says {
                Some(Says::Nothing) => {}
                Some(Says::Verdict) if !has_begun => return Some(line),
                Some(Says::Prose | Says::DamagedMoves)
                    if let Some(end) = self.before_closing(line) =>
                {
                    if has_begun && self.says(&line[..end]) == Says::Verdict {
                        break;
                    }
                    run.add(place.start..place.start + end, says);
                    break;
                }
                Some(Says::Prose)
                    if !has_begun && line.trim_end().trim_end_matches('*').ends_with(':') => {}
                Some(Says::Prose) => break,
                // The moves are about to be told again, one by one.
                _ if run.has_moves && begins_list(line) => break,
                _ => run.add(place, says),
            }
        }
        run.answer(text)
    }

    /// The answer that a mark stands before, if it stands before one.
    fn after_mark(&self, mark: Mark, text: &'a str) -> Option<&'a str> {
        let holds_answer =
            |inside: &'a str| inside.trim().is_empty() || self.leading(inside).is_some();
        match enclosed(text.trim_start_matches(' ')) {
            Some((inside, _)) if mark == Mark::Box => self.leading(inside).and(Some(inside)),
            // The value of a member in JSON.
            Some((inside, rest)) if is_before_member(rest) => {
                holds_answer(inside).then_some(inside)
            }
            _ => self.leading(text),
        }
    }

    fn last_marked(&self, text: &'a str, lower: &str) -> Option<&'a str> {
        let mut doubtful = None;
        let mut next_mark = text.len();
        for (mark, part) in marked_parts(lower).into_iter().rev() {
            // Each stretch of the text is tested once, and only the part that is taken is read to its end.
            let overlap = &text[next_mark..text.floor_char_boundary(next_mark + OVERLAP_BYTES)];
            let end = part.end.min(next_mark + overlap.find('\n').unwrap_or(overlap.len()));
            next_mark = part.start;
            let Some(found) = self.after_mark(mark, &text[part.start..end]) else { continue };
            // As in `Total moves: 8` and `I hope that the answer is right`.
            let word = found.trim_matches(|letter: char| !letter.is_alphanumeric());
            let is_remark = word.parse::<usize>().is_ok() || ["right", "left"].contains(&word);
            if mark == Mark::Label && is_remark {
                doubtful = doubtful.or(Some(found));
            } else {
                return self.after_mark(mark, &text[part]).or(Some(found));
            }
        }
        doubtful.map(|found| self.last_lines(text).unwrap_or(found))
    }

    /// The moves that end the text, from as far up as they go.
    fn last_lines(&self, text: &'a str) -> Option<&'a str> {
        let mut run = Run::default();
        let mut follows_gap = false;
        let mut follows_verdict = false;
        for (place, says) in lines(text, self.0) {
            let line = &text[place.clone()];
            let begins_anew = match says {
                Some(Says::Nothing) => {
                    follows_gap |= line.trim().is_empty();
                    continue;
                }
                Some(Says::Prose | Says::Verdict) => true,
                Some(Says::Moves(2..))
                    if follows_gap && run.drawings == 0 && !line.contains(". ") =>
                {
                    true
                }
                _ => follows_verdict || begins_list(line),
            };
            if begins_anew {
                run = Run::default();
            }
            if says != Some(Says::Prose) {
                run.add(place, says);
            }
            follows_gap = false;
            follows_verdict = says == Some(Says::Verdict);
        }
        run.answer(text)
    }

    fn last_sentence(&self, text: &'a str) -> &'a str {
        let line = text.trim_end().rsplit('\n').next().unwrap_or_default();
        &line[sentence_ends(line).next_back().unwrap_or(0)..]
    }

    fn answer(&self, text: &'a str) -> &'a str {
        let lower = text.to_ascii_lowercase();
        if let Some(tags) = last_tags(&lower) {
            let inside = &text[tags.clone()];
            let is_record = inside.contains("\":");
            return is_record
                .then(|| self.last_marked(inside, &lower[tags]))
                .flatten()
                .unwrap_or(inside);
        }
        self.last_marked(text, &lower).unwrap_or_else(|| {
            let sentence = self.last_sentence(text);
            let is_whole = matches!(self.says(sentence), Says::Verdict | Says::Moves(2..));
            let follows_prose =
                self.says(text.trim_end().rsplit('\n').next().unwrap_or_default()) == Says::Prose;
            if is_whole && follows_prose {
                sentence
            } else {
                self.last_lines(text).unwrap_or(sentence)
            }
        })
    }
}

/// Whether the text goes on as an object does after a value.
fn is_before_member(rest: &str) -> bool {
    let rest = rest.trim_start();
    let key = rest.strip_prefix(',').and_then(|rest| enclosed(rest.trim_start()));
    rest.starts_with('}') || key.is_some_and(|(_, after)| after.starts_with(':'))
}

/// The part of `text` that is its answer.
pub(crate) fn extract<'a>(
    text: &'a str,
    puzzle: Option<&Puzzle>,
    cancel: Option<&Cancel>,
) -> &'a str {
    let vocabulary = Vocabulary::of(puzzle).until(cancel);
    let found = Finder(&vocabulary).answer(text).trim();
    let found = found.strip_prefix("** ").unwrap_or(found);
    let start = found.as_ptr().addr() - text.as_ptr().addr();
    &text[start..start + found.len()]
}

/// An answer without its Markdown and LaTeX.
pub(super) fn plain(answer: &str) -> String {
    let mut commands = answer.split('\\');
    let mut plain = commands.next().unwrap_or_default().to_owned();
    for command in commands {
        let rest = command.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let name = &command[..command.len() - rest.len()];
        match arrow(name) {
            Some(Direction::Up) => plain.push('↑'),
            Some(Direction::Down) => plain.push('↓'),
            Some(Direction::Left) => plain.push('←'),
            Some(Direction::Right) => plain.push('→'),
            None if name.is_empty() || LATEX_DECORATION.contains(&name) => plain.push(' '),
            None => plain.extend(["\\", name]),
        }
        plain.push_str(rest);
    }
    let marks = ["**", "`", "{", "}"];
    marks.iter().fold(plain, |plain, mark| plain.replace(mark, "")).trim().to_owned()
}
