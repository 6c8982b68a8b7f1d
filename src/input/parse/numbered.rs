//! Numbered columns or keys, such as `t0` to `t8` or `r1c1` to `r4c4`, that hold a cell each.

use std::borrow::Cow;

use crate::input::names::{self, Name};

/// Fewer numbered columns are more likely the columns of a grid.
pub(in crate::input) const FEWEST_COLUMNS: usize = 6;

/// `tile_` for `tile_12`. `None` if the name has no number.
pub(in crate::input) fn stem(name: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    name.contains(is_digit).then(|| name.replace(is_digit, ""))
}

fn numbers(name: &str) -> Vec<u32> {
    name.split(|letter: char| !letter.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect()
}

/// Replaces each run of numbered fields by one that holds their cells. The first run that is not
/// named as a goal is called `board`, unless the record has one.
pub(super) fn join_numbered<'a, T: Clone>(
    fields: Vec<(&'a str, T)>,
    text_of: impl Fn(&T) -> Cow<'a, str>,
    of_text: impl Fn(String) -> T,
) -> Vec<(Cow<'a, str>, T)> {
    let mut has_board =
        fields.iter().any(|(name, _)| names::rank_as_board(&names::plain(name)).is_some());
    let mut joined = Vec::with_capacity(fields.len());
    for run in
        fields.chunk_by(|one, other| stem(one.0).is_some_and(|own| Some(own) == stem(other.0)))
    {
        if run.len() < FEWEST_COLUMNS {
            joined.extend(run.iter().map(|(name, value)| (Cow::from(*name), value.clone())));
            continue;
        }
        // Sorted keys put `t10` before `t2`.
        let mut cells: Vec<_> =
            run.iter().map(|(name, value)| (numbers(name), text_of(value))).collect();
        cells.sort_by(|one, other| one.0.cmp(&other.0));
        let mut text = String::new();
        for (index, (place, cell)) in cells.iter().enumerate() {
            let begins_row = index > 0 && place.len() == 2 && place[0] != cells[index - 1].0[0];
            text += if begins_row { "/" } else { " " };
            text += &if cell.is_empty() { "_".into() } else { cell.replace(['/', ' '], "_") };
        }
        let name = stem(run[0].0).unwrap_or_default();
        let is_board = !has_board && !Name::of(&name).is_some_and(Name::is_goal);
        has_board |= is_board;
        joined.push((if is_board { "board".into() } else { name.into() }, of_text(text)));
    }
    joined
}
