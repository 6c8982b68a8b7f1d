//! A family of block boards as a space to search.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::codec::{Codec, Keys};
use super::grid::{Body, Grid};
use super::{Hop, goals};
use crate::engine::search::{Key, Space};
use crate::puzzle::BlockBoard;
use crate::runtime::{Job, Stop};

/// A way to list the moves of a position.
pub(super) trait Mover: Send + Sync {
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Visits each move as a class, the spot left and the spot reached.
    fn each_move<K: Key>(
        &self,
        codec: &Codec,
        key: K,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(usize, usize, usize),
    );
}

pub(super) struct BlockSpace<M> {
    pub codec: Arc<Codec>,
    pub mover: M,
}

/// Names the moves, where a [`Space`] gives only the positions that they reach.
pub(super) trait ListsMoves<K>: Send + Sync {
    /// Appends each move from a position, with the keys after it.
    fn list(&self, keys: Keys<K>, moves: &mut Vec<(Hop, Keys<K>)>);
}

impl<K: Key, M: Mover> ListsMoves<K> for BlockSpace<M> {
    fn list(&self, keys: Keys<K>, moves: &mut Vec<(Hop, Keys<K>)>) {
        let codec = &*self.codec;
        self.mover.each_move(codec, keys.own, &mut self.mover.scratch(), |class, from, to| {
            let anchors = &codec.fields[class].anchors;
            moves.push(([anchors[from], anchors[to]], codec.moved(keys, class, from, to)));
        });
    }
}

impl<K: Key, M: Mover> Space<K> for BlockSpace<M> {
    fn expand(&self, parents: &[K], children: &mut Vec<K>) {
        let codec = &*self.codec;
        let mut scratch = self.mover.scratch();
        let mut spots = Vec::new();
        for &parent in parents {
            let keys = codec.keys(parent, &mut spots);
            self.mover.each_move(codec, parent, &mut scratch, |class, from, to| {
                children.push(codec.moved(keys, class, from, to).canonical());
            });
        }
    }

    fn most_children(&self) -> usize {
        self.codec.family.most_moves()
    }

    fn is_goal(&self, key: K) -> bool {
        goals::is_goal(&self.codec, key)
    }

    fn goals(&self, limit: usize, job: &Job) -> Result<Option<Vec<K>>, Stop> {
        goals::list(&self.codec, limit, job)
    }
}

/// Moves on a [`Grid`], for boards too large for a bitboard.
pub(super) struct GridMover {
    empty: Grid,
    /// One for each class.
    bodies: Vec<Body>,
}

impl GridMover {
    pub fn new(board: &BlockBoard, class_of: &[usize]) -> Self {
        let samples = BTreeMap::from_iter(class_of.iter().zip(&board.pieces));
        let bodies = samples.values().map(|piece| Body::new(piece, board.size)).collect();
        Self { empty: Grid::new(board), bodies }
    }
}

impl Mover for GridMover {
    type Scratch = Grid;

    fn scratch(&self) -> Grid {
        self.empty.clone()
    }

    fn each_move<K: Key>(
        &self,
        codec: &Codec,
        key: K,
        grid: &mut Grid,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let mut pieces = Vec::new();
        for (class, field) in codec.fields.iter().enumerate() {
            field.each_spot(key, |spot| pieces.push((class, field.anchors[spot] as u16)));
        }
        for &(class, anchor) in &pieces {
            grid.place(&self.bodies[class], anchor, class);
        }
        let mut reached = Vec::new();
        for &(class, anchor) in &pieces {
            let body = &self.bodies[class];
            let field = &codec.fields[class];
            grid.lift(body, anchor);
            reached.push((anchor, 0));
            grid.flood(body, codec.family.metric, &mut reached);
            for (to, _) in reached.drain(..).skip(1) {
                visit(class, field.spot(anchor.into()), field.spot(to.into()));
            }
            grid.place(body, anchor, class);
        }
        for &(class, anchor) in &pieces {
            grid.lift(&self.bodies[class], anchor);
        }
    }
}
