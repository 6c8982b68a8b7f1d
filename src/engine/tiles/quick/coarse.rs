//! A coarse pass over a large board: a narrow beam brings every tile near its home at once.
//!
//! Fetching tiles one at a time takes three moves for each step that a tile gains. Here the blank
//! roams, and most of its moves take some tile a step nearer. A tile costs its squared distance, so
//! the far ones go first and none is left behind.

use super::terms::AROUND;
use super::tree::{Tree, Visit, Way, opposite};
use super::unsolved::{Point, Unsolved, distance, plus};
use crate::engine::search::keep_from;
use crate::runtime::random::Random;
use crate::runtime::{Job, Stop};

/// Sequences that differ for this long make the tour slow, so the beam narrows until they agree.
const USUAL_DEPTH: usize = 48;
const MOST_DEPTH: usize = 64;

/// A waypoint stands for the square of this radius round it.
const WAYPOINT_RADIUS: i32 = 3;
const WAYPOINT_DRAWS: usize = 3;
/// The pull toward it starts at this share of what a step of a tile costs on average. It grows by
/// that whole cost for every so many moves that bring the blank no nearer.
const FIRST_PULL: f64 = 0.2;
const PATIENT_MOVES: f64 = 60.0;

/// The pass ends once a move gains less than this share of a step. Far from the end, where big gains in
/// the squares can be small ones in steps, it ends only if it is stuck.
const LEAST_GAIN: f64 = 0.3;
const LEAST_EARLY_GAIN: f64 = 0.05;

/// Tiles that are on average nearer home than this have little to gain.
const LEAST_MEAN_DISTANCE: usize = 3;

/// About the nodes for each position of the width and each step that the tiles are from home.
const NODES_A_STEP: u64 = 4;
const LEAST_WIDTH: u64 = 8;

#[derive(Clone, Copy, Default)]
struct Tile {
    home: [i16; 2],
    /// What its squared distance is multiplied by. The border has none.
    weight: i32,
}

/// The one board that the beam's positions share, with a border.
struct Board {
    sides: [i32; 2],
    tiles: Vec<Tile>,
    blank: Point,
}

impl Board {
    fn new(unsolved: &Unsolved) -> Self {
        let sides = unsolved.open.clone().map(|lines| lines.len() as i32);
        let cells = (sides[0] + 2) * (sides[1] + 2);
        let tiles = vec![Tile::default(); cells as usize];
        let mut board = Self { sides, tiles, blank: unsolved.blank };
        for point in board.points() {
            let home = unsolved.home(point);
            // The rim is hard to reach and is finished first, so its tiles count for more.
            let near_rim = |axis: usize| {
                libm::exp(-f64::from((home[axis] - 1).min(sides[axis] - home[axis])) / 3.0)
            };
            let weight = (16.0 * (1.0 + 3.0 * (near_rim(0) + near_rim(1)))) as i32;
            let index = board.index(point);
            board.tiles[index] = Tile { home: home.map(|at| at as i16), weight };
        }
        board
    }

    fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let [rows, columns] = self.sides;
        (1..=rows).flat_map(move |row| (1..=columns).map(move |column| [row, column]))
    }

    #[inline(always)]
    fn index(&self, [row, column]: Point) -> usize {
        (row * (self.sides[1] + 2) + column) as usize
    }

    /// The blank's cell keeps the tile that last left it, which is as good as any for an average.
    #[inline(always)]
    fn slide(&mut self, way: Way) {
        let to = self.index(self.blank);
        self.blank = plus(self.blank, AROUND[usize::from(way % 4)]);
        self.tiles[to] = self.tiles[self.index(self.blank)];
    }

    /// The way home of the tile at `point`, and its weight.
    #[inline(always)]
    fn way_home(&self, point: Point) -> (Point, i64) {
        let Tile { home, weight } = self.tiles[self.index(point)];
        ([0, 1].map(|axis| i32::from(home[axis]) - point[axis]), weight.into())
    }

    fn cost(&self, point: Point) -> i64 {
        let ([down, across], weight) = self.way_home(point);
        weight * i64::from(down * down + across * across)
    }

    /// The change in cost if a blank that goes along `step` meets the tile at `point`.
    #[inline(always)]
    fn change(&self, point: Point, step: Point) -> i64 {
        let ([down, across], weight) = self.way_home(point);
        weight * i64::from(1 + 2 * (down * step[0] + across * step[1]))
    }
}

/// What is measured of the whole board now and then.
struct Survey {
    distance: i64,
    mean_step_cost: f64,
    /// For each row and each column, what the blank gains on average just by getting there. Tiles at
    /// an edge all want to go inward, so unless that is given back the blank is trapped in a corner.
    refunds: [Vec<i64>; 2],
}

impl Survey {
    fn of(board: &Board) -> Self {
        let mut cost = 0;
        let mut steps = 0;
        let mut refunds = board.sides.map(|side| vec![0; side as usize + 2]);
        for point in board.points() {
            cost += board.cost(point);
            steps += i64::from(distance(board.way_home(point).0, [0, 0]));
            for (axis, step) in [[1, 0], [0, 1]].into_iter().enumerate() {
                if point[axis] < board.sides[axis] {
                    let onward = board.change(plus(point, step), step);
                    let back = board.change(point, step.map(|along| -along));
                    refunds[axis][point[axis] as usize + 1] += back - onward;
                }
            }
        }
        for (axis, refunds) in refunds.iter_mut().enumerate() {
            let samples = 2 * i64::from(board.sides[1 - axis]);
            for line in 1..refunds.len() {
                refunds[line] = refunds[line - 1] + refunds[line] / samples;
            }
        }
        Self { distance: steps, mean_step_cost: cost as f64 / steps.max(1) as f64, refunds }
    }

    fn is_near(&self, cells: usize) -> bool {
        self.distance < (LEAST_MEAN_DISTANCE * cells) as i64
    }
}

/// Where the blank is drawn to, so that it visits the parts that are least sorted.
struct Waypoint {
    point: Point,
    nearest: i32,
    idle_moves: usize,
}

impl Waypoint {
    /// The costliest of a few random places that are not near the blank.
    fn choose(board: &Board, random: &mut Random) -> Self {
        let place = || {
            board.sides.map(|side| {
                let margin = (WAYPOINT_RADIUS - 1).min(side / 2 - 1) as usize;
                random.between(1 + margin, side as usize - margin) as i32
            })
        };
        let far = 10.min((board.sides[0] + board.sides[1]) / 4);
        let cost_round = |centre: &Point| {
            let lines = |axis: usize| {
                (centre[axis] - WAYPOINT_RADIUS).max(1)
                    ..=(centre[axis] + WAYPOINT_RADIUS).min(board.sides[axis])
            };
            let points = lines(0).flat_map(|row| lines(1).map(move |column| [row, column]));
            points.clone().map(|point| board.cost(point)).sum::<i64>() / points.count() as i64
        };
        let places = std::iter::repeat_with(place).filter(|&at| distance(at, board.blank) >= far);
        let point =
            places.take(WAYPOINT_DRAWS).max_by_key(cost_round).expect("the draws never end");
        Self { point, nearest: i32::MAX, idle_moves: 0 }
    }

    fn follow(&mut self, blank: Point) {
        let distance = distance(blank, self.point);
        let is_nearer = distance < self.nearest;
        self.nearest = self.nearest.min(distance);
        self.idle_moves =
            if is_nearer { self.idle_moves.saturating_sub(2) } else { self.idle_moves + 1 };
    }

    fn is_reached(&self) -> bool {
        self.nearest <= 2 * WAYPOINT_RADIUS
    }

    #[inline(always)]
    fn steps_from(&self, point: Point) -> i64 {
        let along = |axis: usize| ((point[axis] - self.point[axis]).abs() - 2).max(0);
        (along(0) + along(1)).into()
    }
}

#[derive(Clone, Copy)]
struct Child {
    /// Its score with the pull and the refunds, and then its place, so that no two are equal.
    rank: i64,
    score: i64,
    leaf: u32,
    way: Way,
}

struct Beam {
    board: Board,
    tree: Tree,
    /// The change in cost of each leaf's sequence.
    scores: Vec<i64>,
    /// The moves from the board to a leaf.
    depth: usize,
    children: Vec<Child>,
    ranks: Vec<i64>,
}

impl Beam {
    const PLACE_BITS: u32 = 12;

    fn new(board: Board) -> Self {
        let is_inside =
            |&way: &Way| board.way_home(plus(board.blank, AROUND[usize::from(way)])).1 > 0;
        let mut tree = Tree::default();
        tree.tour.extend((0..4).filter(is_inside).map(Visit::Leaf));
        let scores = vec![0; tree.tour.len()];
        Self { board, tree, scores, depth: 1, children: Vec::new(), ranks: Vec::new() }
    }

    /// `place_cost` is what the blank's cell adds to a child's rank.
    fn score_children(&mut self, place_cost: impl Fn(Point) -> i64) {
        let Self { board, children, .. } = self;
        children.clear();
        let mut leaf = 0;
        for &visit in &self.tree.tour {
            let last = match visit {
                Visit::Enter(way) => {
                    board.slide(way);
                    continue;
                }
                Visit::Leave(way) => {
                    board.slide(opposite(way));
                    continue;
                }
                Visit::Leaf(way) => way,
            };
            // The last move changes no cell that the next could slide from, so it need not be made.
            let blank = plus(board.blank, AROUND[usize::from(last % 4)]);
            for way in [last + 3, last, last + 1].map(|way| way % 4) {
                let step = AROUND[usize::from(way)];
                let point = plus(blank, step);
                let change = board.change(point, step);
                // Only the border has no weight.
                if change != 0 {
                    let score = self.scores[leaf] + change;
                    let rank =
                        ((score + place_cost(point)) << Self::PLACE_BITS) + children.len() as i64;
                    children.push(Child { rank, score, leaf: leaf as u32, way });
                }
            }
            leaf += 1;
        }
    }

    fn keep_best(&mut self, width: usize) {
        let width = match self.depth {
            depth if depth > MOST_DEPTH => 1,
            depth if depth > USUAL_DEPTH => width.div_ceil(4),
            _ => width,
        };
        if self.children.len() > width {
            self.ranks.clear();
            self.ranks.extend(self.children.iter().map(|child| child.rank));
            let worst = *self.ranks.select_nth_unstable(width - 1).1;
            keep_from(&mut self.children, 0, |child| child.rank <= worst);
        }
        let base = self.children[0].score;
        self.scores.clear();
        self.scores.extend(self.children.iter().map(|child| child.score - base));
        self.tree.grow(self.children.iter().map(|child| (child.leaf, child.way)));
        self.depth += 1;
    }
}

/// The widest beam whose children can be numbered in a rank.
const MOST_WIDTH: u64 = (1 << Beam::PLACE_BITS) / 3;

/// Moves tiles nearer for as long as that pays, in about `nodes`. No line may be finished yet.
pub(super) fn bring_near(unsolved: &mut Unsolved, nodes: u64, job: &Job) -> Result<(), Stop> {
    let cells = unsolved.open_size().cells();
    let last_node = job.generated().saturating_add(nodes.saturating_mul(2));
    let mut beam = Beam::new(Board::new(unsolved));
    let mut random = Random::new(1);
    let mut room = job.memory.reservation();
    let mut waypoint = Waypoint::choose(&beam.board, &mut random);
    let mut survey = Survey::of(&beam.board);
    if survey.is_near(cells) {
        return Ok(());
    }
    let width =
        (nodes / NODES_A_STEP / survey.distance as u64).clamp(LEAST_WIDTH, MOST_WIDTH) as usize;
    loop {
        let distance_before = survey.distance;
        for _ in 0..8 {
            let mut generated = 0;
            for _ in 0..cells / 4 {
                waypoint.follow(beam.board.blank);
                if waypoint.is_reached() {
                    waypoint = Waypoint::choose(&beam.board, &mut random);
                }
                let share = FIRST_PULL + waypoint.idle_moves as f64 / PATIENT_MOVES;
                let pull = (share * survey.mean_step_cost) as i64;
                let [row_refunds, column_refunds] = &survey.refunds;
                beam.score_children(|point| {
                    let refund = row_refunds[point[0] as usize] + column_refunds[point[1] as usize];
                    refund + pull * waypoint.steps_from(point)
                });
                generated += beam.children.len();
                beam.keep_best(width);
                beam.tree.take_trunk(|way| {
                    beam.board.slide(way);
                    beam.depth -= 1;
                    unsolved.step(beam.board.blank);
                });
                if generated > 1 << 12 {
                    job.spend(std::mem::take(&mut generated))?;
                }
            }
            job.spend(generated)?;
            room.resize(unsolved.bytes())?;
            survey = Survey::of(&beam.board);
            if job.generated() > last_node {
                return Ok(());
            }
        }
        let gain = (distance_before - survey.distance) as f64 / (2 * cells) as f64;
        if gain < if survey.is_near(cells) { LEAST_GAIN } else { LEAST_EARLY_GAIN } {
            return Ok(());
        }
    }
}
