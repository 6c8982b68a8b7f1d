//! An input that can be read more than once, even if it came through a pipe.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::input::text_of;

/// Beyond this many bytes, a copy is kept on disk.
pub(super) const HELD_BYTES: usize = 4 << 20;

trait Rewindable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Rewindable for T {}

pub(crate) struct Stored(Box<dyn Rewindable>);

impl Stored {
    /// A file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Self::copy_of(io::stdin());
        }
        let file = File::open(path)?;
        if file.metadata()?.is_file() { Ok(Self(Box::new(file))) } else { Self::copy_of(file) }
    }

    pub fn of_text(text: String) -> Self {
        Self(Box::new(io::Cursor::new(text)))
    }

    fn copy_of(mut stream: impl Read) -> io::Result<Self> {
        let mut copy = SpooledTempFile::new(HELD_BYTES);
        io::copy(&mut stream, &mut copy)?;
        Ok(Self(Box::new(copy)))
    }

    pub fn is_large(&mut self) -> io::Result<bool> {
        Ok(self.0.seek(io::SeekFrom::End(0))? > 1 << 20)
    }

    /// From the start.
    pub fn bytes(&mut self) -> io::Result<impl BufRead + Send> {
        self.0.rewind()?;
        Ok(BufReader::with_capacity(1 << 16, &mut self.0))
    }

    pub fn text(&mut self) -> io::Result<impl BufRead> {
        Ok(BufReader::new(text_of(self.bytes()?)))
    }
}
