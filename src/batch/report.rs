//! The `--report` file: a record for each board, written as the answers come.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::files::folder_of;
use crate::output::Format;

pub(super) fn format_of(path: &Path) -> Format {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        Format::Csv
    } else {
        Format::Jsonl
    }
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    source: String,
    index: usize,
}

/// The whole records of a report, each with its line end.
fn records(bytes: &[u8], format: Format) -> BTreeMap<Place, Vec<u8>> {
    let mut records = BTreeMap::new();
    if format == Format::Jsonl {
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        records.extend(
            lines.filter_map(|line| Some((serde_json::from_slice(line).ok()?, line.to_vec()))),
        );
    } else {
        let (mut reader, mut record) = (csv::Reader::from_reader(bytes), csv::StringRecord::new());
        let header = reader.headers().cloned().ok();
        let mut start = reader.position().byte() as usize;
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            records.extend(
                record
                    .deserialize(header.as_ref())
                    .ok()
                    .map(|place| (place, bytes[start..end].to_vec())),
            );
            start = end;
        }
    }
    records.retain(|_, record| record.ends_with(b"\n"));
    records
}

pub(super) struct Report {
    path: PathBuf,
    file: BufWriter<File>,
    /// When resuming, the earlier run's records that have been neither carried over nor replaced.
    earlier: BTreeMap<Place, Vec<u8>>,
}

impl Report {
    pub fn create(path: &Path, resume: bool) -> Result<Self> {
        let format = format_of(path);
        let earlier = if resume && path.is_file() {
            records(&fs::read(path).unwrap_or_default(), format)
        } else {
            BTreeMap::new()
        };
        let file = fs::create_dir_all(folder_of(path)).and_then(|()| File::create(path));
        let file =
            BufWriter::new(file.with_context(|| format!("cannot write {}", path.display()))?);
        let mut report = Self { path: path.to_owned(), file, earlier };
        report.write(format.header()).map(|()| report)
    }

    pub fn write(&mut self, record: &[u8]) -> Result<()> {
        self.file.write_all(record).with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Copies the earlier run's records for boards that were skipped.
    pub fn carry_over(&mut self, source: &str, indexes: RangeInclusive<usize>) -> Result<()> {
        // A CSV report may have escaped the name.
        for source in [source.to_owned(), format!("'{source}")] {
            let place = |index: &usize| Place { source: source.clone(), index: *index };
            let records: Vec<_> = self
                .earlier
                .extract_if(place(indexes.start())..=place(indexes.end()), |_, _| true)
                .collect();
            records.iter().try_for_each(|(_, record)| self.write(record))?;
        }
        Ok(())
    }
}
