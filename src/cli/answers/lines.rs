//! Answers as plain text: `ID: MOVES`, laid out as `solve` writes them, or set apart in another way.

use std::io::{self, BufRead, Read};

use strum::VariantArray;

use super::copier::{Copier, Heading};
use super::grouping::{Grouper, Grouping, Place};
use super::{Outline, Stored};
use crate::input::Layout;
use crate::puzzle::notation::ALREADY_SOLVED;
use crate::verify::Says;

/// The form of a file shows within this many bytes.
const START_BYTES: u64 = 1 << 16;

/// A text, seen a line at a time.
struct Lines<R> {
    source: R,
    longest: usize,
    line: String,
    number: usize,
    has_ended: bool,
}

impl<R: BufRead> Lines<R> {
    fn new(source: R, longest: usize) -> io::Result<Self> {
        let mut lines = Self { source, longest, line: String::new(), number: 0, has_ended: false };
        lines.advance()?;
        Ok(lines)
    }

    /// Passes over comments.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            self.line.clear();
            let count = (&mut self.source).take(self.longest as u64).read_line(&mut self.line)?;
            self.number += 1;
            self.has_ended = count == 0;
            if count == self.longest {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            if !is_comment(&self.line) {
                return Ok(());
            }
        }
    }

    /// Also at the end.
    fn is_blank(&self) -> bool {
        self.line.trim().is_empty()
    }

    fn pass_blanks(&mut self) -> io::Result<()> {
        while self.is_blank() && !self.has_ended {
            self.advance()?;
        }
        Ok(())
    }
}

/// A drawn row of walls also ends with `#`, and a block may be called `!`.
fn is_comment(line: &str) -> bool {
    let is_marked = line.starts_with("# ") || line.starts_with("//") || line.starts_with('!');
    is_marked
        && !line.trim_end().ends_with('#')
        && !line.starts_with("!:")
        && !line.starts_with("!+")
        && !line.starts_with("!-")
}

fn id_and_moves<'a>(line: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let bare_id = || Some((line.trim_end().strip_suffix(separator.trim_end())?, ""));
    let (id, moves) =
        line.split_once(separator).or_else(|| bare_id().filter(|_| separator == ": "))?;
    Some((id.trim(), moves))
}

/// What follows the id on each line, and the number of the first such line, if the file has ids.
fn id_separator(start: &str, outline: &Outline) -> Option<(&'static str, usize)> {
    for (number, line) in (1..).zip(start.lines()).filter(|_| outline.has_ids()) {
        // Without a colon, an id that could be a move is one.
        let has_id = |separator: &&str| {
            id_and_moves(line, separator).is_some_and(|(id, _)| {
                let is_move = matches!(Says::of_any_puzzle(id), Says::Number | Says::Moves(_));
                outline.with_id(id).get(0).is_some()
                    && (*separator == ": " || !is_move || id.starts_with('0'))
            })
        };
        if let Some(separator) = [": ", "\t", ",", ";", "=", " "].into_iter().find(has_id) {
            return Some((separator, number));
        }
        if !matches!(Says::of_any_puzzle(line), Says::Nothing | Says::Prose) {
            break;
        }
    }
    None
}

pub(super) fn split(file: &mut Stored, outline: &Outline, copier: &mut Copier) -> io::Result<()> {
    let mut start = Vec::new();
    file.text()?.take(START_BYTES).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let longest = copier.longest;
    if let Some((separator, first)) = id_separator(&start, outline) {
        return split_labelled(Lines::new(file.text()?, longest)?, separator, first, copier);
    }
    if outline.len() == 1 {
        copier.begin(Heading::at(1))?;
        return io::copy(&mut file.text()?, copier).map(drop);
    }
    if split_as_written(&start, file, outline, copier)? {
        return Ok(());
    }
    let mut groupers: Vec<_> = Grouping::VARIANTS.iter().copied().map(Grouper::new).collect();
    let mut lines = Lines::new(file.text()?, longest)?;
    while !lines.has_ended {
        let says = Says::of_any_puzzle(&lines.line);
        groupers.iter_mut().for_each(|grouper| _ = grouper.place(&lines.line, says));
        lines.advance()?;
    }
    drop(lines);
    // A board that is solved already needs no answer.
    let unsolved = outline.boards.iter().filter(|board| !board.is_solved).count();
    let giving = |answers| groupers.iter().find(|grouper| grouper.answers == answers);
    let Some(fitting) = giving(outline.len()).or(giving(unsolved)) else { return Ok(()) };
    copier.clear()?;
    let skips_solved = fitting.answers < outline.len();
    let is_answered = outline.boards.iter().map(|board| !(skips_solved && board.is_solved));
    split_grouped(Lines::new(file.text()?, longest)?, fitting.grouping, is_answered, copier)
}

/// Splits the file as `solve` lays it out, and says whether that fits the boards.
fn split_as_written(
    start: &str,
    file: &mut Stored,
    outline: &Outline,
    copier: &mut Copier,
) -> io::Result<bool> {
    let is_spaced_verdict = start.starts_with("unsolvable\n\n")
        && outline.boards.iter().all(|board| !board.is_solved && board.layout == Layout::Line);
    let begins_paragraph = |line: &str| {
        ["Step 0", ALREADY_SOLVED].contains(&line.trim_end()) || line.starts_with("1. Slide ")
    };
    if is_spaced_verdict || start.lines().any(begins_paragraph) {
        split_paragraphs(Lines::new(file.text()?, copier.longest)?, copier)?;
        return Ok(copier.places.len() == outline.len());
    }
    let has_grids = outline.boards.iter().any(|board| board.layout == Layout::Grid);
    // Where all boards after the first are solved already, its paragraph is the whole file.
    let may_be_one_paragraph = outline.boards.iter().skip(1).all(|board| board.is_solved);
    let is_line_each = !has_grids
        || !may_be_one_paragraph
            && unbroken_lines(Lines::new(file.text()?, copier.longest)?)? == Some(outline.len());
    split_laid_out(Lines::new(file.text()?, copier.longest)?, outline, is_line_each, copier)
}

/// The lines above the `first` are titles. Those below a bare `ID:` are its answer.
fn split_labelled(
    mut lines: Lines<impl BufRead>,
    separator: &str,
    first: usize,
    copier: &mut Copier,
) -> io::Result<()> {
    let mut is_open = false;
    while !lines.has_ended {
        match id_and_moves(&lines.line, separator) {
            _ if lines.number < first || lines.is_blank() => {}
            Some((id, moves)) => {
                is_open = moves.trim().is_empty();
                copier.add(Heading { id: Some(id), ..Heading::at(lines.number) }, moves)?;
            }
            None if is_open => copier.append(&lines.line)?,
            None => copier.add(Heading::at(lines.number), &lines.line)?,
        }
        lines.advance()?;
    }
    Ok(())
}

/// `is_answered` says for each board whether the file has an answer for it.
fn split_grouped(
    mut lines: Lines<impl BufRead>,
    grouping: Grouping,
    mut is_answered: impl Iterator<Item = bool>,
    copier: &mut Copier,
) -> io::Result<()> {
    let mut grouper = Grouper::new(grouping);
    while !lines.has_ended {
        match grouper.place(&lines.line, Says::of_any_puzzle(&lines.line)) {
            Place::Outside => {}
            Place::Begins => {
                while is_answered.next() == Some(false) {
                    copier.begin(Heading::at(lines.number))?;
                }
                copier.add(Heading::at(lines.number), &lines.line)?;
            }
            Place::Continues => copier.append(&lines.line)?,
        }
        lines.advance()?;
    }
    is_answered.try_for_each(|_| copier.begin(Heading::at(lines.number)))
}

/// An answer is a paragraph, with any later steps of the `boards` format.
fn split_paragraphs(mut lines: Lines<impl BufRead>, copier: &mut Copier) -> io::Result<()> {
    let mut has_begun = false;
    loop {
        lines.pass_blanks()?;
        if lines.has_ended {
            return Ok(());
        }
        let step = lines.line.trim().strip_prefix("Step ");
        if !has_begun || step.is_none_or(|number| number == "0") {
            copier.begin(Heading::at(lines.number))?;
            has_begun = true;
        }
        while !lines.is_blank() {
            copier.append(&lines.line)?;
            lines.advance()?;
        }
    }
}

/// How many lines there are, unless an empty one comes before the last.
fn unbroken_lines(mut lines: Lines<impl BufRead>) -> io::Result<Option<usize>> {
    let mut count = 0;
    while !lines.is_blank() {
        count += 1;
        lines.advance()?;
    }
    lines.pass_blanks()?;
    Ok(lines.has_ended.then_some(count))
}

/// A grid's answer is a paragraph, with an empty line on each side. Any other is one line.
/// Says whether every board that needs an answer has one, with none left over.
fn split_laid_out(
    mut lines: Lines<impl BufRead>,
    outline: &Outline,
    is_line_each: bool,
    copier: &mut Copier,
) -> io::Result<bool> {
    let mut was_paragraph: Option<bool> = None;
    let mut fits = true;
    for board in &outline.boards {
        if lines.has_ended {
            return Ok(false);
        }
        let is_paragraph = board.layout == Layout::Grid && !is_line_each;
        let follows_gap = was_paragraph.is_some_and(|was| was || is_paragraph);
        was_paragraph = Some(is_paragraph);
        if follows_gap && lines.is_blank() {
            lines.advance()?;
        }
        fits &= board.is_solved || !lines.is_blank();
        copier.begin(Heading::at(lines.number))?;
        if !is_paragraph {
            copier.append(&lines.line)?;
            lines.advance()?;
        }
        while is_paragraph && !lines.is_blank() {
            copier.append(&lines.line)?;
            lines.advance()?;
        }
    }
    lines.pass_blanks()?;
    if !lines.has_ended {
        copier.add(Heading::at(lines.number), &lines.line)?;
    }
    Ok(fits && lines.has_ended)
}
