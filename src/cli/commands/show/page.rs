//! The page of a batch: one HTML file that needs nothing else.

use std::io::{self, Write};

use crate::output::picture::View;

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

/// The page has a line of its own, in a comment, for each part that is put in.
pub(super) fn write(name: &str, views: &[View], mut out: impl Write) -> io::Result<()> {
    for line in include_str!("../../../web/page.html").lines() {
        match line.trim() {
            "/* style */" => out.write_all(include_bytes!("../../../web/style.css"))?,
            "<!-- entry -->" => {}
            "/* data */" => {
                // No text of a user's can end the element that holds it.
                let data = serde_json::to_string(&(name, views))?.replace('<', "\\u003c");
                out.write_all(data.as_bytes())?;
            }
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
