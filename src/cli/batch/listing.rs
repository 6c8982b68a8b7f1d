//! The input files under a folder, kept compactly: there may be millions.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use globset::GlobSet;
use same_file::is_same_file;
use walkdir::WalkDir;

use super::Shard;
use crate::runtime::files::folder_of;

/// What the user asked to be read and written.
pub(crate) struct Selection<'a> {
    pub paths: &'a [PathBuf],
    pub puzzles: &'a [String],
    pub output: Option<&'a Path>,
    pub extension: &'a str,
    pub globs: &'a [String],
    pub shard: Option<Shard>,
    /// Neither is read as an input, and the first is never written over.
    pub goal_file: Option<&'a Path>,
    pub report: Option<&'a Path>,
}

pub(super) struct Listed {
    /// An index into [`Listing::folders`].
    pub folder: u32,
    pub name: Box<OsStr>,
    pub bytes: u64,
}

/// The inputs in natural order.
pub(super) struct Listing {
    pub root: PathBuf,
    /// Under the root.
    pub folders: Vec<PathBuf>,
    pub files: Vec<Listed>,
}

fn natural(one: &OsStr, other: &OsStr) -> Ordering {
    natord::compare(&one.to_string_lossy(), &other.to_string_lossy()).then_with(|| one.cmp(other))
}

/// Whether `path` is a report that another shard is writing beside this one's.
fn is_sibling_report(path: &Path, report: &Path) -> bool {
    let is_beside = || is_same_file(folder_of(path), folder_of(report)).unwrap_or(false);
    let is_report = || {
        let mut start = Vec::new();
        let is_read =
            File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok();
        let start = String::from_utf8_lossy(&start);
        is_read
            && (start.is_empty()
                || start.starts_with("id,index,source,")
                || start.starts_with("{\"id\":") && start.contains(",\"source\":"))
    };
    path.extension() == report.extension() && is_beside() && is_report()
}

fn is_input(path: &Path, relative: &Path, globs: &GlobSet, selection: &Selection) -> bool {
    let name = path.file_name().unwrap_or_default();
    let lower = name.to_string_lossy().to_lowercase();
    let is_output = lower
        .strip_suffix(&selection.extension.to_lowercase())
        .is_some_and(|stem| stem.ends_with('.'));
    let is_same = |other: &Path| {
        other.file_name() == Some(name) && is_same_file(other, path).unwrap_or(false)
    };
    let is_wanted = globs.is_empty() || globs.is_match(name) || globs.is_match(relative);
    let is_no_board = lower.starts_with('.')
        || ["~", ".md", ".out", ".ans"].iter().any(|ending| lower.ends_with(ending));
    if !is_wanted || is_output || is_no_board {
        return false;
    }
    let shard_report = selection.report.filter(|_| selection.shard.is_some());
    let is_of_this_run = selection.goal_file.into_iter().chain(selection.report).any(is_same)
        || shard_report.is_some_and(|report| is_sibling_report(path, report));
    !is_of_this_run
}

impl Listing {
    pub fn of(root: &Path, globs: &GlobSet, selection: &Selection) -> Self {
        let mut folders = Vec::new();
        let mut numbers = HashMap::<PathBuf, u32>::default();
        let mut files = Vec::new();
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        for entry in
            walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let path = match &entry {
                Ok(entry) => entry.file_type().is_file().then(|| entry.path()),
                // What cannot be looked at will say why when it is opened.
                Err(error) => error.path().filter(|_| error.loop_ancestor().is_none()),
            };
            let Some(path) = path else { continue };
            let relative = path.strip_prefix(root).unwrap_or(path);
            if is_input(path, relative, globs, selection) {
                let parent = relative.parent().unwrap_or(Path::new(""));
                if !numbers.contains_key(parent) {
                    numbers.insert(parent.to_owned(), folders.len() as u32);
                    folders.push(parent.to_owned());
                }
                let folder = numbers[parent];
                let bytes = fs::metadata(path).map_or(0, |metadata| metadata.len());
                files.push(Listed {
                    folder,
                    name: relative.file_name().unwrap_or_default().into(),
                    bytes,
                });
            }
        }
        files.sort_unstable_by(|one, other| {
            if one.folder == other.folder {
                return natural(&one.name, &other.name);
            }
            let [one, other] =
                [one, other].map(|file| folders[file.folder as usize].iter().chain([&*file.name]));
            one.zip(other)
                .map(|(one, other)| natural(one, other))
                .find(|order| order.is_ne())
                .unwrap_or(Ordering::Equal)
        });
        files.shrink_to_fit();
        Self { root: root.to_owned(), folders, files }
    }

    pub fn relative(&self, file: &Listed) -> PathBuf {
        self.folders[file.folder as usize].join(&*file.name)
    }
}
