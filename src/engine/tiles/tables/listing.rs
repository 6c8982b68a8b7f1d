//! What a folder of tables holds, for the `tables` command.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::folder::{EXTENSION, HEADER_BYTES, MULTI_MAGIC, STEP_MAGIC, TableFolder, read_header};
use crate::puzzle::Size;

pub(crate) struct CachedFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// What it is for, if the header can be read.
    pub contents: Option<String>,
}

fn describe(header: [u8; HEADER_BYTES]) -> Option<String> {
    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
    let size = Size::new(word(3) as usize, word(4) as usize);
    match header.first_chunk()? {
        STEP_MAGIC => Some(format!("{size}, {} tiles", word(5).count_ones())),
        MULTI_MAGIC => Some(format!("{size}, multi")),
        _ => None,
    }
}

impl TableFolder {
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
        let listed = |path: PathBuf| {
            let contents = File::open(&path)
                .and_then(|mut file| read_header(&mut file))
                .ok()
                .and_then(describe);
            Ok(CachedFile { bytes: fs::metadata(&path)?.len(), path, contents })
        };
        paths.into_iter().map(listed).collect()
    }
}
