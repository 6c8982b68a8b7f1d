//! The plain rules of sliding blocks, a cell at a time.
//!
//! Every answer is replayed here, so this shares no code with the searches' own positions.

use super::blocks::Route;
use super::{BlockBoard, BlockMove, Direction, Metric, Piece, ReplayError};

const EMPTY: u16 = u16::MAX;

/// A block board in play.
#[derive(Clone, Debug)]
pub(crate) struct BlockPosition<'a> {
    board: &'a BlockBoard,
    anchors: Vec<usize>,
    owners: Vec<u16>,
}

impl BlockBoard {
    pub fn position(&self) -> BlockPosition<'_> {
        BlockPosition::new(self, self.anchors())
    }

    pub fn replay(&self, moves: &[BlockMove], metric: Metric) -> Result<(), ReplayError> {
        let mut position = self.position();
        for (index, step) in moves.iter().enumerate() {
            position.play(step, metric).map_err(|cause| ReplayError::at(index, cause))?;
        }
        if position.is_goal() { Ok(()) } else { Err(ReplayError::GoalNotReached) }
    }
}

impl<'a> BlockPosition<'a> {
    pub fn new(board: &'a BlockBoard, anchors: Vec<usize>) -> Self {
        let owners = vec![EMPTY; board.size.cells()];
        let mut position = Self { board, anchors, owners };
        for piece in 0..board.pieces.len() {
            position.paint(piece, piece as u16);
        }
        position
    }

    pub fn anchors(&self) -> &[usize] {
        &self.anchors
    }

    pub fn piece_on(&self, cell: usize) -> Option<usize> {
        (self.owners[cell] != EMPTY).then_some(self.owners[cell].into())
    }

    pub fn is_goal(&self) -> bool {
        self.board.targets.iter().all(|target| {
            let piece = self.owners[target.anchor] as usize;
            self.anchors.get(piece) == Some(&target.anchor)
                && self.board.pieces[piece].role == Some(target.role)
        })
    }

    /// Where `piece` would be after one step from `anchor`, if it may take that step.
    fn step(&self, piece: usize, anchor: usize, direction: Direction) -> Option<usize> {
        let size = self.board.size;
        let Piece { shape, mobility, .. } = &self.board.pieces[piece];
        let is_free = |cell: usize| {
            [EMPTY, piece as u16].contains(&self.owners[cell])
                && mobility.may_cover(self.board.floor[cell])
        };
        size.step(anchor, direction).filter(|&next| {
            is_free(next)
                && mobility.may_slide(direction)
                && shape.is_inside(size, next)
                && shape.cells(size, next).all(is_free)
        })
    }

    pub fn play(&mut self, step: &BlockMove, metric: Metric) -> Result<(), String> {
        let label = &self.board.pieces[step.piece].label;
        if !metric.allows(&step.route) {
            return Err(format!("the route of {label} is not one move in the {metric} metric"));
        }
        let mut anchor = self.anchors[step.piece];
        for &direction in &step.route {
            anchor = self
                .step(step.piece, anchor, direction)
                .ok_or_else(|| format!("{label} cannot slide {}", direction.name()))?;
        }
        self.put(step.piece, anchor);
        Ok(())
    }

    pub fn put(&mut self, piece: usize, anchor: usize) {
        self.paint(piece, EMPTY);
        self.anchors[piece] = anchor;
        self.paint(piece, piece as u16);
    }

    fn paint(&mut self, piece: usize, owner: u16) {
        for cell in self.board.pieces[piece].shape.cells(self.board.size, self.anchors[piece]) {
            self.owners[cell] = owner;
        }
    }
}

/// The anchors that one piece can reach in one move, each by its first shortest route.
pub(crate) struct Reach {
    anchors: Vec<usize>,
    /// For each anchor reached, the one before it and the step between them.
    arrivals: Vec<Option<(usize, Direction)>>,
}

impl Reach {
    pub fn new(board: &BlockBoard) -> Self {
        Self { anchors: Vec::new(), arrivals: vec![None; board.size.cells()] }
    }

    /// Finds the anchors, and returns them in reading order.
    pub fn explore(&mut self, position: &BlockPosition, piece: usize, metric: Metric) -> &[usize] {
        for anchor in self.anchors.drain(..) {
            self.arrivals[anchor] = None;
        }
        let origin = position.anchors[piece];
        let mut from = Some(origin);
        let mut explored = 0;
        while let Some(anchor) = from {
            for direction in Direction::ALL {
                let last = self.arrivals[anchor];
                if last.is_none_or(|(_, last)| metric.allows(&[last, direction]))
                    && let Some(next) = position.step(piece, anchor, direction)
                    && next != origin
                    && self.arrivals[next].is_none()
                {
                    self.arrivals[next] = Some((anchor, direction));
                    self.anchors.push(next);
                }
            }
            from = self.anchors.get(explored).copied();
            explored += 1;
        }
        self.anchors.sort_unstable();
        &self.anchors
    }

    /// The legal move that takes the piece anchored at `from` to `to`.
    pub fn move_for(
        &mut self,
        position: &BlockPosition,
        [from, to]: [usize; 2],
        metric: Metric,
    ) -> BlockMove {
        let piece = usize::from(position.owners[from]);
        let one_step = position
            .board
            .size
            .direction(from, to)
            .filter(|&way| position.step(piece, from, way).is_some());
        let route = one_step.map(|way| Route::from_elem(way, 1)).unwrap_or_else(|| {
            self.explore(position, piece, metric);
            self.route_to(to)
        });
        BlockMove { piece, route }
    }

    pub fn route_to(&self, anchor: usize) -> Route {
        let back = std::iter::successors(self.arrivals[anchor], |step| self.arrivals[step.0]);
        let mut route: Route = back.map(|step| step.1).collect();
        route.reverse();
        route
    }
}
