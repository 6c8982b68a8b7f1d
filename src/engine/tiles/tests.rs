//! Every tile search against a plain breadth-first search over whole boards.

use std::collections::{HashMap, VecDeque};

use super::kernel::{TileKernel, Vectors};
use super::node::TileNode;
use super::packed::{TileKey, TileSpace, goal_key, start_key};
use super::pruning::MovePruning;
use super::search::lanes;
use super::tables::{TableStore, Tier};
use super::*;
use crate::engine::search::bidirectional::bae_star::{self, Workspace};
use crate::engine::search::depth_first::ida;
use crate::engine::search::{BATCH, Kernel, Method, Node, Request, TwoWayKernel, TwoWayNode};
use crate::generate::TileMaker;
use crate::puzzle::{Metric, Moves, NamedGoal, Puzzle, Size};
use crate::runtime::random::Random;
use crate::runtime::{Job, Tuning};
use crate::solver::{Algorithm, Effort, Options, Solver};

const FIRST: Request = Request { metric: Metric::Step, any: false, waiting: 0 };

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
        let mut distances = HashMap::from([(goal.clone(), 0)]);
        let mut in_order = Vec::new();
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
        Self { solved: TileBoard::solved(size, goal), distances, in_order }
    }

    /// The goal, the farthest position and some random ones, each with its first shortest path.
    fn samples(&self, count: usize, random: &mut Random) -> Vec<(TileBoard, Vec<usize>)> {
        let picks = [0, self.in_order.len() - 1]
            .into_iter()
            .chain((0..count).map(|_| random.below(self.in_order.len())));
        let sample = |pick: usize| {
            let mut tiles = self.in_order[pick].clone();
            let mut path = Vec::new();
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
    let solver = TileSolver::new(None);
    let mut counts = [0; 32];
    Job::for_test(|job| {
        for start in &plain.in_order {
            let board = TileBoard { start: start.clone(), ..plain.solved.clone() };
            counts[solver.blind(&board, &FIRST, job).unwrap().len()] += 1;
        }
    });
    assert_eq!((counts, counts.iter().sum()), (published, 181_440));
    let far = Job::for_test(|job| starts(&plain.solved, Metric::Step, &(20..=40), job)).unwrap();
    assert_eq!((&far.counts[..], far.longest), (&published[20..], 31));
}

#[test]
fn every_algorithm_gives_the_first_shortest_answer() {
    let mut random = Random::new(1);
    let algorithms = [Algorithm::Auto, Algorithm::Bfs, Algorithm::AStar, Algorithm::Ida];
    let options = Options::new().effort(Effort::Shortest).jobs(3).cache(None);
    let mut solvers = Vec::new();
    for tuning in [Tuning::SMALL, Tuning::SHIPPED] {
        for (algorithm, any) in algorithms.into_iter().flat_map(|one| [(one, false), (one, true)]) {
            let options = options.clone().algorithm(algorithm).any_shortest(any);
            solvers.push((Solver::tuned(options, tuning), any));
        }
    }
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
            assert!(board.is_solvable() && lower_bound(&board, Metric::Step) <= expected.len());
            let puzzle = Puzzle::from(board.clone());
            let first = Moves::Tiles(board.tiles_along(expected));
            for (solver, any) in &solvers {
                let outcome = solver.solve(&puzzle);
                let moves = &outcome.solution().unwrap().moves;
                assert!(
                    *moves == first || *any && moves.len() == first.len(),
                    "{solver:?} on {board}"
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

type BothWays<'a, K> = [(TileKernel<'a, K, 4, 2>, TileNode<K, 4, 2>); 2];

/// Runs `test` with a kernel and its root for each direction, the forward first.
fn with_kernels<K: TileKey>(
    store: &TableStore,
    board: &TileBoard,
    tier: Tier,
    pruned: usize,
    test: impl FnOnce(BothWays<K>),
) {
    let sets = Job::for_test(|job| {
        [board.goal_blank(), board.start_blank()]
            .map(|blank| store.databases(board.size, tier, blank, job).unwrap())
    });
    let to_goal = (goal_key::<K>(board), &*sets[0]);
    let to_start = (start_key(board), &*sets[1]);
    let pruning = MovePruning::new(MovePruning::window(board.size), pruned);
    test([[to_goal, to_start], [to_start, to_goal]].map(|ends| {
        let kernel = TileKernel::new(board.size, lanes(&ends), &pruning);
        let root = kernel.root(ends[1].0);
        (kernel, root)
    }));
}

fn blanks(keys: &[u64]) -> Vec<usize> {
    keys[1..].iter().map(|key| key.blank()).collect()
}

#[test]
fn guided_searches_agree_on_hard_boards_whatever_the_tables_and_the_map() {
    let store = TableStore::new(None);
    let mut random = Random::new(3);
    for (size, tier) in
        [(3, 3, Tier::Small), (2, 5, Tier::Large), (4, 3, Tier::Small), (3, 4, Tier::Large)]
            .map(|(rows, columns, tier)| (Size::new(rows, columns), tier))
    {
        for _ in 0..12 {
            let board = TileMaker::new(size, random_goal(size, &mut random)).uniform(&mut random);
            let expected =
                Job::for_test(|job| plain::search(&board, 0, &MovePruning::new(size, 2), job))
                    .unwrap();
            let space = TileSpace::new(&board, Metric::Step);
            let mut meetings = vec![Vec::new()];
            with_kernels::<u64>(&store, &board, tier, 2, |[(forward, start), (backward, goal)]| {
                for share_from_keys in [0, 300, usize::MAX] {
                    let met = Job::tuned(Tuning { share_from_keys, ..Tuning::SMALL }, 3, |job| {
                        bae_star::search(
                            [&forward, &backward],
                            &space,
                            [start, goal],
                            &mut Workspace::new(job),
                            job,
                        )
                    })
                    .unwrap();
                    let moves = board.tiles_along(blanks(&met));
                    assert_eq!(
                        (moves.len(), board.replay(&moves, Metric::Step)),
                        (expected.len(), Ok(())),
                        "{board}"
                    );
                    meetings.push(met);
                }
            });
            with_kernels::<u64>(&store, &board, tier, 12, |[(forward, start), _]| {
                for known in &meetings {
                    let first = Job::for_test(|job| {
                        ida::search(
                            &forward,
                            start,
                            known.len().saturating_sub(1),
                            known,
                            false,
                            job,
                        )
                    });
                    assert_eq!(blanks(&first.unwrap()), expected, "{board}");
                }
            });
        }
    }
}

#[test]
fn pruning_keeps_the_first_way_to_every_position_and_few_others() {
    for (size, blank) in [(Size::new(4, 4), 0), (Size::new(2, 7), 3), (Size::new(7, 6), 20)] {
        let mut start = NamedGoal::First.tiles(size);
        start.swap(0, blank);
        let pruning = MovePruning::new(MovePruning::window(size), 11);
        let mut seen = std::collections::HashSet::from([start.clone()]);
        let mut level = vec![(start, MovePruning::START)];
        let mut repeats = 0;
        for _ in 0..11 {
            for (tiles, state) in std::mem::take(&mut level) {
                let from = tiles.iter().position(|&tile| tile == 0).unwrap();
                for (cell, next) in beside(size, &tiles) {
                    let way = size.direction(from, cell).unwrap() as usize;
                    let is_allowed = pruning.allowed(state) >> way & 1 == 1;
                    if seen.insert(next.clone()) {
                        assert!(is_allowed, "{size}");
                        level.push((next, pruning.after(state, way)));
                    } else {
                        repeats += usize::from(is_allowed);
                    }
                }
            }
        }
        assert!(repeats * 100 < seen.len(), "{repeats} of {} on {size}", seen.len());
    }
}

#[test]
fn the_large_tables_and_the_hand_over_give_the_answers_of_the_small_tables() {
    let solver = TileSolver::new(None);
    let mut random = Random::new(7);
    let size = Size::new(4, 4);
    let maker = TileMaker::new(size, NamedGoal::Last.tiles(size));
    // With the blank at home, both ends of the search use the same two tables.
    let boards = std::iter::repeat_with(|| maker.uniform(&mut random))
        .filter(|board| board.start_blank() == 15);
    let mut methods = Vec::new();
    for board in boards.filter(|board| lower_bound(board, Metric::Step) < 34).take(12) {
        let (expected, _) =
            Job::for_test(|job| solver.on_tier(&board, Tier::Small, Prover::Ida, &FIRST, job))
                .unwrap();
        let (path, method) = Job::for_test(|job| {
            solver.on_tier(&board, Tier::Large, Prover::AStarThenIda, &FIRST, job)
        })
        .unwrap();
        assert_eq!(path, expected, "{board}");
        methods.push(method);
    }
    assert!(methods.contains(&Method::AStar) && methods.contains(&Method::Ida), "{methods:?}");
}

#[test]
fn the_large_5x5_tables_and_long_pruning_give_the_answers_of_the_small_tables() {
    let size = Size::new(5, 5);
    let solver = TileSolver::new(None);
    let maker = TileMaker::new(size, NamedGoal::Last.tiles(size));
    let mut random = Random::new(9);
    let walks = std::iter::repeat_with(|| maker.walked(64, Metric::Step, &mut random));
    for board in walks.take(8) {
        let prove = |tuning, tier| {
            Job::tuned(tuning, 2, |job| {
                solver.on_tier(&board, tier, Prover::Ida, &FIRST, job).unwrap().0
            })
        };
        let expected = prove(Tuning::SHIPPED, Tier::Small);
        assert_eq!(prove(Tuning::SHIPPED, Tier::Large), expected, "{board}");
        assert_eq!(prove(Tuning::SMALL, Tier::Large), expected, "{board}");
    }
}

fn check_expansion<K: TileKey>(store: &TableStore, board: &TileBoard) {
    with_kernels::<K>(store, board, Tier::Small, 8, |[(mut kernel, root), _]| {
        let mut parents = vec![root];
        for _ in 0..30 {
            let ways = [Vectors::Wide, Vectors::Usual, Vectors::None];
            let [fast, usual, fallback] = ways.map(|widest| {
                let mut children = Vec::new();
                let mut scratch = Default::default();
                kernel.widest = widest;
                kernel.expand(&parents, None, &mut children, &mut scratch);
                let unread = children.clone();
                // Some nodes look back twice, as those do that A* puts off.
                kernel.look_back(&mut children[..1], &mut scratch);
                kernel.look_back(&mut children, &mut scratch);
                assert!(unread.iter().zip(&children).all(|(unread, read)| unread.b() <= read.b()));
                children
            });
            assert_eq!((&fast, &usual), (&fallback, &fallback));
            let child = fast[fast.len() - 1];
            let afresh = kernel.root(child.key);
            let own = child.lanes.map(|lane| lane.total());
            let depths = [child.depth(), child.depth(), 0, 0];
            assert_eq!(own, std::array::from_fn(|lane| afresh.lanes[lane].total() + depths[lane]));
            parents = fast.into_iter().rev().take(BATCH).collect();
        }
    });
}

#[test]
fn vector_and_fallback_expansion_agree_with_values_read_afresh() {
    let store = TableStore::new(None);
    let mut random = Random::new(4);
    for size in [(2, 3), (5, 3), (4, 4), (2, 8), (6, 3), (4, 5), (5, 5)]
        .map(|(rows, columns)| Size::new(rows, columns))
    {
        let board = TileMaker::new(size, random_goal(size, &mut random)).uniform(&mut random);
        if size.cells() <= u64::CELLS {
            check_expansion::<u64>(&store, &board);
        } else {
            check_expansion::<u128>(&store, &board);
        }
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
            assert_eq!(
                (kept.heuristic, kept.heuristic.abs_diff(before)),
                (lower_bound(&board, Metric::Step), 1)
            );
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
        let moves =
            Job::for_test(|job| short_answer(&board, (size.cells() > 100).then_some(200_000), job))
                .unwrap();
        assert_eq!(board.replay(&moves, Metric::Step), Ok(()), "{board}");
        // Placing tiles one by one, with no care for the others, takes about five times the bound.
        assert!(
            moves.len() <= 5 * lower_bound(&board, Metric::Step) + 30,
            "{} moves for {board}",
            moves.len()
        );
    }
}
