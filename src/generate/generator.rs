//! The public maker of boards, whatever their kind.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::like::LikeMaker;
use super::pack::{MOST_REFUSALS, Pack};
use super::rush_hour::Layout;
use super::unsolvable::{first_unsolvable, scattered};
use super::{GenerateError, KlotskiMaker, Lengths, MadeBoard, TileMaker};
use crate::puzzle::{Board, NamedGoal, Puzzle, PuzzleError, Size};
use crate::runtime::Reservation;
use crate::runtime::random::Random;
use crate::solver::{GiveUp, Solver};

/// With lengths, a board that has come before is drawn again up to this many times.
const MOST_REDRAWS: usize = 20;
/// Where boards must differ and their number is not known, this many repeats in a row end the run.
const MOST_REPEATS: usize = 2000;
/// So many timeouts in a row end it too.
const MOST_TIMEOUTS: usize = 100;

enum Kind {
    Tiles(TileMaker),
    Klotski(KlotskiMaker),
    RushHour { side: usize, walls: usize },
    Like(LikeMaker),
}

/// Makes random boards. A seed gives the same boards on every platform.
///
/// ```
/// use slidesolve::{Generator, Solver};
///
/// let solver = Solver::default();
/// let mut generator = Generator::rush_hour().seed(7).lengths(10..=20).unique();
/// let (puzzle, length) = generator.draw(&solver)?;
/// assert_eq!(solver.solve(&puzzle).solution().map(|answer| answer.len()), length);
/// # Ok::<(), slidesolve::GenerateError>(())
/// ```
#[must_use]
pub struct Generator {
    kind: Kind,
    random: Random,
    lengths: Option<Lengths>,
    is_unique: bool,
    is_unsolvable: bool,
    /// Hashes of the boards made.
    made: HashSet<u64>,
    room: Option<Reservation>,
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Generator").field("lengths", &self.lengths).finish_non_exhaustive()
    }
}

impl Generator {
    fn of(kind: Kind) -> Self {
        let random = Random::new(RandomState::new().hash_one(()));
        Self {
            kind,
            random,
            lengths: None,
            is_unique: false,
            is_unsolvable: false,
            made: HashSet::default(),
            room: None,
        }
    }

    /// Solvable tile boards, to be sorted with the blank last.
    ///
    /// ```
    /// let (puzzle, _) = slidesolve::Generator::tiles(3, 4)?.draw(&Default::default())?;
    /// assert_eq!(puzzle.columns(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a side is outside 1 to 256.
    pub fn tiles(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        let size = Size::checked(rows, columns)?;
        Ok(Self::of(Kind::Tiles(TileMaker::new(size, NamedGoal::Last.tiles(size)))))
    }

    /// Klotski layouts. Without [`Generator::lengths`], some cannot be solved.
    pub fn klotski() -> Self {
        Self::of(Kind::Klotski(KlotskiMaker::default()))
    }

    /// Rush Hour levels, whose red car is `A`. Without [`Generator::lengths`], they take 5 to 12 moves.
    pub fn rush_hour() -> Self {
        Self::rush_hour_of(6, 0)
    }

    pub(super) fn rush_hour_of(side: usize, walls: usize) -> Self {
        Self::of(Kind::RushHour { side, walls })
    }

    /// Other starts with the pieces, walls, rules and goal of `puzzle`.
    pub fn like(puzzle: &Puzzle) -> Self {
        Self::of(match &puzzle.board {
            Board::Tiles(board) => Kind::Tiles(TileMaker::new(board.size, board.goal.clone())),
            Board::Blocks(board) => Kind::Like(LikeMaker::new(board.clone())),
        })
    }

    /// The default is a random seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { random: Random::new(seed), ..self }
    }

    /// Makes only boards whose shortest answer has so many moves, in the solver's metric.
    /// Set it before the first draw.
    pub fn lengths(self, lengths: RangeInclusive<usize>) -> Self {
        Self { lengths: Some(lengths), ..self }
    }

    /// Never makes a board twice, even with pieces of one kind exchanged.
    pub fn unique(self) -> Self {
        Self { is_unique: true, ..self }
    }

    /// Makes only boards that are proven to have no answer. They have no lengths.
    ///
    /// ```
    /// use slidesolve::{Generator, Outcome, Solver};
    ///
    /// let solver = Solver::default();
    /// let (puzzle, _) = Generator::tiles(4, 4)?.unsolvable().draw(&solver)?;
    /// assert_eq!(solver.solve(&puzzle), Outcome::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unsolvable(self) -> Self {
        Self { is_unsolvable: true, ..self }
    }

    /// The next board, and its shortest length where that is known. Give the same solver each time.
    ///
    /// # Errors
    /// If no board has such a length, none is left or found, or a limit of the solver's passes.
    pub fn draw(&mut self, solver: &Solver) -> Result<(Puzzle, Option<usize>), GenerateError> {
        self.draw_if(solver, |_, _| Ok(true))
    }

    /// The next board that `admits` lets pass. One whose check times out is passed over.
    pub(super) fn draw_if(
        &mut self,
        solver: &Solver,
        mut admits: impl FnMut(&Puzzle, Option<usize>) -> Result<bool, GenerateError>,
    ) -> MadeBoard {
        let mut repeats = 0;
        let mut refusals = 0;
        // Where the boards are counted and none comes twice, they run out by themselves.
        while refusals < MOST_REFUSALS
            || self.is_unique && self.supply(solver)?.is_some_and(|supply| supply < 1 << 24)
        {
            if solver.options().cancel.is_cancelled() {
                return Err(GiveUp::Cancelled.into());
            }
            let may_redraw = repeats < self.most_repeats(solver)?;
            if self.is_unique && !may_redraw {
                let found = self.made.len();
                return Err(GenerateError::exhausted(format!(
                    "found only {found} distinct boards: {MOST_REPEATS} more were all repeats"
                )));
            }
            let (puzzle, length) = self.draw_any(solver)?;
            if may_redraw && !self.remember(&puzzle, solver)? {
                repeats += 1;
                continue;
            }
            match admits(&puzzle, length) {
                Ok(true) => return Ok((puzzle, length)),
                Err(error) if !error.is_timeout() => return Err(error),
                _ => refusals += 1,
            }
            repeats = 0;
        }
        Err(GenerateError::exhausted(format!(
            "{MOST_REFUSALS} boards in a row were excluded, not distinct or not minimal: there may be no more"
        )))
    }

    /// How often in a row a board that has come before is drawn again.
    fn most_repeats(&mut self, solver: &Solver) -> Result<usize, GenerateError> {
        match (self.is_unique, self.supply(solver)?) {
            (false, _) if self.lengths.is_none() => Ok(0),
            (false, _) => Ok(MOST_REDRAWS),
            (true, None) => Ok(MOST_REPEATS),
            (true, Some(supply)) if self.made.len() < supply => Ok(usize::MAX),
            (true, Some(supply)) => Err(too_few(supply)),
        }
    }

    /// Every board that can be drawn, where they have been listed.
    #[cfg(feature = "cli")]
    pub(super) fn listed(&self) -> Option<Box<dyn Iterator<Item = Puzzle> + '_>> {
        match &self.kind {
            Kind::Tiles(maker) => {
                Some(Box::new(maker.listed.as_ref()?.all().map(|board| Board::Tiles(board).into())))
            }
            Kind::Like(maker) => Some(Box::new(
                maker.starts.as_ref()?.all().map(|board| Board::Blocks(board).into()),
            )),
            Kind::Klotski(_) | Kind::RushHour { .. } => None,
        }
    }

    /// How many boards there are to draw from, if that is known.
    pub(super) fn supply(&mut self, solver: &Solver) -> Result<Option<usize>, GenerateError> {
        if self.lengths.as_ref().is_some_and(Lengths::is_empty) {
            return Err(GenerateError::new("the least length is above the greatest".to_owned()));
        }
        match &mut self.kind {
            _ if self.is_unsolvable => Ok(None),
            Kind::Tiles(maker) => maker.supply(self.lengths.as_ref(), self.is_unique, solver),
            Kind::Like(maker) => maker.supply(self.lengths.as_ref(), solver),
            Kind::Klotski(_) | Kind::RushHour { .. } => Ok(None),
        }
    }

    /// A candidate that times out is passed over.
    fn draw_any(&mut self, solver: &Solver) -> MadeBoard {
        let mut draws = (0..MOST_TIMEOUTS).map(|_| self.draw_once(solver));
        let in_time = draws.find(|drawn| !drawn.as_ref().is_err_and(GenerateError::is_timeout));
        in_time.unwrap_or(Err(GiveUp::Timeout.into()))
    }

    fn draw_once(&mut self, solver: &Solver) -> MadeBoard {
        let lengths = self.lengths.as_ref();
        let random = &mut self.random;
        if self.is_unsolvable {
            return first_unsolvable(solver, || match &mut self.kind {
                Kind::Tiles(maker) => Some(maker.shuffled(random)),
                Kind::Klotski(maker) => maker.uniform(random).parse().ok(),
                Kind::RushHour { side, walls } => {
                    match Layout::random(*side, *walls, random).puzzle().board {
                        Board::Blocks(board) => scattered(&board, random),
                        Board::Tiles(_) => unreachable!("cars are blocks"),
                    }
                }
                Kind::Like(maker) => scattered(&maker.board, random),
            });
        }
        match &mut self.kind {
            Kind::Tiles(maker) => maker.draw(lengths, solver, random),
            Kind::Klotski(maker) => maker.draw(lengths, solver, random),
            Kind::RushHour { side, walls } => {
                rush_hour_level(*side, *walls, lengths, solver, random)
            }
            Kind::Like(maker) => maker.draw(lengths, solver, random),
        }
    }

    /// Whether the board is new.
    fn remember(&mut self, puzzle: &Puzzle, solver: &Solver) -> Result<bool, GiveUp> {
        if self.made.len() == self.made.capacity() {
            // The set is about to double, and holds both tables while it does.
            let bytes = 3 * self.made.len() / 7 * 8 * (size_of::<u64>() + 1);
            let room = self.room.get_or_insert_with(|| solver.memory().reservation());
            if room.resize(bytes).is_err() {
                solver.forget();
                room.resize(bytes).map_err(|_| GiveUp::OutOfMemory)?;
            }
        }
        Ok(self.made.insert(self.name(puzzle)))
    }

    fn name(&self, puzzle: &Puzzle) -> u64 {
        let hasher = FixedState::default();
        match &puzzle.board {
            Board::Blocks(board) if self.is_unique => {
                let pieces = board.pieces.iter();
                let unlabelled =
                    pieces.map(|piece| (piece.anchor, &piece.shape, piece.mobility, piece.role));
                hasher.hash_one(Vec::from_iter(unlabelled))
            }
            _ => hasher.hash_one(puzzle),
        }
    }
}

fn rush_hour_level(
    side: usize,
    walls: usize,
    lengths: Option<&Lengths>,
    solver: &Solver,
    random: &mut Random,
) -> MadeBoard {
    let pack = Pack::of_one(lengths.cloned().map(Into::into));
    let mut level = None;
    pack.climb(side, walls, random.seed(), solver, &mut |puzzle, length| {
        level = Some((puzzle, length));
        Ok::<_, GenerateError>(())
    })?;
    Ok(level.expect("a pack is filled unless it fails"))
}

pub(super) fn too_few(supply: usize) -> GenerateError {
    GenerateError::exhausted(format!(
        "there are only {supply} such boards, so no more can be distinct"
    ))
}
