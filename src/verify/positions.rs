//! An answer in the `boards` format: each position under `Step N`.

use crate::puzzle::{Metric, Move, Puzzle};

pub(crate) fn are_positions(text: &str) -> bool {
    text.trim_start().lines().next().is_some_and(|line| line.trim_end() == "Step 0")
}

fn shows(text: &str, puzzle: &Puzzle) -> bool {
    let rows = puzzle.drawn_rows();
    text.split_whitespace().eq(rows.iter().flat_map(|row| row.split_whitespace()))
}

/// The move from each position to the next.
pub(super) fn moves(
    text: &str,
    puzzle: &Puzzle,
    metric: Metric,
) -> impl Iterator<Item = Result<Move, String>> {
    let steps = text.split("Step ").skip(1);
    let mut drawings =
        steps.map(|step| step.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    let is_at_start = drawings.next().is_some_and(|first| shows(first, puzzle));
    let wrong_start = (!is_at_start).then(|| Err("step 0 is not the board".to_owned()));
    let mut position = puzzle.clone();
    wrong_start.into_iter().chain(drawings.map(move |drawing| {
        for step in position.legal_moves(metric) {
            let next = position.apply(&step, metric).expect("the move is legal");
            if shows(drawing, &next) {
                position = next;
                return Ok(step);
            }
        }
        Err("no one move leads to the position that is drawn".to_owned())
    }))
}
