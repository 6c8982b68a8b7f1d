//! The page of a batch: one HTML file that needs nothing else.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::output::picture::View;
use crate::runtime::files::AtomicFile;

/// `src/web/bundle.mjs` writes it. It is committed, so that building the command needs no Node.
const TEMPLATE: &str = include_str!("../../../web/batch.html");

/// A page that is written as its boards come, so that they need not be held.
pub(super) struct Page {
    file: AtomicFile,
    boards: usize,
}

impl Page {
    pub fn begin(path: &Path, name: &str) -> io::Result<Self> {
        let mut file = AtomicFile::create(path)?;
        write!(file, "{}[{},[", around_data().0, json(&name)?)?;
        Ok(Self { file, boards: 0 })
    }

    pub fn add(&mut self, view: &View) -> io::Result<()> {
        self.boards += 1;
        write!(self.file, "{}{}", if self.boards > 1 { "," } else { "" }, json(view)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        write!(self.file, "]]{}", around_data().1)?;
        self.file.finish()
    }
}

fn around_data() -> (&'static str, &'static str) {
    TEMPLATE.split_once("{{data}}").expect("the page has a place for data")
}

/// No text of a user's can end the element that holds this.
fn json(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
