//! What a level designer asks of a board: its best first moves, its answers, its whole space.

use super::attempt::follow;
use super::plan::{self, BlockSearch};
use super::{Effort, GiveUp, Solver};
use crate::engine::blocks::informed::Wanted;
use crate::engine::blocks::{BlockSolver, Hop, as_tiles, block_moves, informed, routes};
use crate::engine::search::{Request, ShortestPaths};
use crate::engine::tiles::{self, BLIND_CELLS, has_tables};
use crate::puzzle::{BlockBoard, Board, Metric, Move, Moves, Puzzle, TileBoard};
use crate::runtime::schedule::Turn;
use crate::runtime::{Job, Stop};

/// What [`Solver::analyze`] finds.
///
/// ```
/// use slidesolve::{Move, Solver};
///
/// let analysis = Solver::default().analyze(&"8 6 7/2 5 4/3 0 1".parse()?)?;
/// assert_eq!((analysis.length(), analysis.answers()), (Some(31), "40"));
/// assert_eq!(analysis.best_moves(), [5, 3, 1].map(Move::Tile));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) length: Option<usize>,
    pub(crate) best_moves: Vec<Move>,
    pub(crate) answers: String,
    pub(crate) positions: Option<u64>,
    pub(crate) hardest: Option<(Puzzle, usize)>,
}

impl Analysis {
    /// The moves in a shortest answer, or `None` if there is no answer.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// Every first move of a shortest answer, in move order.
    pub fn best_moves(&self) -> &[Move] {
        &self.best_moves
    }

    /// How many shortest answers there are, in decimal: no integer type holds them all. Routes
    /// that take a piece to the same place are one move.
    pub fn answers(&self) -> &str {
        &self.answers
    }

    /// How many positions the start can reach, after [`Solver::analyze_space`].
    pub fn positions(&self) -> Option<u64> {
        self.positions
    }

    /// One of those that is farthest from the goal, and its length.
    pub fn hardest(&self) -> Option<(&Puzzle, usize)> {
        self.hardest.as_ref().map(|(puzzle, length)| (puzzle, *length))
    }
}

impl Solver {
    /// Finds the best first moves and counts the shortest answers, whatever the solver's effort.
    ///
    /// # Errors
    /// If a limit ends the search.
    pub fn analyze(&self, puzzle: &Puzzle) -> Result<Analysis, GiveUp> {
        Ok(self.with_turn(|turn| self.analyze_in_turn(puzzle, false, 0, turn))?.0)
    }

    /// Also visits every position that the start can reach. Pieces that the goal cannot tell apart
    /// count as one; mirror images count twice.
    ///
    /// ```
    /// let analysis = slidesolve::Solver::default().analyze_space(&"1 2/0 3".parse()?)?;
    /// assert_eq!((analysis.positions(), analysis.hardest().unwrap().1), (Some(12), 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit ends the search. Tile boards of more than 12 cells are refused.
    pub fn analyze_space(&self, puzzle: &Puzzle) -> Result<Analysis, GiveUp> {
        Ok(self.with_turn(|turn| self.analyze_in_turn(puzzle, true, 0, turn))?.0)
    }

    /// The first `most` shortest answers, in move order.
    ///
    /// ```
    /// let puzzle = "A./.. -> ../.A".parse()?;
    /// let answers = slidesolve::Solver::default().shortest_answers(&puzzle, 10)?;
    /// assert_eq!((answers.len(), answers[1][0].to_string()), (2, "A:D".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit ends a search.
    pub fn shortest_answers(&self, puzzle: &Puzzle, most: usize) -> Result<Vec<Vec<Move>>, GiveUp> {
        Ok(self.with_turn(|turn| self.analyze_in_turn(puzzle, false, most, turn))?.1)
    }

    /// Also lists the first `most_listed` answers.
    pub(crate) fn analyze_in_turn(
        &self,
        puzzle: &Puzzle,
        with_space: bool,
        most_listed: usize,
        turn: &Turn,
    ) -> Result<(Analysis, Vec<Vec<Move>>), GiveUp> {
        self.admit(puzzle)?;
        if let Board::Tiles(TileBoard { size, .. }) = &puzzle.board
            && with_space
            && !size.is_line()
            && size.cells() > tiles::MOST_SURVEYED_CELLS
        {
            return Err(GiveUp::SpaceTooLarge);
        }
        let metric = self.metric_for(puzzle);
        let request = &Request { metric, any: true, waiting: turn.waiting };
        self.job_in_turn(turn, |job| {
            let survey = || self.sharing_memory(job, || whole_space(puzzle, metric, job));
            let (positions, hardest) = with_space.then(survey).transpose()?.unzip();
            let along = |board: &TileBoard, cells: Vec<u16>| {
                board.tiles_along(cells.into_iter().map(usize::from))
            };
            let summary = Summary { puzzle, metric, most_listed, job };
            let (analysis, list) = match &puzzle.board {
                Board::Tiles(board) => summary
                    .of(self.count_tiles(board, request, job)?, |cells| {
                        Moves::Tiles(along(board, cells))
                    }),
                Board::Blocks(board) if let Some(tiles) = as_tiles(board) => {
                    let request = Request { metric: Metric::Step, ..*request };
                    summary.of(self.count_tiles(&tiles, &request, job)?, |cells| {
                        Moves::of_blocks(board, block_moves(&tiles, &along(&tiles, cells)))
                    })
                }
                Board::Blocks(board) => summary
                    .of(self.count_blocks(board, metric, job)?, |hops| {
                        Moves::of_blocks(board, routes(board, metric, hops))
                    }),
            }?;
            Ok((Analysis { positions, hardest: hardest.flatten(), ..analysis }, list))
        })
    }

    fn tile_length(
        &self,
        board: &TileBoard,
        request: &Request,
        job: &Job,
    ) -> Result<Option<usize>, Stop> {
        let puzzle = Puzzle::from(board.clone());
        let (moves, _) = job.aside(|job| self.find(&puzzle, Effort::Shortest, request, job))?;
        Ok(moves.map(|moves| moves.len()))
    }

    fn count_tiles(
        &self,
        board: &TileBoard,
        request: &Request,
        job: &Job,
    ) -> Result<Option<ShortestPaths<u16>>, Stop> {
        let Some(length) = self.tile_length(board, request, job)? else { return Ok(None) };
        let has_keys = has_tables(board.size);
        let count = if has_keys && board.size.cells() <= BLIND_CELLS {
            self.tiles.count_blind(board, &Request { any: false, ..*request }, job)
        } else if has_keys && request.metric == Metric::Step {
            self.tiles.count_on_tables(board, length, request, job)
        } else {
            self.count_by_solving(board, length, request, job)
        };
        count.map(Some)
    }

    /// Solves every child of each position on a shortest path. It needs nothing but a solver.
    fn count_by_solving(
        &self,
        board: &TileBoard,
        length: usize,
        request: &Request,
        job: &Job,
    ) -> Result<ShortestPaths<u16>, Stop> {
        ShortestPaths::find(
            board.clone(),
            length,
            |board| (board.start.clone(), board.start_blank() as u16),
            job,
            |step, parents, children| {
                for (number, parent) in parents.iter().enumerate() {
                    for cell in request.metric.tile_reach(board.size, parent.start_blank()) {
                        let child = parent.after(cell);
                        let may_be_near =
                            tiles::lower_bound(&child, request.metric) <= length - step;
                        if may_be_near
                            && self.tile_length(&child, request, job)? == Some(length - step)
                        {
                            children.push((number, child));
                        }
                    }
                }
                Ok(())
            },
        )
    }

    fn count_blocks(
        &self,
        board: &BlockBoard,
        metric: Metric,
        job: &Job,
    ) -> Result<Option<ShortestPaths<Hop>>, Stop> {
        let run = |search| match search {
            BlockSearch::Bfs(_) => self.blocks.count(board, metric, job),
            BlockSearch::AStar => informed::shortest(board, metric, Wanted::Any, job)?
                .map(|moves| informed::count(board, metric, moves.len(), job))
                .transpose(),
        };
        let plan =
            plan::for_blocks(board, Effort::Shortest, self.options.algorithm, &job.tuning.budgets);
        follow(plan, |search, nodes| self.sharing_memory(job, || job.within(nodes, || run(search))))
    }
}

/// Turns a puzzle's shortest paths into what is reported of them.
struct Summary<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    most_listed: usize,
    job: &'a Job<'a>,
}

impl Summary<'_> {
    fn of<M: Copy>(
        self,
        paths: Option<ShortestPaths<M>>,
        moves_of: impl Fn(Vec<M>) -> Moves,
    ) -> Result<(Analysis, Vec<Vec<Move>>), Stop> {
        let Self { puzzle, metric, most_listed, job } = self;
        let mut best_moves = Vec::new();
        for first in paths.iter().flat_map(ShortestPaths::firsts) {
            best_moves.extend(moves_of(vec![first]).iter());
        }
        let is_legal = |step| puzzle.apply(step, metric).is_ok();
        assert!(best_moves.iter().all(is_legal), "a best move is illegal");

        let mut list = Vec::new();
        let mut room = job.memory.reservation();
        for path in paths.iter().flat_map(ShortestPaths::all).take(most_listed) {
            job.spend(path.len())?;
            // The moves, and the text that is made of them.
            room.keep_above((list.len() + 1) * path.len() * 4 * size_of::<Move>())?;
            let moves = moves_of(path);
            assert_eq!(puzzle.replay_moves(&moves, metric), Ok(()), "an answer fails its replay");
            list.push(moves.iter().collect());
        }
        let length = paths.as_ref().map(ShortestPaths::length);
        let answers = paths.map(|paths| paths.count).unwrap_or_default().to_string();
        Ok((Analysis { length, best_moves, answers, positions: None, hardest: None }, list))
    }
}

fn whole_space(
    puzzle: &Puzzle,
    metric: Metric,
    job: &Job,
) -> Result<(u64, Option<(Puzzle, usize)>), Stop> {
    Ok(match &puzzle.board {
        Board::Tiles(board) => {
            let (positions, hardest) = tiles::whole_space(board, metric, job)?;
            (positions, hardest.map(|(board, length)| (Puzzle::from(board), length)))
        }
        Board::Blocks(board) => {
            let (positions, hardest) = BlockSolver::whole_space(board, metric, job)?;
            (positions, hardest.map(|(board, length)| (Puzzle::from(board), length)))
        }
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::engine::blocks::tests::random_family;
    use crate::generate::TileMaker;
    use crate::puzzle::{NamedGoal, Size};
    use crate::runtime::random::Random;
    use crate::solver::{Algorithm, Options};

    /// Breadth-first over whole puzzles, with each position's ways counted by first move.
    fn plain(puzzle: &Puzzle, metric: Metric) -> (Option<usize>, Vec<Move>, String) {
        let firsts = puzzle.legal_moves(metric);
        let mut layer = HashMap::from([(puzzle.clone(), vec![0_u128; firsts.len()])]);
        let mut seen = layer.clone();
        for length in 0.. {
            let ways = |first: usize| {
                layer.iter().filter(|at| at.0.is_solved()).map(|at| at.1[first]).sum::<u128>()
            };
            if layer.is_empty() || layer.keys().any(Puzzle::is_solved) {
                let best = (0..firsts.len())
                    .filter(|&first| ways(first) > 0)
                    .map(|first| firsts[first].clone());
                let answers = (0..firsts.len()).map(ways).sum::<u128>() + u128::from(length == 0);
                return (
                    (!layer.is_empty()).then_some(length),
                    best.collect(),
                    answers.to_string(),
                );
            }
            for (position, ways) in std::mem::take(&mut layer) {
                for (number, step) in position.legal_moves(metric).iter().enumerate() {
                    let next = position.apply(step, metric).unwrap();
                    if !seen.contains_key(&next) {
                        let sums = layer.entry(next).or_insert(vec![0; firsts.len()]);
                        for first in 0..firsts.len() {
                            sums[first] += ways[first] + u128::from(length == 0 && first == number);
                        }
                    }
                }
            }
            seen.extend(layer.clone());
        }
        unreachable!("the positions are finite")
    }

    #[test]
    fn best_moves_and_answers_match_a_plain_search_in_every_metric() {
        let mut random = Random::new(1);
        let mut several = 0;
        for metric in [Metric::Step, Metric::Line, Metric::Piece, Metric::Multi] {
            let solvers = [Algorithm::Auto, Algorithm::AStar].map(|algorithm| {
                Solver::new(Options::new().metric(metric).algorithm(algorithm).cache(None))
            });
            let mut boards = Vec::new();
            for (rows, columns, moves) in
                [(2, 2, 6), (2, 3, 30), (1, 5, 1), (3, 3, 9), (3, 4, 7), (2, 6, 6), (6, 5, 4)]
                    .repeat(3)
            {
                let size = Size::new(rows, columns);
                boards.push(Board::Tiles(
                    TileMaker::new(size, NamedGoal::Spiral.tiles(size)).walked(
                        moves,
                        metric,
                        &mut random,
                    ),
                ));
            }
            if metric != Metric::Multi {
                boards.extend(
                    (0..8)
                        .flat_map(|_| random_family(Size::new(3, 4), &mut random))
                        .map(Board::Blocks),
                );
                boards.push("CA/.B -> AB/C. by label".parse::<Puzzle>().unwrap().board);
            }
            for puzzle in boards.into_iter().map(Puzzle::from) {
                let expected = plain(&puzzle, metric);
                several += usize::from(expected.1.len() > 1);
                for solver in &solvers {
                    let Analysis { length, best_moves, answers, .. } =
                        solver.analyze(&puzzle).unwrap();
                    assert_eq!((length, best_moves, answers), expected, "{metric}: {puzzle}");
                    let listed = solver.shortest_answers(&puzzle, 30).unwrap();
                    let distinct: std::collections::HashSet<_> = listed.iter().collect();
                    assert_eq!(
                        distinct.len(),
                        expected.2.parse().unwrap_or(30).min(30),
                        "{puzzle}"
                    );
                    let first = solver.solve(&puzzle).solution().map(|it| it.moves().collect());
                    assert_eq!(listed.first(), first.as_ref(), "{metric}: {puzzle}");
                }
            }
        }
        assert!(several > 20, "{several}");
    }
}
