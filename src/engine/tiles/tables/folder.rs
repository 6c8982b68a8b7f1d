//! Tables on disk. A file is a header, then the table's bits:
//!
//! ```text
//! "slidetab"  version  rows  columns  homes  region          CRC-32 of the bits
//! "slidemul"  version  rows  columns  colours and goal row   CRC-32 of the bits
//! 8 bytes     then six little-endian 32-bit words
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use crc32fast::Hasher;
use etcetera::BaseStrategy;

use crate::puzzle::Size;
use crate::runtime::files::{AtomicFile, Leftovers};
use crate::runtime::{Cores, Frozen, Job, Stop};

pub(super) const STEP_MAGIC: &[u8; 8] = b"slidetab";
pub(super) const MULTI_MAGIC: &[u8; 8] = b"slidemul";
pub(super) const HEADER_BYTES: usize = 32;
pub(super) const EXTENSION: &str = "table";

/// A folder of tables, which several processes may use at once.
#[derive(Clone, Debug)]
pub(crate) struct TableFolder(pub PathBuf);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableKind {
    Step,
    Multi,
}

impl TableKind {
    fn version(self) -> u32 {
        match self {
            Self::Multi => 1,
            Self::Step => 2,
        }
    }
}

/// What a file holds: two words tell the tables of one size and kind apart.
#[derive(Clone, Copy)]
pub(super) struct TableName {
    pub kind: TableKind,
    pub size: Size,
    pub words: [u32; 2],
}

fn header(&TableName { kind, size, words }: &TableName, checksum: u32) -> Vec<u8> {
    let words =
        [kind.version(), size.rows as u32, size.columns as u32, words[0], words[1], checksum];
    let magic = if kind == TableKind::Multi { MULTI_MAGIC } else { STEP_MAGIC };
    magic.iter().copied().chain(words.into_iter().flat_map(u32::to_le_bytes)).collect()
}

pub(super) fn read_header(file: &mut File) -> io::Result<[u8; HEADER_BYTES]> {
    let mut header = [0; HEADER_BYTES];
    file.read_exact(&mut header).map(|()| header)
}

pub(super) struct BuildLock(File);

impl Drop for BuildLock {
    /// Closing is not enough: a child that was forked meanwhile keeps the file open, and so locked.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

impl TableFolder {
    /// `$SLIDESOLVE_CACHE`, or a folder in the user's cache folder.
    pub fn usual() -> Option<Self> {
        let chosen = std::env::var_os("SLIDESOLVE_CACHE").filter(|folder| !folder.is_empty());
        let users = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("slidesolve"));
        chosen.map(PathBuf::from).or_else(users).map(Self)
    }

    fn path(&self, name: &TableName) -> PathBuf {
        self.path_of_version(name, name.kind.version())
    }

    fn path_of_version(&self, name: &TableName, version: u32) -> PathBuf {
        let TableName { kind, size, words: [first, second] } = name;
        let metric = if *kind == TableKind::Multi { "multi" } else { "" };
        self.0.join(format!("v{version}-{size}{metric}-{first:07x}-{second:07x}.{EXTENSION}"))
    }

    pub(super) fn has(&self, name: &TableName) -> bool {
        self.path(name).is_file()
    }

    /// The table's bits, if the file holds all `bytes` of them unharmed.
    pub(super) fn load(&self, name: &TableName, bytes: usize, cores: &Cores) -> io::Result<Frozen> {
        let mut file = File::open(self.path(name))?;
        let stored = read_header(&mut file)?;
        let bits = Frozen::of_file(&file, HEADER_BYTES)?;
        let sum = |part: &[u8]| {
            let mut hasher = Hasher::new();
            hasher.update(part);
            hasher
        };
        let mut whole = Hasher::new();
        for part in &cores.map(bits.chunks(4 << 20), sum) {
            whole.combine(part);
        }
        if bits.len() != bytes || stored[..] != header(name, whole.finalize()) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(bits)
    }

    pub(super) fn save(&self, name: &TableName, bits: &[u8]) -> io::Result<()> {
        let mut file = AtomicFile::create(&self.path(name))?;
        file.write_all(&header(name, crc32fast::hash(bits)))?;
        file.write_all(bits)?;
        file.finish()?;
        for outdated in 1..name.kind.version() {
            _ = fs::remove_file(self.path_of_version(name, outdated));
        }
        Leftovers::in_folder(&self.0).remove_for(&self.path(name));
        Ok(())
    }

    /// Waits until no other process is building, and keeps them waiting until the lock is dropped.
    /// A folder that cannot be locked is no obstacle: at worst a table is built twice.
    pub(super) fn lock(&self, job: &Job) -> Result<Option<BuildLock>, Stop> {
        let open = || {
            File::options().create(true).truncate(false).write(true).open(self.0.join("build.lock"))
        };
        let Ok(file) = fs::create_dir_all(&self.0).and_then(|()| open()) else { return Ok(None) };
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            }
            job.check_cancel()?;
        }
        Ok(Some(BuildLock(file)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_descriptor_does_not_keep_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        let open = || File::create(folder.path().join("build.lock")).unwrap();
        let lock = BuildLock(open());
        lock.0.lock().unwrap();
        let _as_in_a_fork = lock.0.try_clone().unwrap();
        assert!(open().try_lock().is_err());
        drop(lock);
        open().try_lock().unwrap();
    }
}
