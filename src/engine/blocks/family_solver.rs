//! The blind searches of one family of block boards, on its own kind of key.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::Hop;
use super::codec::{Codec, Keys};
use super::space::{BlockSpace, Mover};
use crate::engine::search::bidirectional::{bfs, survey};
use crate::engine::search::{Key, Perimeter, ShortestPaths, SideBound, Space, Starts};
use crate::puzzle::{BlockBoard, BlockMove, Reach};
use crate::runtime::{Job, Reservation, Stop};

/// The moves of a shortest answer, or `None` if there is no answer.
pub(super) type Answer = Result<Option<Vec<BlockMove>>, Stop>;

/// How many positions a start can reach, and one farthest from the goal, with its distance.
pub(super) type WholeSpace = (u64, Option<(BlockBoard, usize)>);

pub(super) trait SolvesFamily: Send + Sync {
    fn solve(&self, board: &BlockBoard, class_of: &[usize], any: bool, job: &Job) -> Answer;

    fn count(
        &self,
        board: &BlockBoard,
        class_of: &[usize],
        job: &Job,
    ) -> Result<Option<ShortestPaths<Hop>>, Stop>;

    fn whole_space(
        &self,
        board: &BlockBoard,
        class_of: &[usize],
        job: &Job,
    ) -> Result<WholeSpace, Stop>;

    #[cfg(feature = "cli")]
    fn components(
        &self,
        board: &BlockBoard,
        class_of: &[usize],
        least: usize,
        job: &Job,
    ) -> Result<Vec<(BlockBoard, usize)>, Stop>;

    /// The hash of the least goal that the start can reach.
    fn least_goal(&self, board: &BlockBoard, class_of: &[usize], job: &Job) -> Result<u64, Stop>;

    fn starts(
        &self,
        board: &BlockBoard,
        class_of: Vec<usize>,
        most_goals: Option<usize>,
        lengths: &RangeInclusive<usize>,
        job: &Job,
    ) -> Result<Option<Starts<BlockBoard>>, Stop>;
}

/// What the boards of one family share.
pub(super) struct FamilySolver<K, M> {
    codec: Arc<Codec>,
    mover: Arc<M>,
    space: Arc<dyn Space<K>>,
    perimeter: Perimeter<K>,
    _room: Reservation,
}

impl<K: Key, M: Mover + 'static> FamilySolver<K, M> {
    pub fn make(
        codec: Arc<Codec>,
        mover: Arc<M>,
        room: Reservation,
        bound: SideBound,
        job: &Job,
    ) -> Arc<dyn SolvesFamily> {
        let space = BlockSpace { codec: Arc::clone(&codec), mover: Arc::clone(&mover) };
        Self::on(Arc::new(space), codec, mover, room, bound, job)
    }

    pub fn on(
        space: Arc<dyn Space<K>>,
        codec: Arc<Codec>,
        mover: Arc<M>,
        room: Reservation,
        bound: SideBound,
        job: &Job,
    ) -> Arc<dyn SolvesFamily> {
        Arc::new(Self {
            codec,
            mover,
            perimeter: Perimeter::new(Arc::clone(&space), bound, job.memory),
            space,
            _room: room,
        })
    }

    fn start(&self, board: &BlockBoard, class_of: &[usize]) -> Keys<K> {
        let own = self
            .codec
            .encode(class_of.iter().copied().zip(board.pieces.iter().map(|piece| piece.anchor)));
        self.codec.keys(own, &mut Vec::new())
    }

    /// Replaces `choices` with the moves from `keys`, in order.
    fn list_moves(
        &self,
        keys: Keys<K>,
        scratch: &mut M::Scratch,
        choices: &mut Vec<(Hop, Keys<K>)>,
    ) {
        choices.clear();
        self.mover.each_move(&self.codec, keys.own, scratch, |class, from, to| {
            let anchors = &self.codec.fields[class].anchors;
            choices.push(([anchors[from], anchors[to]], self.codec.moved(keys, class, from, to)));
        });
        choices.sort_unstable_by_key(|choice| choice.0);
    }
}

impl<K: Key, M: Mover + 'static> SolvesFamily for FamilySolver<K, M> {
    fn solve(&self, board: &BlockBoard, class_of: &[usize], any: bool, job: &Job) -> Answer {
        let mut keys = self.start(board, class_of);
        let mut position = board.position();
        let Some(graph) = bfs::search(keys.canonical(), &self.perimeter, any, job)? else {
            return Ok(None);
        };
        let mut scratch = self.mover.scratch();
        let mut choices = Vec::new();
        let mut reach = Reach::new(board);
        let mut before = None;
        let mut moves = Vec::with_capacity(graph.length);
        for step in 1..=graph.length {
            self.list_moves(keys, &mut scratch, &mut choices);
            // Look-ups miss the cache, so neither the way back nor the last way left gets one.
            choices.retain(|choice| Some(choice.1.own) != before);
            let (last, others) = choices.split_last().expect("the graph has no dead end");
            let first = others.iter().find(|choice| graph.continues(step, choice.1.canonical()));
            let &(hop, after) = first.unwrap_or(last);
            let made = reach.move_for(&position, hop, self.codec.family.metric);
            position.put(made.piece, hop[1]);
            moves.push(made);
            before = Some(keys.own);
            keys = after;
        }
        Ok(Some(moves))
    }

    fn count(
        &self,
        board: &BlockBoard,
        class_of: &[usize],
        job: &Job,
    ) -> Result<Option<ShortestPaths<Hop>>, Stop> {
        let start = self.start(board, class_of);
        let Some(graph) = bfs::search(start.canonical(), &self.perimeter, false, job)? else {
            return Ok(None);
        };
        let mut scratch = self.mover.scratch();
        let mut choices = Vec::new();
        let count = ShortestPaths::find(
            ([0; 2], start),
            graph.length,
            |node| (node.1.own, node.0),
            job,
            |step, parents, children| {
                for (number, &(_, keys)) in parents.iter().enumerate() {
                    self.list_moves(keys, &mut scratch, &mut choices);
                    let onward =
                        choices.iter().filter(|choice| graph.continues(step, choice.1.canonical()));
                    children.extend(onward.map(|&choice| (number, choice)));
                }
                Ok(())
            },
        );
        count.map(Some)
    }

    fn whole_space(
        &self,
        board: &BlockBoard,
        class_of: &[usize],
        job: &Job,
    ) -> Result<WholeSpace, Stop> {
        let (positions, goals) =
            survey::reachable(&*self.space, self.start(board, class_of).own, job)?;
        let hardest = survey::farthest(&*self.space, goals, job)?;
        let board_of = |key| board.started_at(&self.codec.decode(key, class_of));
        Ok((positions, hardest.map(|(key, length)| (board_of(key), length))))
    }

    #[cfg(feature = "cli")]
    fn components(
        &self,
        board: &BlockBoard,
        class_of: &[usize],
        least: usize,
        job: &Job,
    ) -> Result<Vec<(BlockBoard, usize)>, Stop> {
        let goals = self.space.goals(usize::MAX, job)?.ok_or(Stop::OutOfMemory)?;
        let hardest = survey::components(&*self.space, goals, job)?
            .into_iter()
            .filter(|hardest| hardest.1 >= least);
        Ok(hardest
            .map(|(key, length)| (board.started_at(&self.codec.decode(key, class_of)), length))
            .collect())
    }

    fn least_goal(&self, board: &BlockBoard, class_of: &[usize], job: &Job) -> Result<u64, Stop> {
        let (_, goals) = survey::reachable(&*self.space, self.start(board, class_of).own, job)?;
        Ok(FixedState::default().hash_one(goals.iter().min()))
    }

    fn starts(
        &self,
        board: &BlockBoard,
        class_of: Vec<usize>,
        most_goals: Option<usize>,
        lengths: &RangeInclusive<usize>,
        job: &Job,
    ) -> Result<Option<Starts<BlockBoard>>, Stop> {
        let goals = match most_goals {
            Some(most) => self.space.goals(most, job)?,
            None => Some(survey::reachable(&*self.space, self.start(board, &class_of).own, job)?.1),
        };
        let Some(goals) = goals else { return Ok(None) };
        let shells = survey::at_distances(&*self.space, goals, lengths, job)?;
        let codec = Arc::clone(&self.codec);
        let board = board.clone();
        Ok(Some(Starts::new(shells, move |key| board.started_at(&codec.decode(key, &class_of)))))
    }
}
