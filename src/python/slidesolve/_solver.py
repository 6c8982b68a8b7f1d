"""The solver and its calls."""

from __future__ import annotations

import itertools
import os
import sys
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias, cast

from . import _native
from ._batches import Boards, batches, each_board
from ._board import Puzzle, checked, is_missing, moves_text
from ._keywords import Answer, Booleans, Cells, Integers, Searching, Solving, Unpack
from ._records import Analysis, Result, Score, from_records

# `solve_each` takes more boards at a time while they take less than this many seconds.
QUICK_BATCH = 0.25
BATCH_SIZES = (16, 4096)

Limits: TypeAlias = tuple[int | None, int | None]
Lengths: TypeAlias = int | str | tuple[int, int] | Iterable[int]
Analyses: TypeAlias = list[Analysis]


class Solver:
    """Solves puzzles on `jobs` threads in `memory` bytes, and keeps its tables between calls.

    The defaults are all the cores and three quarters of the free memory. Any number of threads may
    share a solver. A call's own `jobs` or `memory` gives it a second solver, which is kept until a
    call asks for other limits.
    """

    def __init__(self, jobs: int | None = None, memory: float | str | None = None) -> None:
        self._limits = checked_limits(jobs, memory)
        # By whether the limits are the solver's own: the process, the limits and their engine.
        self._engines: dict[bool, tuple[int, Limits, _native.Engine]] = {}

    def __repr__(self) -> str:
        return "Solver(jobs={}, memory={})".format(*self._limits)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solver, self._limits

    def _take_limits(self, keywords: Mapping[str, Any]) -> Limits:
        """Takes `jobs` and `memory` out of the keywords."""
        if "jobs" not in keywords and "memory" not in keywords:
            return self._limits
        given = cast(dict[str, Any], keywords)
        jobs, memory = checked_limits(given.pop("jobs", None), given.pop("memory", None))
        return jobs or self._limits[0], memory or self._limits[1]

    def _engine_for(self, limits: Limits) -> _native.Engine:
        is_own = limits == self._limits
        kept = self._engines.get(is_own)
        # A forked child has none of its parent's threads, so it needs an engine of its own.
        if kept is None or kept[0] != os.getpid() or kept[1] != limits:
            kept = self._engines[is_own] = (os.getpid(), limits, _native.Engine(*limits))
        return kept[2]

    def _engine(self, keywords: Mapping[str, Any]) -> _native.Engine:
        return self._engine_for(self._take_limits(keywords))

    def solve(self, puzzle: Puzzle | Cells, **keywords: Unpack[Solving]) -> Result:
        """Solves one puzzle. A bad board raises `PuzzleError`.

        Keywords:
            goal, size, rules, match, input_format: how to read a board that is not a `Puzzle`.
            metric: what counts as a move: "step", "line", "piece" or "multi".
            notation: how moves are written: "number", "blank", "tile" or "signs".
            effort: "auto", "shortest", "quick" or "short".
            timeout: the time after which to give up.
            deadline: the time after which to take the best answer so far.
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
        boards: Boards,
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
        parts = list(batches(boards, keywords))
        counter = Counter(sum(map(len, parts))) if progress else None
        results: list[Result] = []
        for batch in parts:
            results += results_of(engine.solve_all(batch, counter, keywords), keywords)
            if counter:
                counter.before = len(results)
        if counter:
            counter.finish()
        return results

    def solve_each(self, boards: Boards, **keywords: Unpack[Solving]) -> Iterator[Result]:
        """Like `solve_all`, but takes the boards only a little ahead of the results.

        >>> endless = itertools.repeat("1 2/0 3")
        >>> next(Solver().solve_each(endless)).moves
        ['3']
        """
        limits = self._take_limits(keywords)
        waiting = each_board(boards, keywords)
        done = 0
        size = 1
        while True:
            taken, failure = take(waiting, size)
            began = time.monotonic()
            batch = _native.Batch(taken, done, keywords)
            records = self._engine_for(limits).solve_all(batch, None, keywords) if taken else []
            is_quick = size < BATCH_SIZES[0] or time.monotonic() - began < QUICK_BATCH
            yield from results_of(records, keywords)
            if failure:
                raise failure
            if len(taken) < size:
                return
            done += size
            size = min(2 * size, BATCH_SIZES[1]) if is_quick else size

    def lengths(self, array: Boards, **keywords: Unpack[Solving]) -> Integers:
        """The shortest length of each board: -1 if it is unsolvable. It needs numpy.

        The boards are an array with one in each row, a three-dimensional array, a data frame, or a
        list of puzzles or texts. An invalid board raises `PuzzleError`, and one that is given up on
        `GaveUp`. So does a length that is not proven, unless `effort`, `nodes` or `deadline` asks
        for less. The keywords are those of `solve`.

        >>> Solver().lengths([[1, 2, 0, 3], [2, 1, 3, 0]]).tolist()
        [1, -1]
        """
        import numpy as np

        engine = self._engine(keywords)
        lengths = bytearray()
        for batch in batches(as_array(array), keywords):
            lengths += engine.lengths(batch, keywords)
        return np.frombuffer(lengths, np.int64)

    def best_moves(self, boards: Boards, **keywords: Unpack[Searching]) -> Booleans:
        """For each board, whether the blank's U, D, L and R begin a shortest answer. It needs numpy.

        A board that is solved or unsolvable has none. Boards and errors are as for `lengths`.

        >>> Solver().best_moves([[1, 2, 0, 3]]).tolist()
        [[False, False, False, True]]
        """
        import numpy as np

        engine = self._engine(keywords)
        masks = bytearray()
        for batch in batches(as_array(boards), keywords):
            masks += engine.best_moves(batch, keywords)
        return np.frombuffer(masks, np.bool_).reshape(-1, 4)

    def states_all(self, boards: Boards, **keywords: Unpack[Solving]) -> list[Puzzle]:
        """Every puzzle along each board's first shortest answer, one answer after another.

        An unsolvable board has none. Boards and errors are as for `lengths`.

        >>> Solver().states_all(["1 2/0 3"])
        [Puzzle('1 2/0 3'), Puzzle('1 2/3 0')]
        """
        engine = self._engine(keywords)
        paths = (engine.states(batch, keywords) for batch in batches(boards, keywords))
        return list(map(Puzzle._of, itertools.chain.from_iterable(paths)))

    def score(
        self,
        puzzle: Puzzle | Cells,
        answer: Answer,
        *,
        extract: bool = False,
        shortest: bool = False,
        **keywords: Unpack[Searching],
    ) -> Score:
        """Marks an answer, in any common notation. `None` or NaN is a missing one.

        With `extract`, the answer is free text, such as a language model's. With `shortest`, a
        longer answer is wrong. Letters are the way that the blank goes, unless `notation` is "tile".

        >>> score = Solver().score("1 2 3/4 0 6/7 5 8", "I think <answer>D L</answer>", extract=True)
        >>> score.valid, score.fault, score.first_detour, score.distance_left
        (False, 'not_at_goal', 2, 2)
        """
        engine = self._engine(keywords)
        batch = _native.Batch([checked(puzzle, keywords)], 0, keywords)
        lines = engine.score(batch, [answer_text(answer)], extract, shortest, keywords)
        return from_records(Score, lines)[0]

    def score_all(
        self,
        boards: Boards,
        answers: Iterable[Answer],
        *,
        extract: bool = False,
        shortest: bool = False,
        **keywords: Unpack[Searching],
    ) -> list[Score]:
        """Like `score`, across the cores, with an answer for each board.

        The score for a bad board is not valid, and has an `error` but no `fault`.

        >>> [score.fault for score in Solver().score_all(["1 2/0 3"] * 3, ["R", "L", None])]
        [None, 'illegal_move', 'missing']
        """
        engine = self._engine(keywords)
        if isinstance(answers, str) or hasattr(answers, "columns"):
            raise TypeError("the answers are a list or a column, with one for each board")
        parts = list(batches(boards, keywords))
        texts = list(map(answer_text, list(answers)))
        if (count := sum(map(len, parts))) != len(texts):
            raise ValueError(f"there are {count} boards, but {len(texts)} answers")
        lines: list[str] = []
        for batch in parts:
            own = texts[len(lines) : len(lines) + len(batch)]
            lines += engine.score(batch, own, extract, shortest, keywords)
        return from_records(Score, lines)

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
        batch = _native.Batch([checked(puzzle, keywords)], 0, keywords)
        return from_records(Analysis, engine.analyze(batch, space, list, keywords))[0]

    def analyze_all(
        self,
        boards: Boards,
        *,
        space: bool = False,
        list: int | None = None,
        **keywords: Unpack[Searching],
    ) -> Analyses:
        """Like `analyze`, across the cores. A bad board has the status "invalid"."""
        engine = self._engine(keywords)
        parts = (engine.analyze(part, space, list, keywords) for part in batches(boards, keywords))
        return from_records(Analysis, [*itertools.chain.from_iterable(parts)])

    def generate(
        self,
        kind: str | tuple[int, int] | None = None,
        *,
        like: Puzzle | Cells | None = None,
        count: int = 1,
        length: Lengths | None = None,
        seed: int | None = None,
        unique: bool = False,
        even: bool = False,
        distinct: bool = False,
        minimal: bool = False,
        unsolvable: bool = False,
        exclude: Boards | None = None,
        walls: int = 0,
        stop_after: float | str | None = None,
        **keywords: Unpack[Searching],
    ) -> list[Puzzle]:
        """Makes the boards that `slidesolve generate` does, for the same seed and options.

        `kind` is a size such as "4x4", "klotski" or "rush-hour"; or give a board to be `like`.
        `length` is a number, a list or `range` of them, or a tuple of the least and the most. None
        of the boards in `exclude` is made. `GaveUp` is raised if there are no such boards, and a
        warning says which lengths fall short.

        >>> Solver().generate("2x3", length=12, seed=1)[0].size
        (2, 3)
        """
        engine = self._engine(keywords)
        if (kind is None) == (like is None):
            raise TypeError("give either a kind of board or `like`")
        # The rows of a flat array have the shape of the boards that are made.
        is_flat = len(getattr(exclude, "shape", ())) == 2 and kind not in ("klotski", "rush-hour")
        excluded = [] if exclude is None else batches(exclude, {"size": kind if is_flat else None})
        order = {
            "kind": kind if like is None else checked(like, keywords),
            "count": count,
            "seed": seed,
            "lengths": None if length is None else lengths_text(length),
            "unique": unique,
            "even": even,
            "distinct": distinct,
            "minimal": minimal,
            "unsolvable": unsolvable,
            "exclude": list(excluded),
            "walls": walls,
            "stop_after": stop_after,
        }
        boards, missing = engine.generate(order, keywords)
        if missing:
            warnings.warn(missing, stacklevel=2)
        return [Puzzle._of(board) for board in boards]


def checked_limits(jobs: int | None, memory: float | str | None) -> Limits:
    if jobs is not None and not 1 <= jobs <= 4096:
        raise ValueError("jobs is from 1 to 4096")
    return jobs, None if memory is None else _native.memory_bytes(memory)


def lengths_text(length: Lengths) -> str:
    """As the command's `--length` has it."""
    if isinstance(length, str):
        return length
    if isinstance(length, range) and length.step == 1:
        return f"{length.start}-{length.stop - 1}"
    if isinstance(length, tuple) and len(length) == 2:
        return "{}-{}".format(*length)
    return ",".join(map(str, list(length))) if isinstance(length, Iterable) else str(length)


def answer_text(answer: Answer) -> str | None:
    return None if is_missing(answer) else moves_text(answer)


def as_array(boards: Boards) -> Boards:
    """Lists of numbers are read far sooner as one array."""
    import numpy as np

    if not isinstance(boards, list | tuple) or not boards:
        return boards
    if not all(isinstance(board, list | tuple | np.ndarray) for board in boards):
        return boards
    try:
        array = np.asarray(boards)
    except ValueError:
        return boards
    return array if array.dtype.kind in "iuf" else boards


def take(boards: Iterator[object], count: int) -> tuple[list[object], Exception | None]:
    """The next boards, and what they then raised. Their results are due before that is."""
    taken: list[object] = []
    try:
        taken.extend(itertools.islice(boards, count))
    except Exception as failure:
        return taken, failure
    return taken, None


def results_of(records: list[_native.Record], keywords: Solving) -> list[Result]:
    return [Result(record, keywords.get("notation")) for record in records]


class Counter:
    """Shows how many boards are done, on one line of standard error."""

    def __init__(self, total: int) -> None:
        self._total = total
        # The boards of the earlier batches.
        self.before = 0
        self._shown = time.monotonic()

    def __call__(self, done: int) -> None:
        if time.monotonic() - self._shown > 0.2:
            self._shown = time.monotonic()
            print(
                f"\r{self.before + done:,} of {self._total:,} boards",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def finish(self) -> None:
        print(f"\r{self._total:,} of {self._total:,} boards", file=sys.stderr)
