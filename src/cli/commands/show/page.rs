//! The page of a batch: one HTML file that needs nothing else.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::output::picture::View;
use crate::runtime::files::AtomicFile;

/// In the order in which `src/web/build` joins them too.
const MODULES: [&str; 7] = [
    include_str!("../../../web/view/board.js"),
    include_str!("../../../web/view/dom.js"),
    include_str!("../../../web/view/list.js"),
    include_str!("../../../web/view/player.js"),
    include_str!("../../../web/view/sheet.js"),
    include_str!("../../../web/view/viewer.js"),
    include_str!("../../../web/view/wording.js"),
];

const DATA: &str = "/* data */";

/// A page that is written as its boards come, so that they need not be held.
pub(super) struct Page {
    file: AtomicFile,
    boards: usize,
}

impl Page {
    pub fn begin(path: &Path, name: &str) -> io::Result<Self> {
        let mut file = AtomicFile::create(path)?;
        fill(template().0, &mut file)?;
        write!(file, "[{},[", json(&name)?)?;
        Ok(Self { file, boards: 0 })
    }

    pub fn add(&mut self, view: &View) -> io::Result<()> {
        self.boards += 1;
        write!(self.file, "{}{}", if self.boards > 1 { "," } else { "" }, json(view)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        write!(self.file, "]]")?;
        fill(template().1, &mut self.file)?;
        self.file.finish()
    }
}

/// What stands before the data, and what after.
fn template() -> (&'static str, &'static str) {
    include_str!("../../../web/page.html").split_once(DATA).expect("the page has a place for data")
}

/// No text of a user's can end the element that holds this.
fn json(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

/// The template has a line of its own, in a comment, for each part that is put in.
fn fill(template: &str, mut out: impl Write) -> io::Result<()> {
    for line in template.lines() {
        match line.trim() {
            "/* style */" => out.write_all(include_bytes!("../../../web/style.css"))?,
            "<!-- entry -->" => {}
            "/* script */" => {
                // Joined modules share one scope, so they need no imports.
                let lines = MODULES.iter().flat_map(|module| module.lines());
                for line in lines.filter(|line| !line.starts_with("import ")) {
                    writeln!(out, "{line}")?;
                }
                writeln!(out, "showBatch();")?;
            }
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}
