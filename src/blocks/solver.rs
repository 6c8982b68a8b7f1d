//! Picks the key and the move generator for a family, and turns a search's paths into moves.

use std::sync::Arc;

use super::bitboard::Bitboard;
use super::codec::Codec;
use super::family::Family;
use super::listed::ListedSpace;
use super::space::{BlockSpace, Mover, PlainMover};
use crate::puzzle::{BlockBoard, BlockMove, MAX_PIECES, MAX_SIDE, Metric, Reach};
use crate::resources::{Job, Stop};
use crate::search::{FamilyCache, Key, Perimeter, Wide, bfs};

/// Enough for every piece to be a class of its own on the largest board.
const MOST_WORDS: usize = 1 + MAX_PIECES * MAX_SIDE.pow(2).ilog2() as usize / 64;

/// The moves of a shortest answer, or `None` if there is no answer.
type Answer = Result<Option<Vec<BlockMove>>, Stop>;

pub(crate) struct BlockSolver {
    families: FamilyCache<Family, dyn SolvesFamily>,
}

impl BlockSolver {
    pub fn new() -> Self {
        Self { families: FamilyCache::new() }
    }

    /// Frees what is kept only for speed.
    pub fn forget(&self) {
        self.families.clear();
    }

    pub fn solve(&self, board: &BlockBoard, metric: Metric, any: bool, job: &Job) -> Answer {
        let (family, class_of) = Family::of(board, metric);
        let shared = self.families.get_or_make(&family, || {
            let codec = Arc::new(Codec::new(family.clone()));
            if let Some(space) = ListedSpace::new(&codec) {
                let (mover, perimeter) = (
                    Arc::new(Bitboard::<u64>::new(&codec)),
                    Perimeter::new(Box::new(space), job.memory),
                );
                return Arc::new(FamilySolver { codec, mover, perimeter });
            }
            match board.size.cells() {
                0..=64 => with_narrowest_key(Bitboard::<u64>::new(&codec), codec, job),
                65..=128 => with_narrowest_key(Bitboard::<u128>::new(&codec), codec, job),
                _ => with_narrowest_key(PlainMover::new(board, &class_of), codec, job),
            }
        });
        shared.solve(board, &class_of, any, job)
    }
}

fn with_narrowest_key<M: Mover + 'static>(
    mover: M,
    codec: Arc<Codec>,
    job: &Job,
) -> Arc<dyn SolvesFamily> {
    let make = match codec.bits().div_ceil(64) {
        1 => FamilySolver::<u64, M>::make,
        2 => FamilySolver::<u128, M>::make,
        3..=4 => FamilySolver::<Wide<4>, M>::make,
        5..=16 => FamilySolver::<Wide<16>, M>::make,
        _ => FamilySolver::<Wide<MOST_WORDS>, M>::make,
    };
    make(codec, Arc::new(mover), job)
}

trait SolvesFamily: Send + Sync {
    fn solve(&self, board: &BlockBoard, class_of: &[usize], any: bool, job: &Job) -> Answer;
}

/// What the boards of one family share.
struct FamilySolver<K, M> {
    codec: Arc<Codec>,
    mover: Arc<M>,
    perimeter: Perimeter<K>,
}

impl<K: Key, M: Mover + 'static> FamilySolver<K, M> {
    fn make(codec: Arc<Codec>, mover: Arc<M>, job: &Job) -> Arc<dyn SolvesFamily> {
        let space = BlockSpace { codec: Arc::clone(&codec), mover: Arc::clone(&mover) };
        Arc::new(Self { codec, mover, perimeter: Perimeter::new(Box::new(space), job.memory) })
    }
}

impl<K: Key, M: Mover> SolvesFamily for FamilySolver<K, M> {
    fn solve(&self, board: &BlockBoard, class_of: &[usize], any: bool, job: &Job) -> Answer {
        let codec = &*self.codec;
        let mut position = board.position();
        let start: K =
            codec.encode(class_of.iter().copied().zip(position.anchors().iter().copied()));
        let mut keys = codec.keys(start, &mut Vec::new());
        let Some(paths) = bfs::search(keys.canonical(), &self.perimeter, any, job)? else {
            return Ok(None);
        };

        let (mut scratch, mut choices, mut reach) =
            (self.mover.scratch(), Vec::new(), Reach::new(board));
        let step = |step: usize| {
            choices.clear();
            self.mover.each_move(codec, keys.own, &mut scratch, |class, from, to| {
                let anchors = &codec.fields[class].anchors;
                choices.push(([anchors[from], anchors[to]], codec.moved(keys, class, from, to)));
            });
            choices.sort_unstable_by_key(|choice| choice.0);
            let first = choices.iter().find(|choice| paths.continues(step, choice.1.canonical()));
            let &([from, to], after) = first.expect("a paths has no dead end");
            let piece = position
                .anchors()
                .iter()
                .position(|&anchor| anchor == from)
                .expect("a piece made the move");
            reach.explore(&position, piece, codec.family.metric);
            position.put(piece, to);
            keys = after;
            BlockMove { piece, route: reach.route_to(to) }
        };
        Ok(Some((1..paths.length + 1).map(step).collect()))
    }
}
