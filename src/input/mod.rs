//! From text to puzzles. An input is read as it is meant, or refused with the cause.
//!
//! ```text
//! bytes ──source──▶ lines ──text────────▶ one board's lines ──parse──▶ Entry
//!                         ╰─containers─▶ JSON, lists, CSV, properties ─╯
//! ```

mod cells;
mod containers;
mod doubtful;
mod entry;
mod goal;
mod line;
#[cfg(any(test, all(feature = "web", target_family = "wasm")))]
mod links;
mod names;
mod parse;
mod prose;
mod reader;
#[cfg(feature = "cli")]
mod same_goal;
mod settings;
mod source;
mod stream;
mod syntax;
#[cfg(test)]
mod tests;
mod text;

pub use entry::Entry;
#[cfg(any(test, all(feature = "web", target_family = "wasm")))]
pub(crate) use links::migrated;
pub use reader::Reader;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) use settings::Goal;
#[cfg(any(test, feature = "cli", feature = "web"))]
pub(crate) use settings::Settings;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) use text::entries_of;
pub(crate) use text::stored_puzzle;
#[cfg(feature = "cli")]
pub(crate) use {
    containers::records::{Fields, RecordSink, read_records},
    entry::{Layout, Sink},
    prose::could_be_board,
    same_goal::has_goal,
    settings::Dialect,
    source::{Feed, Text, text_of},
    text::{only_entry, read},
};

/// Cells with spaces between them and perhaps `/` after each row, none of which is an id.
#[cfg(feature = "python")]
pub(crate) fn entry_of_cells(text: &str, settings: &Settings) -> Entry {
    if text.trim_matches('/').is_empty() {
        return Entry::for_empty_file();
    }
    let board = parse::Statement::default().read(parse::Passage::text(1, text), settings);
    Entry::new(1, entry::Layout::Line, board)
}

#[cfg(feature = "python")]
pub(crate) fn entry_of_numbers(numbers: &[i32], settings: &Settings) -> Entry {
    let tiles: Vec<_> = numbers.iter().map(|&number| number as u32).collect();
    match parse::tiles::whole_board(&tiles, settings) {
        Some(parsed) => Entry::new(1, entry::Layout::Line, Ok(parsed)),
        None => {
            entry_of_cells(&Vec::from_iter(numbers.iter().map(i32::to_string)).join(" "), settings)
        }
    }
}
