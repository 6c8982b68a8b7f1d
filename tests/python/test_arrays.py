"""Arrays and data frames, in and out."""

import inspect
import typing

import numpy as np
import pandas as pd
import pytest
import slidesolve
from slidesolve import Puzzle

EASY = "1 2 3/4 0 6/7 5 8"
KLOTSKI = "ABBC/ABBC/DEEF/DGHF/I..J"


def test_a_puzzle_gives_its_cells_its_goal_and_its_pieces():
    puzzle = Puzzle("1 2 3/0 4 5", goal="first")
    assert np.asarray(puzzle).tolist() == [[1, 2, 3], [0, 4, 5]]
    assert np.asarray([puzzle, puzzle.goal], np.uint8)[1].tolist() == [[0, 1, 2], [3, 4, 5]]
    assert puzzle.goal.is_solved and Puzzle(puzzle.grid, goal="first") == puzzle
    blocks = Puzzle(KLOTSKI)
    assert blocks.goal is None and blocks.grid == KLOTSKI.replace("/", "\n")
    assert blocks.pieces[0] == slidesolve.Piece("A", [(0, 0), (1, 0)])
    assert Puzzle("AAB/... -> ..B/AA.").goal.grid == "..B\nAA."


@pytest.mark.parametrize(
    "board, keywords",
    [
        (EASY, {"notation": "tile"}),
        ("1 2 3/0 4 5", {"metric": "multi"}),
        (KLOTSKI, {"metric": "piece"}),
    ],
)
def test_each_state_is_one_move_nearer(board, keywords):
    result = slidesolve.solve(board, **keywords)
    states = result.states()
    assert states[0] == Puzzle(board) and states == slidesolve.states_all([board], **keywords)
    assert slidesolve.lengths(states).tolist() == list(range(result.length, -1, -1))
    assert slidesolve.solve("2 1/3 0").states() == []


def test_a_batch_has_many_forms():
    puzzles = slidesolve.generate((3, 3), count=6, length=[4, 9, 11], even=True, seed=1)
    rows = np.asarray(puzzles).reshape(6, 9)
    texts = list(map(str, puzzles))
    named = pd.DataFrame(rows).add_prefix("t")
    for boards in [
        puzzles,
        texts,
        pd.Series(puzzles),
        pd.DataFrame({"line": texts}),
        pd.DataFrame({"id": range(6), "board": puzzles, "note": [None, 1.5] * 3}),
        pd.DataFrame(rows).astype("Int64"),
        named,
        named.assign(id=range(6), length=7),
        np.where(rows == 0, np.nan, rows),
        rows.astype(np.longdouble),
    ]:
        assert slidesolve.lengths(boards).tolist() == [4, 4, 9, 9, 11, 11]
        assert [Puzzle(result.board) for result in slidesolve.solve_all(boards)] == puzzles
    assert slidesolve.lengths([]).shape == (0,) and slidesolve.best_moves([]).shape == (0, 4)
    with pytest.raises(MemoryError):
        slidesolve.solve_all(range(10**15))


def test_best_moves_are_those_that_bring_the_goal_nearer():
    puzzles = slidesolve.generate("3x4", count=40, length=range(0, 25), goal="spiral", seed=2)
    masks = slidesolve.best_moves(puzzles)
    analyses = slidesolve.analyze_all(puzzles, notation="blank")
    for puzzle, mask, analysis in zip(puzzles, masks, analyses, strict=True):
        legal = puzzle.legal_moves(notation="blank")
        after = slidesolve.lengths([puzzle.apply(way) for way in legal])
        nearer = {way for way, left in zip(legal, after, strict=True) if left < analysis.length}
        assert set(np.array(list("UDLR"))[mask]) == nearer == set(analysis.best_moves)
    assert not slidesolve.best_moves([[2, 1, 3, 0]]).any()
    assert slidesolve.analyze_all(["1 1/0 3"])[0].status == "invalid"
    with pytest.raises(slidesolve.PuzzleError, match="one blank"):
        slidesolve.best_moves([KLOTSKI])


def test_every_reply_gets_a_score():
    replies = pd.Series(["Answer: D R", "\ud83d Answer: 5 8", float("nan"), pd.NA, -1.0, "D R"])
    scores = slidesolve.score_all([EASY] * 5 + ["1 1/0 3"], replies, extract=True)
    faults = [None, None, "missing", "missing", "wrong_verdict", None]
    assert [score.fault for score in scores] == faults
    assert (scores[1].extracted, scores[5].valid) == ("5 8", False)
    with pytest.raises(ValueError, match="2 boards, but 1 answers"):
        slidesolve.score_all([EASY] * 2, ["D R"])


def test_generate_excludes_boards_and_makes_unsolvable_ones():
    ten = slidesolve.generate("2x3", count=350, unique=True, seed=1)
    for excluded in [ten, np.asarray(ten), np.asarray(ten).reshape(-1, 6)]:
        rest = slidesolve.generate("2x3", count=10, unique=True, exclude=excluded)
        assert len({*ten, *rest}) == 360
    assert slidesolve.lengths(slidesolve.generate("4x4", unsolvable=True)).tolist() == [-1]
    with pytest.warns(UserWarning, match="length 1:"):
        slidesolve.generate("3x3", count=20, length=[1, 9], even=True, unique=True)


def test_amounts_take_the_commands_spellings():
    assert repr(slidesolve.Solver(memory="64M")) == repr(slidesolve.Solver(memory=2.0**26))
    assert slidesolve.solve(EASY, nodes="50k", timeout="5s", memory=1e8).length == 2
    assert slidesolve.solve(EASY, nodes=1e6).length == 2
    with pytest.raises(ValueError, match="512M"):
        slidesolve.Solver(memory="lots")


def test_the_annotations_can_be_evaluated():
    public = [getattr(slidesolve, name) for name in slidesolve.__all__]
    methods = inspect.getmembers(Puzzle, inspect.isfunction)
    for call in [*filter(inspect.isroutine, public), *dict(methods).values()]:
        assert "return" in typing.get_type_hints(call)
