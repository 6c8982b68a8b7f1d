//! From outcomes to text, records and pictures.

mod analysis;
mod answer;
pub(crate) mod picture;
mod positions;
mod record;
mod words;

pub(crate) use analysis::{AnalysisRecord, analysis_header};
pub(crate) use answer::{Format, Style, separator};
pub(crate) use positions::write_positions;
pub use record::Record;
pub(crate) use record::{CSV_HEADER, Status, csv_row, defused};

/// Any text as the content of an XML element. Some characters have no form there at all.
pub(crate) fn xml_text(text: &str) -> String {
    let is_banned = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_banned, "\u{fffd}")
}
