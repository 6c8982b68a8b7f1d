//! What makes a crowded position promising: the goal's pieces are near home, the holes are at the
//! leading edge of one of them, and what stands in its way is small.

use super::domain::{BlockDomain, LOOKS_A_NODE, MOST_FACTS, Notes, Slide};
use crate::engine::search::{Guidance, Guided};

/// What one step of a goal's piece is worth, against one cell of the way being cleared.
const STEP_WORTH: u32 = 8;
/// The holes that count, beyond those that would fill the leading edge. Others are far from play.
const SPARE_HOLES: usize = 2;

impl BlockDomain<'_> {
    /// Whether the goal is about so few pieces that the way of one is worth clearing.
    pub fn has_leader(&self) -> bool {
        2 * self.board.targets.len() <= self.board.pieces.len()
    }

    fn anchor_after(&self, slide: Slide, piece: usize) -> u16 {
        if piece == usize::from(slide.piece) { slide.to } else { self.anchors[piece] }
    }

    /// How far `piece` is from being able to take its easiest step toward home.
    fn obstruction(&mut self, piece: usize, anchor: u16) -> u32 {
        let body = &self.bodies[self.class_of[piece]];
        let Notes { places, hole_distances, .. } = &mut self.notes;
        let mut least = None;
        let steps = self.distances.steps(piece, anchor);
        for (by, edge) in
            body.steps.iter().filter(|(_, edge)| self.grid.is_clear(body, anchor, edge, true))
        {
            if self.distances.steps(piece, self.grid.cell(anchor, *by)) >= steps {
                continue;
            }
            let cells = || edge.iter().map(|&offset| self.grid.cell(anchor, offset));
            let in_the_way: usize = cells()
                .filter_map(|cell| self.grid.piece_on(cell))
                .map(|other| self.bodies[self.class_of[other]].area())
                .sum();
            hole_distances.clear();
            hole_distances.extend(self.grid.holes().map(|hole| {
                let [row, column] = places[usize::from(hole)];
                let to = |[to_row, to_column]: [u8; 2]| {
                    u32::from(row.abs_diff(to_row)) + u32::from(column.abs_diff(to_column))
                };
                cells().map(|cell| to(places[usize::from(cell)])).min().unwrap_or(0)
            }));
            let counted = hole_distances.len().min(edge.len() + SPARE_HOLES);
            if counted < hole_distances.len() {
                hole_distances.select_nth_unstable(counted);
            }
            let cost = in_the_way as u32 + hole_distances[..counted].iter().sum::<u32>();
            least = Some(least.map_or(cost, |least: u32| least.min(cost)));
        }
        least.unwrap_or(0)
    }
}

impl Guided for BlockDomain<'_> {
    fn guidance(&mut self, slide: Slide) -> Guidance {
        let moved = usize::from(slide.piece);
        self.unreported += self.anchors.len() / LOOKS_A_NODE;
        if !self.has_leader() {
            let mut estimate: u32 = self.shares.iter().map(|share| share.estimate()).sum();
            if let Some(role) = self.distances.role_of(moved) {
                estimate += self
                    .distances
                    .share_after(role, self.shares[role], &self.anchors, moved, slide.to)
                    .estimate();
                estimate -= self.shares[role].estimate();
            }
            return Guidance { estimate, niche: 0 };
        }
        let mut steps = 0;
        let mut leader = None;
        for piece in
            (0..self.anchors.len()).filter(|&piece| self.distances.role_of(piece).is_some())
        {
            let anchor = self.anchor_after(slide, piece);
            let area = self.bodies[self.class_of[piece]].area();
            let own = self.distances.steps(piece, anchor);
            steps += own.min(self.board.size.cells() as u32);
            leader = leader.max((own > 0).then_some((area, std::cmp::Reverse(own), anchor, piece)));
        }
        let Some((_, _, anchor, piece)) = leader else { return Guidance { estimate: 0, niche: 0 } };
        self.grid.place(&self.bodies[self.class_of[moved]], slide.to, moved);
        let obstruction = self.obstruction(piece, anchor);
        self.unreported += self.board.size.cells() / (2 * LOOKS_A_NODE);
        self.grid.lift(&self.bodies[self.class_of[moved]], slide.to);
        Guidance { estimate: STEP_WORTH * steps + obstruction, niche: anchor.into() }
    }

    /// A fact is a piece of some class on some anchor. Each gets its number when it is first met.
    fn facts(&mut self, slide: Slide, facts: &mut Vec<u16>) {
        // Whoever asks compares each fact with many others.
        self.unreported += 2 * self.anchors.len() / LOOKS_A_NODE;
        facts.clear();
        for piece in 0..self.anchors.len() {
            let place = self.class_of[piece] * self.board.size.cells()
                + usize::from(self.anchor_after(slide, piece));
            let Notes { fact_numbers, facts_met, .. } = &mut self.notes;
            facts.push(*fact_numbers[place % MOST_FACTS].get_or_insert_with(|| {
                *facts_met = facts_met.wrapping_add(1);
                *facts_met
            }));
        }
    }
}
