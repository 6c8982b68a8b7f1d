//! The move sequences of a beam that shares one board, as a tour of their tree.
//!
//! Copying a large board for each position would cost far more than walking the tree, making and
//! undoing moves on the way. The sequences soon share all but their last few moves, so the walk is short.

/// The blank's way, as an index of [`AROUND`](super::terms::AROUND).
pub(super) type Way = u8;

pub(super) fn opposite(way: Way) -> Way {
    way ^ 2
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Enter(Way),
    /// Undoes the move that was entered last.
    Leave(Way),
    /// The end of a sequence: its last move, which the tour does not make.
    Leaf(Way),
}

#[derive(Default)]
pub(super) struct Tree {
    pub tour: Vec<Visit>,
    spare: Vec<Visit>,
}

impl Tree {
    /// Gives each leaf, by its number, the children that `children` lists for it in order. A branch
    /// that is left without a leaf goes.
    pub fn grow(&mut self, children: impl Iterator<Item = (u32, Way)>) {
        let mut children = children.peekable();
        let mut leaves = 0;
        let grown = &mut self.spare;
        grown.clear();
        for &visit in &self.tour {
            match visit {
                Visit::Leave(way) if grown.last() == Some(&Visit::Enter(way)) => _ = grown.pop(),
                Visit::Enter(_) | Visit::Leave(_) => grown.push(visit),
                Visit::Leaf(way) => {
                    if children.peek().is_some_and(|child| child.0 == leaves) {
                        grown.push(Visit::Enter(way));
                        while let Some((_, way)) = children.next_if(|child| child.0 == leaves) {
                            grown.push(Visit::Leaf(way));
                        }
                        grown.push(Visit::Leave(way));
                    }
                    leaves += 1;
                }
            }
        }
        std::mem::swap(&mut self.tour, &mut self.spare);
    }

    /// Removes the moves that every sequence starts with, and visits them.
    pub fn take_trunk(&mut self, mut visit: impl FnMut(Way)) {
        // A tour enters no first move twice, so it has only one if it ends by leaving the one that it began with.
        let mut length = 0;
        while let [Visit::Enter(first), .., Visit::Leave(last)] =
            self.tour[length..self.tour.len() - length]
            && first == last
        {
            visit(first);
            length += 1;
        }
        self.tour.truncate(self.tour.len() - length);
        self.tour.drain(..length);
    }
}
