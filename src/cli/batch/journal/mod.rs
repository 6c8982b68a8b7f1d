//! The journal: a line for each finished board, kept in the output folder.
//!
//! Each run appends to a file of its own, so runs that share a folder need no locks. A board's
//! line is found by its puzzle, so it cannot go stale.

mod earlier;
mod lines;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

pub(super) use earlier::Earlier;
pub(super) use lines::{write_analysis, write_board};

use super::{Plan, Shard};
use crate::runtime::files::{close, create_unique, write_atomically};

const FOLDER: &str = ".slidesolve-journal";
const VERSION_2_EXTENSION: &str = "v2";
const EXTENSION: &str = "v3";

pub(super) struct Journal {
    output_folder: PathBuf,
    /// How the names of the journals of this very job begin.
    job: String,
    /// Both are made when there is first something to write.
    own: Option<PathBuf>,
    file: Option<BufWriter<File>>,
}

impl Journal {
    pub fn new(output_folder: &Path, job: &str) -> io::Result<Self> {
        fs::create_dir_all(output_folder)?;
        let job = format!("{:016x}-", xxh3_64(job.as_bytes()));
        Ok(Self { output_folder: output_folder.to_owned(), job, own: None, file: None })
    }

    fn folder(&self) -> PathBuf {
        self.output_folder.join(FOLDER)
    }

    fn listed(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.folder()).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    /// The journals of every run and version.
    pub fn all_paths(&self) -> Vec<PathBuf> {
        let is_journal = |path: &PathBuf| {
            path.extension().is_some_and(|found| found == EXTENSION || found == VERSION_2_EXTENSION)
        };
        self.listed().filter(is_journal).collect()
    }

    pub fn writer(&mut self) -> io::Result<&mut BufWriter<File>> {
        if self.file.is_none() {
            let (file, path) =
                create_unique(&self.folder(), &self.job, &format!(".{EXTENSION}"))?.keep()?;
            self.own = Some(path);
            self.file = Some(BufWriter::with_capacity(1 << 16, file));
        }
        Ok(self.file.as_mut().expect("it was just made"))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), Write::flush)
    }

    pub fn close(&mut self) -> io::Result<()> {
        self.file.take().map_or(Ok(()), close)
    }

    fn is_of_this_job(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&self.job))
    }

    /// Removes the journals of this job's earlier runs, once this one has done it all again.
    pub fn supersede(&self) {
        let own = self.own.as_deref().and_then(Path::file_name);
        for path in
            self.listed().filter(|path| self.is_of_this_job(path) && path.file_name() != own)
        {
            _ = fs::remove_file(path);
        }
    }

    /// Leaves the folder to the solution files. A shard removes only what is its own.
    pub fn remove(&self, shard: Option<Shard>) {
        let is_own = |path: &PathBuf| {
            shard.is_none_or(|shard| self.is_of_this_job(path) || *path == self.mark_of(shard))
        };
        for path in self.listed().filter(is_own) {
            _ = fs::remove_file(path);
        }
        _ = fs::remove_dir(self.folder());
    }

    fn mark_of(&self, shard: Shard) -> PathBuf {
        self.folder().join(format!("shard-{}-of-{}", shard.part + 1, shard.parts))
    }

    /// Notes which inputs this shard sees.
    pub fn mark(&self, shard: Shard, plan: &Plan) -> io::Result<()> {
        write_atomically(&self.mark_of(shard), mark_for(plan).as_bytes())
    }

    /// The number of a shard that saw other inputs when it last ran.
    /// Files are dealt in turn, so shards that disagree may all pass one over.
    pub fn disagreeing_shard(&self, plan: &Plan) -> Option<usize> {
        let shard = plan.shard?;
        let own = mark_for(plan);
        let disagrees = |&part: &usize| {
            fs::read_to_string(self.mark_of(Shard { part, ..shard })).is_ok_and(|seen| seen != own)
        };
        (0..shard.parts.min(1 << 16)).find(disagrees).map(|part| part + 1)
    }
}

fn mark_for(plan: &Plan) -> String {
    format!("1 {:016x}\n", plan.fingerprint())
}
