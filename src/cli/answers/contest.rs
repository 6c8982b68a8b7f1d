//! The contest's form for answers: a number a line, each line ended, and nothing else.

use std::io::{self, BufRead, Read};

const MOST_MOVES: usize = 1_000_000;
/// Far more than any tile's number takes.
const LONGEST_LINE: u64 = 64;

fn is_move(line: &[u8]) -> bool {
    matches!(line, [b'1'..=b'9', digits @ .., b'\n'] if digits.iter().all(u8::is_ascii_digit))
}

/// The first line that breaks the form, and how.
pub(super) fn fault(
    mut answer: impl BufRead,
    boards: usize,
    allows_crlf: bool,
) -> io::Result<Option<(usize, String)>> {
    let mut line = Vec::new();
    let mut moves = 0;
    for number in 1.. {
        line.clear();
        if (&mut answer).take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if allows_crlf && line.ends_with(b"\r\n") {
            line.remove(line.len() - 2);
        }
        moves = if line == b"\n" && boards > 1 { 0 } else { moves + 1 };
        if moves > 0 && !is_move(&line) && line != b"unsolvable\n" {
            let form = if line.ends_with(b"\r\n") {
                "it ends with CRLF, not with LF alone"
            } else {
                "a tile's number, a newline and nothing else"
            };
            return Ok(Some((number, format!("line {number} breaks the contest's form: {form}"))));
        }
        if moves > MOST_MOVES {
            let cause = "the answer is over the contest's limit of 1,000,000 moves";
            return Ok(Some((number, cause.to_owned())));
        }
    }
    Ok(None)
}
