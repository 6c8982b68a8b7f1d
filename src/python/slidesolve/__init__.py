"""Shortest answers to sliding puzzles: numbered tiles, Klotski, Rush Hour and blocks of any shape.

>>> import slidesolve
>>> result = slidesolve.solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]], notation="blank")
>>> result.length, result.moves, result.optimal
(2, ['D', 'R'], True)

Keywords are the command's options, attributes are the fields of its records, and moves are its
strings. Times are seconds. The functions share one `Solver`.
"""

from ._board import Puzzle, read
from ._native import GaveUp, PuzzleError
from ._records import Analysis, Result, Score
from ._solver import Solver

__all__ = [
    "Analysis",
    "GaveUp",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Score",
    "Solver",
    "analyze",
    "generate",
    "lengths",
    "read",
    "score",
    "solve",
    "solve_all",
    "solve_each",
]

_shared = Solver()
analyze = _shared.analyze
generate = _shared.generate
lengths = _shared.lengths
score = _shared.score
solve = _shared.solve
solve_all = _shared.solve_all
solve_each = _shared.solve_each
