//! Fits the terms of the quick tile solver's evaluation, on seeded random 7x7 boards.
//!
//! ```sh
//! cargo run --release --example fit > terms.txt && mv terms.txt src/engine/tiles/quick/
//! ```
//!
//! Each step solves a few boards with a narrow beam, and learns two things from the answers. By
//! *ranking*, a position on the answer should score better than others of its level. By *value*, one
//! that turned out farther from the goal than others of its score should score worse.

// The solver's own beam, which is no part of the library's public face.
#[path = "../src/engine/tiles/quick"]
#[allow(dead_code)]
mod quick {
    pub mod beam;
    pub mod evaluation;
    pub mod formula;
    pub mod terms;
}

use std::collections::HashMap;
use std::convert::Infallible;

use quick::beam;
use quick::evaluation::{Evaluation, SCORE_PARTS};
use quick::terms::{AROUND, CODES, Offset, PARTS, TERMS, Table, code, offset, turned};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

const SIDE: usize = 7;
const CELLS: usize = SIDE * SIDE;
const STEPS: usize = 2000;
const BOARDS_A_STEP: usize = 8;
const WIDTH: usize = 100;
/// Every so many positions of an answer are learned from.
const SPACING: usize = 4;
const TABLES: [Table; 6] = [
    Table::Tile,
    Table::BesideBlank,
    Table::AtCornerOfBlank,
    Table::SideBySide,
    Table::CornerToCorner,
    Table::SideBySideInGoal,
];

/// The home of each cell's tile. The blank's is the last cell.
#[derive(Clone)]
struct Board(Vec<usize>);

fn place(cell: usize) -> Offset {
    [(cell / SIDE) as i32, (cell % SIDE) as i32]
}

fn beside(cell: usize, way: usize) -> Option<usize> {
    let [row, column] = [0, 1].map(|axis| (place(cell)[axis] + AROUND[way][axis]) as usize);
    (row < SIDE && column < SIDE).then(|| row * SIDE + column)
}

impl Board {
    /// An even number of swaps, with the blank at home, and then a walk of the blank.
    fn random(random: &mut Pcg64Mcg) -> Self {
        let mut homes: Vec<_> = (0..CELLS).collect();
        for _ in 0..400 {
            let one = random.next_u32() as usize % (CELLS - 1);
            homes.swap(one, (one + 1 + random.next_u32() as usize % (CELLS - 2)) % (CELLS - 1));
        }
        Self(homes).after(&Vec::from_iter((0..200).map(|_| random.next_u32() as usize % 4)))
    }

    fn blank(&self) -> usize {
        self.0.iter().position(|&home| home == CELLS - 1).expect("there is a blank")
    }

    fn after(&self, ways: &[usize]) -> Self {
        let mut board = self.clone();
        let mut blank = self.blank();
        for &way in ways {
            let next = beside(blank, way).unwrap_or(blank);
            board.0.swap(blank, next);
            blank = next;
        }
        board
    }

    /// Its score, and the terms that are part of that.
    fn sample(&self, evaluation: &Evaluation) -> Sample {
        let blank = self.blank();
        let mut by_cell = [None; CELLS];
        let mut by_home = [None; CELLS];
        for (cell, &home) in self.0.iter().enumerate().filter(|(cell, _)| *cell != blank) {
            by_cell[cell] = Some(code([0, 1].map(|axis| place(home)[axis] - place(cell)[axis])));
            by_home[home] = by_cell[cell];
        }
        let mut terms: Vec<_> =
            by_cell.iter().flatten().map(|&own| Table::Tile.index(own, 0)).collect();
        for way in 0..8 {
            let table = if way < 4 { Table::BesideBlank } else { Table::AtCornerOfBlank };
            let own = beside(blank, way).and_then(|cell| by_cell[cell]);
            terms.extend(own.map(|own| table.index(turned(own, way), 0)));
        }
        let pairs = [
            (Table::SideBySide, by_cell, 0),
            (Table::CornerToCorner, by_cell, 4),
            (Table::SideBySideInGoal, by_home, 0),
        ];
        for (table, codes, first_way) in pairs {
            for way in first_way..first_way + 2 {
                let pair = |cell: usize| codes[cell].zip(codes[beside(cell, way)?]);
                let index = |(own, other)| table.index(turned(own, way), turned(other, way));
                terms.extend((0..CELLS).filter_map(pair).map(index));
            }
        }
        let (squares, score) = evaluation.position(&self.0, blank);
        let score = score + evaluation.blank_score(&squares, evaluation.bordered(blank));
        Sample { score: score as f64 / SCORE_PARTS, terms }
    }
}

struct Sample {
    score: f64,
    terms: Vec<usize>,
}

/// What one board teaches: positions of its answer from the start on, each with two rivals.
struct Lesson {
    samples: Vec<[Sample; 3]>,
    length: Option<usize>,
}

fn lesson(evaluation: &Evaluation, seed: u64) -> Lesson {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let board = Board::random(&mut random);
    let Ok(trail) =
        beam::search(evaluation, &board.0, board.blank(), WIDTH, |_, _| Ok::<_, Infallible>(()));
    let answer = trail.ways_to(trail.end);
    let samples = (1..answer.len()).step_by(SPACING).map(|level| {
        let mut rival =
            || trail.ways_to([level, random.next_u32() as usize % trail.levels[level - 1].len()]);
        [answer[..level].to_vec(), rival(), rival()]
            .map(|ways| board.after(&ways).sample(evaluation))
    });
    Lesson { samples: samples.collect(), length: trail.is_solved.then_some(answer.len()) }
}

fn is_of_pairs(table: Table) -> bool {
    TABLES[3..].contains(&table)
}

/// The pairs of offsets that a symmetry of the square makes the same as this one, in `table`.
fn images(table: Table, pair: [Offset; 2]) -> Vec<[Offset; 2]> {
    let is_corner = matches!(table, Table::AtCornerOfBlank | Table::CornerToCorner);
    let mirrored =
        |[down, across]: Offset| if is_corner { [across, down] } else { [-down, across] };
    let mut images = vec![pair, pair.map(mirrored)];
    for [own, other] in images.clone() {
        if is_of_pairs(table) {
            images.push([other, own].map(|[down, across]| [-down, -across]));
        } else if table == Table::Tile {
            images.extend((1..4).map(|way| [offset(turned(code(own), way)), other]));
        }
    }
    images
}

/// For each term, the three parameters whose sum it is: with offsets clamped to 1, 2 and 3, so that
/// rare terms learn from common ones. Parameter 0 stays zero; it serves tiles that are at home.
fn parameters_of_terms() -> Vec<[usize; 3]> {
    let mut numbers = HashMap::new();
    let mut parameters = vec![[0; 3]; TERMS];
    for table in TABLES {
        let others = if is_of_pairs(table) { 0..CODES } else { CODES / 2..CODES / 2 + 1 };
        for (own, other) in (0..CODES).flat_map(|own| others.clone().map(move |other| (own, other)))
        {
            if own == CODES / 2 && other == own {
                continue;
            }
            parameters[table.index(own, other)] = [1, 2, 3].map(|reach| {
                let pair =
                    [own, other].map(|code| offset(code).map(|steps| steps.clamp(-reach, reach)));
                let next = numbers.len() + 1;
                *numbers
                    .entry((table, reach, images(table, pair).into_iter().min()))
                    .or_insert(next)
            });
        }
    }
    parameters
}

/// RMSprop.
struct Descent {
    rate: f64,
    mean_squares: Vec<f64>,
}

impl Descent {
    fn step(
        &mut self,
        by_term: &[f64],
        of_terms: &[[usize; 3]],
        parameters: &mut [f64],
        step: usize,
    ) {
        let mut slopes = vec![0.0; parameters.len()];
        for (slope, own) in by_term.iter().zip(of_terms) {
            for &parameter in own {
                slopes[parameter] += slope;
            }
        }
        let rate = self.rate * (1.0 - 0.9 * step as f64 / STEPS as f64);
        let unbiased = 1.0 - libm::pow(0.99, step as f64 + 1.0);
        for (parameter, slope) in slopes.into_iter().enumerate().skip(1) {
            let mean = &mut self.mean_squares[parameter];
            *mean = 0.99 * *mean + 0.01 * slope * slope;
            parameters[parameter] -= rate * slope / ((*mean / unbiased).sqrt() + 1e-3);
        }
    }
}

fn push(slopes: &mut [f64], sample: &Sample, slope: f64) {
    for &term in &sample.terms {
        slopes[term] += slope;
    }
}

/// The slopes of softplus(0.33 (own score - rival's score)).
fn ranking_slopes(lessons: &[Lesson]) -> Vec<f64> {
    let mut slopes = vec![0.0; TERMS];
    for [own, rivals @ ..] in lessons.iter().flat_map(|lesson| &lesson.samples) {
        for rival in rivals {
            let slope = 0.33 / (1.0 + libm::exp(0.33 * (rival.score - own.score)));
            push(&mut slopes, own, slope);
            push(&mut slopes, rival, -slope);
        }
    }
    slopes
}

/// The running mean of the moves that are left, by the square root of the score.
#[derive(Default)]
struct MovesLeft(HashMap<i64, f64>);

impl MovesLeft {
    fn at(&mut self, score: f64, seen: f64) -> &mut f64 {
        self.0.entry((4.0 * score.max(0.0).sqrt()) as i64).or_insert(seen)
    }

    fn value_slopes(&mut self, lessons: &[Lesson]) -> Vec<f64> {
        const LAMBDA: f64 = 0.9;
        let mut residuals = Vec::new();
        for lesson in lessons {
            let Some(length) = lesson.length else { continue };
            let mut later = None;
            for (number, [own, ..]) in lesson.samples.iter().enumerate().rev() {
                let left = (length - 1 - number * SPACING) as f64;
                let outcome = later.map_or(left, |later| later + SPACING as f64);
                let mean = self.at(own.score, left);
                residuals.push((own, outcome - *mean));
                later = Some((1.0 - LAMBDA) * *mean + LAMBDA * outcome);
                *mean += 0.02 * (left - *mean);
            }
        }
        // Only the differences among positions of about one score say anything of the terms.
        residuals.sort_by(|one, other| one.0.score.total_cmp(&other.0.score));
        let mut slopes = vec![0.0; TERMS];
        for near in residuals.chunks(16) {
            let mean = near.iter().map(|(_, residual)| residual).sum::<f64>() / near.len() as f64;
            for (own, residual) in near {
                push(&mut slopes, own, -0.1 * (residual - mean));
            }
        }
        slopes
    }
}

fn main() {
    let of_terms = parameters_of_terms();
    let mut parameters = vec![0.0; of_terms.iter().flatten().max().map_or(0, |last| last + 1)];
    let [mut ranking, mut value] =
        [0.02, 0.06].map(|rate| Descent { rate, mean_squares: parameters.clone() });
    let mut moves_left = MovesLeft::default();
    let terms_of = |parameters: &[f64]| -> Vec<i16> {
        let sum =
            |own: &[usize; 3]| own.iter().map(|&parameter| parameters[parameter]).sum::<f64>();
        of_terms.iter().map(|own| (sum(own) * f64::from(PARTS)).round() as i16).collect()
    };
    let mut lengths = Vec::new();
    for step in 0..STEPS {
        let evaluation = Evaluation::new([SIDE; 2], CELLS - 1, &terms_of(&parameters));
        let seeds = step * BOARDS_A_STEP..(step + 1) * BOARDS_A_STEP;
        let lessons: Vec<_> =
            seeds.into_par_iter().map(|seed| lesson(&evaluation, seed as u64)).collect();
        ranking.step(&ranking_slopes(&lessons), &of_terms, &mut parameters, step);
        value.step(&moves_left.value_slopes(&lessons), &of_terms, &mut parameters, step);
        lengths.extend(lessons.iter().filter_map(|lesson| lesson.length));
        if step % 100 == 99 {
            let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
            eprintln!("step {}: {} solved, in {mean:.1} moves on average", step + 1, lengths.len());
            lengths.clear();
        }
    }
    println!("# Made by examples/fit.rs. The tables are in the order of `Table` in terms.rs.");
    for row in terms_of(&parameters).chunks(CODES) {
        println!("{}", Vec::from_iter(row.iter().map(i16::to_string)).join(" "));
    }
}
