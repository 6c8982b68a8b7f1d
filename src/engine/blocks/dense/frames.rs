//! Every layout of a family's larger pieces, with its steps. A frame's free cells are numbered in
//! reading order, and sets of them are bits.

use std::ops::Range;

use foldhash::HashMap;

use crate::engine::bits::Bits;
use crate::engine::blocks::Hop;
use crate::engine::blocks::family::{Class, Family};
use crate::engine::search::keep_from;
use crate::puzzle::{BlockBoard, Direction, Floor};
use crate::runtime::{Memory, Reservation};

pub(super) const MOST_FREE: usize = 16;
const MOST_FRAMES: usize = 1 << 14;
const MOST_CLASSES: usize = 4;
/// How far a step may shift the numbers of the free cells.
const MOST_SHIFT: usize = 2;

pub(super) fn is_plain_cell(class: &Class) -> bool {
    class.shape.area() == 1 && class.targets.is_empty()
}

/// A frame's number, and which of its free cells hold 1x1 pieces.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub frame: u16,
    pub singles: u16,
}

/// For each class, a bit for each anchor.
type Layout = [u32; MOST_CLASSES];

/// A step of a larger piece.
struct Step {
    /// The cells that it moves onto.
    needs: u16,
    frame: u16,
    /// The cells that stay free, by how far their numbers shift, from the most downward.
    shifts: [u16; 2 * MOST_SHIFT + 1],
    hop: [u8; 2],
}

impl Step {
    #[inline(always)]
    fn after(&self, singles: u16) -> Position {
        let mut shifted = 0;
        for (shift, cells) in self.shifts.iter().enumerate() {
            shifted |= u32::from(singles & cells) << shift;
        }
        Position { frame: self.frame, singles: (shifted >> MOST_SHIFT) as u16 }
    }
}

/// Two free cells that are side by side: as a set, and on the board in reading order.
struct Pair(u16, [u8; 2]);

struct Frame {
    /// As bits of the board's cells.
    free: u32,
    is_goal: bool,
    steps: Range<usize>,
    pairs: Range<usize>,
}

pub(super) struct Frames {
    pub free_cells: usize,
    numbers: HashMap<Layout, u16>,
    frames: Vec<Frame>,
    steps: Vec<Step>,
    pairs: Vec<Pair>,
    room: Reservation,
}

fn set_in(free: u32, cells: u32) -> u16 {
    cells.each().fold(0, |set, cell| set | 1 << free.count_below(cell))
}

/// Lists layouts by placing the pieces in turn, those of one class in rising order.
struct Lister {
    /// For each class and anchor, the cells covered; none if it does not fit there.
    covers: Vec<[u32; 32]>,
    class_of: Vec<usize>,
    found: Vec<(Layout, u32)>,
    tries_left: usize,
}

impl Lister {
    fn place(&mut self, piece: usize, layout: Layout, free: u32) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let Some(&class) = self.class_of.get(piece) else {
            self.found.push((layout, free));
            return (self.found.len() <= MOST_FRAMES).then_some(());
        };
        for anchor in 32 - layout[class].leading_zeros() as usize..32 {
            let cover = self.covers[class][anchor];
            if cover != 0 && cover & free == cover {
                let mut layout = layout;
                layout[class] |= 1 << anchor;
                self.place(piece + 1, layout, free ^ cover)?;
            }
        }
        Some(())
    }
}

impl Frames {
    /// `None` if the family, which has no plain 1x1 pieces, is beyond the limits.
    pub fn new(family: &Family, memory: &Memory) -> Option<Self> {
        let classes = &family.classes;
        let open = (0..family.size.cells()).filter(|&cell| family.floor[cell] == Floor::Open);
        let floor = u32::of(open);
        let covered: usize = classes.iter().map(|class| class.count * class.shape.area()).sum();
        let free_cells = floor.count_ones() as usize - covered;
        let owns_targets =
            classes.iter().map(|class| class.targets.len()).sum::<usize>() == family.target_count;
        if classes.len() > MOST_CLASSES || free_cells > MOST_FREE || !owns_targets {
            return None;
        }

        let mut covers = vec![[0; 32]; classes.len()];
        for (class, covers) in classes.iter().zip(&mut covers) {
            for anchor in family.spots(class) {
                covers[anchor] = u32::of(class.shape.cells(family.size, anchor));
            }
        }
        let class_of = classes
            .iter()
            .enumerate()
            .flat_map(|(number, class)| vec![number; class.count])
            .collect();
        let mut lister =
            Lister { covers, class_of, found: Vec::new(), tries_left: 16 * MOST_FRAMES };
        lister.place(0, Layout::default(), floor)?;

        let numbers = lister.found.iter().map(|found| found.0).zip(0..).collect();
        let room = memory.reservation();
        let mut frames = Self {
            free_cells,
            numbers,
            frames: Vec::new(),
            steps: Vec::new(),
            pairs: Vec::new(),
            room,
        };
        for &(layout, free) in &lister.found {
            frames.add(family, &lister.covers, layout, free)?;
        }
        let lists = size_of_val(&frames.steps[..]) + size_of_val(&frames.pairs[..]);
        frames.room.resize(lists + 100 * frames.len()).ok()?;
        Some(frames)
    }

    fn add(
        &mut self,
        family: &Family,
        covers: &[[u32; 32]],
        layout: Layout,
        free: u32,
    ) -> Option<()> {
        let size = family.size;
        let first_step = self.steps.len();
        for (class, covers) in covers.iter().enumerate() {
            for (from, way) in
                layout[class].each().flat_map(|from| Direction::ALL.map(|way| (from, way)))
            {
                let Some(to) = size.step(from, way).filter(|&to| covers[to] != 0) else { continue };
                let entered = covers[to] & !covers[from];
                if entered & free != entered {
                    continue;
                }
                let free_after = (free | covers[from]) ^ covers[to];
                let mut shifts = [0; 2 * MOST_SHIFT + 1];
                for cell in (free & free_after).each() {
                    let shift = (free_after.count_below(cell) + MOST_SHIFT)
                        .checked_sub(free.count_below(cell))?;
                    *shifts.get_mut(shift)? |= 1 << free.count_below(cell);
                }
                let mut after = layout;
                after[class] ^= 1 << from | 1 << to;
                let hop = [from as u8, to as u8];
                self.steps.push(Step {
                    needs: set_in(free, entered),
                    frame: self.numbers[&after],
                    shifts,
                    hop,
                });
            }
        }
        let first_pair = self.pairs.len();
        for cell in free.each() {
            for other in
                size.neighbours(cell).filter(|&other| other > cell && free >> other & 1 == 1)
            {
                self.pairs
                    .push(Pair(set_in(free, 1 << cell | 1 << other), [cell as u8, other as u8]));
            }
        }
        let mut classes = family.classes.iter().zip(layout);
        let is_goal = classes
            .all(|(class, anchors)| class.targets.iter().all(|target| anchors >> target & 1 == 1));
        let steps = first_step..self.steps.len();
        self.frames.push(Frame { free, is_goal, steps, pairs: first_pair..self.pairs.len() });
        Some(())
    }

    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn goals(&self) -> impl Iterator<Item = u16> {
        (0..).zip(&self.frames).filter(|(_, frame)| frame.is_goal).map(|(number, _)| number)
    }

    pub fn position_of(&self, board: &BlockBoard, family: &Family, class_of: &[usize]) -> Position {
        let mut layout = Layout::default();
        let mut singles = 0;
        for (piece, &class) in board.pieces.iter().zip(class_of) {
            if is_plain_cell(&family.classes[class]) {
                singles |= 1 << piece.anchor;
            } else {
                let larger_before =
                    family.classes[..class].iter().filter(|class| !is_plain_cell(class));
                layout[larger_before.count()] |= 1 << piece.anchor;
            }
        }
        let frame = self.numbers[&layout];
        Position { frame, singles: set_in(self.frames[usize::from(frame)].free, singles) }
    }

    /// Every step from a position.
    pub fn moves(&self, position: Position) -> impl Iterator<Item = (Hop, Position)> {
        let Position { frame, singles } = position;
        let own = &self.frames[usize::from(frame)];
        let steps =
            self.steps[own.steps.clone()].iter().filter(move |step| step.needs & singles == 0);
        let pairs = self.pairs[own.pairs.clone()]
            .iter()
            .filter(move |pair| (pair.0 & singles).is_power_of_two());
        let of_singles = pairs.map(move |&Pair(cells, [first, second])| {
            let hop =
                if cells & singles < cells & !singles { [first, second] } else { [second, first] };
            (hop, Position { frame, singles: singles ^ cells })
        });
        steps
            .map(move |step| (step.hop, step.after(singles)))
            .chain(of_singles)
            .map(|(hop, after)| (hop.map(usize::from), after))
    }

    /// The same for many positions of one frame, without the hops. For each step, `visit` gets the
    /// frame that it leads to and the 1x1 pieces of the positions that can take it.
    #[inline(always)]
    pub fn each_step(
        &self,
        frame: u16,
        parents: &[u16],
        children: &mut Vec<u16>,
        mut visit: impl FnMut(u16, &[u16]),
    ) {
        let own = &self.frames[usize::from(frame)];
        for step in &self.steps[own.steps.clone()] {
            children.clear();
            children.extend_from_slice(parents);
            keep_from(children, 0, |singles| step.needs & singles == 0);
            for singles in children.iter_mut() {
                *singles = step.after(*singles).singles;
            }
            visit(step.frame, children);
        }
        children.clear();
        for &Pair(cells, _) in &self.pairs[own.pairs.clone()] {
            let first = children.len();
            children.extend(parents.iter().map(|singles| singles ^ cells));
            keep_from(children, first, |singles| {
                (cells & singles != 0) & (cells & singles != cells)
            });
        }
        visit(frame, children);
    }
}
