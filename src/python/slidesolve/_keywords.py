"""The keywords of the calls. Each is the command's option of that name; `None` is the default."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

# numpy is optional, and slow to import, so only type checkers see its names.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    AnyArray: TypeAlias = NDArray[Any]
    Integers: TypeAlias = NDArray[np.int64]
    Booleans: TypeAlias = NDArray[np.bool_]
else:
    AnyArray = Integers = Booleans = Any


class Array(Protocol):
    def tolist(self) -> Any: ...


class Frame(Protocol):
    def to_numpy(self) -> Any: ...


Cells: TypeAlias = str | Sequence[Any] | Mapping[str, Any] | Array | Frame
Answer: TypeAlias = str | float | Iterable[str | int] | None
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
    timeout: float | str | None
    jobs: int | None
    memory: float | str | None


class Solving(Searching, total=False):
    effort: Literal["auto", "shortest", "quick", "short"] | None
    algorithm: Literal["auto", "bfs", "astar", "ida"] | None
    any: bool | None
    nodes: float | str | None
    deadline: float | str | None
