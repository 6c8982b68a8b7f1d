//! The block search against a plain one-way breadth-first search over labelled positions.

use std::collections::{HashMap, VecDeque};

use super::BlockSolver;
use super::codec::Codec;
use super::family::Family;
use crate::generate::Random;
use crate::puzzle::{
    BlockBoard, BlockMove, BlockPosition, Direction, Metric, Piece, Shape, Size, Target,
};
use crate::resources::Job;

/// Each move in order, with its result. A route is found by trying all routes, shortest first.
fn plain_moves(
    board: &BlockBoard,
    anchors: &[usize],
    metric: Metric,
) -> Vec<(BlockMove, Vec<usize>)> {
    let (position, mut moves) =
        (BlockPosition::new(board, anchors.to_vec()), Vec::<(BlockMove, Vec<usize>)>::new());
    for piece in 0..anchors.len() {
        let mut routes = VecDeque::from(Direction::ALL.map(|direction| vec![direction]));
        while let Some(route) = routes.pop_front() {
            let (mut after, step) = (position.clone(), BlockMove { piece, route });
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
fn plain_answer(board: &BlockBoard, metric: Metric) -> Option<Vec<BlockMove>> {
    let start = board.position().anchors().to_vec();
    let (mut paths, mut waiting) =
        (HashMap::from([(start.clone(), Vec::new())]), VecDeque::from([start]));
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

/// Puts each shape somewhere free, leaving out those that find no room.
fn scatter(
    shapes: impl Iterator<Item = Shape>,
    size: Size,
    walls: &[bool],
    random: &mut Random,
) -> Vec<Piece> {
    let mut taken = walls.to_vec();
    let place = |(shape, label): (Shape, char)| {
        let fits = |&anchor: &usize| {
            shape.is_inside(size, anchor) && shape.cells(size, anchor).all(|cell| !taken[cell])
        };
        let anchors: Vec<_> = (0..size.cells()).filter(fits).collect();
        let anchor = (!anchors.is_empty()).then(|| random.pick(&anchors))?;
        shape.cells(size, anchor).for_each(|cell| taken[cell] = true);
        Some(Piece { label: label.into(), shape, anchor })
    };
    shapes.zip('A'..).filter_map(place).collect()
}

/// Boards that differ only in where their pieces start. Play is in a small room in the last
/// corner of a board of `size`, so that a large board is as quick to search as a small one.
fn random_family(size: Size, random: &mut Random) -> Vec<BlockBoard> {
    let (rows, columns) = (size.rows.min(3 + random.below(2)), size.columns.min(4));
    let is_outside = |(row, column)| row < size.rows - rows || column < size.columns - columns;
    let has_walls = random.below(3) == 0;
    let walls: Vec<_> = (0..size.cells())
        .map(|cell| is_outside(size.row_and_column(cell)) || has_walls && random.below(8) == 0)
        .collect();
    let axis_locked = random.below(5) == 0;
    let outlines: &[&[usize]] = if axis_locked {
        &[&[0, 1], &[0, 3], &[0, 1, 2]]
    } else {
        &[
            &[0],
            &[0, 1],
            &[0, 1],
            &[0, 3],
            &[0, 1, 3, 4],
            &[0, 1, 3],
            &[0, 1, 4],
            &[1, 3, 4],
            &[0, 2, 3, 4, 5],
        ]
    };
    let shapes: Vec<_> = (0..2 + random.below(3))
        .map(|_| Shape::of(Size::new(3, 3), random.pick(outlines)).0)
        .collect();
    let goal = scatter(shapes.into_iter(), size, &walls, random);
    let (by_label, drawn) =
        (axis_locked || random.below(2) == 0, 1 + random.below(goal.len().max(1)));
    let target = |(piece, at): (usize, &Piece)| Target {
        shape: at.shape.clone(),
        anchor: at.anchor,
        piece: by_label.then_some(piece),
    };
    let targets = goal.iter().enumerate().take(drawn).map(target).collect();
    let solved = BlockBoard { size, walls, pieces: goal, targets, axis_locked };

    let start = |number: usize| {
        let mut board = solved.clone();
        if number.is_multiple_of(2) && !axis_locked {
            board.pieces = scatter(
                solved.pieces.iter().map(|piece| piece.shape.clone()),
                size,
                &solved.walls,
                random,
            );
            return board;
        }
        for _ in 0..40 {
            let moves = plain_moves(&board, board.position().anchors(), Metric::Step);
            if let Some((step, after)) = moves.get(random.below(moves.len().max(1))) {
                board.pieces[step.piece].anchor = after[step.piece];
            }
        }
        board
    };
    (0..6).map(start).filter(|board| board.pieces.len() == solved.pieces.len()).collect()
}

#[test]
fn answers_match_a_plain_search_alone_and_in_a_batch() {
    let (shared, mut random, mut kinds) = (BlockSolver::new(), Random::new(1), [0; 3]);
    let sizes = [(3, 3), (3, 4), (4, 4), (3, 4), (1, 4), (4, 1), (8, 8), (9, 11), (12, 13)];
    for (round, (rows, columns)) in sizes.into_iter().cycle().take(108).enumerate() {
        let metric = Metric::ALL[round / sizes.len() % 3];
        for board in random_family(Size::new(rows, columns), &mut random) {
            let expected = plain_answer(&board, metric);
            kinds[expected.as_ref().map_or(0, |moves| 1 + usize::from(moves.len() > 3))] += 1;
            for solver in [&BlockSolver::new(), &shared] {
                let solve =
                    |any| Job::for_test(|job| solver.solve(&board, metric, any, job)).unwrap();
                assert_eq!(solve(false), expected, "{metric}: {board}");
                let any =
                    solve(true).inspect(|moves| assert_eq!(board.replay(moves, metric), Ok(())));
                assert_eq!(
                    any.map(|moves| moves.len()),
                    expected.as_ref().map(Vec::len),
                    "{metric}: {board}"
                );
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 40), "unsolvable, short and long: {kinds:?}");
}

#[test]
fn keys_of_every_width_give_the_same_answer() {
    // Single cells that fill a board but for a corner; the goal names each, so none is alike.
    for (side, words) in [(3, 1..=1), (5, 2..=2), (6, 3..=4), (11, 5..=16), (32, 17..=193)] {
        let (size, single) = (Size::new(side, side), Shape::of(Size::new(1, 1), &[0]).0);
        let piece =
            |anchor: usize| Piece { label: anchor.to_string(), shape: single.clone(), anchor };
        let target =
            |anchor: usize| Target { shape: single.clone(), anchor, piece: Some(anchor - 1) };
        let (pieces, targets) =
            ((1..size.cells()).map(piece).collect(), (1..size.cells()).map(target).collect());
        let mut board = BlockBoard {
            size,
            walls: vec![false; size.cells()],
            pieces,
            targets,
            axis_locked: false,
        };
        for (piece, anchor) in [(0, 0), (side, 1), (side + 1, side + 1)] {
            board.pieces[piece].anchor = anchor;
        }
        assert!(
            words.contains(&Codec::new(Family::of(&board, Metric::Step).0).bits().div_ceil(64)),
            "{size}"
        );
        let moves = Job::for_test(|job| BlockSolver::new().solve(&board, Metric::Step, false, job))
            .unwrap()
            .unwrap();
        assert_eq!(
            moves.iter().map(|step| step.piece).collect::<Vec<_>>(),
            [side + 1, side, 0],
            "{size}"
        );
    }
}

#[test]
fn like_pieces_on_an_open_board_are_listed_and_folded() {
    let parse = |text: &str| match text.parse::<crate::Puzzle>().unwrap().0 {
        crate::puzzle::Board::Blocks(board) => board,
        crate::puzzle::Board::Tiles(_) => panic!("{text} is blocks"),
    };
    for text in [
        "A.B../...../..C../..... -> ...../...../...../A.B.C",
        "AA.../.BB../...../..... -> ...../...../...../AA.BB",
    ] {
        for metric in Metric::ALL {
            let board = parse(text);
            assert!(Family::of(&board, metric).0.mirror_classes().is_some());
            assert_eq!(
                Job::for_test(|job| BlockSolver::new().solve(&board, metric, false, job)),
                Ok(plain_answer(&board, metric))
            );
        }
    }
}
