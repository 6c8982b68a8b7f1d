"""The keywords of the calls. Each is the command's option of that name; `None` is the default."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict


class Array(Protocol):
    def tolist(self) -> Any: ...


Cells: TypeAlias = str | Sequence[Any] | Array
Metric: TypeAlias = Literal["step", "line", "piece", "multi"]
Notation: TypeAlias = Literal["number", "blank", "tile", "signs"]


class Reading(TypedDict, total=False):
    goal: Cells | None
    size: str | int | tuple[int, int] | None
    rules: str | Sequence[str] | None
    match: Literal["label", "shape"] | None
    input_format: str | None


class Searching(Reading, total=False):
    metric: Metric | None
    notation: Notation | None
    timeout: float | None
    jobs: int | None
    memory: int | None


class Solving(Searching, total=False):
    effort: Literal["auto", "shortest", "quick", "short"] | None
    algorithm: Literal["auto", "bfs", "astar", "ida"] | None
    any: bool | None
    nodes: int | None
    deadline: float | None
