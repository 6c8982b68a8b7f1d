//! Beam search for tiles: each level keeps the positions that look nearest the goal.
//!
//! It stands apart from the blocks' beam because a position here is scored in a few dozen
//! nanoseconds, and is changed in place rather than copied.

use super::evaluation::{Evaluation, Square};

/// Marks the root, whose blank came from nowhere.
const NO_WAY: u8 = 4;

/// How every position of every level was reached.
pub struct Trail {
    /// For each level after the root: each position's parent times four, plus the blank's way.
    pub levels: Vec<Vec<u32>>,
    /// The goal or, if the search stalled, the best position: its level, and its place there.
    pub end: [usize; 2],
    pub is_solved: bool,
}

impl Trail {
    /// The blank's ways, as indexes of `AROUND`, to a position.
    pub fn ways_to(&self, [level, mut place]: [usize; 2]) -> Vec<usize> {
        let mut ways = vec![0; level];
        for (way, steps) in ways.iter_mut().zip(&self.levels).rev() {
            *way = steps[place] as usize % 4;
            place = steps[place] as usize / 4;
        }
        ways
    }
}

#[derive(Clone, Copy)]
struct Node {
    tiles_score: i64,
    /// Zero at the goal.
    hash: u64,
    /// Where its squares are in the pool.
    slot: u32,
    blank: u16,
    way_back: u8,
}

/// A move that is scored but not yet made.
#[derive(Clone, Copy)]
struct Candidate {
    score: i64,
    tiles_score: i64,
    parent: u32,
    blank: u16,
    way: u8,
}

fn tile_hash(home: usize, cell: usize) -> u64 {
    let mixed = ((home as u64) << 16 | cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(27)
}

struct Beam<'a> {
    evaluation: &'a Evaluation,
    width: usize,
    nodes: Vec<Node>,
    pool: Vec<Square>,
    free_slots: Vec<u32>,
    candidates: Vec<Candidate>,
    ranks: Vec<i64>,
    /// The best score of this level with the blank on each cell.
    best_by_blank: Vec<i64>,
    /// Recent positions by hash. A clash only forgets a position, or rarely drops one.
    seen: Vec<u32>,
}

/// The memory that a search takes, besides four bytes for each position of its trail.
pub fn bytes(evaluation: &Evaluation, width: usize) -> usize {
    width * (evaluation.grid_cells() * size_of::<Square>() * 5 / 4 + 320)
}

/// `homes` has the home of each cell's tile. `spend` is told of each level's children and of the
/// positions kept, and may stop the search.
pub fn search<E>(
    evaluation: &Evaluation,
    homes: &[usize],
    blank: usize,
    width: usize,
    mut spend: impl FnMut(usize, usize) -> Result<(), E>,
) -> Result<Trail, E> {
    let mut beam = Beam::new(evaluation, homes, blank, width);
    let root = beam.nodes[0];
    let mut best_score = root.tiles_score + evaluation.blank_score(&beam.pool, root.blank.into());
    let mut trail = Trail { levels: Vec::new(), end: [0, 0], is_solved: root.hash == 0 };
    let patience = 6 * (evaluation.sides[0] + evaluation.sides[1]);
    while !trail.is_solved && !beam.nodes.is_empty() && trail.levels.len() < trail.end[0] + patience
    {
        beam.score_children();
        let children = beam.candidates.len();
        beam.keep_best();
        beam.make_moves();
        spend(children, beam.nodes.len())?;
        let steps = beam.candidates.iter().map(|kept| 4 * kept.parent + u32::from(kept.way));
        trail.levels.push(steps.collect());
        for (place, (node, kept)) in beam.nodes.iter().zip(&beam.candidates).enumerate() {
            if !trail.is_solved && (kept.score < best_score || node.hash == 0) {
                best_score = kept.score;
                trail.end = [trail.levels.len(), place];
                trail.is_solved = node.hash == 0;
            }
        }
    }
    Ok(trail)
}

impl<'a> Beam<'a> {
    fn new(evaluation: &'a Evaluation, homes: &[usize], blank: usize, width: usize) -> Self {
        let (pool, tiles_score) = evaluation.position(homes, blank);
        let mut hash = 0;
        for (cell, &home) in homes.iter().enumerate().filter(|(cell, _)| *cell != blank) {
            let [cell, home] = [cell, home].map(|cell| evaluation.bordered(cell));
            hash ^= tile_hash(home, cell) ^ tile_hash(home, home);
        }
        let blank = evaluation.bordered(blank) as u16;
        Self {
            evaluation,
            width,
            nodes: vec![Node { tiles_score, hash, slot: 0, blank, way_back: NO_WAY }],
            best_by_blank: vec![0; pool.len()],
            pool,
            free_slots: Vec::new(),
            candidates: Vec::new(),
            ranks: Vec::new(),
            seen: vec![0; (8 * width).next_power_of_two().max(1 << 12)],
        }
    }

    fn score_children(&mut self) {
        let evaluation = self.evaluation;
        let cells = evaluation.grid_cells();
        self.candidates.clear();
        self.best_by_blank.fill(i64::MAX);
        for (parent, node) in (0..).zip(&self.nodes) {
            let squares = &mut self.pool[node.slot as usize * cells..][..cells];
            for way in 0..4 {
                let next = usize::from(node.blank).wrapping_add_signed(evaluation.steps[way]);
                if way == usize::from(node.way_back) || !evaluation.is_inside(next) {
                    continue;
                }
                let [change, blank_score] = evaluation.after_move(squares, node.blank.into(), way);
                let tiles_score = node.tiles_score + change;
                let score = tiles_score + blank_score;
                self.best_by_blank[next] = self.best_by_blank[next].min(score);
                self.candidates.push(Candidate {
                    score,
                    tiles_score,
                    parent,
                    blank: next as u16,
                    way: way as u8,
                });
            }
        }
    }

    /// Keeps the candidates in the order of their parents. Those that have been seen before go
    /// later, so a few more than the width stay.
    fn keep_best(&mut self) {
        let wanted = self.width + self.width / 16;
        if self.candidates.len() <= wanted {
            return;
        }
        // Favouring the best at each cell keeps the blanks spread over the board.
        let spread = (self.evaluation.spread * 256.0) as i64;
        let rank =
            |one: &Candidate| 256 * one.score - spread * self.best_by_blank[usize::from(one.blank)];
        self.ranks.clear();
        self.ranks.extend(self.candidates.iter().map(rank));
        let threshold = *self.ranks.select_nth_unstable(wanted - 1).1;
        let mut kept = 0;
        for place in 0..self.candidates.len() {
            let candidate = self.candidates[place];
            self.candidates[kept] = candidate;
            kept += usize::from(rank(&candidate) <= threshold);
        }
        self.candidates.truncate(kept.min(wanted + self.width / 8));
    }

    fn make_moves(&mut self) {
        let cells = self.evaluation.grid_cells();
        let parents = std::mem::take(&mut self.nodes);
        self.nodes.reserve(self.candidates.len());
        self.candidates.retain(|&Candidate { tiles_score, parent, blank, way, .. }| {
            let parent = &parents[parent as usize];
            let home = self.pool[parent.slot as usize * cells + usize::from(blank)].home.into();
            let hash =
                parent.hash ^ tile_hash(home, blank.into()) ^ tile_hash(home, parent.blank.into());
            let place = (hash >> 32) as usize & (self.seen.len() - 1);
            let is_new =
                std::mem::replace(&mut self.seen[place], hash as u32 | 1) != hash as u32 | 1;
            if is_new {
                self.nodes.push(Node {
                    tiles_score,
                    hash,
                    slot: parent.slot,
                    blank,
                    way_back: way ^ 2,
                });
            }
            is_new
        });

        let mut next_parent = 0;
        for kept in &self.candidates {
            let childless = parents.get(next_parent..kept.parent as usize).unwrap_or_default();
            self.free_slots.extend(childless.iter().map(|node| node.slot));
            next_parent = kept.parent as usize + 1;
        }
        self.free_slots.extend(parents[next_parent..].iter().map(|node| node.slot));

        // A parent's last child takes over its squares, so only the others need a copy.
        for (place, (node, kept)) in self.nodes.iter_mut().zip(&self.candidates).enumerate() {
            if self.candidates.get(place + 1).is_some_and(|next| next.parent == kept.parent) {
                let own = node.slot as usize * cells..(node.slot as usize + 1) * cells;
                if let Some(slot) = self.free_slots.pop() {
                    self.pool.copy_within(own, slot as usize * cells);
                    node.slot = slot;
                } else {
                    node.slot = (self.pool.len() / cells) as u32;
                    self.pool.extend_from_within(own);
                }
            }
            let squares = &mut self.pool[node.slot as usize * cells..][..cells];
            self.evaluation.slide(
                squares,
                node.blank.into(),
                parents[kept.parent as usize].blank.into(),
            );
        }
    }
}
