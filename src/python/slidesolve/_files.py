"""Reading puzzles from a file."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterator

from . import _native
from ._board import Puzzle
from ._keywords import Reading, Unpack
from ._native import PuzzleError


class FileBytes:
    """The bytes of a file, from a place of its own: a forked child shares the system's."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._is_positioned = self._file.seekable() and hasattr(os, "pread")
        self._offset = 0
        self._process = os.getpid()

    def read(self, size: int) -> bytes:
        if self._is_positioned:
            data = os.pread(self._file.fileno(), size, self._offset)
            self._offset += len(data)
            return data
        if os.getpid() != self._process:
            raise RuntimeError(
                "a pipe cannot be read on both sides of a fork: boards would be lost"
            )
        return self._file.read(size)


class PuzzleFile(Iterator[Puzzle]):
    """The puzzles of a file. After a bad board has raised `PuzzleError`, it can go on."""

    def __init__(self, path: str | os.PathLike[str], keywords: Reading) -> None:
        self._path = os.fspath(path)
        self._boards = _native.Boards(FileBytes(self._path).read, dict(keywords))
        self._is_cut_short = False

    def _take(self) -> _native.Board | None:
        if self._is_cut_short:
            raise RuntimeError(f"reading {self._path} was cut short, and cannot go on")
        try:
            return self._boards.take()
        except BaseException:
            self._is_cut_short = True
            raise

    def boards(self) -> Iterator[_native.Board]:
        return iter(self._take, None)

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
