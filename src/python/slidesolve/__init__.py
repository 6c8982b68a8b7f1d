"""Shortest answers to sliding puzzles: numbered tiles, Klotski, Rush Hour and blocks of any shape.

>>> import slidesolve
>>> result = slidesolve.solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]], notation="blank")
>>> result.length, result.moves, result.optimal
(2, ['D', 'R'], True)

Keywords are the command's options, attributes are the fields of its records, and moves are its
strings. Times are seconds, or texts such as "500ms". The functions share one `Solver`.
"""

from ._board import Piece, Puzzle
from ._files import read
from ._native import GaveUp, PuzzleError, __version__
from ._records import Analysis, Result, Score
from ._solver import Solver

__all__ = [
    "Analysis",
    "GaveUp",
    "Piece",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Score",
    "Solver",
    "__version__",
    "analyze",
    "analyze_all",
    "best_moves",
    "generate",
    "lengths",
    "read",
    "score",
    "score_all",
    "solve",
    "solve_all",
    "solve_each",
    "states_all",
]

_shared = Solver()
analyze = _shared.analyze
analyze_all = _shared.analyze_all
best_moves = _shared.best_moves
generate = _shared.generate
lengths = _shared.lengths
score = _shared.score
score_all = _shared.score_all
solve = _shared.solve
solve_all = _shared.solve_all
solve_each = _shared.solve_each
states_all = _shared.states_all
