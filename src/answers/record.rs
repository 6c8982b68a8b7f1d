//! An answer among named values: a JSON object or a CSV row.

use std::borrow::Cow;
use std::io;

use super::sheet::{Copier, Heading};

/// What the moves may be called, as a key or a column.
pub(super) const MOVES: [&str; 4] = ["moves", "solution", "answer", "actions"];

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
        _ => MOVES.into_iter().find_map(&field),
    };
    let id = filled("id").or_else(|| filled("name"));
    let heading = Heading {
        line,
        id: id.as_deref(),
        index: filled("index").and_then(|index| index.parse().ok()),
        metric: filled("metric").and_then(|metric| metric.parse().ok()),
        is_unreadable: text.is_none(),
    };
    copier.add(heading, text.as_deref().unwrap_or("the record has no moves"))
}
