//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

const TEMPORARY_PREFIX: &str = ".slidesolve-";

/// Written under a hidden name and renamed when finished. If dropped before, it is removed.
pub(crate) struct AtomicFile {
    file: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl AtomicFile {
    /// Makes the file's folder too, if need be.
    pub fn create(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path);
        let locked = |path: &Path| {
            let file = File::create_new(path)?;
            // Where locks do not exist, nothing is ever swept.
            _ = file.lock();
            // A sweep may have come between the two; this error asks for another name.
            if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
        };
        let open =
            || Builder::new().prefix(TEMPORARY_PREFIX).suffix(".tmp").make_in(folder, locked);
        let file = open().or_else(|_| fs::create_dir_all(folder).and_then(|()| open()))?;
        Ok(Self { file: BufWriter::new(file), path: path.to_owned() })
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.persist(&self.path).map(drop).map_err(|failure| failure.error)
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

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Removes the unfinished files that killed processes left in `folder`.
///
/// A writer holds a lock on its file, so a file that can be locked has no writer, on any machine.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_ours = name
            .to_str()
            .is_some_and(|name| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(".tmp"));
        if is_ours && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(entry.path());
        }
    }
}
