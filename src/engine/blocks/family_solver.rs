//! The blind searches of one family of block boards, on its own kind of key.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::Hop;
use super::codec::{Codec, Keys};
use super::space::ListsMoves;
use crate::engine::search::bidirectional::{bfs, survey};
use crate::engine::search::{Key, Perimeter, ShortestPaths, SideBound, Space, Starts};
use crate::puzzle::BlockBoard;
use crate::runtime::{Job, Reservation, Stop};

/// A board of the family, with the class of each of its pieces.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub board: &'a BlockBoard,
    pub class_of: &'a [usize],
}

/// A start that is farthest from the goal, and its distance.
pub(super) type Hardest = (BlockBoard, usize);

/// A [`FamilySolver`] with any kind of key. See [`BlockSolver`](super::BlockSolver) for what each gives.
pub(super) trait SolvesFamily: Send + Sync {
    fn solve(&self, start: Member, any: bool, job: &Job) -> Result<Option<Vec<Hop>>, Stop>;
    fn count(&self, start: Member, job: &Job) -> Result<Option<ShortestPaths<Hop>>, Stop>;
    fn whole_space(&self, start: Member, job: &Job) -> Result<(u64, Option<Hardest>), Stop>;
    #[cfg(feature = "cli")]
    fn components(&self, start: Member, least: usize, job: &Job) -> Result<Vec<Hardest>, Stop>;

    /// The hash of the least goal that the start can reach.
    fn least_goal(&self, start: Member, job: &Job) -> Result<u64, Stop>;

    fn starts(
        &self,
        start: Member,
        most_goals: Option<usize>,
        lengths: &RangeInclusive<usize>,
        job: &Job,
    ) -> Result<Option<Starts<BlockBoard>>, Stop>;
}

/// What the boards of one family share.
pub(super) struct FamilySolver<K> {
    codec: Arc<Codec>,
    moves: Arc<dyn ListsMoves<K>>,
    space: Arc<dyn Space<K>>,
    perimeter: Perimeter<K>,
    _room: Reservation,
}

impl<K: Key> FamilySolver<K> {
    pub fn shared(
        codec: Arc<Codec>,
        moves: Arc<dyn ListsMoves<K>>,
        space: Arc<dyn Space<K>>,
        room: Reservation,
        bound: SideBound,
        job: &Job,
    ) -> Arc<dyn SolvesFamily> {
        let perimeter = Perimeter::new(Arc::clone(&space), bound, job.memory);
        Arc::new(Self { codec, moves, space, perimeter, _room: room })
    }

    fn keys_of(&self, Member { board, class_of }: Member) -> Keys<K> {
        let anchors = board.pieces.iter().map(|piece| piece.anchor);
        self.codec.keys(self.codec.encode(class_of.iter().copied().zip(anchors)), &mut Vec::new())
    }

    fn hardest(&self, like: Member, (key, length): (K, usize)) -> Hardest {
        (like.board.started_at(&self.codec.decode(key, like.class_of)), length)
    }

    fn reachable(&self, start: Member, job: &Job) -> Result<(u64, Vec<K>), Stop> {
        survey::reachable(&*self.space, self.keys_of(start).own, job)
    }

    /// Replaces `choices` with the moves from `keys`, in order.
    fn list_moves(&self, keys: Keys<K>, choices: &mut Vec<(Hop, Keys<K>)>) {
        choices.clear();
        self.moves.list(keys, choices);
        choices.sort_unstable_by_key(|choice| choice.0);
    }
}

impl<K: Key> SolvesFamily for FamilySolver<K> {
    fn solve(&self, start: Member, any: bool, job: &Job) -> Result<Option<Vec<Hop>>, Stop> {
        let mut keys = self.keys_of(start);
        let Some(graph) = bfs::search(keys.canonical(), &self.perimeter, any, job)? else {
            return Ok(None);
        };
        let mut choices = Vec::new();
        let mut before = None;
        let mut hops = Vec::with_capacity(graph.length);
        for step in 1..=graph.length {
            self.list_moves(keys, &mut choices);
            // Look-ups miss the cache, so neither the way back nor the last way left gets one.
            choices.retain(|choice| Some(choice.1.own) != before);
            let (last, others) = choices.split_last().expect("the graph has no dead end");
            let first = others.iter().find(|choice| graph.continues(step, choice.1.canonical()));
            let &(hop, after) = first.unwrap_or(last);
            hops.push(hop);
            before = Some(keys.own);
            keys = after;
        }
        Ok(Some(hops))
    }

    fn count(&self, start: Member, job: &Job) -> Result<Option<ShortestPaths<Hop>>, Stop> {
        let start = self.keys_of(start);
        let Some(graph) = bfs::search(start.canonical(), &self.perimeter, false, job)? else {
            return Ok(None);
        };
        let mut choices = Vec::new();
        let onward = |step, parents: &[(Hop, Keys<K>)], children: &mut Vec<_>| {
            for (number, &(_, keys)) in parents.iter().enumerate() {
                self.list_moves(keys, &mut choices);
                choices.retain(|choice| graph.continues(step, choice.1.canonical()));
                children.extend(choices.iter().map(|&choice| (number, choice)));
            }
            Ok(())
        };
        let describe = |&(hop, keys): &(Hop, Keys<K>)| (keys.own, hop);
        ShortestPaths::find(([0; 2], start), graph.length, describe, job, onward).map(Some)
    }

    fn whole_space(&self, start: Member, job: &Job) -> Result<(u64, Option<Hardest>), Stop> {
        let (positions, goals) = self.reachable(start, job)?;
        let farthest = survey::farthest(&*self.space, goals, job)?;
        Ok((positions, farthest.map(|farthest| self.hardest(start, farthest))))
    }

    #[cfg(feature = "cli")]
    fn components(&self, start: Member, least: usize, job: &Job) -> Result<Vec<Hardest>, Stop> {
        let goals = self.space.goals(usize::MAX, job)?.ok_or(Stop::OutOfMemory)?;
        let mut farthest = survey::components(&*self.space, goals, job)?;
        farthest.retain(|&(_, length)| length >= least);
        Ok(farthest.into_iter().map(|farthest| self.hardest(start, farthest)).collect())
    }

    fn least_goal(&self, start: Member, job: &Job) -> Result<u64, Stop> {
        Ok(FixedState::default().hash_one(self.reachable(start, job)?.1.iter().min()))
    }

    fn starts(
        &self,
        start: Member,
        most_goals: Option<usize>,
        lengths: &RangeInclusive<usize>,
        job: &Job,
    ) -> Result<Option<Starts<BlockBoard>>, Stop> {
        let goals = match most_goals {
            Some(most) => self.space.goals(most, job)?,
            None => Some(self.reachable(start, job)?.1),
        };
        let Some(goals) = goals else { return Ok(None) };
        let shells = survey::at_distances(&*self.space, goals, lengths, job)?;
        let codec = Arc::clone(&self.codec);
        let board = start.board.clone();
        let class_of = start.class_of.to_vec();
        Ok(Some(Starts::new(shells, move |key| board.started_at(&codec.decode(key, &class_of)))))
    }
}
