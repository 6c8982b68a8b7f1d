//! Picks the key and the move generator for a family, and turns a search's trail into moves.

use std::sync::Arc;

use super::bitboard::Bitboard;
use super::codec::Codec;
use super::family::Family;
use super::listed::ListedSpace;
use super::space::{BlockSpace, Mover, PlainMover};
use crate::puzzle::{BlockBoard, BlockMove, MAX_PIECES, MAX_SIDE, Metric, Reach};
use crate::resources::{Job, Stop};
use crate::search::{GoalSide, Key, Shelf, Wide, bfs};

/// Enough for every piece to be a class of its own on the largest board.
const MOST_WORDS: usize = 1 + MAX_PIECES * MAX_SIDE.pow(2).ilog2() as usize / 64;

/// The moves of a shortest answer, or `None` if there is no answer.
type Answer = Result<Option<Vec<BlockMove>>, Stop>;

pub(crate) struct BlockSolver {
    shelf: Shelf<Family, dyn SolvesFamily>,
}

impl BlockSolver {
    pub fn new() -> Self {
        Self { shelf: Shelf::new() }
    }

    /// Frees what is kept only for speed.
    pub fn forget(&self) {
        self.shelf.clear();
    }

    pub fn solve(&self, board: &BlockBoard, metric: Metric, any: bool, job: &Job) -> Answer {
        let (family, class_of) = Family::of(board, metric);
        let shared = self.shelf.get_or_make(&family, || {
            let codec = Arc::new(Codec::new(family.clone()));
            if let Some(space) = ListedSpace::new(&codec) {
                let (mover, side) = (
                    Arc::new(Bitboard::<u64>::new(&codec)),
                    GoalSide::new(Box::new(space), job.memory),
                );
                return Arc::new(Shared { codec, mover, side });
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
        1 => Shared::<u64, M>::make,
        2 => Shared::<u128, M>::make,
        3..=4 => Shared::<Wide<4>, M>::make,
        5..=16 => Shared::<Wide<16>, M>::make,
        _ => Shared::<Wide<MOST_WORDS>, M>::make,
    };
    make(codec, Arc::new(mover), job)
}

trait SolvesFamily: Send + Sync {
    fn solve(&self, board: &BlockBoard, class_of: &[usize], any: bool, job: &Job) -> Answer;
}

/// What the boards of one family share.
struct Shared<K, M> {
    codec: Arc<Codec>,
    mover: Arc<M>,
    side: GoalSide<K>,
}

impl<K: Key, M: Mover + 'static> Shared<K, M> {
    fn make(codec: Arc<Codec>, mover: Arc<M>, job: &Job) -> Arc<dyn SolvesFamily> {
        let space = BlockSpace { codec: Arc::clone(&codec), mover: Arc::clone(&mover) };
        Arc::new(Self { codec, mover, side: GoalSide::new(Box::new(space), job.memory) })
    }
}

impl<K: Key, M: Mover> SolvesFamily for Shared<K, M> {
    fn solve(&self, board: &BlockBoard, class_of: &[usize], any: bool, job: &Job) -> Answer {
        let codec = &*self.codec;
        let mut position = board.position();
        let start: K =
            codec.encode(class_of.iter().copied().zip(position.anchors().iter().copied()));
        let mut keys = codec.keys(start, &mut Vec::new());
        let Some(trail) = bfs::search(keys.folded(), &self.side, any, job)? else {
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
            let first = choices.iter().find(|choice| trail.continues(step, choice.1.folded()));
            let &([from, to], after) = first.expect("a trail has no dead end");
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
        Ok(Some((1..trail.length + 1).map(step).collect()))
    }
}
