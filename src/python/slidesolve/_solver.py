"""The solver and its calls."""

from __future__ import annotations

import dataclasses
import itertools
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._board import Puzzle, PuzzleFile, checked, moves_text, refuse_reading, unwrapped
from ._keywords import Cells, Searching, Solving
from ._native import PuzzleError
from ._records import Analysis, Result, Score

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

# `lengths` copies this many cells at a time.
CELLS_A_LOT = 1 << 19
# `solve_each` takes more boards at a time while they take less than this many seconds.
QUICK_LOT = 0.25
LOT_SIZES = (16, 4096)


class Solver:
    """Solves puzzles on `jobs` threads in `memory` bytes, and keeps its tables between calls.

    The defaults are all the cores and three quarters of the free memory. Any number of threads may
    share a solver. A call's own `jobs` or `memory` gives it a second solver, which is kept too.
    """

    def __init__(self, jobs: int | None = None, memory: int | None = None) -> None:
        self._limits = checked_limits(jobs, memory)
        self._engines: dict[object, _native.Engine] = {}

    def __repr__(self) -> str:
        return "Solver(jobs={}, memory={})".format(*self._limits)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solver, self._limits

    def _engine(self, keywords: Mapping[str, Any]) -> _native.Engine:
        """Takes `jobs` and `memory` out of the keywords."""
        limits = self._limits
        if "jobs" in keywords or "memory" in keywords:
            given = cast(dict[str, Any], keywords)
            jobs, memory = checked_limits(given.pop("jobs", None), given.pop("memory", None))
            limits = (jobs or limits[0], memory or limits[1])
        # A forked child has none of its parent's threads, so it needs an engine of its own.
        key = (os.getpid(), limits)
        return self._engines.get(key) or self._engines.setdefault(key, _native.Engine(*limits))

    def solve(self, puzzle: Puzzle | Cells, **keywords: Unpack[Solving]) -> Result:
        """Solves one puzzle. A bad board raises `PuzzleError`.

        Keywords:
            goal, size, rules, match, input_format: how to read a board that is not a `Puzzle`.
            metric: what counts as a move: "step", "line", "piece" or "multi".
            notation: how moves are written: "number", "blank", "tile" or "signs".
            effort: "auto", "shortest", "quick" or "short".
            timeout: the seconds after which to give up.
            deadline: the seconds after which to take the best answer so far.
            nodes: the work that an answer without a proof may take.
            any: whether any shortest answer will do, and not only the first.
            algorithm: "auto", "bfs", "astar" or "ida".
            jobs, memory: as for `Solver`.

        >>> Solver().solve("ABBC/ABBC/DEEF/DGHF/I..J", metric="piece").length
        81
        """
        engine = self._engine(keywords)
        record = engine.solve(checked(puzzle, keywords), keywords)
        return Result(record, keywords.get("notation"))

    def solve_all(
        self,
        boards: Iterable[Puzzle | Cells],
        *,
        progress: bool = False,
        **keywords: Unpack[Solving],
    ) -> list[Result]:
        """Solves the boards across the cores. A bad one has the status "invalid".

        The results are in order. `progress` shows a count on standard error. The other keywords
        are those of `solve`.

        >>> [result.status for result in Solver().solve_all(["1 2/0 3", "2 1/3 0", "1 1/0 3"])]
        ['solved', 'unsolvable', 'invalid']
        """
        engine = self._engine(keywords)
        batch = list(each_board(boards, keywords))
        counter = Counter(len(batch)) if progress else None
        results = results_of(engine.solve_all(batch, 1, counter, keywords), keywords)
        if counter:
            counter.finish()
        return results

    def solve_each(
        self, boards: Iterable[Puzzle | Cells], **keywords: Unpack[Solving]
    ) -> Iterator[Result]:
        """Like `solve_all`, but takes the boards only a little ahead of the results.

        >>> endless = itertools.repeat("1 2/0 3")
        >>> next(Solver().solve_each(endless)).moves
        ['3']
        """
        engine = self._engine(keywords)
        waiting = each_board(boards, keywords)
        first = 1
        size = 1
        while lot := list(itertools.islice(waiting, size)):
            began = time.monotonic()
            records = engine.solve_all(lot, first, None, keywords)
            if size < LOT_SIZES[0] or time.monotonic() - began < QUICK_LOT:
                size = min(2 * size, LOT_SIZES[1])
            first += len(lot)
            yield from results_of(records, keywords)

    def lengths(self, array: ArrayLike, **keywords: Unpack[Solving]) -> NDArray[np.int64]:
        """The length for each tile board of an array: -1 if it is unsolvable. It needs numpy.

        The array has a board in each row, or is three-dimensional. An invalid board raises
        `PuzzleError`, and one that is given up on `GaveUp`. So does a length that is not proven,
        unless `effort`, `nodes` or `deadline` asks for less. The keywords are those of `solve`.

        >>> Solver().lengths([[1, 2, 0, 3], [2, 1, 3, 0]]).tolist()
        [1, -1]
        """
        import numpy as np

        engine = self._engine(keywords)
        try:
            boards = np.asarray(array)
        except ValueError as error:
            raise PuzzleError("the boards are ragged: all must have one shape") from error
        if boards.ndim not in (2, 3) or 0 in boards.shape[1:]:
            raise PuzzleError(
                f"an array of boards has 2 or 3 dimensions, not the shape {boards.shape}"
            )
        if boards.dtype.kind not in "iuf":
            raise PuzzleError(f"the tiles must be numbers, not {boards.dtype}")
        if boards.ndim == 3:
            keywords["size"] = (boards.shape[1], boards.shape[2])
        cells = int(np.prod(boards.shape[1:]))
        rows = max(CELLS_A_LOT // cells, 1)
        lengths = np.empty(len(boards), np.int64)
        for first in range(0, len(boards), rows):
            lot = boards[first : first + rows].reshape(-1, cells)
            # A plain cast would cut off fractions and wrap large values.
            is_bad = (lot != np.floor(lot)) | (lot > cells) | (lot < -1)
            for row, column in np.argwhere(is_bad)[:1]:
                cause = (
                    "out of range" if float(lot[row, column]).is_integer() else "not a whole number"
                )
                raise PuzzleError(f"row {first + row}: {lot[row, column]} is {cause}")
            found = engine.lengths(lot.astype(np.int64).tobytes(), cells, first, keywords)
            lengths[first : first + rows] = np.frombuffer(found, np.int64)
        return lengths

    def score(
        self,
        puzzle: Puzzle | Cells,
        answer: str | Iterable[str | int] | None,
        *,
        extract: bool = False,
        shortest: bool = False,
        **keywords: Unpack[Searching],
    ) -> Score:
        """Marks an answer, in any common notation. `None` is a missing one.

        With `extract`, the answer is free text, such as a language model's. With `shortest`, a
        longer answer is wrong. Letters are the way that the blank goes, unless `notation` is "tile".

        >>> score = Solver().score("1 2 3/4 0 6/7 5 8", "I think <answer>D L</answer>", extract=True)
        >>> score.valid, score.fault, score.first_detour, score.distance_left
        (False, 'not_at_goal', 2, 2)
        """
        engine = self._engine(keywords)
        text = None if answer is None else moves_text(answer)
        record = json.loads(engine.score(checked(puzzle, keywords), text, extract, shortest, keywords))
        return Score(**{field.name: record[field.name] for field in dataclasses.fields(Score)})

    def analyze(
        self,
        puzzle: Puzzle | Cells,
        *,
        space: bool = False,
        list: int | None = None,
        **keywords: Unpack[Searching],
    ) -> Analysis:
        """Finds the best first moves, and counts the shortest answers.

        `list` also gives so many of them. `space` also counts the positions, and finds the hardest.

        >>> analysis = Solver().analyze("8 6 7/2 5 4/3 0 1")
        >>> analysis.length, analysis.best_moves, analysis.answers
        (31, ['5', '3', '1'], '40')
        """
        engine = self._engine(keywords)
        record = json.loads(engine.analyze(checked(puzzle, keywords), space, list, keywords))
        return Analysis(
            **{field.name: record.get(field.name) for field in dataclasses.fields(Analysis)}
        )

    def generate(
        self,
        kind: str | None = None,
        *,
        like: Puzzle | Cells | None = None,
        count: int = 1,
        length: int | range | tuple[int, int] | str | None = None,
        seed: int | None = None,
        unique: bool = False,
        even: bool = False,
        distinct: bool = False,
        minimal: bool = False,
        walls: int = 0,
        stop_after: float | None = None,
        **keywords: Unpack[Searching],
    ) -> list[Puzzle]:
        """Makes the boards that `slidesolve generate` does, for the same seed and options.

        `kind` is a size such as "4x4", "klotski" or "rush-hour"; or give a board to be `like`.
        `length` is a number, a `range`, or the least and the most. `GaveUp` is raised if there are
        no such boards.

        >>> Solver().generate("2x3", length=12, seed=1)[0].size
        (2, 3)
        """
        engine = self._engine(keywords)
        if (kind is None) == (like is None):
            raise TypeError("give either a kind of board or `like`")
        order = {
            "count": count,
            "seed": seed,
            "lengths": least_and_most(length),
            "unique": unique,
            "even": even,
            "distinct": distinct,
            "minimal": minimal,
            "walls": walls,
            "stop_after": stop_after,
        }
        boards, missing = engine.generate(
            kind if like is None else checked(like, keywords), order, keywords
        )
        if missing:
            warnings.warn(missing, stacklevel=2)
        return [Puzzle._of(board) for board in boards]


def checked_limits(jobs: int | None, memory: int | None) -> tuple[int | None, int | None]:
    if jobs is not None and not 1 <= jobs <= 4096:
        raise ValueError("jobs is from 1 to 4096")
    if memory is not None and memory < 1 << 20:
        raise ValueError("memory is in bytes, and at least 1 << 20")
    return jobs, memory


def least_and_most(length: int | range | tuple[int, int] | str | None) -> tuple[int, int] | None:
    if length is None or isinstance(length, tuple):
        return length
    if isinstance(length, range):
        if length.step != 1:
            raise ValueError("a range of lengths has the step 1")
        return length.start, length.stop - 1
    least, _, most = str(length).partition("-")
    return int(least), int(most or least)


def each_board(boards: Iterable[Puzzle | Cells], keywords: Mapping[str, Any]) -> Iterator[object]:
    if isinstance(boards, str):
        raise TypeError("a batch is a list of boards; for one board use solve, and for a file read")
    if isinstance(boards, PuzzleFile):
        refuse_reading(keywords)
        return boards.boards()
    # A data frame would give the names of its columns.
    rows = boards.to_numpy() if hasattr(boards, "to_numpy") else boards
    return (unwrapped(board, keywords) for board in rows)


def results_of(records: list[_native.Record], keywords: Solving) -> list[Result]:
    return [Result(record, keywords.get("notation")) for record in records]


class Counter:
    """Shows how many boards are done, on one line of standard error."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._shown = time.monotonic()

    def __call__(self, done: int) -> None:
        if time.monotonic() - self._shown > 0.2:
            self._shown = time.monotonic()
            print(f"\r{done:,} of {self._total:,} boards", end="", file=sys.stderr, flush=True)

    def finish(self) -> None:
        print(f"\r{self._total:,} of {self._total:,} boards", file=sys.stderr)
