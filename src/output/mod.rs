//! From outcomes to text, records and pictures.

mod notation;
pub(crate) mod picture;
mod record;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) mod words;

pub use record::Record;
#[cfg(feature = "cli")]
pub(crate) use record::{Extra, Status};

/// Any text as the content of an XML element. Some characters have no form there at all.
pub(crate) fn xml_text(text: &str) -> String {
    let is_banned = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_banned, "\u{fffd}")
}
