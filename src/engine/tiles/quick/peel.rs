//! Puts one edge line of the unfinished part in place, and locks it.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::carry::{carry, travel};
use super::unsolved::{Point, Unsolved, distance, plus};

/// The unfinished part must be three or more cells long and two or more wide.
pub(super) fn shorter_edge(unsolved: &mut Unsolved) {
    let across = usize::from(unsolved.open[1].len() > unsolved.open[0].len());
    let lines = unsolved.open[across].clone();
    let cells = unsolved.open[1 - across].clone();
    // The blank's home must stay open.
    let blank_home = unsolved.home(unsolved.blank)[across];
    let (line, inward) = if blank_home - lines.start >= lines.end - 1 - blank_home {
        (lines.start, 1)
    } else {
        (lines.end - 1, -1)
    };
    let point = |line: i32, cell: i32| if across == 0 { [line, cell] } else { [cell, line] };

    let mut homes: Vec<_> = cells.map(|cell| point(line, cell)).collect();
    if distance(unsolved.blank, homes[0]) > distance(unsolved.blank, homes[homes.len() - 1]) {
        homes.reverse();
    }
    let (&last, others) = homes.split_last().expect("a line has cells");
    for &home in others {
        carry(unsolved, unsolved.place_of(home), home);
        unsolved.lock(home);
    }
    finish_corner(unsolved, [others[others.len() - 1], last], point(inward, 0));
    unsolved.lock(last);
    unsolved.open[across] =
        if inward > 0 { lines.start + 1..lines.end } else { lines.start..lines.end - 1 };
}

/// The last tile of a line cannot enter without disturbing the one before it. So it is brought
/// near, and the two are arranged by a search of the three-by-two corner.
fn finish_corner(unsolved: &mut Unsolved, homes: [Point; 2], inward: Point) {
    let [second, third] =
        [1, 2].map(|depth| homes.map(|home| plus(home, inward.map(|step| step * depth))));
    let corner = [homes, second, third].concat();
    if unsolved.place_of(homes[1]) == homes[1] {
        return;
    }
    if !corner.contains(&unsolved.place_of(homes[1])) {
        carry(unsolved, unsolved.place_of(homes[1]), second[1]);
    }
    if !corner.contains(&unsolved.blank) {
        let entry = [second[0], third[0], third[1]]
            .into_iter()
            .min_by_key(|&cell| distance(unsolved.blank, cell));
        travel(unsolved, entry.expect("there are three"), |unsolved| {
            corner.contains(&unsolved.blank)
        });
        // The step into the corner may have pushed the tile out.
        if !corner.contains(&unsolved.place_of(homes[1])) {
            return finish_corner(unsolved, homes, inward);
        }
    }

    // A state is the blank and the two tiles.
    let start = [unsolved.blank, homes[0], unsolved.place_of(homes[1])];
    let mut came_from = HashMap::from_iter([(start, start)]);
    let mut waiting = VecDeque::from([start]);
    let mut state = start;
    while state[1..] != homes {
        for &cell in corner.iter().filter(|&&cell| distance(cell, state[0]) == 1) {
            let slid = |place| if place == cell { state[0] } else { place };
            let next = [cell, slid(state[1]), slid(state[2])];
            if let Entry::Vacant(entry) = came_from.entry(next) {
                entry.insert(state);
                waiting.push_back(next);
            }
        }
        state = waiting.pop_front().expect("two tiles can take any places in six cells");
    }
    let back: Vec<_> = std::iter::successors(Some(state), |state| Some(came_from[state]))
        .take_while(|&state| state != start)
        .collect();
    for state in back.iter().rev() {
        unsolved.step(state[0]);
    }
}
