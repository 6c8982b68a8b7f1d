//! The one place that chooses the searches for a board.

use super::deadline::Shares;
use super::{Algorithm, Effort};
use crate::engine::blocks::fits_keys;
use crate::engine::blocks::informed::is_roomy;
use crate::engine::search::SideBound;
use crate::engine::tiles::{BLIND_CELLS, Prover, has_multi_tables, has_tables};
use crate::puzzle::{BlockBoard, Metric, Size};
use crate::runtime::Budgets;

/// `auto` effort proves every tile board of up to this many cells.
pub(crate) const ALWAYS_PROVEN_CELLS: usize = 16;
const NO_LIMIT: u64 = u64::MAX;
/// Beyond this, even making a board's keys costs more than A* needs for an easy answer.
const MOST_BITBOARD_CELLS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TileSearch {
    /// Bidirectional BFS, against the perimeter that the batch shares.
    Bfs,
    /// On pattern databases as large as the batch repays.
    OnTables(Prover),
    /// IDA* without tables.
    PlainIda,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockSearch {
    Bfs(SideBound),
    AStar,
}

/// The searches that try for a proof, in turn, each with the nodes after which the next takes over.
/// A board that all of them leave gets a short answer, unless the effort is [`Effort::Shortest`].
pub(super) type Stages<S> = Vec<(S, u64)>;

fn is_cheap(size: Size) -> bool {
    size.is_line() || size.cells() <= BLIND_CELLS
}

pub(super) fn has_tables_for(size: Size, metric: Metric) -> bool {
    if metric == Metric::Multi { has_multi_tables(size) } else { has_tables(size) }
}

pub(super) fn must_prove_tiles(size: Size, metric: Metric, effort: Effort) -> bool {
    let is_usually_proven = has_tables_for(size, metric) && size.cells() <= ALWAYS_PROVEN_CELLS;
    is_cheap(size) || effort == Effort::Shortest || effort == Effort::Auto && is_usually_proven
}

pub(super) fn for_tiles(
    size: Size,
    metric: Metric,
    effort: Effort,
    algorithm: Algorithm,
    budgets: &Budgets,
) -> Stages<TileSearch> {
    use TileSearch::*;
    let has_keys = has_tables(size);
    let has_tables = has_tables_for(size, metric);
    let prover = match algorithm {
        Algorithm::Auto | Algorithm::Bfs => Prover::AStarThenIda,
        Algorithm::AStar => Prover::AStar,
        Algorithm::Ida => Prover::Ida,
    };
    let is_blind = has_keys
        && (algorithm == Algorithm::Bfs
            || is_cheap(size) && (algorithm == Algorithm::Auto || !has_tables));
    let mut plan = Stages::new();
    if must_prove_tiles(size, metric, effort) {
        if is_blind {
            plan.push((Bfs, NO_LIMIT));
        }
        plan.push((if has_tables { OnTables(prover) } else { PlainIda }, NO_LIMIT));
        return plan;
    }
    if effort == Effort::Auto {
        plan.push((PlainIda, budgets.tile_trial));
    }
    plan
}

/// The effort for a block board that is a tile puzzle. Blocks always get a try for a proof.
pub(super) fn effort_as_tiles(effort: Effort) -> Effort {
    if effort == Effort::Shortest { effort } else { Effort::Auto }
}

/// How a deadline's time is divided. `None` if a proof is as quick as any answer.
pub(super) fn time_for_tiles(size: Size, effort: Effort) -> Option<Shares> {
    let proof = match size.cells() {
        _ if is_cheap(size) => return None,
        _ if effort != Effort::Auto => 0.0,
        0..=ALWAYS_PROVEN_CELLS => 0.85,
        _ if has_tables(size) => 0.3,
        _ => 0.04,
    };
    Some(Shares { is_short_first: true, proof })
}

pub(super) const TIME_FOR_BLOCKS: Shares = Shares { is_short_first: false, proof: 0.4 };

pub(super) fn for_blocks(
    board: &BlockBoard,
    effort: Effort,
    algorithm: Algorithm,
    budgets: &Budgets,
) -> Stages<BlockSearch> {
    use BlockSearch::*;
    let is_roomy = is_roomy(board);
    let is_large = board.size.cells() > MOST_BITBOARD_CELLS;
    let (astar_nodes, side_nodes) = match effort {
        Effort::Shortest => (NO_LIMIT, NO_LIMIT),
        Effort::Auto | Effort::Quick => (budgets.trial_astar, budgets.trial_bfs),
        Effort::Short => (budgets.exact_astar, budgets.exact_bfs),
    };
    let astar = |nodes: u64| (AStar, nodes.min(astar_nodes));
    let bfs = |nodes| (Bfs(SideBound(side_nodes)), nodes);
    let wants_astar =
        algorithm == Algorithm::AStar || is_large || is_roomy && algorithm != Algorithm::Bfs;
    match (effort, algorithm) {
        _ if !fits_keys(board) => vec![astar(NO_LIMIT)],
        (Effort::Short, _) if wants_astar => vec![astar(NO_LIMIT)],
        (Effort::Short, _) | (_, Algorithm::Bfs) => vec![bfs(NO_LIMIT)],
        (_, Algorithm::AStar) => vec![astar(NO_LIMIT), bfs(NO_LIMIT)],
        // Neither wins on every such board, so they take turns.
        (Effort::Shortest, _) if is_roomy => vec![
            astar(1_000_000),
            bfs(50_000_000),
            astar(100_000_000),
            bfs(5_000_000_000),
            astar(NO_LIMIT),
            bfs(NO_LIMIT),
        ],
        _ if is_roomy => vec![astar(1_000_000), bfs(50_000_000), astar(NO_LIMIT), bfs(NO_LIMIT)],
        _ if is_large => vec![astar(200_000), bfs(NO_LIMIT), astar(NO_LIMIT)],
        _ => vec![bfs(NO_LIMIT)],
    }
}

#[cfg(test)]
mod tests {
    use Algorithm::{AStar as NamedAStar, Auto as Unnamed, Bfs as NamedBfs, Ida as NamedIda};
    use Metric::{Multi, Step};

    use super::*;
    use crate::puzzle::{Board, Puzzle};
    use crate::runtime::Tuning;

    fn searches<S>(plan: Stages<S>) -> Vec<S> {
        plan.into_iter().map(|stage| stage.0).collect()
    }

    #[test]
    fn tile_boards_get_the_searches_that_the_manual_names() {
        use TileSearch::*;
        let both = OnTables(Prover::AStarThenIda);
        let table: [(&str, Metric, Effort, Algorithm, &[TileSearch]); 15] = [
            ("3x3", Step, Effort::Auto, Unnamed, &[Bfs, both]),
            ("3x3", Step, Effort::Auto, NamedIda, &[OnTables(Prover::Ida)]),
            ("1x30", Step, Effort::Quick, Unnamed, &[PlainIda]),
            ("4x4", Step, Effort::Auto, Unnamed, &[both]),
            ("4x4", Step, Effort::Auto, NamedAStar, &[OnTables(Prover::AStar)]),
            ("4x4", Step, Effort::Short, Unnamed, &[]),
            ("5x5", Step, Effort::Auto, Unnamed, &[PlainIda]),
            ("5x5", Step, Effort::Auto, NamedBfs, &[PlainIda]),
            ("5x5", Step, Effort::Shortest, NamedIda, &[OnTables(Prover::Ida)]),
            ("6x6", Step, Effort::Auto, NamedAStar, &[PlainIda]),
            ("6x6", Step, Effort::Shortest, Unnamed, &[PlainIda]),
            ("2x5", Multi, Effort::Auto, Unnamed, &[Bfs, PlainIda]),
            ("4x3", Multi, Effort::Auto, Unnamed, &[both]),
            ("2x8", Multi, Effort::Auto, Unnamed, &[PlainIda]),
            ("5x5", Multi, Effort::Shortest, Unnamed, &[PlainIda]),
        ];
        for (size, metric, effort, algorithm, expected) in table {
            assert_eq!(
                searches(for_tiles(
                    size.parse().unwrap(),
                    metric,
                    effort,
                    algorithm,
                    &Tuning::SHIPPED.budgets
                )),
                expected,
                "{size}"
            );
        }
    }

    #[test]
    fn block_boards_get_the_searches_that_the_manual_names() {
        use BlockSearch::*;
        let budgets = Tuning::SHIPPED.budgets;
        let [whole, auto, short] =
            [NO_LIMIT, budgets.trial_bfs, budgets.exact_bfs].map(|nodes| Bfs(SideBound(nodes)));
        let klotski = "ABBC/ABBC/DEEF/DGHF/I..J";
        let roomy = format!("A{0}/.{0} -> .{0}/{0}A", ".".repeat(29));
        let table: [(&str, Effort, Algorithm, &[BlockSearch]); 7] = [
            (klotski, Effort::Auto, Unnamed, &[auto]),
            (klotski, Effort::Auto, NamedAStar, &[AStar, auto]),
            (klotski, Effort::Short, Unnamed, &[short]),
            (&roomy, Effort::Shortest, Unnamed, &[AStar, whole, AStar, whole, AStar, whole]),
            (&roomy, Effort::Quick, Unnamed, &[AStar, auto, AStar, auto]),
            (&roomy, Effort::Auto, NamedBfs, &[auto]),
            (&roomy, Effort::Short, Unnamed, &[AStar]),
        ];
        for (text, effort, algorithm, expected) in table {
            let Ok(Puzzle { board: Board::Blocks(board), .. }) = text.parse() else {
                panic!("{text}")
            };
            assert_eq!(
                searches(for_blocks(&board, effort, algorithm, &Tuning::SHIPPED.budgets)),
                expected,
                "{text}"
            );
        }
    }
}
