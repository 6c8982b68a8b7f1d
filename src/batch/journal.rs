//! The resume record: a JSON line for each finished solution file, kept in the output folder.
//!
//! A line is added before its file appears, and holds the file's hash. So whenever a run is killed,
//! a file that matches its last line is finished.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::input::{Goal, Settings};
use crate::output::Style;
use crate::solver::Options;

const FILE_NAME: &str = ".slidesolve-resume";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Finished {
    version: u32,
    /// The solution file, under the output folder.
    output: String,
    /// The hash of the options and the input together.
    task: String,
    /// The hash of the solution file.
    written: String,
    pub invalid: u64,
}

pub(super) fn hex(hasher: &Xxh3) -> String {
    format!("{:032x}", hasher.digest128())
}

/// The hash of `prefix` and all of `source`.
pub(super) fn hash(prefix: &str, mut source: impl Read) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Xxh3::new(), [0; 1 << 13]);
    hasher.update(prefix.as_bytes());
    loop {
        match source.read(&mut buffer)? {
            0 => return Ok(hex(&hasher)),
            count => hasher.update(&buffer[..count]),
        }
    }
}

/// Every option that can change a solution file. This text is hashed into stored records, so a
/// new option may appear in it only when it is not at its default.
pub(super) fn options_text(settings: &Settings, style: Style, options: &Options) -> String {
    let goal = match &settings.goal {
        None => "last",
        Some(Goal::Named(goal)) => goal.into(),
        Some(Goal::Written { text, .. }) => text,
    };
    let parts: [&str; 10] = [
        style.format.into(),
        style.notation.into(),
        &settings.size.map_or(String::new(), |size| size.to_string()),
        settings.matching.map_or("", Into::into),
        settings.dialect.map_or("", Into::into),
        options.metric.map_or("", Into::into),
        options.effort.into(),
        if options.any { "any" } else { "first" },
        if style.format.is_records() { options.algorithm.into() } else { "" },
        goal,
    ];
    let rules = settings.rules.iter().map(|rule| format!("with {rule}\0"));
    parts.join("\0") + "\0" + &rules.collect::<String>()
}

fn key(relative: &Path) -> String {
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(super) struct Journal {
    folder: PathBuf,
    /// Runs that share the folder each hold a shared lock on it.
    file: File,
    /// Empty unless resuming.
    earlier: BTreeMap<String, Finished>,
}

/// The last line for each file. A line torn by a kill is passed over.
fn read(mut file: &File) -> io::Result<BTreeMap<String, String>> {
    #[derive(Deserialize)]
    struct AnyVersion {
        output: String,
    }
    file.rewind()?;
    let mut lines = BTreeMap::new();
    for line in BufReader::new(file).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        lines
            .extend(serde_json::from_str(&line).ok().map(|known: AnyVersion| (known.output, line)));
    }
    Ok(lines)
}

impl Journal {
    pub fn open(folder: &Path, resume: bool) -> Result<Self> {
        let open = || {
            fs::create_dir_all(folder)?;
            let mut file = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(folder.join(FILE_NAME))?;
            // Without locks, the file is never compacted.
            _ = file.lock_shared();
            // This ends a line that a kill may have torn.
            file.write_all(b"\n")?;
            let lines = if resume { read(&file)? } else { BTreeMap::new() };
            let parsed = lines.into_iter().filter_map(|(output, line)| {
                Some((output, serde_json::from_str::<Finished>(&line).ok()?))
            });
            io::Result::Ok(Self {
                folder: folder.to_owned(),
                earlier: parsed.filter(|line| line.1.version == VERSION).collect(),
                file,
            })
        };
        open().with_context(|| format!("cannot write to {}", folder.display()))
    }

    /// The record of the file at `relative`, if it is the unaltered result of `task`.
    pub fn finished(&self, relative: &Path, task: &str) -> Option<&Finished> {
        let written =
            || File::open(self.folder.join(relative)).and_then(|file| hash("", file)).ok();
        self.earlier
            .get(&key(relative))
            .filter(|earlier| earlier.task == task && written().as_ref() == Some(&earlier.written))
    }

    pub fn add(
        &self,
        relative: &Path,
        task: &str,
        written: String,
        invalid: u64,
    ) -> io::Result<()> {
        let mut line = serde_json::to_vec(&Finished {
            version: VERSION,
            output: key(relative),
            task: task.to_owned(),
            written,
            invalid,
        })?;
        line.push(b'\n');
        (&self.file).write_all(&line)
    }

    /// Sorts the lines and drops the outdated ones, if no other run is using the folder.
    pub fn compact(&self) -> Result<()> {
        let path = self.folder.join(FILE_NAME);
        let compact = || {
            let text: String = read(&self.file)?.into_values().map(|line| line + "\n").collect();
            if text.is_empty() {
                return self.file.set_len(0);
            }
            // In place, since others may be waiting for the lock on this very file.
            let mut file = File::options().write(true).open(&path)?;
            file.write_all(text.as_bytes())?;
            file.set_len(text.len() as u64)
        };
        if self.file.unlock().is_err() || self.file.try_lock().is_err() {
            return Ok(());
        }
        compact().with_context(|| format!("cannot write {}", path.display()))
    }
}
