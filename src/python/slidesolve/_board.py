"""Puzzles, and reading them from files."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._keywords import Cells, Metric, Notation, Reading
from ._native import PuzzleError

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzle:
    """A board of tiles or blocks with its goal. It never changes.

    `board` is text in any form that the command reads, a flat or nested sequence, or an array.
    `goal` is "last", "first", "spiral" or a board. `size` gives a flat board its shape, and `rules`
    are those for blocks, such as "cars". A bad board raises `PuzzleError`.

    >>> puzzle = Puzzle([1, 2, 3, 4, 0, 5], size=(2, 3))
    >>> puzzle.legal_moves()
    ['2', '4', '5']
    >>> puzzle.apply("5")
    Puzzle('1 2 3/4 5 0')
    """

    __slots__ = ("_board",)
    _board: _native.Board

    def __init__(
        self,
        board: Puzzle | Cells,
        goal: Cells | None = None,
        size: str | int | tuple[int, int] | None = None,
        rules: str | Sequence[str] | None = None,
        *,
        match: Literal["label", "shape"] | None = None,
    ) -> None:
        self._board = checked(board, {"goal": goal, "size": size, "rules": rules, "match": match})

    @classmethod
    def _of(cls, board: _native.Board) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._board = board
        return puzzle

    @property
    def id(self) -> str | None:
        """The id that its text gave it."""
        return self._board.id()

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._board.size()

    @property
    def is_solved(self) -> bool:
        """Whether the pieces stand as the goal wants them."""
        return self._board.is_solved()

    def legal_moves(
        self, metric: Metric | None = None, notation: Notation | None = None
    ) -> list[str]:
        """Every move that `metric` allows, in the order that breaks ties between answers."""
        return self._board.legal_moves({"metric": metric, "notation": notation})

    def apply(
        self,
        move: str | int | Iterable[str | int],
        metric: Metric | None = None,
        notation: Notation | None = None,
    ) -> Puzzle:
        """The puzzle after a move, or after several. An illegal one raises `PuzzleError`.

        Letters are the way that the blank goes, unless `notation` is "tile".

        >>> Puzzle("A./.. -> ../.A").apply(["A:R", "A:D"]).is_solved
        True
        """
        return self._of(
            self._board.after(moves_text(move), {"metric": metric, "notation": notation})
        )

    def __str__(self) -> str:
        return self._board.text()

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self._board.svg("", {})

    def __eq__(self, other: object) -> bool:
        return self._board.is_same(other._board) if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return self._board.digest()

    def __reduce__(self) -> tuple[Any, ...]:
        record = {"id": self.id, "board": str(self), "metric": self._board.metric()}
        return Puzzle, (json.dumps(record),)


def moves_text(moves: object) -> str:
    if isinstance(moves, Iterable) and not isinstance(moves, str):
        return " ".join(map(str, moves))
    return str(moves)


def unwrapped(board: Puzzle | Cells, keywords: Mapping[str, Any]) -> object:
    """What the native reader takes."""
    if not isinstance(board, Puzzle):
        return board
    refuse_reading(keywords)
    return board._board


def refuse_reading(keywords: Mapping[str, Any]) -> None:
    """A puzzle has its goal already, and another must not be passed over in silence."""
    for name in ("goal", "rules", "match"):
        if keywords.get(name) is not None:
            raise TypeError(f"a Puzzle has been read already: give `{name}` to Puzzle or to read")


def checked(board: Puzzle | Cells, keywords: Mapping[str, Any]) -> _native.Board:
    native = _native.Board(unwrapped(board, keywords), keywords)
    if error := native.error():
        line, cause = error
        raise PuzzleError(f"line {line}: {cause}" if line > 1 else cause)
    return native


class PuzzleFile(Iterator[Puzzle]):
    """The puzzles of a file. After a bad board has raised `PuzzleError`, it can go on."""

    def __init__(self, path: str | os.PathLike[str], keywords: Reading) -> None:
        self._path = os.fspath(path)
        self._boards = _native.Boards(self._path, dict(keywords))

    def boards(self) -> Iterator[_native.Board]:
        return iter(self._boards.take, None)

    def __next__(self) -> Puzzle:
        board = next(self.boards())
        if error := board.error():
            raise PuzzleError(f"{self._path}:{error[0]}: {error[1]}")
        return Puzzle._of(board)


def read(path: str | os.PathLike[str], **keywords: Unpack[Reading]) -> Iterator[Puzzle]:
    """The puzzles of a file in any form that the command reads, one at a time.

    A bad board raises `PuzzleError`, with its file and line. Given straight to `solve_all` or
    `solve_each`, it gets the status "invalid" instead. The keywords are `goal`, `size`, `rules`,
    `match` and `input_format`.
    """
    return PuzzleFile(path, keywords)
