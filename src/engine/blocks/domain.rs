//! A block board as a [`Domain`]: each position lists where every piece is.
//!
//! Searches keep millions of these, so unlike a `BlockPosition` one has no grid. It is laid on the
//! domain's one grid to be expanded.

use foldhash::HashMap;

use super::distance::{Distances, Share};
use super::grid::{Body, Grid};
use crate::engine::search::{Domain, Step};
use crate::puzzle::{BlockBoard, Metric, Size};
use crate::runtime::{Job, Reservation, Stop};

/// Moves are counted against the job in batches of this many.
const BATCH: usize = 4096;

/// Looking at this many pieces or cells is as much work as a node, and counts as one.
pub(super) const LOOKS_A_NODE: usize = 64;

#[derive(Clone)]
pub(super) struct Position {
    anchors: Box<[u16]>,
    /// The same however pieces of one class are exchanged.
    name: u128,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slide {
    pub from: u16,
    pub to: u16,
    pub piece: u16,
}

pub(super) const MOST_FACTS: usize = 1 << 13;

/// What guidance keeps between positions.
pub(super) struct Notes {
    /// Each cell's row and column.
    pub places: Vec<[u8; 2]>,
    pub hole_distances: Vec<u32>,
    pub fact_numbers: Vec<Option<u16>>,
    pub facts_met: u16,
}

impl Notes {
    pub fn new(size: Size) -> Self {
        let places = (0..size.cells())
            .map(|cell| <[usize; 2]>::from(size.row_and_column(cell)).map(|at| at as u8))
            .collect();
        Self {
            places,
            hole_distances: Vec::new(),
            fact_numbers: vec![None; MOST_FACTS],
            facts_met: 0,
        }
    }
}

pub(super) struct BlockDomain<'a> {
    pub board: &'a BlockBoard,
    metric: Metric,
    /// In steps, makes each whole route of a piece one move, which costs its length.
    pub takes_routes: bool,
    pub class_of: Vec<usize>,
    pub bodies: Vec<Body>,
    pub distances: Distances,
    /// The position that was last expanded: on the grid, as anchors, and as each role's share.
    pub grid: Grid,
    pub anchors: Vec<u16>,
    pub shares: Vec<Share>,
    pub notes: Notes,
    reached: Vec<(u16, u32)>,
    start: (Position, u32),
    /// The nodes, and the work that counts as nodes, that the job has yet to be told of.
    pub unreported: usize,
    _room: Reservation,
}

/// A hash of one piece's place, by the finalizer of SplitMix64.
#[inline(always)]
fn atom(class: usize, anchor: u16) -> u128 {
    let mix = |word: u64| {
        let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(word ^ word >> 31)
    };
    let seed = ((class as u64) << 16 | u64::from(anchor)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(seed ^ 0x5555_5555_5555_5555) << 64 | mix(!seed)
}

impl<'a> BlockDomain<'a> {
    pub fn new(board: &'a BlockBoard, metric: Metric, job: &Job) -> Result<Self, Stop> {
        let room = job.memory.reserve(48 * board.size.cells() + 400 * board.pieces.len())?;
        let mut classes = HashMap::default();
        let mut bodies = Vec::new();
        let class_of = board.pieces.iter().map(|piece| {
            *classes.entry((&piece.shape, piece.mobility, piece.role)).or_insert_with(|| {
                bodies.push(Body::new(piece, board.size));
                bodies.len() - 1
            })
        });
        let class_of: Vec<_> = class_of.collect();
        let mut grid = Grid::new(board);
        let mut distances = Distances::new(board, metric, &class_of, &bodies, &mut grid);
        room.grow(distances.bytes())?;

        let anchors: Vec<_> = board.pieces.iter().map(|piece| piece.anchor as u16).collect();
        for (piece, &anchor) in anchors.iter().enumerate() {
            grid.place(&bodies[class_of[piece]], anchor, piece);
        }
        let name = class_of
            .iter()
            .zip(&anchors)
            .fold(0, |name, (&class, &anchor)| name ^ atom(class, anchor));
        let shares = distances.shares(&anchors);
        let heuristic = shares.iter().fold(0, |sum: u32, share| sum.saturating_add(share.bound()));
        let start = (Position { anchors: anchors.clone().into(), name }, heuristic);
        let reached = Vec::new();
        Ok(Self {
            notes: Notes::new(board.size),
            board,
            metric,
            takes_routes: false,
            class_of,
            bodies,
            distances,
            grid,
            anchors,
            shares,
            reached,
            start,
            unreported: 0,
            _room: room,
        })
    }

    pub fn is_hopeless(&self) -> bool {
        self.distances.is_hopeless(&self.start.0.anchors)
    }

    #[inline(always)]
    fn report(&mut self, job: &Job) -> Result<(), Stop> {
        if self.unreported < BATCH {
            Ok(())
        } else {
            job.spend(std::mem::take(&mut self.unreported))
        }
    }

    /// Positions that follow each other differ in few pieces, so only those are moved.
    fn load(&mut self, anchors: &[u16]) {
        self.reached.clear();
        for (piece, (&old, &new)) in self.anchors.iter().zip(anchors).enumerate() {
            if old != new {
                self.grid.lift(&self.bodies[self.class_of[piece]], old);
                self.reached.push((new, piece as u32));
            }
        }
        self.anchors.copy_from_slice(anchors);
        let mut last_role = None;
        for &(anchor, piece) in &self.reached {
            self.grid.place(&self.bodies[self.class_of[piece as usize]], anchor, piece as usize);
            if let Some(role) = self.distances.role_of(piece as usize)
                && last_role.replace(role) != Some(role)
            {
                self.shares[role] = self.distances.share(role, |piece| anchors[piece]);
            }
        }
    }
}

impl Domain for BlockDomain<'_> {
    type Position = Position;
    type Move = Slide;

    fn start(&self) -> (Position, u32) {
        self.start.clone()
    }

    fn each_move(
        &mut self,
        position: &Position,
        job: &Job,
        mut visit: impl FnMut(&mut Self, Step<Slide>),
    ) -> Result<(), Stop> {
        self.load(&position.anchors);
        let whole: u32 = self.shares.iter().map(|share| share.bound()).sum();
        let are_routes = self.takes_routes && self.metric == Metric::Step;
        let mut reached = std::mem::take(&mut self.reached);
        // Looking at many pieces is work too, though few of them can move.
        self.unreported += position.anchors.len() / 16;
        for (piece, &from) in position.anchors.iter().enumerate() {
            let class = self.class_of[piece];
            let role = self.distances.role_of(piece);
            let body = &self.bodies[class];
            if !body.steps.iter().any(|(_, edge)| self.grid.is_clear(body, from, edge, false)) {
                continue;
            }
            self.grid.lift(body, from);
            reached.clear();
            reached.push((from, 0));
            let metric = if are_routes { Metric::Piece } else { self.metric };
            self.grid.flood(body, metric, &mut reached);
            let nodes_a_move =
                1 + role.map_or(0, |role| self.distances.looks_a_move(role) / LOOKS_A_NODE);
            let visited = reached[1..].iter().try_for_each(|&(to, steps)| {
                let heuristic = role.map_or(whole, |role| {
                    let before = self.shares[role];
                    let after =
                        self.distances.share_after(role, before, &position.anchors, piece, to);
                    whole - before.bound() + after.bound()
                });
                let action = Slide { from, to, piece: piece as u16 };
                let cost = if are_routes { steps } else { 1 };
                visit(self, Step { action, cost, heuristic });
                self.unreported += nodes_a_move;
                self.report(job)
            });
            self.grid.place(&self.bodies[class], from, piece);
            visited?;
        }
        self.reached = reached;
        self.report(job)
    }

    fn after(&self, position: &Position, slide: Slide) -> Position {
        let mut anchors = position.anchors.clone();
        anchors[usize::from(slide.piece)] = slide.to;
        Position { anchors, name: self.name_after(position, slide) }
    }

    fn name(&self, position: &Position) -> u128 {
        position.name
    }

    fn name_after(&self, position: &Position, Slide { from, to, piece }: Slide) -> u128 {
        let class = self.class_of[usize::from(piece)];
        position.name ^ atom(class, from) ^ atom(class, to)
    }

    fn bytes_a_position(&self) -> usize {
        2 * size_of::<Position>() + size_of_val(&self.anchors[..])
    }
}
