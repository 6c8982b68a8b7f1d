//! Fetches one tile, by the routes that bring the other tiles nearest their homes on the way.
//!
//! The open cells are a rectangle less the start of one edge line. So between any two there is a
//! path that never turns back, and the blank can always go round a tile one way or the other.

use super::unsolved::{Point, Unsolved, distance, minus, plus};

/// The most rows or columns that one leg of a journey plans for. It keeps the time linear.
const LEG: i32 = 24;

/// Moves the blank toward `target` until `is_there`.
pub(super) fn travel(unsolved: &mut Unsolved, target: Point, is_there: impl Fn(&Unsolved) -> bool) {
    while !is_there(unsolved) {
        let origin = unsolved.blank;
        let way = minus(target, unsolved.blank);
        let longest = way[0].abs().max(way[1].abs()).max(LEG);
        let [rows, columns] = way.map(|steps| (steps.abs() * LEG / longest) as usize);
        let point = |row: usize, column: usize| {
            plus(origin, [row as i32 * way[0].signum(), column as i32 * way[1].signum()])
        };
        // A short leg may end on a locked cell; then the whole way is planned at once.
        let [rows, columns] = if unsolved.is_open(point(rows, columns)) {
            [rows, columns]
        } else {
            way.map(|steps| steps.unsigned_abs() as usize)
        };

        // The least harm done from each cell to the leg's end.
        const BARRED: i32 = i32::MAX / 2;
        let width = columns + 2;
        let mut harms = vec![BARRED; (rows + 2) * width];
        let onward = |harms: &[i32], unsolved: &Unsolved, row: usize, column: usize| {
            [(row + 1, column), (row, column + 1)].map(|next| {
                match harms[next.0 * width + next.1] {
                    BARRED => BARRED,
                    later => later + unsolved.harm(point(next.0, next.1), point(row, column)),
                }
            })
        };
        harms[rows * width + columns] = 0;
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))).rev().skip(1)
        {
            if unsolved.is_open(point(row, column)) {
                let [down, across] = onward(&harms, unsolved, row, column);
                harms[row * width + column] = down.min(across);
            }
        }
        let mut row = 0;
        let mut column = 0;
        while (row, column) != (rows, columns) && !is_there(unsolved) {
            let [down, across] = onward(&harms, unsolved, row, column);
            if down <= across {
                row += 1;
            } else {
                column += 1;
            }
            unsolved.step(point(row, column));
        }
    }
}

/// The cells round a tile, clockwise from above. The even ones are beside it.
const RING: [Point; 8] = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

/// The moves that one step of harm to another tile will cost later.
const MOVES_A_HARM: i32 = 2;

/// The blank goes `steps` cells round the tile, clockwise if `turn` is 1, and the tile slides in.
#[derive(Clone, Copy)]
struct Push {
    cost: i32,
    turn: usize,
    steps: usize,
}

/// Moves the tile at `place` to `target`.
pub(super) fn carry(unsolved: &mut Unsolved, mut place: Point, target: Point) {
    if place == target {
        return;
    }
    travel(unsolved, place, |unsolved| distance(unsolved.blank, place) == 1);
    while place != target {
        let ring = |index: usize| plus(place, RING[index % 8]);
        let first = (0..8)
            .find(|&index| ring(index) == unsolved.blank)
            .expect("the blank is beside the tile");
        let mut best = Push { cost: i32::MAX, turn: 1, steps: 0 };
        for turn in [1, 7] {
            let mut cost = 0;
            for steps in 0..=6 {
                let cell = ring(first + turn * steps);
                if !unsolved.is_open(cell) {
                    break;
                }
                if steps > 0 {
                    cost +=
                        1 + MOVES_A_HARM * unsolved.harm(cell, ring(first + turn * (steps - 1)));
                }
                if steps % 2 == 0 && distance(cell, target) < distance(place, target) {
                    let cost = cost + moves_to_go(minus(target, cell), minus(cell, place));
                    if cost < best.cost {
                        best = Push { cost, turn, steps };
                    }
                }
            }
        }
        assert!(best.cost < i32::MAX, "the blank can always get in front of a tile");
        for steps in 1..=best.steps {
            unsolved.step(ring(first + best.turn * steps));
        }
        let next = unsolved.blank;
        unsolved.step(std::mem::replace(&mut place, next));
    }
}

/// The fewest moves that carry a tile along `way` after a step of `last`: a turn costs three, and
/// going straight on five.
fn moves_to_go(way: Point, last: Point) -> i32 {
    let axis = usize::from(last[0] == 0);
    let onward = way[axis].abs();
    let aside = way[1 - axis].abs();
    let turns = 2 * onward.min(aside) + i32::from(aside > onward);
    5 * (onward + aside) - 2 * turns
}
