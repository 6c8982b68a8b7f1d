"""The values that stand for many boards: lists, arrays, data frames and files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any, TypeAlias

from . import _native
from ._board import Puzzle, record_text, refuse_reading, unwrapped
from ._files import PuzzleFile
from ._keywords import AnyArray, Array, Cells, Frame
from ._native import PuzzleError

Boards: TypeAlias = Iterable[Puzzle | Cells] | Array | Frame

# An array is copied this many cells at a time.
CELLS_A_BATCH = 1 << 19


def rows_of(frame: Any) -> Any:
    """A data frame's rows: its one column, or records if its columns have names, or else cells."""
    names = list(frame.columns)
    if len(names) == 1:
        return frame[names[0]].to_list()
    stems = {re.sub(r"\d+", "", str(name)) for name in names}
    if len(stems) > 1:
        columns = [frame[name].to_list() for name in names]
        rows = zip(*columns, strict=True)
        records = [record_text(dict(zip(names, row, strict=True))) for row in rows]
        has_board_column = "board" in (str(name).lower() for name in names)
        if has_board_column or any(not _native.Board(text, {}).error() for text in records[:100]):
            return records
    cells = frame.to_numpy()
    try:
        # pandas' nullable integers come as objects.
        return frame.to_numpy(float, na_value=0) if cells.dtype == object else cells
    except (TypeError, ValueError):
        return cells


def each_board(boards: Any, keywords: Mapping[str, Any]) -> Iterator[object]:
    """What the native reader takes for each board."""
    if isinstance(boards, str | Puzzle | Mapping):
        raise TypeError("a batch is a list of boards; for one board use solve, and for a file read")
    if isinstance(boards, PuzzleFile):
        refuse_reading(keywords)
        return boards.boards()
    rows = rows_of(boards) if hasattr(boards, "columns") else boards
    return (unwrapped(board, keywords) for board in rows)


def batches(boards: Any, keywords: Mapping[str, Any]) -> Iterator[_native.Batch]:
    """All the boards, in order, in one batch or several."""
    if hasattr(boards, "columns"):
        boards = rows_of(boards)
    if len(getattr(boards, "shape", ())) > 1:
        import numpy as np

        boards = np.asarray(boards)
        if boards.dtype.kind in "iuf":
            yield from array_batches(boards, keywords)
            return
    if isinstance(boards, Sized) and not isinstance(boards, str | Mapping):
        # `list` refuses a vast range at once, where a loop would fill the memory.
        boards = list(boards)  # type: ignore[call-overload]
    yield _native.Batch(list(each_board(boards, keywords)), 0, keywords)


def array_batches(boards: AnyArray, keywords: Mapping[str, Any]) -> Iterator[_native.Batch]:
    import numpy as np

    if boards.ndim > 3 or 0 in boards.shape[1:]:
        raise PuzzleError(f"an array of boards has 2 or 3 dimensions, not the shape {boards.shape}")
    if boards.ndim == 3:
        keywords = {**keywords, "size": boards.shape[1:]}
    cells = int(np.prod(boards.shape[1:]))
    step = max(CELLS_A_BATCH // cells, 1)
    for first in range(0, len(boards), step):
        rows = boards[first : first + step]
        # A plain cast would cut off fractions and wrap large values, so the reader sees those.
        is_sound = cells <= CELLS_A_BATCH and -1 <= float(rows.min()) <= float(rows.max()) <= cells
        if is_sound and (rows.dtype.kind != "f" or (rows == np.floor(rows)).all()):
            yield _native.Batch.of_rows(rows.astype(np.int32).tobytes(), cells, first, keywords)
        else:
            yield _native.Batch(list(rows), first, keywords)
