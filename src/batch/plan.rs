//! Which inputs there are, and where the answers to each go.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use globset::{Glob, GlobSet, GlobSetBuilder};
use walkdir::{DirEntry, WalkDir};

const STDIN_NAME: &str = "<stdin>";
const USUAL_FOLDER: &str = "outputs";

/// The K-th of N parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 0.
    part: usize,
    parts: usize,
}

impl Shard {
    /// Dealt in turn.
    pub(super) fn is_dealt(self, index: usize) -> bool {
        index % self.parts == self.part
    }

    /// One run of `total` items.
    pub(super) fn run(self, total: usize) -> std::ops::Range<usize> {
        let bound = |part: usize| (total as u128 * part as u128 / self.parts as u128) as usize;
        bound(self.part)..bound(self.part + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(part, parts)| (part.parse::<usize>(), parts.parse())) {
            Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => {
                Ok(Self { part: part - 1, parts })
            }
            _ => Err("a shard is K/N with K from 1 to N, such as 2/8".to_owned()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Stdout,
    /// A path under the output folder.
    File(PathBuf),
    FileEachBoard,
}

#[derive(Debug)]
pub(crate) struct Source {
    /// `None` is standard input.
    pub path: Option<PathBuf>,
    pub name: String,
    /// Its length, unless it is a stream.
    pub bytes: Option<u64>,
    pub destination: Destination,
}

impl Source {
    fn file(path: PathBuf, metadata: Option<fs::Metadata>, destination: Destination) -> Self {
        // What cannot be looked at will say why when it is opened.
        let bytes =
            metadata.map_or(Some(0), |metadata| metadata.is_file().then_some(metadata.len()));
        Self { name: path.display().to_string(), path: Some(path), bytes, destination }
    }
}

/// What the user asked to be read and written.
pub(crate) struct Selection<'a> {
    pub paths: &'a [PathBuf],
    pub output: Option<&'a Path>,
    pub extension: &'a str,
    pub globs: &'a [String],
    pub shard: Option<Shard>,
    /// Neither is read as an input, and the first is never written over.
    pub goal_file: Option<&'a Path>,
    pub report: Option<&'a Path>,
}

pub(crate) struct Plan {
    pub sources: Vec<Source>,
    folder: PathBuf,
    pub(super) extension: String,
    /// Solution files are already shared out. This is for the boards of the other sources.
    pub(super) shard: Option<Shard>,
}

impl Plan {
    pub fn new(selection: &Selection) -> Result<Self> {
        let Selection { paths, output, extension, shard, .. } = *selection;
        let mut globs = GlobSetBuilder::new();
        for glob in selection.globs {
            globs.add(Glob::new(glob)?);
        }
        let (globs, mut sources) = (globs.build()?, Vec::new());
        let to_stdout = output == Some(Path::new("-"));
        let to_folder = output.is_some() && !to_stdout;
        let file = |relative: &Path| Destination::File(relative.with_extension(extension));
        for path in
            paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("-")))
        {
            if path == Path::new("-") {
                ensure!(
                    sources.iter().all(|source: &Source| source.path.is_some()),
                    "standard input can be read only once"
                );
                let destination =
                    if to_folder { Destination::FileEachBoard } else { Destination::Stdout };
                sources.push(Source {
                    path: None,
                    name: STDIN_NAME.to_owned(),
                    bytes: None,
                    destination,
                });
                continue;
            }
            let metadata =
                fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
            if metadata.is_dir() {
                let before = sources.len();
                sources.extend(files_under(path, &globs, selection).map(|(found, metadata)| {
                    let destination = if to_stdout {
                        Destination::Stdout
                    } else {
                        file(found.strip_prefix(path).unwrap_or(&found))
                    };
                    Source::file(found, metadata, destination)
                }));
                ensure!(
                    sources.len() > before || globs.is_empty(),
                    "no file in {} matches --glob",
                    path.display()
                );
            } else {
                let destination = if to_folder {
                    file(Path::new(path.file_name().unwrap_or_default()))
                } else {
                    Destination::Stdout
                };
                sources.push(Source::file(path.to_owned(), Some(metadata), destination));
            }
        }
        let folder = output.unwrap_or(Path::new(USUAL_FOLDER)).to_owned();
        let mut plan = Self { sources, folder, extension: extension.to_owned(), shard };
        plan.refuse_clashes(selection)?;
        if let Some(shard) = shard {
            let mut files = 0..;
            plan.sources.retain(|source| {
                !matches!(source.destination, Destination::File(_))
                    || files.next().is_some_and(|index| shard.is_dealt(index))
            });
        }
        Ok(plan)
    }

    /// The output folder, if anything goes there.
    pub fn folder(&self) -> Option<&Path> {
        self.sources
            .iter()
            .any(|source| source.destination != Destination::Stdout)
            .then_some(&self.folder)
    }

    pub fn in_folder(&self, relative: &Path) -> PathBuf {
        self.folder.join(relative)
    }

    fn refuse_clashes(&self, selection: &Selection) -> Result<()> {
        let mut outputs: HashMap<PathBuf, &str> =
            selection.report.map(|report| (report.to_owned(), "--report")).into_iter().collect();
        for source in &self.sources {
            if let Destination::File(relative) = &source.destination
                && let Some(other) = outputs.insert(self.in_folder(relative), &source.name)
            {
                bail!(
                    "{other} and {} would both be written to {}",
                    source.name,
                    self.in_folder(relative).display()
                );
            }
        }
        let existing: HashSet<_> =
            outputs.keys().filter_map(|output| output.canonicalize().ok()).collect();
        let inputs = self
            .sources
            .iter()
            .filter_map(|source| source.path.as_deref())
            .chain(selection.goal_file);
        let mut inputs = inputs.take_while(|_| !existing.is_empty());
        match inputs.find(|input| input.canonicalize().is_ok_and(|input| existing.contains(&input)))
        {
            Some(input) => bail!("an output would replace the input {}", input.display()),
            None => Ok(()),
        }
    }
}

/// The inputs in a folder, in natural order.
fn files_under(
    root: &Path,
    globs: &GlobSet,
    selection: &Selection,
) -> impl Iterator<Item = (PathBuf, Option<fs::Metadata>)> {
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by(|one, other| {
        let (one, other) = (one.file_name(), other.file_name());
        natord::compare(&one.to_string_lossy(), &other.to_string_lossy())
            .then_with(|| one.cmp(other))
    });
    let found = walk
        .into_iter()
        .filter_entry(move |entry| !name(entry).starts_with('.'))
        .filter_map(|entry| match entry {
            Ok(entry) => {
                entry.file_type().is_file().then(|| (entry.metadata().ok(), entry.into_path()))
            }
            Err(error) => error
                .path()
                .filter(|_| error.loop_ancestor().is_none())
                .map(|path| (None, path.to_owned())),
        });
    let endings =
        ["~", ".md", ".out", ".ans", &format!(".{}", selection.extension)].map(str::to_lowercase);
    let is_apart = |path: &Path| {
        let is_same = |other: &Path| {
            other.file_name() == path.file_name()
                && other.canonicalize().ok() == path.canonicalize().ok()
        };
        selection.goal_file.into_iter().chain(selection.report).any(is_same)
    };
    found.map(|(metadata, path)| (path, metadata)).filter(move |(path, _)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_chosen = globs.is_empty()
            || globs.is_match(&*name)
            || globs.is_match(path.strip_prefix(root).unwrap_or(path));
        let lower = name.to_lowercase();
        is_chosen
            && !name.starts_with('.')
            && !endings.iter().any(|ending| lower.ends_with(ending))
            && !is_apart(path)
    })
}
