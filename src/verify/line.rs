//! What one line of an answer says, without regard to its neighbours.

use super::drawings::{Part, Parts, is_ruled};
use super::lexer::{Token, Tokens, Vocabulary, verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Says {
    /// Only marks, filler words or a comment: `Step 3:`.
    Nothing,
    /// How many moves there are: `Length: 8`.
    Count,
    /// One number, which may be a tile or a count.
    Number,
    Moves(usize),
    /// Mostly moves, with something that is none.
    DamagedMoves,
    Verdict,
    /// Mostly words that are not moves: a title or a sentence.
    Prose,
}

/// Whether a word that cannot be read was meant as a move: `DLUXRD` or `A:Q`.
fn is_like_move(word: &str) -> bool {
    let ways = word.bytes().filter(|byte| b"UDLR".contains(byte)).count();
    word.len() > 2 && 2 * ways > word.len()
}

impl Says {
    /// Without the puzzle, which the reader of an answer file does not have.
    #[cfg(feature = "cli")]
    pub fn of_any_puzzle(line: &str) -> Self {
        Self::of(line, &Vocabulary::of(None))
    }

    pub(super) fn of(line: &str, vocabulary: &Vocabulary) -> Self {
        if verdict(line).is_some() {
            return Self::Verdict;
        }
        if is_ruled(line) || line.starts_with('!') {
            return Self::Nothing;
        }
        let mut moves = 0;
        let mut others = 0;
        let mut begins_with_move = false;
        let mut says = Self::Nothing;
        for token in Tokens::new(line, vocabulary) {
            begins_with_move |= moves + others == 0
                && !matches!(token, Token::Unreadable(word) if !is_like_move(word));
            match token {
                Token::Count(_) => {
                    begins_with_move &= moves > 0;
                    says = Self::Count;
                }
                Token::Aside(_) => {}
                Token::Number { is_alone_on_line: true, .. } => return Self::Number,
                Token::Number { value, .. } if others > 0 && !vocabulary.has_tile(value) => {
                    others += 1
                }
                Token::Unreadable(word) => {
                    moves += usize::from(is_like_move(word));
                    others += 1;
                }
                Token::Letters(letters, _) if others == 0 => moves += letters.len(),
                _ => moves += 1,
            }
        }
        match (moves, others) {
            (0, 0) => says,
            (_, 0) => Self::Moves(moves),
            _ if moves + usize::from(begins_with_move) > others => Self::DamagedMoves,
            _ => Self::Prose,
        }
    }
}

/// Whether a line of prose could be a title. One that has a direction in it could be a move.
fn is_title(line: &str, vocabulary: &Vocabulary) -> bool {
    let mut tokens = Tokens::new(line, vocabulary);
    let is_plain = |token| {
        matches!(
            token,
            Token::Unreadable(_) | Token::Number { .. } | Token::Count(_) | Token::Aside(_)
        )
    };
    line.starts_with('!')
        || matches!(tokens.next(), Some(Token::Unreadable(_)))
            && tokens.all(is_plain)
            && Says::of(line, vocabulary) == Says::Prose
}

/// The answer below any titles. A text of nothing but titles is left whole.
pub(super) fn without_titles<'a>(text: &'a str, vocabulary: &Vocabulary) -> &'a str {
    let mut rest = text;
    while let Some((line, below)) = rest.split_once('\n')
        && (line.trim().is_empty() || line.starts_with("# ") || is_title(line, vocabulary))
    {
        rest = below;
    }
    if rest.len() == text.len()
        || !rest.contains('\n') && Says::of(rest, vocabulary) == Says::Nothing
    {
        return text;
    }
    // A row of labels looks like a title.
    match Parts::new(text, vocabulary).next() {
        Some(Part::Text(above)) => &text[above.len().min(text.len() - rest.len())..],
        _ => text,
    }
}
