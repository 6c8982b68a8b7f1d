//! A family of block boards as a space to search.

use std::sync::Arc;

use super::codec::Codec;
use super::goals;
use crate::puzzle::{BlockBoard, BlockPosition, Reach};
use crate::resources::{Job, Stop};
use crate::search::{Key, Space};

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
    pub mover: Arc<M>,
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

/// Moves by the plain rules, for boards too large for a bitboard.
pub(super) struct PlainMover {
    /// A board of the family, with its pieces in the order of their classes.
    board: BlockBoard,
}

impl PlainMover {
    pub fn new(board: &BlockBoard, class_of: &[usize]) -> Self {
        let mut pieces: Vec<_> = class_of.iter().zip(&board.pieces).collect();
        pieces.sort_by_key(|(class, _)| **class);
        let pieces = pieces.into_iter().map(|(_, piece)| piece.clone()).collect();
        Self { board: BlockBoard { pieces, targets: Vec::new(), ..board.clone() } }
    }
}

impl Mover for PlainMover {
    type Scratch = Reach;

    fn scratch(&self) -> Reach {
        Reach::new(&self.board)
    }

    fn each_move<K: Key>(
        &self,
        codec: &Codec,
        key: K,
        reach: &mut Reach,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let mut anchors = Vec::new();
        let mut classes = Vec::new();
        for (class, field) in codec.fields.iter().enumerate() {
            field.each_spot(key, |spot| anchors.push(field.anchors[spot]));
            classes.resize(anchors.len(), class);
        }
        let position = BlockPosition::new(&self.board, anchors);
        for (piece, &class) in classes.iter().enumerate() {
            let field = &codec.fields[class];
            for &anchor in reach.explore(&position, piece, codec.family.metric) {
                visit(class, field.spot(position.anchors()[piece]), field.spot(anchor));
            }
        }
    }
}
