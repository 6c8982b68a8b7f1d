//! Finds the moves in free text, such as a language model's. Every step takes linear time.

use super::worded::are_words;

/// From the last `open` that has a `close` after it, up to that. The letter case of `lower` is ASCII's.
fn last_between(lower: &str, open: &str, close: &str) -> Option<std::ops::Range<usize>> {
    let start = lower[..lower.rfind(close)?].rfind(open)? + open.len();
    Some(start..start + lower[start..].find(close)?)
}

fn last_boxed(lower: &str) -> Option<std::ops::Range<usize>> {
    let start = lower.rfind("\\boxed{")? + "\\boxed{".len();
    let mut depth = 1;
    let end = lower[start..].bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    Some(start..end.map_or(lower.len(), |end| start + end))
}

fn last_fenced(lower: &str) -> Option<std::ops::Range<usize>> {
    let fences: Vec<_> = lower.match_indices("```").map(|(at, _)| at).collect();
    let &[open, close] = fences.as_chunks().0.last()?;
    Some(open..close)
}

/// After the last `Answer:`, which may be in bold.
fn after_label(lower: &str) -> Option<std::ops::Range<usize>> {
    lower.rmatch_indices("answer").find_map(|(at, word)| {
        let rest =
            lower[at + word.len()..].trim_start_matches(['*', '_', ' ']).strip_prefix(':')?;
        Some(lower.len() - rest.len()..lower.len())
    })
}

/// A line without the mark of a list, a quotation or a heading.
fn without_lead(line: &str) -> &str {
    let line = line.trim_start();
    let Some((mark, rest)) = line.split_once(' ') else { return line };
    let number = mark.strip_suffix(['.', ')']).filter(|number| number.parse::<u32>().is_ok());
    if number.is_some() || ["-", "*", "+", ">", "#", "##", "###"].contains(&mark) {
        rest
    } else {
        line
    }
}

/// The words of a line, without Markdown and LaTeX.
fn add_plain(line: &str, plain: &mut String) {
    let mut rest = line;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let ends_word =
            rest.chars().next().is_none_or(|next| next.is_whitespace() || "*_$}`".contains(next));
        let begins_word = plain.ends_with([' ', '\n']) || plain.is_empty();
        match letter {
            '\\' => {
                let name = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                rest = &rest[rest.ceil_char_boundary(name.max(1))..];
            }
            '-' if rest.starts_with('>') => rest = &rest[1..],
            // A piece may have such a label.
            '*' | '_' | '$' if begins_word && rest.starts_with(':') => {
                plain.push(letter);
                continue;
            }
            '_' if begins_word || ends_word => {}
            '.' if ends_word => {}
            '*' | '$' | '`' | '{' | '}' | '[' | ']' | '(' | ')' | '→' | '~' => {}
            _ => {
                plain.push(letter);
                continue;
            }
        }
        plain.push(' ');
    }
}

/// The part of `text` that is its answer, as plain words.
pub(crate) fn extract(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let found = last_between(&lower, "<answer>", "</answer>")
        .or_else(|| last_boxed(&lower))
        .or_else(|| last_fenced(&lower))
        .or_else(|| after_label(&lower));
    let mut part = found.map_or(text, |range| &text[range]).trim();
    if let Some(fenced) = part.strip_prefix("```") {
        let language = fenced.split_once('\n').filter(|(first, rest)| {
            first.trim().bytes().all(|byte| byte.is_ascii_lowercase())
                && !rest.trim_matches(['`', '\n']).is_empty()
        });
        part = language.map_or(fenced, |(_, rest)| rest).trim_end_matches('`');
    }
    if are_words(part) {
        return part.to_owned();
    }
    let mut plain = String::with_capacity(part.len());
    for line in part.lines() {
        add_plain(without_lead(line), &mut plain);
        plain.push('\n');
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_found_in_each_wrapping() {
        for text in [
            "R D L",
            "First U? No.\n<answer>U</answer> On second thought: <ANSWER>\nR, D, L\n</ANSWER> Answer: U",
            r"So $\boxed{U}$ fails, and $$\boxed{\text{R} \to \mathrm{D} \rightarrow L}$$",
            "<answer>\\boxed{R\\,D\\ L}</answer>",
            "```python\nprint(1)\n```\nThen:\n```text\nR D L\n```\nDone.",
            "<answer>```\n[\"R\", \"D\", \"L\"]\n```</answer>",
            "The answer: unsolvable? No.\n\n**Final Answer**: **R -> D -> L**.",
            "Answer:\n1. R\n2. _D_\n3) `L`",
        ] {
            let plain = extract(text);
            assert!(
                crate::puzzle::notation::words(&plain).eq(["R", "D", "L"]),
                "{text} gave {plain}"
            );
        }
        assert_eq!(extract("Answer: *:D A_1:R B-2, -1.").trim(), "*:D A_1:R B-2, -1");
    }
}
