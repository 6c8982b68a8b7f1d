//! The places in a free text that are marked as an answer: tags, boxes, fences and labels.

use std::ops::Range;

const LABELS: [&str; 7] = ["answer", "solution", "moves", "path", "sequence", "actions", "status"];
const EMPHASIS: [char; 7] = ['*', '_', '"', '\'', '}', '`', ' '];
/// A heading or a remark in brackets is no longer than this.
const SHORT_BYTES: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Box,
    Fence,
    /// `Answer:`, or a heading such as `## Final answer`.
    Answer,
    /// Any other label, and `the answer is`. What follows these is often a remark.
    Label,
}

/// A mark, and the text from it to the end of its fence, or else of the whole.
pub(super) type Marked = (Mark, Range<usize>);

/// Inside the last pair of tags. Here and below, `lower` is the text in ASCII's small letters.
pub(super) fn last_tags(lower: &str) -> Option<Range<usize>> {
    let (open, close) = ("<answer>", "</answer>");
    let start = lower[..lower.rfind(close)?].rfind(open)? + open.len();
    Some(start..start + lower[start..].find(close)?)
}

/// The bytes between a label's word and what it marks, if it is one.
fn after_label(before: &str, word: &str, after: &str) -> Option<(Mark, usize)> {
    let mark = if word == "answer" { Mark::Answer } else { Mark::Label };
    let mut rest = after.trim_start_matches(EMPHASIS);
    let near = &rest[..rest.floor_char_boundary(SHORT_BYTES)];
    if near.starts_with('(')
        && let Some(remark) = near.find(')')
    {
        rest = rest[remark + 1..].trim_start_matches(EMPHASIS);
    }
    let is_heading = || {
        let line = before.bytes().rev().take_while(|&byte| byte != b'\n').take(SHORT_BYTES);
        line.clone().count() < SHORT_BYTES
            && !line.clone().any(|byte| byte.is_ascii_digit() || byte == b':')
    };
    let after_verb = ["is", "are"].into_iter().find_map(|verb| rest.strip_prefix(verb));
    let (mark, rest) = match (rest.strip_prefix([':', '=']), after_verb) {
        (Some(rest), _) => (mark, rest),
        (_, Some(rest)) if rest.starts_with([' ', ':', '\n', '*']) => {
            (Mark::Label, rest.trim_start_matches(':'))
        }
        _ if rest.starts_with('\n') && is_heading() => (mark, rest),
        _ => return None,
    };
    Some((mark, after.len() - rest.len()))
}

/// In the order in which they begin.
pub(super) fn marked_parts(lower: &str) -> Vec<Marked> {
    let find = |word: &'static str| memchr::memmem::find_iter(lower.as_bytes(), word);
    let mut parts: Vec<_> =
        find("\\boxed{").map(|at| (Mark::Box, at + "\\boxed".len()..lower.len())).collect();
    let fences: Vec<_> = find("```").collect();
    for pair in fences.chunks(2) {
        parts.push((Mark::Fence, pair[0]..pair.get(1).copied().unwrap_or(lower.len())));
    }
    for word in LABELS {
        for at in find(word).filter(|&at| !lower[..at].ends_with(char::is_alphabetic)) {
            let end = at + word.len();
            let label = after_label(&lower[..at], word, &lower[end..]);
            parts.extend(label.map(|(mark, bytes)| (mark, end + bytes..lower.len())));
        }
    }
    parts.sort_by_key(|part| part.1.start);
    parts
}

/// What is in the brackets or quotes that begin `text`, and the text after them.
pub(super) fn enclosed(text: &str) -> Option<(&str, &str)> {
    let (open, close) = [(b'{', b'}'), (b'[', b']'), (b'"', b'"')]
        .into_iter()
        .find(|pair| text.as_bytes().first() == Some(&pair.0))?;
    let mut depth = 1;
    let end = 1 + text[1..].bytes().position(|byte| {
        depth += if byte == close { -1 } else { i32::from(byte == open) };
        depth == 0
    })?;
    Some((&text[1..end], &text[end + 1..]))
}
