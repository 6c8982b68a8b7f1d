//! Numbers as Python prints them from an array: `np.int64(3)`, `tensor(3)`.

use std::borrow::Cow;

/// The number in `3)` or `3, device='cpu')`, and the text after the call.
fn argument(inside: &str) -> Option<(&str, &str)> {
    let (arguments, after) = inside.split_once(')')?;
    let mut arguments = arguments.split(',');
    let number = arguments.next().filter(|number| number.parse::<f64>().is_ok())?;
    arguments.all(|other| other.contains('=')).then_some((number, after))
}

/// The text with each call round one number replaced by the number. One call alone is no board's.
pub(super) fn without_calls(text: &str) -> Cow<'_, str> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
    let mut plain = String::new();
    let mut calls = 0;
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once('(') {
        let kept = before.trim_end_matches(is_in_name);
        let is_call = before[kept.len()..].starts_with(char::is_alphabetic);
        let near = &inside[..inside.floor_char_boundary(80)];
        if let Some((number, after)) = argument(near).filter(|_| is_call) {
            plain.extend([kept, number]);
            calls += 1;
            rest = &inside[near.len() - after.len()..];
        } else {
            plain.extend([before, "("]);
            rest = inside;
        }
    }
    if calls > 1 { (plain + rest).into() } else { text.into() }
}
