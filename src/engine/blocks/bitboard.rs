//! Moves on boards of up to 128 cells, with a bit for each cell.

use super::codec::Codec;
use super::space::Mover;
use crate::engine::bits::Bits;
use crate::engine::search::Key;
use crate::puzzle::{Direction, Metric};

/// A piece on one spot.
#[derive(Clone, Copy)]
struct Placed<C> {
    covered: C,
    /// For each direction, the cells that a step would newly cover. A barred step needs all cells.
    needs: [C; 4],
    class: u16,
    spot: u16,
    anchor: u16,
}

struct ClassMasks<C> {
    /// Where the class's spots start in [`Bitboard::placed`].
    first: usize,
    anchors: C,
    /// From the anchor to each cell.
    offsets: Vec<usize>,
}

pub(super) struct Bitboard<C> {
    classes: Vec<ClassMasks<C>>,
    placed: Vec<Placed<C>>,
    first_column: C,
    /// The shift from a row to the next, or 0 if there is one row.
    down: usize,
}

impl<C: Bits> Bitboard<C> {
    pub fn new(codec: &Codec) -> Self {
        let size = codec.family.size;
        let mut classes = Vec::new();
        let mut placed = Vec::new();
        for (number, (class, field)) in (0..).zip(codec.family.classes.iter().zip(&codec.fields)) {
            let anchors = C::of(field.anchors.iter().copied());
            let offsets: Vec<_> = class
                .shape
                .cells(size, field.anchors[0])
                .map(|cell| cell - field.anchors[0])
                .collect();
            let at_zero = C::of(offsets.iter().copied());
            classes.push(ClassMasks { first: placed.len(), anchors, offsets });
            placed.extend((0..).zip(&field.anchors).map(|(spot, &anchor)| {
                let covered = at_zero << anchor;
                let needs = Direction::ALL.map(|direction| {
                    let next = size
                        .step(anchor, direction)
                        .filter(|&next| anchors & C::bit(next) != C::NONE);
                    next.map_or(!C::NONE, |next| at_zero << next & !covered)
                });
                Placed { covered, needs, class: number, spot, anchor: anchor as u16 }
            }));
        }
        let first_column = C::of((0..size.cells()).step_by(size.columns));
        Self { classes, placed, first_column, down: size.columns % size.cells() }
    }

    /// The anchors that `piece` reaches in one move.
    #[inline(always)]
    fn reach(&self, piece: &Placed<C>, occupied: C, metric: Metric) -> C {
        let class = &self.classes[usize::from(piece.class)];
        let free = !(occupied ^ piece.covered);
        let fits = class.offsets.iter().fold(class.anchors, |fits, &offset| fits & free >> offset);
        let across = |at: C| (at & !self.first_column) >> 1 | at << 1 & !self.first_column;
        let along = |at: C| at >> self.down | at << self.down;
        let origin = C::bit(piece.anchor.into());
        let reached = match metric {
            Metric::Step => origin | (across(origin) | along(origin)) & fits,
            Metric::Line => flood(origin, fits, across) | flood(origin, fits, along),
            Metric::Multi => origin,
            Metric::Piece => flood(origin, fits, |at| across(at) | along(at)),
        };
        reached ^ origin
    }
}

#[inline(always)]
fn flood<C: Bits>(mut reached: C, fits: C, step: impl Fn(C) -> C) -> C {
    loop {
        // Two steps for each test: the test is what costs.
        let once = reached | step(reached) & fits;
        reached = once | step(once) & fits;
        if reached == once {
            return reached;
        }
    }
}

impl<C: Bits> Mover for Bitboard<C> {
    type Scratch = Vec<u32>;

    fn scratch(&self) -> Vec<u32> {
        Vec::with_capacity(C::BITS)
    }

    #[inline(always)]
    fn each_move<K: Key>(
        &self,
        codec: &Codec,
        key: K,
        pieces: &mut Vec<u32>,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let mut occupied = C::NONE;
        pieces.clear();
        for (field, class) in codec.fields.iter().zip(&self.classes) {
            field.each_spot(key, |spot| {
                occupied |= self.placed[class.first + spot].covered;
                pieces.push((class.first + spot) as u32);
            });
        }
        // Most pieces are stuck. Sifting them out first spares a hard branch for each.
        let mut loose = 0;
        for index in 0..pieces.len() {
            let needs = self.placed[pieces[index] as usize].needs;
            pieces[loose] = pieces[index];
            loose += usize::from(
                needs.iter().fold(false, |can, &need| can | (need & occupied == C::NONE)),
            );
        }
        for &piece in &pieces[..loose] {
            let piece = &self.placed[piece as usize];
            let class = usize::from(piece.class);
            for anchor in self.reach(piece, occupied, codec.family.metric).each() {
                visit(class, piece.spot.into(), codec.fields[class].spot(anchor));
            }
        }
    }
}
