//! Which inputs there are, and where the answers to each go.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobSetBuilder};
use xxhash_rust::xxh3::Xxh3;

use super::Shard;
use super::listing::{Listing, Selection};
use crate::cli::messages::unreadable;

const STDIN_NAME: &str = "<stdin>";
const USUAL_FOLDER: &str = "outputs";
/// About what a listed file takes, with its name and its share of the checks.
const BYTES_A_FILE: u64 = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Stdout,
    /// A path under the output folder.
    File(PathBuf),
    FileEachBoard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Stdin,
    File(PathBuf),
    /// Given on the command line.
    Text(Arc<[u8]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub origin: Origin,
    pub name: Arc<str>,
    /// Its length, unless it is a stream.
    pub bytes: Option<u64>,
    pub destination: Destination,
}

impl Source {
    fn of_text(number: usize, text: &str, destination: Destination) -> Self {
        let name = format!("<puzzle {number}>").into();
        Self {
            origin: Origin::Text(text.as_bytes().into()),
            name,
            bytes: Some(text.len() as u64),
            destination,
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match &self.origin {
            Origin::Stdin => Box::new(io::stdin()),
            Origin::File(path) => Box::new(fs::File::open(path)?),
            Origin::Text(text) => Box::new(io::Cursor::new(Arc::clone(text))),
        })
    }

    pub fn is_stream(&self) -> bool {
        self.bytes.is_none()
    }

    pub fn is_stdin(&self) -> bool {
        self.origin == Origin::Stdin
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }
}

enum Argument {
    One(Source),
    Folder(Listing),
}

pub(crate) struct Plan {
    arguments: Vec<Argument>,
    folder: PathBuf,
    /// Folders of inputs are answered on standard output too.
    is_all_stdout: bool,
    pub(super) extension: String,
    pub(super) shard: Option<Shard>,
}

impl Plan {
    pub fn new(selection: &Selection) -> Result<Self> {
        let Selection { paths, output, extension, shard, .. } = *selection;
        let mut globs = GlobSetBuilder::new();
        for glob in selection.globs {
            globs.add(Glob::new(glob)?);
        }
        let globs = globs.build()?;
        let stdin = Path::new("-");
        ensure!(
            paths.iter().filter(|path| *path == stdin).count() < 2,
            "standard input can be read only once"
        );
        let is_all_stdout = output == Some(stdin);
        let or_stdout = |destination| {
            if output.is_some() && !is_all_stdout { destination } else { Destination::Stdout }
        };
        let argument = |path: &Path| {
            if path == stdin {
                let destination = or_stdout(Destination::FileEachBoard);
                return Ok(Argument::One(Source {
                    origin: Origin::Stdin,
                    name: STDIN_NAME.into(),
                    bytes: None,
                    destination,
                }));
            }
            let name = path.display().to_string();
            let metadata = fs::metadata(path).with_context(|| unreadable(path))?;
            if metadata.is_dir() {
                let listing = Listing::of(path, &globs, selection);
                ensure!(
                    !listing.files.is_empty() || globs.is_empty(),
                    "no file in {name} matches --glob"
                );
                return Ok(Argument::Folder(listing));
            }
            let relative =
                Path::new(path.file_name().unwrap_or_default()).with_extension(extension);
            let bytes = metadata.is_file().then_some(metadata.len());
            let destination = or_stdout(Destination::File(relative));
            Ok(Argument::One(Source {
                origin: Origin::File(path.to_owned()),
                name: name.into(),
                bytes,
                destination,
            }))
        };
        let has_none = paths.is_empty() && selection.puzzles.is_empty();
        let paths = paths.iter().map(PathBuf::as_path).chain(has_none.then_some(stdin));
        let mut arguments: Vec<_> = paths.map(argument).collect::<Result<_>>()?;
        for (number, text) in (1..).zip(selection.puzzles) {
            let file = Destination::File(format!("puzzle-{number}.{extension}").into());
            arguments.push(Argument::One(Source::of_text(number, text, or_stdout(file))));
        }
        let folder = output.unwrap_or(Path::new(USUAL_FOLDER)).to_owned();
        let plan =
            Self { arguments, folder, is_all_stdout, extension: extension.to_owned(), shard };
        super::clashes::refuse(&plan, selection)?;
        Ok(plan)
    }

    /// The inputs of all the shards.
    pub(super) fn all_sources(&self) -> impl Iterator<Item = Source> {
        self.arguments.iter().flat_map(move |argument| -> Box<dyn Iterator<Item = Source> + Send> {
            match argument {
                Argument::One(source) => Box::new(std::iter::once(source.clone())),
                Argument::Folder(listing) => Box::new(self.sources_in(listing)),
            }
        })
    }

    fn sources_in(&self, listing: &Listing) -> impl Iterator<Item = Source> {
        listing.files.iter().map(move |file| {
            let relative = listing.relative(file);
            let path = listing.root.join(&relative);
            let destination = if self.is_all_stdout {
                Destination::Stdout
            } else {
                Destination::File(relative.with_extension(&self.extension))
            };
            let name = path.display().to_string().into();
            Source { name, origin: Origin::File(path), bytes: Some(file.bytes), destination }
        })
    }

    /// This shard's inputs. Those without a solution file go to every shard, which takes its boards.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        let mut files = 0..;
        self.all_sources().filter(move |source| match (&source.destination, self.shard) {
            (Destination::File(_), Some(shard)) => {
                files.next().is_some_and(|index| shard.is_dealt(index))
            }
            _ => true,
        })
    }

    /// Whether any input passes `test`. The files of a folder all do, or none, as `listed` says.
    fn has(&self, test: impl Fn(&Source) -> bool, listed: bool) -> bool {
        self.arguments.iter().any(|argument| match argument {
            Argument::One(source) => test(source),
            Argument::Folder(listing) => listed && !listing.files.is_empty(),
        })
    }

    pub fn reads_stdin(&self) -> bool {
        self.has(Source::is_stdin, false)
    }

    pub fn writes_stdout(&self) -> bool {
        self.has(|source| source.destination == Destination::Stdout, self.is_all_stdout)
    }

    /// The output folder, if anything goes there.
    pub fn folder(&self) -> Option<&Path> {
        self.has(|source| source.destination != Destination::Stdout, !self.is_all_stdout)
            .then_some(&self.folder)
    }

    pub fn in_folder(&self, relative: &Path) -> PathBuf {
        self.folder.join(relative)
    }

    fn listings(&self) -> impl Iterator<Item = &Listing> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::One(_) => None,
            Argument::Folder(listing) => Some(listing),
        })
    }

    /// The memory that the plan takes.
    pub fn bytes(&self) -> u64 {
        self.listings().map(|listing| BYTES_A_FILE * listing.files.len() as u64).sum()
    }

    /// The same for runs that write the same solution files, wherever they are started.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for source in self.all_sources() {
            if let Destination::File(relative) = source.destination {
                hasher.update(relative.as_os_str().as_encoded_bytes());
                hasher.update(b"\0");
            }
        }
        hasher.digest()
    }
}
