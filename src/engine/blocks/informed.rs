//! Heuristic searches of a block board: A* for a shortest answer, and the ways to a short one.
//!
//! Every budget here is in nodes, so an answer depends on the board alone.

use super::Hop;
use super::domain::{BlockDomain, Slide};
use super::grid::play_area;
use super::orientation::Oriented;
use crate::engine::search::best_first::astar::{self, UNWEIGHTED};
use crate::engine::search::best_first::{beam, shorten, width};
use crate::engine::search::{Domain, ShortestPaths};
use crate::puzzle::{BlockBoard, BlockMove, Metric};
use crate::runtime::{Budgets, Job, Stop};

/// Weights in tenths. Each after the first only tries to improve on the best answer so far.
const WEIGHTS: [u32; 4] = [30, 20, 15, 12];
/// The beam for a goal about most of the pieces.
const WHOLE_BEAM: usize = 600;
/// For a goal about a few, answers shorten fast as the beam widens, and a position's children cost
/// about its pieces times its holes. So the width is this divided by that, within these limits.
const LEADER_BEAM_WORK: usize = 720_000;
const LEADER_BEAMS: (usize, usize) = (1500, 12_000);
const FIRST_NEIGHBOURHOOD: usize = 20_000;

/// The moves of an answer, or `None` for a proof that there is none.
type Answer = Result<Option<Vec<BlockMove>>, Stop>;

/// Whether so much of the floor is free that distances say a lot, and blind search would drown.
pub(crate) fn is_roomy(board: &BlockBoard) -> bool {
    const LEAST_FLOOR: usize = 40;
    let covered = board.covered_cells();
    let is_ample = |floor: usize| floor >= LEAST_FLOOR && 5 * covered <= 3 * floor;
    !board.has_cars && is_ample(board.size.cells()) && is_ample(play_area(board).len())
}

fn routes(board: &BlockBoard, metric: Metric, slides: &[Slide]) -> Vec<BlockMove> {
    super::routes(board, metric, slides.iter().copied().map(hop))
}

fn hop(slide: Slide) -> Hop {
    [slide.from.into(), slide.to.into()]
}

/// Which of the shortest answers is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    First,
    /// The first can cost far more than the proof did. Any will do if the nodes run out.
    FirstIfCheap,
}

pub(crate) fn shortest(board: &BlockBoard, metric: Metric, wanted: Wanted, job: &Job) -> Answer {
    let mut domain = BlockDomain::new(board, metric, job)?;
    if domain.is_hopeless() {
        return Ok(None);
    }
    job.prove_at_least(domain.start().1 as usize);
    let Some(mut slides) = astar::search(&mut domain, UNWEIGHTED, u32::MAX, job)? else {
        return Ok(None);
    };
    if wanted != Wanted::Any {
        match astar::first_path(&mut domain, slides.len(), job) {
            Err(Stop::NodeLimit) if wanted == Wanted::FirstIfCheap => {}
            first => slides = first?,
        }
    }
    Ok(Some(routes(board, metric, &slides)))
}

/// The first answer of `length`, which is the shortest.
pub(crate) fn first(
    board: &BlockBoard,
    metric: Metric,
    length: usize,
    job: &Job,
) -> Result<Vec<BlockMove>, Stop> {
    let slides = astar::first_path(&mut BlockDomain::new(board, metric, job)?, length, job)?;
    Ok(routes(board, metric, &slides))
}

/// Counts the answers of `length`, which is the shortest.
pub(crate) fn count(
    board: &BlockBoard,
    metric: Metric,
    length: usize,
    job: &Job,
) -> Result<ShortestPaths<Hop>, Stop> {
    astar::count(&mut BlockDomain::new(board, metric, job)?, length, hop, job)
}

/// Whole routes as the single moves of `metric`.
fn single_moves(board: &BlockBoard, metric: Metric, slides: Vec<Slide>) -> Vec<Slide> {
    if metric != Metric::Step {
        return slides;
    }
    let mut steps = Vec::new();
    for (slide, whole) in slides.iter().zip(routes(board, Metric::Piece, &slides)) {
        let mut from = slide.from;
        for way in whole.route {
            let to = board.size.step(from.into(), way).expect("a route stays on the board") as u16;
            steps.push(Slide { from, to, piece: slide.piece });
            from = to;
        }
    }
    steps
}

/// A short answer in about `nodes`, or [`Stop::NodeLimit`].
pub(crate) fn short(board: &BlockBoard, metric: Metric, nodes: Option<u64>, job: &Job) -> Answer {
    let usual = job.tuning.budgets;
    let budgets = nodes.map_or(usual, |nodes| usual.for_nodes(nodes));
    let oriented = Oriented::of(board);
    let moves = short_in_orientation(&oriented.board, metric, &budgets, job)?;
    Ok(moves.map(|moves| moves.into_iter().map(|step| oriented.as_drawn(step)).collect()))
}

fn short_in_orientation(
    board: &BlockBoard,
    metric: Metric,
    budgets: &Budgets,
    job: &Job,
) -> Answer {
    let mut domain = BlockDomain::new(board, metric, job)?;
    let began = job.generated();
    if domain.is_hopeless() {
        return Ok(None);
    }
    job.prove_at_least(domain.start().1 as usize);
    if domain.start().1 == 0 {
        return Ok(Some(Vec::new()));
    }
    domain.takes_routes = true;
    let mut found =
        if is_roomy(board) { weighted(&mut domain, metric, budgets, job)? } else { None };
    for nodes in [budgets.beam, budgets.second_beam] {
        if found.is_none() && nodes > 0 {
            found = by_beam(&mut domain, metric, nodes, job)?;
        }
    }
    let (mut best, nodes) = match found {
        Some(slides) => (slides, budgets.shortening),
        None => {
            let nodes = budgets.width / if domain.has_leader() { 1 } else { 10 };
            let slides = job
                .within(nodes, || width::search(&mut domain, job))?
                .flatten()
                .ok_or(Stop::NodeLimit)?;
            (single_moves(board, metric, slides), (job.generated() - began).min(budgets.width))
        }
    };
    domain.takes_routes = false;
    job.within(nodes, || improve(&mut domain, &mut best, job))?;
    Ok(Some(routes(board, metric, &best)))
}

fn by_beam(
    domain: &mut BlockDomain,
    metric: Metric,
    nodes: u64,
    job: &Job,
) -> Result<Option<Vec<Slide>>, Stop> {
    let has_leader = domain.has_leader();
    let cost = domain.board.pieces.len() * domain.grid.holes().count();
    let width = if has_leader {
        (LEADER_BEAM_WORK / cost.max(1)).clamp(LEADER_BEAMS.0, LEADER_BEAMS.1)
    } else {
        WHOLE_BEAM
    };
    // The widths are those that the usual budget pays for.
    let scale = nodes as f64 / job.tuning.budgets.beam as f64;
    let width = ((width as f64 * scale) as usize).max(1);
    domain.takes_routes = has_leader;
    let found = job.within(nodes, || beam::search(domain, width, has_leader, job))?;
    Ok(found.flatten().map(|slides| single_moves(domain.board, metric, slides)))
}

fn weighted(
    domain: &mut BlockDomain,
    metric: Metric,
    budgets: &Budgets,
    job: &Job,
) -> Result<Option<Vec<Slide>>, Stop> {
    let mut best: Option<Vec<Slide>> = None;
    for weight in WEIGHTS {
        let (nodes, too_dear) = match &best {
            None => (budgets.first_weight, u32::MAX),
            Some(best) => (budgets.later_weight, best.len() as u32),
        };
        let found = job.within(nodes, || astar::search(domain, weight, too_dear, job))?;
        let Some(slides) = found.flatten() else { break };
        if best.insert(single_moves(domain.board, metric, slides)).len() == job.lower_bound() {
            break;
        }
    }
    Ok(best)
}

/// Searches ever larger neighbourhoods of the answer, each for as long as it gains.
fn improve(domain: &mut BlockDomain, best: &mut Vec<Slide>, job: &Job) -> Result<(), Stop> {
    let mut size = FIRST_NEIGHBOURHOOD;
    while best.len() > job.lower_bound() {
        let shorter = shorten::within_neighbourhood(domain, best, size, job)?;
        if shorter.len() + best.len() / 50 >= best.len() {
            size *= 2;
        }
        *best = shorter;
        // A round costs its size even where there are fewer positions, so that the rounds end.
        job.spend(size)?;
    }
    Ok(())
}
