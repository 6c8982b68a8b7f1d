//! What is drawn besides the pieces, as plain rectangles: bricks, the exit and the goal's outline.

use super::scene::{BORDER, CELL, Colour, Exit, FLOOR, GATE, PAINTS, Scene, has_cell};
use crate::puzzle::Direction;

pub(crate) const BRICK: Colour = [0x6b, 0x72, 0x80];
pub(crate) const OUTLINE: Colour = [0xf9, 0xfa, 0xfb];
/// On a larger board, bricks would be too small to see.
const MOST_BRICK_CELLS: usize = 1024;
const LINE: i32 = 3;

/// Left, top, right and bottom, in units from the floor's corner.
pub(crate) type Rectangle = [i32; 4];

fn moved([left, top, right, bottom]: Rectangle, [x, y]: [i32; 2]) -> Rectangle {
    [left + x * CELL, top + y * CELL, right + x * CELL, bottom + y * CELL]
}

/// A rectangle that is given for the right side of a cell, turned to another.
fn facing(side: Direction, [left, top, right, bottom]: Rectangle) -> Rectangle {
    match side {
        Direction::Right => [left, top, right, bottom],
        Direction::Left => [CELL - right, top, CELL - left, bottom],
        Direction::Down => [top, left, bottom, right],
        Direction::Up => [top, CELL - right, bottom, CELL - left],
    }
}

/// Four courses, every other one shifted by half a brick.
fn bricks() -> impl Iterator<Item = Rectangle> {
    (0..4).flat_map(|course| {
        let spans: &[[i32; 2]] =
            if course % 2 == 0 { &[[1, 31], [33, 63]] } else { &[[0, 15], [17, 47], [49, 64]] };
        spans.iter().map(move |&[left, right]| [left, 16 * course + 1, right, 16 * course + 15])
    })
}

impl Scene {
    /// What lies under the pieces, in the order to draw it.
    pub(crate) fn ground(&self) -> Vec<(Colour, Vec<Rectangle>)> {
        let whole = |cells: &[[i32; 2]]| {
            cells.iter().map(|&cell| moved([0, 0, CELL, CELL], cell)).collect()
        };
        let mut layers = vec![(GATE, whole(&self.gates))];
        if self.size.cells() <= MOST_BRICK_CELLS {
            let laid =
                self.walls.iter().flat_map(|&cell| bricks().map(move |brick| moved(brick, cell)));
            layers.push((BRICK, laid.collect()));
        } else {
            layers.push((BRICK, whole(&self.walls)));
        }
        if let Some(Exit { side, cell }) = self.exit {
            let placed = |part| moved(facing(side, part), cell);
            let arrow = (0..9)
                .map(|slice| [CELL + 2 + slice, 14 + 2 * slice, CELL + 3 + slice, 50 - 2 * slice]);
            layers.push((FLOOR, vec![placed([CELL, 0, CELL + BORDER, CELL])]));
            layers.push((PAINTS[0], arrow.map(placed).collect()));
        }
        layers.retain(|layer| !layer.1.is_empty());
        layers
    }

    /// Dashes round each place that the goal names. They go over the pieces, so none hides them.
    pub(crate) fn goal_dashes(&self) -> Vec<Rectangle> {
        let mut dashes = Vec::new();
        for mark in &self.marks {
            for &[x, y] in &mark.cells {
                for side in Direction::ALL {
                    let [right, down] = side.offset();
                    if !has_cell(&mark.cells, [x + right, y + down]) {
                        let dash = |[from, to]: [i32; 2]| {
                            moved(facing(side, [CELL - LINE, from, CELL, to]), [x, y])
                        };
                        // The middle is left clear, since a label may stand there.
                        dashes.extend([[0, 7], [12, 19], [45, 52], [57, CELL]].map(dash));
                    }
                }
            }
        }
        dashes
    }
}
