//! An answer among named values: a JSON object or a CSV row.

use std::io;

use super::copier::{Copier, Heading};
use crate::input::{Fields, RecordSink};
use crate::verify::Says;

/// What the moves may be called, as a key or a column.
const MOVES: [&str; 4] = ["moves", "solution", "answer", "actions"];

/// And free text. These come first, since a data set's own `answer` may stand beside a model's.
const PROSE: [&str; 4] = ["response", "completion", "output", "text"];

fn names(is_prose: bool) -> impl Iterator<Item = &'static str> {
    PROSE.into_iter().filter(move |_| is_prose).chain(MOVES)
}

impl RecordSink for Copier {
    fn wants(&self, column: &str) -> bool {
        names(self.is_prose).any(|name| column.eq_ignore_ascii_case(name))
    }

    fn is_title(&self, line: &str) -> bool {
        matches!(Says::of_any_puzzle(line), Says::Prose | Says::Nothing) && !self.is_prose
    }

    fn record(&mut self, line: usize, fields: Result<Fields, String>) -> io::Result<()> {
        match fields {
            Ok(fields) => add(line, &fields, self),
            Err(cause) => self.add(Heading { is_unreadable: true, ..Heading::at(line) }, &cause),
        }
    }
}

fn add(line: usize, fields: &Fields, copier: &mut Copier) -> io::Result<()> {
    let field = |name| fields.text(name);
    let filled = |name| field(name).filter(|text| !text.is_empty());
    let text = match filled("status").as_deref() {
        Some("unsolvable") => Some("unsolvable".into()),
        Some(status @ ("invalid" | "timeout" | "out_of_memory" | "failed")) => {
            Some(format!("gave up: {status}").into())
        }
        _ => names(copier.is_prose).find_map(field),
    };
    let id = filled("id").or_else(|| filled("name"));
    let heading = Heading {
        line,
        id: id.as_deref(),
        index: filled("index").and_then(|index| index.parse().ok()),
        metric: filled("metric").and_then(|metric| metric.parse().ok()),
        is_unreadable: text.is_none(),
    };
    let cause = if text.is_none() && PROSE.into_iter().any(|name| field(name).is_some()) {
        "the record has no moves, but free text, which --extract reads"
    } else {
        "the record has no moves"
    };
    copier.add(heading, text.as_deref().unwrap_or(cause))
}
