//! Every tile search against a plain breadth-first search over whole boards.

use std::collections::{HashMap, VecDeque};

use super::kernel::TileKernel;
use super::packed::{TileKey, TileSpace, start_key};
use super::tables::{TableStore, Tier};
use super::*;
use crate::generate::{Random, TileMaker};
use crate::puzzle::{NamedGoal, Size};
use crate::search::astar::{self, Workspace};
use crate::search::{Algorithm, BATCH, End, Kernel, Node, Request, ida};

fn random_goal(size: Size, random: &mut Random) -> Vec<u16> {
    let mut goal = NamedGoal::Last.tiles(size);
    random.shuffle(&mut goal);
    goal
}

fn beside(size: Size, tiles: &[u16]) -> impl Iterator<Item = (usize, Vec<u16>)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    size.neighbours(blank).map(move |cell| {
        let mut next = tiles.to_vec();
        next.swap(blank, cell);
        (cell, next)
    })
}

/// The positions within `most` moves of a goal, with their distances.
struct Plain {
    solved: TileBoard,
    distances: HashMap<Vec<u16>, usize>,
    in_order: Vec<Vec<u16>>,
}

impl Plain {
    fn new(size: Size, goal: Vec<u16>, most: usize) -> Self {
        let (mut distances, mut in_order) = (HashMap::from([(goal.clone(), 0)]), Vec::new());
        let mut waiting = VecDeque::from([goal.clone()]);
        while let Some(tiles) = waiting.pop_front() {
            let distance = distances[&tiles];
            for (_, next) in beside(size, &tiles).filter(|_| distance < most) {
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distance + 1);
                    waiting.push_back(next);
                }
            }
            in_order.push(tiles);
        }
        Self { solved: TileBoard { size, start: goal.clone(), goal }, distances, in_order }
    }

    /// The goal, the farthest position and some random ones, each with its first shortest path.
    fn samples(&self, count: usize, random: &mut Random) -> Vec<(TileBoard, Vec<usize>)> {
        let picks = [0, self.in_order.len() - 1]
            .into_iter()
            .chain((0..count).map(|_| random.below(self.in_order.len())));
        let sample = |pick: usize| {
            let (mut tiles, mut path) = (self.in_order[pick].clone(), Vec::new());
            while let Some(nearer) = self.distances[&tiles].checked_sub(1) {
                let (cell, next) = beside(self.solved.size, &tiles)
                    .find(|next| self.distances.get(&next.1) == Some(&nearer))
                    .unwrap();
                path.push(cell);
                tiles = next;
            }
            (TileBoard { start: self.in_order[pick].clone(), ..self.solved.clone() }, path)
        };
        picks.map(sample).collect()
    }
}

#[test]
fn the_3x3_boards_at_each_distance_are_as_published() {
    // OEIS A089473.
    let published = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let size = Size::new(3, 3);
    let plain = Plain::new(size, NamedGoal::Last.tiles(size), usize::MAX);
    let (solver, mut counts) = (TileSolver::new(None), [0; 32]);
    Job::for_test(|job| {
        for start in &plain.in_order {
            let board = TileBoard { start: start.clone(), ..plain.solved.clone() };
            counts[solver
                .solve(&board, &Request { algorithm: Algorithm::Auto, any: false, waiting: 0 }, job)
                .unwrap()
                .0
                .len()] += 1;
        }
    });
    assert_eq!((counts, counts.iter().sum()), (published, 181_440));
    assert_eq!(
        [20, 31, 32].map(|length| layer(&plain.solved, length).len()),
        [published[20], 2, 0]
    );
}

#[test]
fn every_algorithm_gives_the_first_shortest_answer() {
    let (solver, mut random) = (TileSolver::new(None), Random::new(1));
    let sizes = [
        (1, 1),
        (1, 6),
        (40, 1),
        (2, 2),
        (2, 3),
        (4, 2),
        (3, 3),
        (2, 5),
        (4, 3),
        (4, 4),
        (3, 6),
        (5, 4),
        (5, 5),
        (6, 7),
    ];
    for size in sizes.map(|(rows, columns)| Size::new(rows, columns)) {
        let plain = Plain::new(
            size,
            random_goal(size, &mut random),
            if size.cells() <= 8 || size.is_line() { 99 } else { 300 / (size.cells() + 8) + 3 },
        );
        for (board, expected) in plain.samples(8, &mut random) {
            assert!(board.is_solvable() && lower_bound(&board) <= expected.len());
            for (algorithm, any) in <Algorithm as strum::VariantArray>::VARIANTS
                .iter()
                .copied()
                .flat_map(|algorithm| [(algorithm, false), (algorithm, true)])
            {
                let (path, _) = Job::for_test(|job| {
                    solver.solve(&board, &Request { algorithm, any, waiting: 0 }, job)
                })
                .unwrap();
                assert_eq!(board.replay(&board.tiles_along(path.clone())), Ok(()));
                assert!(
                    path == expected || any && path.len() == expected.len(),
                    "{algorithm:?} on {board}"
                );
            }
        }
    }
}

#[test]
fn parity_tells_exactly_which_boards_can_be_solved() {
    let mut random = Random::new(2);
    for size in [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)]
        .map(|(rows, columns)| Size::new(rows, columns))
    {
        let plain = Plain::new(size, random_goal(size, &mut random), usize::MAX);
        for _ in 0..200 {
            let board = TileBoard { start: random_goal(size, &mut random), ..plain.solved.clone() };
            assert_eq!(board.is_solvable(), plain.distances.contains_key(&board.start), "{board}");
        }
    }
}

/// Runs `test` with the kernel toward both ends of `board`, its two roots and its space.
fn with_kernel<K: TileKey>(
    store: &TableStore,
    board: &TileBoard,
    tier: Tier,
    test: impl FnOnce(&mut TileKernel<K, 4>, [K; 2], &TileSpace<K>),
) {
    let sets = Job::for_test(|job| {
        [board.goal_blank(), board.start_blank()]
            .map(|blank| store.databases(board.size, tier, blank, job).unwrap())
    });
    let (start, space) = (start_key::<K>(board), TileSpace::new(board.size, board.goal_blank()));
    test(
        &mut TileKernel::new(board.size, &[(space.goal, &sets[0]), (start, &sets[1])]),
        [start, space.goal],
        &space,
    );
}

#[test]
fn guided_searches_agree_on_hard_boards_whatever_the_tables_and_the_map() {
    let (store, mut random) = (TableStore::new(None), Random::new(3));
    for (size, tier) in
        [(3, 3, Tier::Small), (2, 5, Tier::Large), (4, 3, Tier::Small), (3, 4, Tier::Large)]
            .map(|(rows, columns, tier)| (Size::new(rows, columns), tier))
    {
        for _ in 0..12 {
            let board = TileMaker::new(size, random_goal(size, &mut random)).uniform(&mut random);
            let expected = Job::for_test(|job| plain::search(&board, job)).unwrap();
            with_kernel::<u64>(&store, &board, tier, |kernel, keys, space| {
                let (roots, blanks) = (kernel.roots(keys), |keys: Vec<u64>| {
                    keys[1..].iter().map(|key| key.blank()).collect::<Vec<_>>()
                });
                assert_eq!(
                    blanks(
                        Job::for_test(|job| ida::search(kernel, roots[0], &[], false, job))
                            .unwrap()
                    ),
                    expected
                );
                for share_from in [0, 300, usize::MAX] {
                    let met = Job::for_test(|job| {
                        astar::search(kernel, space, roots, share_from, &mut Workspace::new(), job)
                    });
                    let met = met.unwrap();
                    let first = Job::for_test(|job| {
                        job.prove_at_least(expected.len());
                        ida::search(kernel, roots[0], &met, false, job)
                    });
                    assert_eq!(blanks(first.unwrap()), expected, "{board}");
                    let moves = board.tiles_along(blanks(met));
                    assert_eq!(
                        (moves.len(), board.replay(&moves)),
                        (expected.len(), Ok(())),
                        "{board}"
                    );
                }
            });
        }
    }
}

fn check_expansion<K: TileKey>(store: &TableStore, board: &TileBoard) {
    with_kernel::<K>(store, board, Tier::Small, |kernel, keys, _| {
        let mut parents = kernel.roots(keys).to_vec();
        for _ in 0..30 {
            let [fast, fallback] = [true, false].map(|use_vectors| {
                let mut children = Vec::new();
                kernel.use_vectors = use_vectors;
                kernel.expand(&parents, &mut children, &mut Default::default());
                children
            });
            assert_eq!(fast, fallback);
            let (child, [afresh]) =
                (fast[fast.len() - 1], kernel.roots([fast[fast.len() - 1].key()]));
            assert!(
                [End::Start, End::Goal]
                    .iter()
                    .all(|&end| child.heuristic(end) == afresh.heuristic(end))
            );
            parents = fast.into_iter().rev().take(BATCH).collect();
        }
    });
}

#[test]
fn vector_and_fallback_expansion_agree_with_values_read_afresh() {
    let (store, mut random) = (TableStore::new(None), Random::new(4));
    for size in [(2, 3), (5, 3), (4, 4), (2, 8), (6, 3), (4, 5), (5, 5)]
        .map(|(rows, columns)| Size::new(rows, columns))
    {
        let board = TileMaker::new(size, random_goal(size, &mut random)).uniform(&mut random);
        if size.cells() <= u64::CELLS {
            check_expansion::<u64>(&store, &board);
        }
        check_expansion::<u128>(&store, &board);
    }
}

#[test]
fn the_plain_estimate_is_the_same_kept_up_or_made_afresh() {
    let mut random = Random::new(5);
    for size in [(1, 5), (3, 3), (4, 7), (2, 130)].map(|(rows, columns)| Size::new(rows, columns)) {
        let mut board = TileMaker::new(size, random_goal(size, &mut random)).uniform(&mut random);
        let mut kept = linear_conflict::LinearConflict::new(&board);
        for _ in 0..300 {
            let cell = random.pick(&size.neighbours(kept.blank).collect::<Vec<_>>());
            board.start.swap(kept.blank, cell);
            let before = kept.heuristic;
            kept.slide(cell);
            assert_eq!((kept.heuristic, kept.heuristic.abs_diff(before)), (lower_bound(&board), 1));
        }
    }
}

#[test]
fn the_quick_solver_solves_every_shape_toward_any_goal() {
    let mut random = Random::new(6);
    let small = (2..=6).flat_map(|rows| (2..=6).map(move |columns| (rows, columns)));
    let thin = (7..=20).flat_map(|long| [(2, long), (long, 2), (3, 2 * long), (2 * long, 3)]);
    for (rows, columns) in small.chain(thin).chain([(8, 7), (17, 17), (2, 256), (256, 3), (40, 70)])
    {
        let size = Size::new(rows, columns);
        let board = TileMaker::new(size, random_goal(size, &mut random)).uniform(&mut random);
        let moves = Job::for_test(|job| short_answer(&board, job)).unwrap();
        assert_eq!(board.replay(&moves), Ok(()), "{board}");
        // Placing tiles one by one, with no care for the others, takes about five times the bound.
        assert!(moves.len() <= 5 * lower_bound(&board) + 30, "{} moves for {board}", moves.len());
    }
}
