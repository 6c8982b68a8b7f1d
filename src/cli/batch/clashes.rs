//! Finds, before anything is written, outputs that would replace an input or each other.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use foldhash::HashMap;
use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use super::{Destination, Plan, Selection};
use crate::runtime::files::create_unique;

/// Files that a run must not replace, whatever name they go by.
pub(crate) struct Protected(Vec<Handle>);

impl Protected {
    /// `-` stands for the file that standard input comes from, if it comes from one.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let open = |path: &Path| if path == "-" { Handle::stdin().ok() } else { handle_of(path) };
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        Self(paths.into_iter().filter_map(open).filter(is_file).collect())
    }

    pub fn contains(&self, path: &Path) -> bool {
        !self.0.is_empty() && handle_of(path).is_some_and(|handle| self.0.contains(&handle))
    }

    pub fn refuse(&self, output: &Path) -> Result<()> {
        ensure!(!self.contains(output), "an output would replace the input {}", output.display());
        Ok(())
    }
}

/// Opening a named pipe would wait for its writer.
fn handle_of(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub(super) fn refuse(plan: &Plan, selection: &Selection) -> Result<()> {
    let outputs = || {
        let files = plan.all_sources().filter_map(|source| match &source.destination {
            Destination::File(relative) => {
                Some((plan.in_folder(relative), source.name.to_string()))
            }
            _ => None,
        });
        files.chain(selection.report.map(|report| (report.to_owned(), "--report".to_owned())))
    };
    refuse_shared(outputs)?;

    // Hashes stand for the paths, of which there may be millions.
    let hash = |path: &Path| {
        path.canonicalize().ok().map(|real| xxh3_64(real.as_os_str().as_encoded_bytes()))
    };
    let mut existing: Vec<_> =
        outputs().filter(|(path, _)| path.exists()).filter_map(|(path, _)| hash(&path)).collect();
    existing.sort_unstable();
    if !existing.is_empty() {
        let inputs = plan.all_sources().filter_map(|source| source.path().map(Path::to_owned));
        for input in inputs.chain(selection.goal_file.map(Path::to_owned)) {
            if hash(&input).is_some_and(|hash| existing.binary_search(&hash).is_ok()) {
                bail!("an output would replace the input {}", input.display());
            }
        }
    }
    if plan.reads_stdin() {
        let stdin = Protected::new([Path::new("-")]);
        outputs().try_for_each(|(path, _)| stdin.refuse(&path))?;
    }
    // The report is written in place, so it must not be an input under any other name either.
    let report = Protected::new(selection.report);
    let listed = plan.all_sources().filter_map(|source| source.path().map(Path::to_owned));
    listed.chain(selection.goal_file.map(Path::to_owned)).try_for_each(|path| report.refuse(&path))
}

/// Two outputs clash if they have one path, or the one is a folder on the way to the other.
fn refuse_shared<I: Iterator<Item = (PathBuf, String)>>(outputs: impl Fn() -> I) -> Result<()> {
    let here = std::env::current_dir().unwrap_or_default();
    let whole = |path: &Path| here.join(path).components().collect::<PathBuf>();
    let key = |path: &Path| xxh3_64(path.to_string_lossy().to_lowercase().as_bytes());
    let mut keys = Vec::new();
    let mut folder = PathBuf::new();
    let mut folders = HashMap::default();
    for (path, name) in outputs() {
        let path = whole(&path);
        keys.push(key(&path));
        if let Some(parent) = path.parent().filter(|parent| *parent != folder) {
            folder = parent.to_owned();
            folders.extend(
                parent.ancestors().map(|above| (key(above), (above.to_owned(), name.clone()))),
            );
        }
    }
    keys.extend(folders.keys());
    keys.sort_unstable();
    let suspects: Vec<_> =
        keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    if suspects.is_empty() {
        return Ok(());
    }
    // Only those whose hashes meet are compared in full.
    let mut seen: HashMap<_, Vec<_>> =
        folders.into_iter().map(|(key, folder)| (key, vec![folder])).collect();
    for (path, name) in outputs() {
        let full = whole(&path);
        if suspects.binary_search(&key(&full)).is_ok() {
            let others = seen.entry(key(&full)).or_default();
            if let Some((_, other)) =
                others.iter().find(|other| other.0 == full || ignores_case(&full))
            {
                bail!("{other} and {name} would both be written to {}", path.display());
            }
            others.push((full, name));
        }
    }
    Ok(())
}

/// Whether the file system that `path` will be on takes `A` and `a` for one name.
fn ignores_case(path: &Path) -> bool {
    let Some(folder) = path.ancestors().find(|folder| folder.is_dir()) else { return false };
    create_unique(folder, ".slidesolve-", ".tmp")
        .is_ok_and(|probe| probe.path().with_extension("TMP").exists())
}
