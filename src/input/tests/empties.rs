//! A grid of blocks keeps every row, whichever mark it has for an empty cell.

use super::halting::entries_with_pauses;
use crate::input::settings::Goal;
use crate::input::text::entries_of;
use crate::input::{Entry, Settings};
use crate::puzzle::Puzzle;
use crate::runtime::random::Random;

const SHAPES: [(usize, usize); 3] = [(1, 2), (2, 1), (1, 1)];

/// A start and a goal with three pieces, and so with rows that are wholly empty.
fn sparse_grids(labels: &str, random: &mut Random) -> [Vec<String>; 2] {
    let rows = 3 + random.below(3);
    let columns = 3 + random.below(4);
    [(); 2].map(|()| {
        let mut grid = vec![vec!['.'; columns]; rows];
        for ((height, width), label) in SHAPES.into_iter().zip(labels.chars()) {
            let cells = |corner: usize| {
                (0..height * width).map(move |cell| {
                    (corner / columns + cell / width, corner % columns + cell % width)
                })
            };
            let is_free = |(row, column): (usize, usize)| {
                grid.get(row).and_then(|row| row.get(column)) == Some(&'.')
            };
            let corners = (0..rows * columns).filter(|&corner| cells(corner).all(is_free));
            for (row, column) in cells(random.pick(&Vec::from_iter(corners))) {
                grid[row][column] = label;
            }
        }
        grid.into_iter().map(String::from_iter).collect()
    })
}

/// The rows of a one-line board, each on a line of its own, with `separator` between the cells.
fn as_grid(rows: &str, separator: &str) -> String {
    let spaced = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(separator);
    Vec::from_iter(rows.split('/').map(spaced)).join("\n")
}

/// Random boards in every way of writing them, each with the puzzle that its one-line form gives.
fn texts(labels: &str) -> Vec<(String, Puzzle)> {
    let random = &mut Random::new(1);
    let mut texts = Vec::new();
    for _ in 0..150 {
        let [start, goal] = sparse_grids(labels, random).map(|rows| rows.join("/"));
        let puzzle: Puzzle = format!("{start} -> {goal} with free").parse().unwrap();
        for separator in ["", " ", ",", "|"] {
            let [start, goal] = [&start, &goal].map(|rows| as_grid(rows, separator));
            for mark in [".", "_", "@", "0", "-"] {
                let text = format!("{start}\n->\n{goal}\nwith free\n").replace('.', mark);
                texts.push((text, puzzle.clone()));
            }
        }
    }
    texts
}

#[test]
fn a_grid_of_letters_keeps_its_empty_rows() {
    for (text, puzzle) in texts("ABC") {
        let entries = entries_of(text.as_bytes(), &Settings::default());
        let found = Vec::from_iter(entries.iter().map(Entry::puzzle));
        assert_eq!(found, [Some(&puzzle)], "{text}");
    }
}

#[test]
fn no_labels_and_no_pauses_make_another_puzzle_of_a_grid() {
    for labels in ["ABC", "abc", "123", "1AB"] {
        for (seed, (text, puzzle)) in (0..).zip(texts(labels)) {
            let whole = entries_of(text.as_bytes(), &Settings::default());
            for entry in whole.iter().chain(&entries_with_pauses(&text, seed)) {
                assert!(entry.puzzle().is_none_or(|found| *found == puzzle), "{seed}:\n{text}");
            }
        }
    }
}

#[test]
fn a_ruled_line_of_another_mark_is_no_row() {
    let puzzle = "AAB/..B -> BAA/B..".parse::<Puzzle>().unwrap();
    for mark in [".", "_", "0"] {
        let text = "---\nAAB\n..B\n---\n->\n---\nBAA\nB..\n---".replace('.', mark);
        assert_eq!(text.parse(), Ok(puzzle.clone()), "{text}");
    }
}

#[test]
fn a_start_that_has_lost_a_row_is_not_solved_toward_a_part_of_its_goal() {
    for text in ["12\nA.\n->\n.A\n12", "A,B,C\n0,0,D\n->\n0,D,0\nA,B,C", "A..\n->\n..A\nBB."] {
        let entries = entries_of(text.as_bytes(), &Settings::default());
        assert!(entries.iter().all(|entry| entry.puzzle().is_none()), "{text}");
        assert!(entries[0].error().unwrap().to_string().contains("its goal"), "{text}");
    }
}

#[test]
fn a_given_goal_may_have_any_mark() {
    let puzzle: Puzzle = "11./.../... -> .../.../11.".parse().unwrap();
    for mark in ["_", "@", "0"] {
        let goal = Goal::of(&".../.../11.".replace('.', mark)).unwrap();
        let settings = Settings { goal: Some(goal), ..Settings::default() };
        let entries = entries_of("11./.../...".replace('.', mark).as_bytes(), &settings);
        assert_eq!(entries[0].puzzle(), Some(&puzzle), "{mark}");
    }
}

#[test]
fn a_spaced_row_that_begins_with_a_wall_is_no_comment() {
    let boards = [
        "AA00/#000/0000 -> 0000/#000/00AA",
        "11../#.../2... -> 2.../#.../..11",
        "AA................../#................... -> ..................AA/#...................",
    ];
    for board in boards {
        let grid = |rows: &str| as_grid(rows, " ");
        let text = Vec::from_iter(board.split(" -> ").map(grid)).join("\n->\n");
        assert_eq!(text.parse(), Ok(board.parse::<Puzzle>().unwrap()), "{text}");
    }
}
