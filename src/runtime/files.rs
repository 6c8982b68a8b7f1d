//! Files that appear whole or not at all, also in folders that machines share without locks.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{Builder, NamedTempFile, TempPath};

const TEMPORARY_PREFIX: &str = ".slidesolve-";
/// An unfinished file that nobody has written to for this long has no writer.
const ABANDONED_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);

/// How the names of the unfinished files for `path` begin.
fn temporary_stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    format!("{TEMPORARY_PREFIX}{:08x}-", crc32fast::hash(name))
}

/// Written under a hidden name and renamed when finished. If dropped before, it is removed.
pub(crate) struct AtomicFile {
    file: BufWriter<File>,
    temporary: TempPath,
    path: PathBuf,
}

/// A new file in `folder`, which is made if need be. Its name has a random middle.
pub(crate) fn create_unique(
    folder: &Path,
    prefix: &str,
    suffix: &str,
) -> io::Result<NamedTempFile> {
    // `tempfile` by itself would let only the owner read the file.
    let open = |path: &Path| File::create_new(path);
    let create =
        || Builder::new().prefix(prefix).suffix(suffix).rand_bytes(16).make_in(folder, open);
    create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, temporary) =
            create_unique(folder_of(path), &temporary_stem(path), ".tmp")?.into_parts();
        Ok(Self { file: BufWriter::new(file), temporary, path: path.to_owned() })
    }

    pub fn finish(self) -> io::Result<()> {
        close(self.file)?;
        match self.temporary.persist(&self.path).map_err(io::Error::from) {
            // Another run has finished the same file, and swept this copy away.
            Err(error) if error.kind() == ErrorKind::NotFound && self.path.is_file() => Ok(()),
            renamed => renamed,
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Flushes and closes. A network file system may report a failed write only now.
#[allow(unsafe_code)]
pub(crate) fn close(file: BufWriter<File>) -> io::Result<()> {
    let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
    #[cfg(unix)]
    // SAFETY: the descriptor is taken out of its file, so this is its only close.
    if unsafe { libc::close(std::os::fd::IntoRawFd::into_raw_fd(file)) } != 0 {
        return Err(io::Error::last_os_error());
    }
    #[cfg(not(unix))]
    let _closed_here = file;
    Ok(())
}

#[cfg(feature = "cli")]
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

/// Puts a file among the [`Leftovers`]. Windows keeps a file that a process has mapped from being
/// deleted, but not from being renamed.
#[cfg(feature = "cli")]
pub(crate) fn set_aside(path: &Path) -> io::Result<()> {
    let unused = create_unique(folder_of(path), TEMPORARY_PREFIX, ".tmp")?.path().to_owned();
    fs::rename(path, unused)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The unfinished files in a folder. A killed process left them, or a live one is writing them.
pub(crate) struct Leftovers(Vec<PathBuf>);

impl Leftovers {
    /// Lists them, and removes those that are long abandoned.
    pub fn in_folder(folder: &Path) -> Self {
        let is_ours = |entry: &fs::DirEntry| {
            entry
                .file_name()
                .to_str()
                .is_some_and(|name| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(".tmp"))
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut leftovers = Self(entries.filter(is_ours).map(|entry| entry.path()).collect());
        let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
        leftovers.remove(|path| age(path).is_some_and(|age| age > ABANDONED_AFTER));
        leftovers
    }

    /// Removes those that were to become `finished`, which nobody needs now.
    pub fn remove_for(&mut self, finished: &Path) {
        self.remove(|path| {
            path.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(&temporary_stem(finished)))
        });
    }

    pub fn remove(&mut self, is_dead: impl Fn(&Path) -> bool) {
        for path in self.0.extract_if(.., |path| is_dead(path)) {
            _ = fs::remove_file(path);
        }
    }
}
