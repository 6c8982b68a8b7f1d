//! Decides whether each answer is right.

use super::claims::{self, Claim};
use crate::input::{Entry, decode};
use crate::puzzle::Notation;
use crate::puzzle::{Board, Metric, Puzzle};
use crate::solver::{Outcome, Solver};

const CONTEST_MOVES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    /// The answer is not written as one.
    Form,
    Wrong,
    /// The board or the reference answer is at fault, or the check gave up.
    Undecided,
}

pub(crate) struct Finding {
    /// The board's line in its input, unless the whole answer file is at fault.
    pub line: Option<usize>,
    pub fault: Fault,
    pub cause: String,
}

pub(crate) struct Rules<'a> {
    /// Proves lengths, and that boards are unsolvable.
    pub solver: &'a Solver,
    pub notation: Notation,
    pub shortest: bool,
    pub contest: bool,
}

/// An answer's length, or `None` if it says that there is no answer.
type Length = Option<usize>;
type Judged<T> = Result<T, (Fault, String)>;

impl Rules<'_> {
    /// What is wrong with `answer`. With a `reference`, that sets the shortest lengths.
    pub fn check(
        &self,
        entries: &[Entry],
        answer: &[u8],
        reference: Option<&[u8]>,
    ) -> Vec<Finding> {
        let layouts: Vec<_> = entries.iter().map(|entry| entry.layout).collect();
        let whole_file = |fault, cause| vec![Finding { line: None, fault, cause }];
        if let Some(cause) = self.contest.then(|| contest_fault(answer, entries.len())).flatten() {
            return whole_file(Fault::Form, cause);
        }
        let references = match reference
            .filter(|_| self.shortest)
            .map(|text| claims::claims(&decode(text), &layouts))
            .transpose()
        {
            Ok(references) => references,
            Err(cause) => {
                return whole_file(Fault::Undecided, format!("in the judge's answer, {cause}"));
            }
        };
        let claims = match claims::claims(&decode(answer), &layouts) {
            Ok(claims) => claims,
            Err(cause) => return whole_file(Fault::Form, cause),
        };
        let numbered = entries.iter().zip(&claims).enumerate();
        let judge = |(index, (entry, claim)): (usize, (&Entry, &Option<Claim>))| {
            let judged = match &entry.board {
                Ok(parsed) => self.judge(
                    &parsed.puzzle,
                    claim.as_ref(),
                    references.as_ref().map(|all| all[index].as_ref()),
                ),
                Err(fault) => Err((
                    Fault::Undecided,
                    format!("the board is invalid: {}", fault.with_advice()),
                )),
            };
            judged.err().map(|(fault, cause)| Finding { line: Some(entry.line), fault, cause })
        };
        numbered.filter_map(judge).collect()
    }

    fn judge(
        &self,
        puzzle: &Puzzle,
        claim: Option<&Claim>,
        reference: Option<Option<&Claim>>,
    ) -> Judged<()> {
        let length = self.replay(puzzle, claim)?;
        let least = match reference {
            _ if length.is_some() && !self.shortest => return Ok(()),
            Some(reference) => self.replay(puzzle, reference).map_err(|(_, cause)| {
                (Fault::Undecided, format!("in the judge's answer, {cause}"))
            })?,
            None if length.is_none()
                && matches!(&puzzle.0, Board::Tiles(board) if board.is_solvable()) =>
            {
                Some(0)
            }
            None => match self.solver.solve(puzzle) {
                Outcome::GaveUp { reason, .. } => {
                    return Err((Fault::Undecided, format!("the check gave up: {reason}")));
                }
                outcome => outcome.solution().map(|solution| solution.len()),
            },
        };
        match (length, least) {
            _ if length == least => Ok(()),
            (None, _) => Err((
                Fault::Wrong,
                "the answer is `unsolvable`, but the board can be solved".to_owned(),
            )),
            (Some(length), Some(least)) if length > least => Err((
                Fault::Wrong,
                format!("the answer has {length} moves, but the shortest has {least}"),
            )),
            _ => Err((
                Fault::Undecided,
                "the answer is valid, and better than the judge's".to_owned(),
            )),
        }
    }

    fn replay(&self, puzzle: &Puzzle, claim: Option<&Claim>) -> Judged<Length> {
        let Claim { text, metric } =
            claim.ok_or((Fault::Wrong, "the answer is missing".to_owned()))?;
        let text = text.trim();
        if text == "unsolvable" {
            return Ok(None);
        }
        if text.starts_with("invalid:") || text.starts_with("gave up:") {
            return Err((
                Fault::Wrong,
                format!("there is no answer, only `{}`", text.lines().next().unwrap_or_default()),
            ));
        }
        // Where no length is judged and no metric named, any route of one piece is a move.
        let asked = self.solver.options.metric;
        let metric = if self.shortest {
            puzzle.metric(asked)
        } else {
            asked.or(*metric).unwrap_or(Metric::Piece)
        };
        let replay = |notation| puzzle.replay_given(claims::moves(text, puzzle, notation), metric);
        replay(self.notation).map(Some).map_err(|fault| {
            let opposite = if self.notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
            if claims::has_letters(text) && replay(opposite).is_ok() {
                let way = <&str>::from(opposite);
                return (Fault::Wrong, format!("{fault}; read the opposite way, as the moves of the {way}, the letters solve it: use --notation {way}"));
            }
            (if claims::is_readable(text) { Fault::Wrong } else { Fault::Form }, fault.to_string())
        })
    }
}

/// How an answer breaks the contest's form: a number a line, each line ended, and nothing else.
fn contest_fault(answer: &[u8], boards: usize) -> Option<String> {
    let is_move = |line: &[u8]| matches!(line, [b'1'..=b'9', digits @ .., b'\n'] if digits.iter().all(u8::is_ascii_digit));
    let mut moves = 0;
    for (number, line) in (1..).zip(answer.split_inclusive(|&byte| byte == b'\n')) {
        moves = if line == b"\n" && boards > 1 { 0 } else { moves + 1 };
        if moves > 0 && !is_move(line) && line != b"unsolvable\n" {
            return Some(format!(
                "line {number} breaks the contest's form: a tile's number, a newline and nothing else"
            ));
        }
        if moves > CONTEST_MOVES {
            return Some("the answer is over the contest's limit of 1,000,000 moves".to_owned());
        }
    }
    None
}
