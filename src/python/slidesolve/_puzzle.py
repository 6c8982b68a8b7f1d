"""Opens pickles that call `slidesolve._puzzle.Puzzle`. Their text is a record with no version."""

import json

from . import _board


def Puzzle(record: str) -> _board.Puzzle:
    """The puzzle with the meaning that it was pickled with."""
    return _board.Puzzle(json.dumps({**json.loads(record), "version": 1}))
