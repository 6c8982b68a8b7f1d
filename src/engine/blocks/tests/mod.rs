//! The block search against a plain one-way breadth-first search over labelled positions.

mod boards;
mod plain;

pub(crate) use boards::random_family;
use boards::scatter;
use plain::{plain_answer, plain_moves};

use super::Verdict;
use super::codec::Codec;
use super::domain::BlockDomain;
use super::family::Family;
use super::orientation::Oriented;
use super::{BlockSolver, informed, lanes, routes};
use crate::engine::search::{Domain, Request, SideBound};
use crate::puzzle::{BlockBoard, Draft, Floor, Matching, Metric, Placement, Rule, Shape, Size};
use crate::runtime::random::Random;
use crate::runtime::{Job, Tuning};

const METRICS: [Metric; 3] = [Metric::Step, Metric::Line, Metric::Piece];

#[test]
fn answers_match_a_plain_search_alone_and_in_a_batch() {
    let shared = BlockSolver::new();
    let mut random = Random::new(1);
    let mut kinds = [0; 3];
    let sizes = [(3, 3), (3, 4), (4, 4), (3, 4), (1, 4), (4, 1), (8, 8), (9, 11), (12, 13)];
    for (round, (rows, columns)) in sizes.into_iter().cycle().take(162).enumerate() {
        let metric = METRICS[round / sizes.len() % 3];
        for board in random_family(Size::new(rows, columns), &mut random) {
            let puzzle = crate::Puzzle::from(crate::puzzle::Board::Blocks(board.clone()));
            assert_eq!(board.to_string().parse(), Ok(puzzle), "{board}");
            let expected = plain_answer(&board, metric);
            kinds[expected.as_ref().map_or(0, |moves| 1 + usize::from(moves.len() > 3))] += 1;
            let informed = Job::for_test(|job| {
                informed::shortest(&board, metric, informed::Wanted::First, job)
            });
            assert_eq!(informed.as_ref(), Ok(&expected), "{metric}: {board}");
            let solvers = [
                (&BlockSolver::new(), Tuning::SMALL),
                (&BlockSolver::new(), Tuning::SHIPPED),
                (&shared, Tuning::SMALL),
            ];
            for (solver, tuning) in solvers {
                let solve = |any| {
                    Job::tuned(tuning, 3, |job| {
                        solver.solve(
                            &board,
                            &Request { metric, any, waiting: 0 },
                            SideBound::NONE,
                            job,
                        )
                    })
                    .unwrap()
                };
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
        let size = Size::new(side, side);
        let single = Shape::of(Size::new(1, 1), &[0]).0;
        let piece = |anchor: usize| Placement {
            label: anchor.to_string(),
            shape: single.clone(),
            size,
            anchor,
            line: None,
        };
        let goal: Vec<_> = (1..size.cells()).map(piece).collect();
        let mut start = goal.clone();
        for (piece, anchor) in [(0, 0), (side, 1), (side + 1, side + 1)] {
            start[piece].anchor = anchor;
        }
        let floor = vec![Floor::Open; size.cells()];
        let board = Draft { size, floor, start, goal, matching: Matching::Label, rules: vec![] }
            .check()
            .unwrap();
        assert!(
            words.contains(
                &Codec::new(Family::of(&board, Metric::Step).0, true).bits().div_ceil(64)
            ),
            "{size}"
        );
        let moves = Job::for_test(|job| {
            BlockSolver::new().solve(
                &board,
                &Request { metric: Metric::Step, any: false, waiting: 0 },
                SideBound::NONE,
                job,
            )
        })
        .unwrap()
        .unwrap();
        assert_eq!(
            moves.iter().map(|step| board.pieces[step.piece].label.clone()).collect::<Vec<_>>(),
            [side + 2, side + 1, 1].map(|label| label.to_string()),
            "{size}"
        );
    }
}

#[test]
fn like_pieces_on_an_open_board_are_listed_and_canonical() {
    let parse = |text: &str| match text.parse::<crate::Puzzle>().unwrap().board {
        crate::puzzle::Board::Blocks(board) => board,
        crate::puzzle::Board::Tiles(_) => panic!("{text} is blocks"),
    };
    for text in [
        "A.B../...../..C../..... -> ...../...../...../A.B.C by shape",
        "AA.../.BB../...../..... -> ...../...../...../AA.BB by shape",
    ] {
        for metric in METRICS {
            let board = parse(text);
            assert!(Family::of(&board, metric).0.mirror_classes().is_some());
            assert_eq!(
                Job::for_test(|job| BlockSolver::new().solve(
                    &board,
                    &Request { metric, any: false, waiting: 0 },
                    SideBound::NONE,
                    job
                )),
                Ok(plain_answer(&board, metric))
            );
        }
    }
}

#[test]
fn the_heuristic_never_overestimates_and_short_answers_replay() {
    let mut random = Random::new(2);
    let mut checked = 0;
    for (round, (rows, columns)) in
        [(3, 4), (4, 4), (9, 9)].into_iter().cycle().take(90).enumerate()
    {
        let metric = METRICS[round / 3 % 3];
        for board in random_family(Size::new(rows, columns), &mut random) {
            let Some(shortest) = plain_answer(&board, metric) else { continue };
            let mut position = board.position();
            for (played, step) in shortest.iter().enumerate() {
                let here = board.started_at(position.anchors());
                let heuristic =
                    Job::for_test(|job| BlockDomain::new(&here, metric, job).unwrap().start().1);
                assert!(
                    (1..=shortest.len() - played).contains(&(heuristic as usize)),
                    "{metric}: {here}"
                );
                position.play(step, metric).unwrap();
                checked += 1;
            }
            let (short, bound) = Job::for_test(|job| {
                (informed::short(&board, metric, None, job), job.lower_bound())
            });
            assert_eq!(
                (board.replay(&short.unwrap().unwrap(), metric), bound <= shortest.len()),
                (Ok(()), true),
                "{board}"
            );
        }
    }
    assert!(checked > 300, "{checked}");
}

#[test]
fn long_searches_that_drop_layers_match_a_star() {
    for text in [
        "AABC/AADE/FG.H/I.JK -> ..../..../..AA/..AA",
        "AB./CD./FGG -> .GG/F../A.B by label",
        "ABC/DE./F.G -> GFE/DC./B.A by label",
    ] {
        let Ok(crate::Puzzle { board: crate::puzzle::Board::Blocks(board), .. }) = text.parse()
        else {
            panic!("{text}")
        };
        for metric in METRICS {
            let solve = |any| {
                Job::for_test(|job| {
                    BlockSolver::new().solve(
                        &board,
                        &Request { metric, any, waiting: 0 },
                        SideBound::NONE,
                        job,
                    )
                })
                .unwrap()
                .unwrap()
            };
            let first = Job::for_test(|job| {
                informed::shortest(&board, metric, informed::Wanted::First, job)
            })
            .unwrap()
            .unwrap();
            assert_eq!(solve(false), first, "{metric}: {text}");
            assert_eq!(
                (board.replay(&solve(true), metric), solve(true).len()),
                (Ok(()), first.len())
            );
        }
    }
}

/// Bars and a few thick or single pieces, each of which keeps to an axis.
fn random_lanes(random: &mut Random) -> Option<BlockBoard> {
    let size = Size::new(4 + random.below(2), 4 + random.below(3));
    let kind =
        |_| random.pick(&[[Floor::Open; 30].as_slice(), &[Floor::Wall, Floor::Gate]].concat());
    let floor: Vec<_> = (0..size.cells()).map(kind).collect();
    let outlines: [&[usize]; 8] =
        [&[0, 1], &[0, 3], &[0, 1], &[0, 3], &[0, 1, 2], &[0, 3, 6], &[0], &[0, 1, 3, 4]];
    let shapes: Vec<_> =
        (0..8).map(|_| Shape::of(Size::new(3, 3), random.pick(&outlines)).0).collect();
    let start = scatter(&shapes, size, &floor, random);
    let mut rules = vec![Rule::Cars, Rule::Gate(vec![start.first()?.label.clone()])];
    for piece in start.iter().filter(|piece| piece.shape.bar_axis().is_none()) {
        rules.push([Rule::Horizontal, Rule::Vertical][random.below(2)](vec![piece.label.clone()]));
    }
    let mut goal = start[..start.len().min(1 + random.below(4))].to_vec();
    if random.below(4) == 0 {
        goal = scatter(&shapes[..1], size, &floor, random);
    }
    let matching = random.pick(&[Matching::Label, Matching::Shape]);
    let solved = Draft { size, floor, start, goal, matching, rules }.check().ok()?;
    let mut anchors = solved.anchors();
    for _ in 0..60 {
        let mut moves = plain_moves(&solved, &anchors, Metric::Line);
        anchors = (!moves.is_empty()).then(|| moves.swap_remove(random.below(moves.len())).1)?;
    }
    Some(solved.started_at(&anchors))
}

#[test]
fn boards_in_lanes_match_the_plain_search_and_the_general_count() {
    let mut random = Random::new(3);
    let mut boards: Vec<_> = (0..240).filter_map(|_| random_lanes(&mut random)).collect();
    // The second needs the wider word.
    let cars = [
        "BBoCooDooCoEDAACoEDoFGGEooFoHHIIIooo",
        "BB..C.../....C.LL/MM.NN.../...AA.DE/F.GG..DE/F..H..../.I.H.JJ./.I..KK..",
    ];
    boards.extend(cars.into_iter().filter_map(|text| {
        match text.parse::<crate::Puzzle>().unwrap().board {
            crate::puzzle::Board::Blocks(board) => Some(board),
            crate::puzzle::Board::Tiles(_) => None,
        }
    }));
    let mut kinds = [0; 3];
    for (board, metric) in boards.iter().zip(METRICS.into_iter().cycle()) {
        Job::tuned(Tuning::SHIPPED, 1, |job| {
            let Verdict::Settled(hops) = lanes::solve(board, metric, false, job).unwrap() else {
                return;
            };
            let expected = plain_answer(board, metric);
            kinds[expected.as_ref().map_or(0, |moves| 1 + usize::from(moves.len() > 3))] += 1;
            assert_eq!(hops.map(|hops| routes(board, metric, hops)), expected, "{metric}: {board}");
            let Ok(Verdict::Settled(any)) = lanes::solve(board, metric, true, job) else {
                panic!("{board}")
            };
            assert_eq!(any.map(|hops| hops.len()), expected.map(|moves| moves.len()));
            let general = BlockSolver::new().count_in_family(board, metric, job);
            let Ok(Verdict::Settled(own)) = lanes::count(board, metric, job) else {
                panic!("{board}")
            };
            let [own, general] = [own, general.unwrap()]
                .map(|count| count.map(|count| (Vec::from_iter(count.firsts()), count.count)));
            assert_eq!(own, general, "{metric}: {board}");
        });
    }
    assert!(kinds.iter().all(|&count| count > 8), "unsolvable, short and long: {kinds:?}");
}

#[test]
fn a_dense_table_gives_the_answers_of_the_general_search() {
    let mut maker = crate::generate::KlotskiMaker::default();
    let mut random = Random::new(4);
    let dense = super::dense::DenseTables::new();
    let mut answered = 0;
    for _ in 0..3000 {
        let puzzle: crate::Puzzle = maker.uniform(&mut random).parse().unwrap();
        let crate::puzzle::Board::Blocks(board) = puzzle.board else { panic!("Klotski is blocks") };
        let (family, class_of) = Family::of(&board, Metric::Step);
        if family.classes.iter().any(|class| class.shape.area() == 2 && class.count != 2)
            || family.classes.len() < 4
        {
            continue;
        }
        Job::for_test(|job| {
            let Verdict::Settled(hops) =
                dense.solve(&board, &family, &class_of, 0, SideBound::NONE, job).unwrap()
            else {
                return;
            };
            if answered < 40 {
                let request = Request { metric: Metric::Step, any: false, waiting: 0 };
                let general = Job::tuned(Tuning::SHIPPED, 1, |job| {
                    BlockSolver::new().solve(&board, &request, SideBound::NONE, job)
                });
                assert_eq!(
                    Ok(hops.map(|hops| routes(&board, Metric::Step, hops))),
                    general,
                    "{board}"
                );
            }
            answered += 1;
        });
    }
    assert!(answered > 40, "{answered}");
}

#[test]
fn a_short_answer_is_as_long_in_every_orientation() {
    let mut random = Random::new(5);
    let mut solved = 0;
    for board in (0..12).flat_map(|_| random_family(Size::new(3, 4), &mut random)) {
        let length = |board: BlockBoard| {
            let moves = Job::for_test(|job| informed::short(&board, Metric::Step, Some(2000), job))
                .ok()??;
            assert_eq!(board.replay(&moves, Metric::Step), Ok(()), "{board}");
            Some(moves.len())
        };
        let lengths: Vec<_> = Oriented::all_boards(&board).map(length).collect();
        assert_eq!(lengths, [lengths[0]; 8], "{board}");
        solved += usize::from(lengths[0] > Some(2));
    }
    assert!(solved > 10, "{solved}");
}
