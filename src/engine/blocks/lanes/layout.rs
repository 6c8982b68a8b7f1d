//! A position as a bit for each *place* of each piece, so that a step is a shift.

use std::ops::Range;

use crate::engine::bits::Bits;
use crate::engine::blocks::Hop;
use crate::puzzle::{Axis, BlockBoard, Metric, Piece};

/// The axis that a piece keeps to, and its row or column.
pub(super) fn lane_of(board: &BlockBoard, piece: &Piece) -> Option<(Axis, usize)> {
    let (row, column) = board.size.row_and_column(piece.anchor);
    piece.mobility.axis.map(|axis| (axis, if axis == Axis::Horizontal { row } else { column }))
}

/// Where along its lane each piece can be, given the walls and the pieces that it cannot pass.
pub(super) struct Lanes<'a> {
    board: &'a BlockBoard,
    /// One for each piece.
    runs: Vec<Run>,
}

struct Run {
    /// The piece's anchor at the start of its lane, and the cells from one anchor to the next.
    origin: usize,
    step: usize,
    /// How many steps from there it can be.
    along: Range<usize>,
}

impl<'a> Lanes<'a> {
    pub fn of(board: &'a BlockBoard) -> Option<Self> {
        let size = board.size;
        if board.pieces.len() > 128 || size.cells() > 1024 {
            return None;
        }
        let lanes: Vec<_> = board
            .pieces
            .iter()
            .map(|piece| lane_of(board, piece).filter(|_| piece.shape.is_rectangle()))
            .collect::<Option<_>>()?;
        let mut runs = Vec::with_capacity(lanes.len());
        let mut lengths = Vec::with_capacity(lanes.len());
        for (piece, &(axis, _)) in board.pieces.iter().zip(&lanes) {
            let (row, column) = size.row_and_column(piece.anchor);
            let (at, step, length, side) = match axis {
                Axis::Horizontal => (column, 1, piece.shape.width(), size.columns),
                Axis::Vertical => (row, size.columns, piece.shape.height(), size.rows),
            };
            let origin = piece.anchor - at * step;
            let is_barred = |along: &usize| {
                let mut cells = piece.shape.cells(size, origin + along * step);
                !cells.all(|cell| piece.mobility.may_cover(board.floor[cell]))
            };
            let first = (0..at).rfind(is_barred).map_or(0, |barred| barred + 1);
            let end = (at + 1..=side - length).find(is_barred).unwrap_or(side - length + 1);
            runs.push(Run { origin, step, along: first..end });
            lengths.push(length);
        }
        // Pieces are in reading order, which is also their order along any lane.
        for later in 0..runs.len() {
            if let Some(earlier) = (0..later).rfind(|&earlier| lanes[earlier] == lanes[later]) {
                runs[later].along.start =
                    runs[later].along.start.max(runs[earlier].along.start + lengths[earlier]);
            }
        }
        for earlier in (0..runs.len()).rev() {
            if let Some(later) =
                (earlier + 1..runs.len()).find(|&later| lanes[earlier] == lanes[later])
            {
                runs[earlier].along.end =
                    runs[earlier].along.end.min(runs[later].along.end - lengths[earlier]);
            }
        }
        Some(Self { board, runs })
    }

    pub fn places(&self) -> usize {
        self.runs.iter().map(|run| run.along.len()).sum()
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place<P> {
    /// All the places of its piece.
    pub lane: P,
    /// The places of other pieces that overlap this one or a later one of the lane; or an earlier one.
    pub met_onward: P,
    pub met_backward: P,
    anchor: usize,
}

pub(super) struct Layout<P> {
    pub start: P,
    pub places: Vec<Place<P>>,
    /// For each byte of a position, by its value, the places that those pieces block.
    blocked: Vec<[P; 256]>,
    /// The places that have one before them in their lane, and those that have one after.
    not_first: P,
    not_last: P,
    /// The most steps in a move.
    pub reach: usize,
    /// For each target, the places that fill it.
    goals: Vec<P>,
}

impl<P: Bits> Layout<P> {
    pub fn new(lanes: &Lanes, metric: Metric) -> Self {
        let board = lanes.board;
        let mut layout = Self {
            start: P::NONE,
            places: Vec::with_capacity(P::BITS),
            blocked: vec![[P::NONE; 256]; P::BITS / 8],
            not_first: P::NONE,
            not_last: P::NONE,
            reach: 1,
            goals: vec![P::NONE; board.targets.len()],
        };
        let mut covering = vec![P::NONE; board.size.cells()];
        let mut shapes = Vec::with_capacity(P::BITS);
        for (piece, Run { origin, step, along: run }) in board.pieces.iter().zip(&lanes.runs) {
            let first = layout.places.len();
            let lane = !P::NONE >> (P::BITS - run.len()) << first;
            layout.not_first |= lane.without_first();
            layout.not_last |= lane.without_first() >> 1;
            if metric != Metric::Step {
                layout.reach = layout.reach.max(run.len() - 1);
            }
            for anchor in run.clone().map(|along| origin + along * step) {
                let bit = P::bit(layout.places.len());
                layout.places.push(Place { lane, anchor, ..Place::default() });
                shapes.push(&piece.shape);
                for cell in piece.shape.cells(board.size, anchor) {
                    covering[cell] |= bit;
                }
                if anchor == piece.anchor {
                    layout.start |= bit;
                }
                for (target, goal) in board.targets.iter().zip(&mut layout.goals) {
                    if target.anchor == anchor && piece.role == Some(target.role) {
                        *goal |= bit;
                    }
                }
            }
        }
        let mut overlaps = vec![P::NONE; P::BITS];
        for ((place, shape), met) in layout.places.iter().zip(shapes).zip(&mut overlaps) {
            for cell in shape.cells(board.size, place.anchor) {
                *met |= covering[cell] & !place.lane;
            }
        }
        layout.set_overlaps(&overlaps);
        layout
    }

    fn set_overlaps(&mut self, overlaps: &[P]) {
        for (number, place) in self.places.iter_mut().enumerate() {
            for other in place.lane.each() {
                if other >= number {
                    place.met_onward |= overlaps[other];
                }
                if other <= number {
                    place.met_backward |= overlaps[other];
                }
            }
        }
        for (table, overlaps) in self.blocked.iter_mut().zip(overlaps.chunks(8)) {
            for (bit, &met) in overlaps.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                for (entry, lower) in with.iter_mut().zip(without) {
                    *entry = *lower | met;
                }
            }
        }
        self.places.resize(P::BITS, Place::default());
    }

    /// Whether a target lies where no piece can go, such as behind another car of the lane.
    pub fn is_hopeless(&self) -> bool {
        self.goals.contains(&P::NONE)
    }

    #[inline(always)]
    pub fn is_goal(&self, position: P) -> bool {
        self.goals.iter().all(|&goal| position & goal != P::NONE)
    }

    /// Every place that one move can reach.
    #[inline(always)]
    pub fn moves(&self, position: P) -> P {
        let mut blocked = P::NONE;
        for (index, table) in self.blocked[..P::BITS / 8].iter().enumerate() {
            blocked |= table[usize::from((position >> (8 * index)).into() as u8)];
        }
        let onward = self.not_first & !blocked;
        let backward = self.not_last & !blocked;
        let mut ahead = position;
        let mut behind = position;
        for _ in 0..self.reach {
            ahead |= ahead << 1 & onward;
            behind |= behind >> 1 & backward;
        }
        (ahead | behind) ^ position
    }

    /// In the order of the pieces.
    pub fn anchors(&self, position: P) -> Vec<usize> {
        position.each().map(|place| self.places[place].anchor).collect()
    }

    /// Each move with the position after it, in the order of the places.
    pub fn children(&self, position: P) -> impl Iterator<Item = (Hop, P)> {
        self.moves(position).each().map(move |to| {
            let Place { lane, anchor, .. } = self.places[to];
            let from = (position & lane).first();
            ([self.places[from].anchor, anchor], position & !lane | P::bit(to))
        })
    }
}
