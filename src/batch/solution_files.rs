//! Writes each solution file as soon as its own boards are answered.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::Xxh3;

use super::Batch;
use super::chunk::OutputFile;
use super::in_order::InOrder;
use super::journal::{self, Journal};
use crate::files::{AtomicFile, folder_of, sweep};
use crate::output::{Status, separator};

/// Text is held until there is this much, so that most files are opened only when complete.
const HELD_BYTES: usize = 1 << 16;

pub(super) struct Part {
    pub status: Status,
    pub is_paragraph: bool,
    pub text: Vec<u8>,
}

#[derive(Default)]
struct Draft {
    parts: InOrder<Part>,
    arrived: usize,
    /// Known once the input has been read to its end.
    boards: Option<usize>,
    held: Vec<u8>,
    file: Option<(AtomicFile, Box<Xxh3>)>,
    was_paragraph: Option<bool>,
    invalid: u64,
    given_up: u64,
}

pub(super) struct SolutionFiles<'a> {
    batch: &'a Batch,
    journal: Option<&'a Journal>,
    drafts: HashMap<usize, Draft>,
    swept: HashSet<PathBuf>,
}

impl<'a> SolutionFiles<'a> {
    pub fn new(batch: &'a Batch, journal: Option<&'a Journal>) -> Self {
        Self { batch, journal, drafts: HashMap::default(), swept: HashSet::default() }
    }

    /// Adds the answer at `place`, from 0. Returns a file that was left as it is and may be stale.
    pub fn add(
        &mut self,
        target: &OutputFile,
        place: usize,
        part: Part,
    ) -> Result<Option<PathBuf>> {
        let draft = self.drafts.entry(target.number).or_default();
        // Only a record says which board it is for, so other files stay in order whatever is asked.
        draft.parts.push(
            if self.batch.unordered && self.batch.style.format.is_records() {
                draft.arrived
            } else {
                place
            },
            part,
        );
        draft.arrived += 1;
        self.advance(target)
    }

    /// Says how many answers the file has. Returns as [`Self::add`] does.
    pub fn end(&mut self, target: &OutputFile, boards: usize) -> Result<Option<PathBuf>> {
        self.drafts.entry(target.number).or_default().boards = Some(boards);
        self.advance(target)
    }

    fn advance(&mut self, target: &OutputFile) -> Result<Option<PathBuf>> {
        let path = || self.batch.plan.in_folder(&target.relative);
        let draft = self.drafts.get_mut(&target.number).expect("the draft was just made");
        while let Some(part) = draft.parts.pop() {
            let lead = if draft.was_paragraph.is_none() {
                self.batch.style.format.header()
            } else {
                separator(draft.was_paragraph, part.is_paragraph)
            };
            draft.held.extend_from_slice(lead);
            draft.held.extend_from_slice(&part.text);
            draft.was_paragraph = Some(part.is_paragraph);
            draft.invalid += u64::from(part.status == Status::Invalid);
            draft.given_up += u64::from(!matches!(
                part.status,
                Status::Solved | Status::Unsolvable | Status::Invalid
            ));
        }
        let is_complete = draft.boards == Some(draft.arrived);
        if is_complete && draft.arrived == 1 && draft.invalid + draft.given_up == 1 {
            self.drafts.remove(&target.number);
            return Ok(Some(path()).filter(|path| path.exists()));
        }
        if !is_complete && draft.held.len() < HELD_BYTES {
            return Ok(None);
        }

        let path = path();
        if !self.swept.contains(folder_of(&path)) {
            sweep(folder_of(&path));
            self.swept.insert(folder_of(&path).to_owned());
        }
        let mut write = || -> io::Result<()> {
            let (mut file, mut hasher) = draft
                .file
                .take()
                .map_or_else(|| AtomicFile::create(&path).map(|file| (file, Box::default())), Ok)?;
            hasher.update(&draft.held);
            file.write_all(&std::mem::take(&mut draft.held))?;
            if !is_complete {
                draft.file = Some((file, hasher));
                return Ok(());
            }
            // A board that was given up on deserves another try.
            if let (Some(journal), Some(task), 0) = (self.journal, &target.task, draft.given_up) {
                journal.add(&target.relative, task, journal::hex(&hasher), draft.invalid)?;
            }
            file.finish()
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        if is_complete {
            self.drafts.remove(&target.number);
        }
        Ok(None)
    }
}
