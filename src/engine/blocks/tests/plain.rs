//! The reference for the tests: a one-way breadth-first search over labelled positions.

use std::collections::{HashMap, VecDeque};

use crate::puzzle::{BlockBoard, BlockMove, BlockPosition, Direction, Metric};

/// Each move in order, with its result. A route is found by trying all routes, shortest first.
pub(super) fn plain_moves(
    board: &BlockBoard,
    anchors: &[usize],
    metric: Metric,
) -> Vec<(BlockMove, Vec<usize>)> {
    let position = BlockPosition::new(board, anchors.to_vec());
    let mut moves = Vec::<(BlockMove, Vec<usize>)>::new();
    for piece in 0..anchors.len() {
        let mut routes = VecDeque::from(Direction::ALL.map(|direction| vec![direction]));
        while let Some(route) = routes.pop_front() {
            let mut after = position.clone();
            let step = BlockMove { piece, route: route.into() };
            if after.play(&step, metric).is_ok()
                && after.anchors() != anchors
                && moves.iter().all(|known| known.1 != after.anchors())
            {
                routes.extend(
                    Direction::ALL.map(|direction| [&step.route[..], &[direction]].concat()),
                );
                moves.push((step, after.anchors().to_vec()));
            }
        }
    }
    moves.sort_by_key(|(step, after)| (anchors[step.piece], after[step.piece]));
    moves
}

/// Taking moves in order, the first path to reach a goal is the first shortest.
pub(super) fn plain_answer(board: &BlockBoard, metric: Metric) -> Option<Vec<BlockMove>> {
    let start = board.position().anchors().to_vec();
    let mut paths = HashMap::from([(start.clone(), Vec::new())]);
    let mut waiting = VecDeque::from([start]);
    while let Some(anchors) = waiting.pop_front() {
        let path = paths[&anchors].clone();
        if BlockPosition::new(board, anchors.clone()).is_goal() {
            return Some(path);
        }
        for (step, after) in plain_moves(board, &anchors, metric) {
            if !paths.contains_key(&after) {
                paths.insert(after.clone(), [&path[..], &[step]].concat());
                waiting.push_back(after);
            }
        }
    }
    None
}
