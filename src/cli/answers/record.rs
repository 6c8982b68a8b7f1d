//! An answer among named values: a JSON object or a CSV row.

use std::borrow::Cow;
use std::io;

use super::copier::{Copier, Heading};

/// What the moves may be called, as a key or a column.
const MOVES: [&str; 4] = ["moves", "solution", "answer", "actions"];

/// And free text. These come first, since a data set's own `answer` may stand beside a model's.
const PROSE: [&str; 4] = ["response", "completion", "output", "text"];

pub(super) fn names(is_prose: bool) -> impl Iterator<Item = &'static str> {
    PROSE.into_iter().filter(move |_| is_prose).chain(MOVES)
}

/// `field` gives the text under a name in any letter case, unless it is null.
pub(super) fn add<'a>(
    line: usize,
    field: impl Fn(&str) -> Option<Cow<'a, str>>,
    copier: &mut Copier,
) -> io::Result<()> {
    let filled = |name| field(name).filter(|text| !text.is_empty());
    let text = match filled("status").as_deref() {
        Some("unsolvable") => Some("unsolvable".into()),
        Some(status @ ("invalid" | "timeout" | "out_of_memory" | "failed")) => {
            Some(format!("gave up: {status}").into())
        }
        _ => names(copier.is_prose).find_map(&field),
    };
    let id = filled("id").or_else(|| filled("name"));
    let heading = Heading {
        line,
        id: id.as_deref(),
        index: filled("index").and_then(|index| index.parse().ok()),
        metric: filled("metric").and_then(|metric| metric.parse().ok()),
        is_unreadable: text.is_none(),
    };
    let cause = if PROSE.into_iter().any(|name| field(name).is_some()) {
        "the record has no moves, but free text, which --extract reads"
    } else {
        "the record has no moves"
    };
    copier.add(heading, text.as_deref().unwrap_or(cause))
}
