//! Records as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use crate::output::Record;
use crate::puzzle::Notation;

pub(crate) const CSV_HEADER: &str = "id,index,source,status,length,optimal,lower_bound,metric,moves,error,algorithm,generated,seconds,version,board,title\n";

/// Keeps a spreadsheet from running the text as a formula.
pub(crate) fn defused(text: Cow<str>) -> Cow<str> {
    if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

pub(crate) fn csv_row(fields: impl Serialize) -> io::Result<Vec<u8>> {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(Vec::new());
    writer.serialize(fields)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

impl Record {
    /// Moves never need quotes, so they are written as they come: there may be millions.
    pub(super) fn write_csv(&self, notation: Notation, out: &mut impl Write) -> io::Result<()> {
        let (head, tail) = self.fields(defused);
        out.write_all(csv_row(head)?.trim_ascii_end())?;
        out.write_all(b",")?;
        if let Some((puzzle, solution)) = self.solved() {
            let mut is_first = true;
            notation.each_move(puzzle, &solution.moves, |text| {
                if std::mem::take(&mut is_first) {
                    out.write_all(defused(text.into()).as_bytes())
                } else {
                    write!(out, " {text}")
                }
            })?;
        }
        out.write_all(b",")?;
        out.write_all(&csv_row(tail)?)
    }
}
