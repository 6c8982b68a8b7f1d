//! From outcomes to text, records and pictures.

mod answer;
pub(crate) mod picture;
mod positions;
mod record;

pub(crate) use answer::{Format, Style, separator};
pub(crate) use positions::write_positions;
pub(crate) use record::{CSV_HEADER, Record, Status};
