//! Tables on disk. A file is a header, then the table's bits:
//!
//! ```text
//! "slidetab"  version  rows  columns  homes  region  CRC-32 of the bits
//! 8 bytes     then six little-endian 32-bit words
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use crc32fast::Hasher;
use etcetera::BaseStrategy;

use super::table::Pattern;
use crate::files::{AtomicFile, sweep};
use crate::puzzle::Size;
use crate::resources::{Cores, Frozen, Job, Stop};

const MAGIC: &[u8; 8] = b"slidetab";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;
const EXTENSION: &str = "table";

/// A folder of tables, which several processes may use at once.
#[derive(Clone, Debug)]
pub(crate) struct TableFolder(pub PathBuf);

pub(crate) struct CachedFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// The board's size and the group's tiles, if the header can be read.
    pub contents: Option<(Size, usize)>,
}

fn header(pattern: &Pattern, checksum: u32) -> Vec<u8> {
    let Pattern { size, homes, region } = *pattern;
    let words = [VERSION, size.rows as u32, size.columns as u32, homes, region, checksum];
    MAGIC.iter().copied().chain(words.into_iter().flat_map(u32::to_le_bytes)).collect()
}

fn read_header(file: &mut File) -> io::Result<[u8; HEADER_BYTES]> {
    let mut header = [0; HEADER_BYTES];
    file.read_exact(&mut header).map(|()| header)
}

impl TableFolder {
    /// `$SLIDESOLVE_CACHE`, or a folder in the user's cache folder.
    pub fn usual() -> Option<Self> {
        let chosen = std::env::var_os("SLIDESOLVE_CACHE").filter(|folder| !folder.is_empty());
        let users = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("slidesolve"));
        chosen.map(PathBuf::from).or_else(users).map(Self)
    }

    fn path(&self, pattern: &Pattern) -> PathBuf {
        let Pattern { size, homes, region } = pattern;
        self.0.join(format!("v{VERSION}-{size}-{homes:07x}-{region:07x}.{EXTENSION}"))
    }

    pub(super) fn has(&self, pattern: &Pattern) -> bool {
        self.path(pattern).is_file()
    }

    /// The table's bits, if the file holds all `bytes` of them unharmed.
    pub(super) fn load(
        &self,
        pattern: &Pattern,
        bytes: usize,
        cores: &Cores,
    ) -> io::Result<Frozen> {
        let mut file = File::open(self.path(pattern))?;
        let (stored, bits) = (read_header(&mut file)?, Frozen::of_file(&file, HEADER_BYTES)?);
        let sum = |part: &[u8]| {
            let mut hasher = Hasher::new();
            hasher.update(part);
            hasher
        };
        let mut whole = Hasher::new();
        cores.map(bits.chunks(4 << 20), sum).iter().for_each(|part| whole.combine(part));
        let is_sound = bits.len() == bytes && stored[..] == header(pattern, whole.finalize());
        is_sound.then_some(bits).ok_or(io::ErrorKind::InvalidData.into())
    }

    pub(super) fn save(&self, pattern: &Pattern, bits: &[u8]) -> io::Result<()> {
        let mut file = AtomicFile::create(&self.path(pattern))?;
        file.write_all(&header(pattern, crc32fast::hash(bits)))?;
        file.write_all(bits)?;
        file.finish()
    }

    /// Waits until no other process is building, and keeps them waiting until the file is dropped.
    /// A folder that cannot be locked is no obstacle: at worst a table is built twice.
    pub(super) fn turn_to_build(&self, job: &Job) -> Result<Option<File>, Stop> {
        let open = || File::options().create(true).append(true).open(self.0.join("build.lock"));
        let Ok(file) = fs::create_dir_all(&self.0).and_then(|()| open()) else { return Ok(None) };
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            }
            job.check_cancel()?;
        }
        sweep(&self.0);
        Ok(Some(file))
    }

    fn entries(&self) -> io::Result<Vec<PathBuf>> {
        match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    /// The table files of every version. The folder may hold other people's files too.
    pub fn files(&self) -> io::Result<Vec<CachedFile>> {
        let is_table = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with('v') && name.split('-').count() == 4 && name.ends_with(EXTENSION)
        };
        let mut paths: Vec<_> = self.entries()?.into_iter().filter(is_table).collect();
        paths.sort();
        let describe = |path: PathBuf| {
            let contents = File::open(&path)
                .and_then(|mut file| read_header(&mut file))
                .ok()
                .filter(|header| header.starts_with(MAGIC))
                .map(|header| {
                    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
                    (Size::new(word(3) as usize, word(4) as usize), word(5).count_ones() as usize)
                });
            Ok(CachedFile { bytes: fs::metadata(&path)?.len(), path, contents })
        };
        paths.into_iter().map(describe).collect()
    }
}
