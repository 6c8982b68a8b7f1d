"""What the solver says of a board or of an answer. The attributes are the fields of its records."""

from __future__ import annotations

import copy
import dataclasses
import json
from typing import Any, Generic, TypeVar, cast, overload

from . import _native
from ._board import Puzzle
from ._keywords import Notation

T = TypeVar("T")


class Field(Generic[T]):
    """An attribute that is read from the record."""

    def __init__(self, meaning: str) -> None:
        self.__doc__ = meaning

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> Field[T]: ...
    @overload
    def __get__(self, result: Result, owner: type) -> T: ...
    def __get__(self, result: Result | None, owner: type) -> Field[T] | T:
        return self if result is None else cast(T, result._fields()[self._name])


class Result:
    """What came of one board. In a notebook it plays its answer."""

    __slots__ = ("_record", "_notation")

    status = Field[str]("solved, unsolvable, invalid, timeout, out_of_memory or failed")
    length = Field[int | None]("The moves in the answer")
    moves = Field[list[str] | None]("The answer")
    optimal = Field[bool | None]("Whether it is proven that no answer is shorter")
    lower_bound = Field[int | None]("No answer has fewer moves")
    metric = Field[str | None]("What counts as a move")
    error = Field[str | None]("Why the board is invalid, or was given up on")
    board = Field[str | None]("The puzzle on one line")
    id = Field[str | None]("The id that the board's text gave it")
    index = Field[int]("Its number in its batch, from 1")
    title = Field[str | None]("The title above the board")
    extra = Field[dict[str, Any] | None]("The other keys or columns of the board's record")
    algorithm = Field[str | None]("The search that found the answer")
    generated = Field[int]("The nodes that it took")
    seconds = Field[float]("The time that it took")

    def __init__(self, record: _native.Record | dict[str, Any], notation: Notation | None) -> None:
        self._record = record
        self._notation = notation

    def _fields(self) -> dict[str, Any]:
        # Decoding takes longer than a small board does, so it waits until a field is wanted.
        record = self._record
        fields: dict[str, Any] = record if isinstance(record, dict) else json.loads(record.json())
        self._record = fields
        return fields

    def to_dict(self) -> dict[str, Any]:
        """The record that `slidesolve solve --format jsonl` writes."""
        return copy.deepcopy(self._fields())

    def states(self) -> list[Puzzle]:
        """Every puzzle along the answer, from the start to the goal; none if there is no answer."""
        if self.moves is None:
            return []
        boards = self._start().states(" ".join(self.moves), {"notation": self._notation})
        return [Puzzle._of(board) for board in boards]

    def __repr__(self) -> str:
        if self.moves is None:
            return f"<Result {self.status}{f': {self.error}' if self.error else ''}>"
        shown = " ".join(self.moves[:12]) + (" ..." if len(self.moves) > 12 else "")
        proof = "shortest" if self.optimal else f"at least {self.lower_bound}"
        return f"<Result solved in {self.length} ({proof}): {shown}>"

    def _repr_svg_(self) -> str | None:
        if self.board is None or self.moves is None:
            return None
        return self._start().svg(" ".join(self.moves), {"notation": self._notation})

    def _start(self) -> _native.Board:
        record = {"version": 1, "board": self.board, "metric": self.metric}
        return _native.Board(json.dumps(record), {})

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._fields(), self._notation)


@dataclasses.dataclass(frozen=True)
class Score:
    """The marks for one answer, as `slidesolve verify --score` gives them."""

    valid: bool
    fault: str | None
    length: int | None
    shortest: int | None
    excess: int | None
    first_bad_move: int | None
    distance_left: int | None
    first_detour: int | None
    error: str | None
    extracted: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Its fields by name."""
        return dataclasses.asdict(self)


@dataclasses.dataclass(frozen=True)
class Analysis:
    """What `slidesolve analyze` finds. `answers` counts the shortest answers, in decimal."""

    status: str
    length: int | None
    metric: str | None
    best_moves: list[str] | None
    answers: str | None
    shortest_answers: list[list[str]] | None
    positions: int | None
    hardest: str | None
    hardest_length: int | None
    board: str | None
    error: str | None

    def to_dict(self) -> dict[str, Any]:
        """Its fields by name."""
        return dataclasses.asdict(self)


Fields = TypeVar("Fields", Score, Analysis)


def from_records(kind: type[Fields], lines: list[str]) -> list[Fields]:
    names = [field.name for field in dataclasses.fields(kind)]
    return [kind(*map(json.loads(line).get, names)) for line in lines]
