//! Reads inputs with their answer files, and marks the answers across the cores.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::batch::Tally;
use crate::cli::args::{boards, read};
use crate::input::{Entry, Settings, decode};
use crate::schedule::{Turn, Weight};
use crate::verify::{
    Claim, Fault, Judge, Paired, Score, claims_of, contest_fault, lines_of, pair, records_of,
};

/// An input file, each rival's answer file, and perhaps the judge's.
pub(super) struct Sitting {
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
    pub reference: Option<PathBuf>,
}

/// The marks for one answer.
pub(super) struct Mark {
    pub rival: usize,
    pub id: Option<String>,
    /// Where the answer is in its file, if it is there.
    pub line: Option<usize>,
    pub score: Score,
}

/// The marks for one board's answers, or for answers that have no board.
pub(super) struct Marked {
    pub sitting: Arc<Sitting>,
    /// Its number in its input, from 1, and its line.
    pub board: Option<(usize, usize)>,
    pub marks: Vec<Mark>,
}

impl Marked {
    /// What is to be said of a mark, under the name of the file that is to blame.
    pub fn message(&self, mark: &Mark) -> Option<String> {
        let (input, answer, cause) = (
            self.sitting.input.display(),
            self.sitting.answers[mark.rival].display(),
            mark.score.error()?,
        );
        let at = mark.line.map_or(String::new(), |line| format!(":{line}"));
        Some(match (self.board, mark.score.fault) {
            (None, _) => format!("{answer}{at}: {cause}"),
            (Some((_, line)), Some(Fault::Form | Fault::Wrong)) => {
                format!("{answer}{at}: {cause} (for {input}:{line})")
            }
            (Some((_, line)), _) => format!("{input}:{line}: {cause}"),
        })
    }
}

/// A board with each rival's answers, and then the judge's.
struct BoardAnswers {
    sitting: Arc<Sitting>,
    board: Option<(usize, Entry)>,
    claims: Vec<Vec<Claim>>,
}

struct AnswerFile {
    bytes: Vec<u8>,
    text: String,
    records: Option<Vec<Claim>>,
}

impl AnswerFile {
    /// `None` if it is not there, which is the answer's fault and not the checker's.
    fn read(path: &Path) -> Result<Option<Self>> {
        let is_missing = |error: &anyhow::Error| {
            error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::NotFound)
        };
        let bytes = match read(path) {
            Err(error) if is_missing(&error) => return Ok(None),
            bytes => bytes?,
        };
        let text = decode(&bytes);
        Ok(Some(Self { records: records_of(&text), bytes, text }))
    }
}

pub(super) struct Marking<'a> {
    pub judge: Judge<'a>,
    pub settings: Settings,
    pub is_contest: bool,
}

impl Marking<'_> {
    pub fn mark(
        &self,
        sittings: Vec<Sitting>,
        tally: &Tally,
        mut take: impl FnMut(Marked) -> Result<()>,
    ) -> Result<()> {
        let (files, mut done) = (sittings.len() as u64, 0);
        let by_file = sittings.into_iter().map(|sitting| {
            let (tasks, error) = self
                .tasks(sitting)
                .map_or_else(|error| (None, Some(error)), |tasks| (Some(tasks), None));
            tasks.into_iter().flatten().map(Ok).chain(error.map(Err))
        });
        let mut tasks = by_file.flatten().peekable();
        // Reading the first file tells the solver how much work is coming, and so which tables pay.
        let expected = if tasks.peek().is_some() {
            files * (tasks.size_hint().0 as u64 - 1).max(1)
        } else {
            0
        };
        let weigh = |task: &Result<BoardAnswers>| {
            let puzzle = task.as_ref().ok().and_then(|task| task.board.as_ref()?.1.puzzle());
            puzzle.filter(|_| self.judge.searches()).map_or(Weight::SLIGHT, Weight::of)
        };
        self.judge.solver.map(
            tasks,
            expected,
            weigh,
            |task, turn| task.map(|task| self.mark_one(task, turn)),
            |marked| {
                done += 1;
                tally.set(done, expected);
                take(marked?)
            },
        )
    }

    fn tasks(&self, sitting: Sitting) -> Result<impl Iterator<Item = BoardAnswers> + use<>> {
        // Large files are read side by side, since no core has anything to mark until both are in.
        let read_answers = || {
            sitting.answers.iter().map(|path| AnswerFile::read(path)).collect::<Result<Vec<_>>>()
        };
        let is_large = sitting
            .answers
            .iter()
            .any(|path| path.metadata().is_ok_and(|file| file.len() > 1 << 20));
        let (entries, answers) = std::thread::scope(|scope| {
            let beside = is_large.then(|| scope.spawn(read_answers));
            let entries = boards(&sitting.input, &self.settings);
            (
                entries,
                beside.map_or_else(read_answers, |thread| {
                    thread.join().expect("reading does not panic")
                }),
            )
        });
        let entries = entries?;
        let mut files: Vec<_> = answers?
            .into_iter()
            .zip(&sitting.answers)
            .map(|(file, path)| self.paired(file, path, &entries))
            .collect();
        let strays = files.iter_mut().map(|file| std::mem::take(&mut file.strays)).collect();
        if let Some(path) = &sitting.reference {
            files.push(pair(claims_of(&decode(&read(path)?), &entries), &entries));
        }
        let sitting = Arc::new(sitting);
        let last = BoardAnswers { sitting: Arc::clone(&sitting), board: None, claims: strays };
        let task = move |(number, entry)| {
            let claims = files
                .iter_mut()
                .map(|file: &mut Paired| std::mem::take(&mut file.by_board[number]))
                .collect();
            BoardAnswers { sitting: Arc::clone(&sitting), board: Some((number + 1, entry)), claims }
        };
        Ok(entries.into_iter().enumerate().map(task).chain([last]))
    }

    fn paired(&self, file: Option<AnswerFile>, path: &Path, entries: &[Entry]) -> Paired {
        let all_fail = |line, cause| Paired {
            by_board: vec![vec![Claim::new(line, Err(cause))]; entries.len()],
            strays: Vec::new(),
        };
        let Some(AnswerFile { bytes, text, records }) = file else {
            return all_fail(0, format!("the answer {} is missing", path.display()));
        };
        match self.is_contest.then(|| contest_fault(&bytes, entries.len())).flatten() {
            Some((line, cause)) => all_fail(line, cause),
            None => pair(records.unwrap_or_else(|| lines_of(&text, entries)), entries),
        }
    }

    fn mark_one(
        &self,
        BoardAnswers { sitting, board, claims }: BoardAnswers,
        turn: &Turn,
    ) -> Marked {
        let (rivals, reference) = claims.split_at(sitting.answers.len());
        let entry = board.as_ref().map(|board| &board.1);
        let puzzle = entry.and_then(Entry::puzzle);
        let case = puzzle.map(|puzzle| {
            self.judge.case(puzzle, reference.first().map(|claims| claims.first()), turn)
        });
        let mark = |rival: usize, claim: Option<&Claim>| {
            let mut score = match (&case, entry.map(|entry| &entry.board)) {
                (Some(case), _) => case.score(claim),
                (_, Some(Err(fault))) => Score::failed(
                    Fault::Undecided,
                    format!("the board is invalid: {}", fault.with_advice()),
                ),
                _ => Score::failed(
                    Fault::Form,
                    claim.and_then(|claim| claim.text.clone().err()).unwrap_or_default(),
                ),
            };
            if let (Some(error), Some(puzzle), Some(claim)) = (&mut score.error, puzzle, claim) {
                error.extend(self.judge.hint(puzzle, claim).map(|hint| format!("; {hint}")));
            }
            let id = entry.and_then(|entry| entry.id.clone()).or_else(|| claim?.id.clone());
            Mark { rival, id, line: claim.map(|claim| claim.line).filter(|&line| line > 0), score }
        };
        let marks = rivals.iter().enumerate().flat_map(|(rival, claims)| {
            let missing = (claims.is_empty() && entry.is_some()).then_some(None);
            claims.iter().map(Some).chain(missing).map(move |claim| mark(rival, claim))
        });
        Marked {
            marks: marks.collect(),
            board: board.as_ref().map(|(index, entry)| (*index, entry.line)),
            sitting,
        }
    }
}
