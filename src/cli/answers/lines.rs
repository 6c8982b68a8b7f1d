//! Answers as plain text: `ID: MOVES`, or laid out as `solve` writes them.

use std::io::{self, BufRead, Read};

use super::copier::{Copier, Heading};
use super::{Outline, Stored};
use crate::input::Layout;
use crate::verify::are_words;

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

    fn advance(&mut self) -> io::Result<()> {
        self.line.clear();
        let count = (&mut self.source).take(self.longest as u64).read_line(&mut self.line)?;
        self.number += 1;
        self.has_ended = count == 0;
        if count == self.longest { Err(io::ErrorKind::OutOfMemory.into()) } else { Ok(()) }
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

fn id_and_moves(line: &str) -> Option<(&str, &str)> {
    let (id, moves) =
        line.split_once(": ").or_else(|| Some((line.trim_end().strip_suffix(':')?, "")))?;
    Some((id.trim(), moves))
}

/// `start` is how the file begins.
pub(super) fn split(
    start: &str,
    file: &mut Stored,
    outline: &Outline,
    copier: &mut Copier,
) -> io::Result<()> {
    let first = start.trim_start().lines().next().and_then(id_and_moves);
    if first.is_some_and(|(id, _)| outline.with_id(id).get(0).is_some()) {
        return split_labelled(Lines::new(file.text()?, copier.longest)?, copier);
    }
    if outline.len() == 1 {
        copier.begin(Heading::at(1))?;
        return io::copy(&mut file.text()?, copier).map(drop);
    }
    let is_spaced_verdict = start.starts_with("unsolvable\n\n")
        && outline.boards.iter().all(|board| !board.is_solved && board.layout == Layout::Line);
    let begins_paragraph = |line: &str| line.trim_end() == "Step 0" || are_words(line);
    if is_spaced_verdict || start.lines().any(begins_paragraph) {
        return split_paragraphs(Lines::new(file.text()?, copier.longest)?, copier);
    }
    let has_grids = outline.boards.iter().any(|board| board.layout == Layout::Grid);
    // Where all boards after the first are solved already, its paragraph is the whole file.
    let may_be_one_paragraph = outline.boards.iter().skip(1).all(|board| board.is_solved);
    let is_line_each = !has_grids
        || !may_be_one_paragraph
            && unbroken_lines(Lines::new(file.text()?, copier.longest)?)? == Some(outline.len());
    split_laid_out(Lines::new(file.text()?, copier.longest)?, outline, is_line_each, copier)
}

fn split_labelled(mut lines: Lines<impl BufRead>, copier: &mut Copier) -> io::Result<()> {
    loop {
        lines.pass_blanks()?;
        match id_and_moves(&lines.line) {
            Some((id, moves)) => {
                copier.add(Heading { id: Some(id), ..Heading::at(lines.number) }, moves)?
            }
            None if lines.has_ended => return Ok(()),
            None => copier.add(Heading::at(lines.number), &lines.line)?,
        }
        lines.advance()?;
    }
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
    while !lines.is_blank() {
        lines.advance()?;
    }
    let count = lines.number - 1;
    lines.pass_blanks()?;
    Ok(lines.has_ended.then_some(count))
}

/// A grid's answer is a paragraph, with an empty line on each side. Any other is one line.
fn split_laid_out(
    mut lines: Lines<impl BufRead>,
    outline: &Outline,
    is_line_each: bool,
    copier: &mut Copier,
) -> io::Result<()> {
    let mut was_paragraph: Option<bool> = None;
    for board in &outline.boards {
        if lines.has_ended {
            return Ok(());
        }
        let is_paragraph = board.layout == Layout::Grid && !is_line_each;
        let follows_gap = was_paragraph.is_some_and(|was| was || is_paragraph);
        was_paragraph = Some(is_paragraph);
        if follows_gap && lines.is_blank() {
            lines.advance()?;
        }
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
    if lines.has_ended { Ok(()) } else { copier.add(Heading::at(lines.number), &lines.line) }
}
