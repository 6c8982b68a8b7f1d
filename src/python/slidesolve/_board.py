"""A puzzle, and the values that stand for one."""

from __future__ import annotations

import json
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from . import _native
from ._keywords import AnyArray, Cells, Metric, Notation
from ._native import PuzzleError


class Piece(NamedTuple):
    """A block or a tile. Each cell is a row and a column, from 0."""

    label: str
    cells: list[tuple[int, int]]


class Puzzle:
    """A board of tiles or blocks with its goal. It never changes.

    `board` is text in any form that the command reads, a flat or nested sequence, an array, a data
    frame of its cells, or a record as a dictionary.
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

    @property
    def goal(self) -> Puzzle | None:
        """The solved puzzle, or `None` if the goal leaves some piece free to stand anywhere."""
        solved = self._board.goal()
        return None if solved is None else self._of(solved)

    @property
    def pieces(self) -> list[Piece]:
        """Its blocks or tiles, in reading order."""
        return [Piece(*piece) for piece in self._board.pieces()]

    @property
    def grid(self) -> str:
        """The start as plain text, a row a line, as for a prompt.

        >>> print(Puzzle("1 2/0 3").grid)
        1 2
        0 3
        """
        cells = self._board.cells()
        columns = self.size[1]
        are_letters = all(len(cell) == 1 and not cell.isdigit() for cell in cells)
        rows = (cells[first : first + columns] for first in range(0, len(cells), columns))
        return "\n".join(("" if are_letters else " ").join(row) for row in rows)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> AnyArray:
        """Its rows and columns: tiles with 0 for the blank, or labels with "." for an empty cell."""
        import numpy as np

        if copy is False:
            raise ValueError("a puzzle becomes an array only as a copy")
        return np.array(self._board.tiles() or self._board.cells(), dtype).reshape(self.size)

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
        # `list` refuses a vast range at once, where a loop would fill the memory.
        return " ".join(map(moves_text, list(moves)))
    # A column of numbers that has gaps holds floats.
    return str(int(moves) if isinstance(moves, float) and moves.is_integer() else moves)


def is_missing(value: object) -> bool:
    """Whether it is `None`, NaN, or pandas' NA."""
    if value is None or type(value).__name__ == "NAType":
        return True
    return isinstance(value, numbers.Real) and bool(value != value)


def record_text(record: Mapping[str, Any]) -> str:
    def plain(value: Any) -> object:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    fields = {str(name): None if is_missing(value) else value for name, value in record.items()}
    return json.dumps(fields, default=plain)


def unwrapped(board: Puzzle | Cells, keywords: Mapping[str, Any]) -> object:
    """What the native reader takes."""
    if not isinstance(board, Puzzle):
        return record_text(board) if isinstance(board, dict) else board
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
