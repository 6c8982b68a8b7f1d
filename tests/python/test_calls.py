import itertools
import json
import pathlib
import pickle
import re
import subprocess

import numpy as np
import pandas as pd
import pytest
import slidesolve
from slidesolve import Puzzle, PuzzleError

EASY = "1 2 3/4 0 6/7 5 8"
ROWS = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
KLOTSKI = "ABBC/ABBC/DEEF/DGHF/I..J"


def command(*arguments, stdin=""):
    return subprocess.run(["slidesolve", *arguments], input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize(
    "board",
    [
        "1 2 3\n4 * 6\n7 5 8\n",
        "123406758",
        ROWS,
        (1, 2, 3, 4, None, 6, 7, 5, 8),
        ["1 2 3", "4 0 6", "7 5 8"],
        np.array(ROWS, np.uint8),
        np.array(ROWS, float).T.copy().T,
        [np.array(row) for row in ROWS],
        list(np.array(ROWS).flat),
        Puzzle(EASY),
        np.array(ROWS, np.longdouble),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, columns=list("abc")).replace(0, None).astype("Int64"),
        {"id": 1, "board": np.array(ROWS)},
    ],
)
def test_a_board_has_many_forms(board):
    assert Puzzle(board) == Puzzle(EASY)
    assert hash(Puzzle(board)) == hash(Puzzle(EASY))
    assert slidesolve.solve(board).moves == ["5", "8"]


@pytest.mark.parametrize(
    "board, cause",
    [
        ([[1, 2, 3], [4, 0], [7, 5, 8]], "ragged"),
        ([1, 2, 3.5, 0], "not a whole number"),
        ([1, 2, float("nan"), 0], "numbered from 0"),
        (range(10**12), "at most"),
        (np.broadcast_to(1, (10**6, 10**6)), "at most"),
        ([range(60_000)] * 60_000, "at most"),
        ([1, 2, 3, 256], "outside 1 to 3"),
        (np.zeros((2, 2, 2)), "dimensions"),
        ([1, 1, 3, 0], "tile 1 appears twice"),
        ([], "no board"),
        (17, "not int"),
        ("1230\n\n1203", "second board"),
    ],
)
def test_a_bad_board_names_its_cause_and_fails_alone(board, cause):
    with pytest.raises(PuzzleError, match=cause):
        slidesolve.solve(board)
    results = slidesolve.solve_all([EASY, board, EASY])
    assert [result.status for result in results] == ["solved", "invalid", "solved"]
    assert re.search(cause, results[1].error)


def test_a_keyword_is_never_passed_over():
    with pytest.raises(TypeError, match="metrik"):
        slidesolve.solve(EASY, metrik="step")
    with pytest.raises(ValueError, match="step, line"):
        slidesolve.solve(EASY, metric="far")
    with pytest.raises(TypeError, match="goal"):
        slidesolve.solve(Puzzle(EASY), goal="first")
    assert slidesolve.solve([1, 0, 2, 3], goal=[[0, 1], [2, 3]]).length == 1
    with pytest.raises(slidesolve.PuzzleError, match="by label"):
        slidesolve.solve("AB.CC -> .BACC")


def test_records_and_boards_are_those_of_the_command():
    made = command("generate", "3x4", "--count=20", "--length=9-20", "--seed=5").stdout
    puzzles = slidesolve.generate("3x4", count=20, length=range(9, 21), seed=5)
    assert puzzles == [Puzzle(line) for line in made.splitlines()]
    lines = command("solve", "--format=jsonl", "--notation=blank", stdin=made).stdout.splitlines()
    results = slidesolve.solve_all(puzzles, notation="blank", jobs=2)
    varying = dict.fromkeys(["source", "seconds", "generated", "algorithm"])
    assert [result.to_dict() | varying for result in results] == [
        json.loads(line) | varying for line in lines
    ]
    assert command("solve", stdin="1 1/0 3").returncode == 1


def test_a_puzzle_is_played_and_drawn():
    puzzle = Puzzle(KLOTSKI)
    result = slidesolve.solve(puzzle, metric="piece")
    assert result.moves[0] in puzzle.legal_moves("piece")
    assert puzzle.apply(result.moves).is_solved and not puzzle.is_solved
    with pytest.raises(PuzzleError, match="cannot slide"):
        puzzle.apply("B:D")
    with pytest.raises(AttributeError):
        puzzle.size = (1, 1)
    assert "animate" in result._repr_svg_() and "animate" not in puzzle._repr_svg_()
    assert repr(result).startswith("<Result solved in 81 (shortest): ")


def test_everything_can_be_pickled():
    def again(thing):
        return pickle.loads(pickle.dumps(thing))

    puzzle = Puzzle(f"b7: {EASY}")
    result = slidesolve.solve(puzzle, notation="tile")
    assert (again(puzzle), again(puzzle).id) == (puzzle, "b7")
    assert again(result).to_dict() == result.to_dict()
    assert again(result)._repr_svg_() == result._repr_svg_()
    assert again(slidesolve.Solver(jobs=1)).solve(EASY).length == 2
    assert again(slidesolve.score(EASY, [5, 8])).valid


def test_stored_pickles_keep_their_meaning():
    stored = pathlib.Path(__file__).parent.parent / "stored" / "unsaid" / "puzzles.pickle"
    pairs = pickle.loads(stored.read_bytes())
    assert len(pairs) > 3
    for puzzle, result in pairs:
        assert slidesolve.solve(puzzle).moves == result.moves
        assert result._repr_svg_().startswith("<svg")


def test_a_records_metric_goes_with_its_puzzle():
    puzzle = Puzzle('{"board": "ABBC/ABBC/DEEF/DGHF/I..J", "metric": "piece"}')
    assert slidesolve.solve(pickle.loads(pickle.dumps(puzzle))).length == 81
    assert slidesolve.solve(puzzle, metric="step").length == 116


def test_an_endless_stream_is_solved_as_it_is_asked_for():
    counter = itertools.count()
    results = slidesolve.solve_each(EASY for _ in counter)
    assert [result.index for result in itertools.islice(results, 10)] == list(range(1, 11))
    assert next(counter) < 30


def test_lengths_takes_any_array_of_whole_numbers():
    boards = np.array([np.random.default_rng(seed).permutation(6) for seed in range(300)])
    results = slidesolve.solve_all(boards, size=(2, 3), goal="first")
    expected = [-1 if result.length is None else result.length for result in results]
    assert -1 in expected and max(expected) > 15
    for array in [boards, boards.astype(">u2"), boards.astype("f4"), np.asfortranarray(boards)]:
        assert slidesolve.lengths(array, size="2x3", goal="first").tolist() == expected
    assert slidesolve.lengths(boards.reshape(-1, 2, 3), goal="first").tolist() == expected
    for bad, cause in [
        ([[1, 2, 3, 0], [1, 1, 3, 0]], "row 1: tile 1"),
        ([[1, 2, 3, 0.5]], "whole"),
        (np.array([[1, 2, 3, 2**64 - 1]], np.uint64), "range"),
        ([1, 2, 3, 0], "row 0: .* not int"),
        ([[1, 2, 3, 0], [1, 0, 2]], "row 1"),
        (np.zeros((1, 1, 2, 2)), "dimensions"),
    ]:
        with pytest.raises(PuzzleError, match=cause):
            slidesolve.lengths(bad)
    with pytest.raises(slidesolve.GaveUp, match="row 0: timeout"):
        slidesolve.lengths([[0, *range(15, 0, -1)]], timeout=0)


def test_a_bad_board_of_a_file_loses_no_other(tmp_path, capsys):
    path = tmp_path / "boards.txt"
    path.write_text("a: 1 2/0 3\nb: 1 1/0 3\nc: 1 0/3 2\n")
    puzzles = slidesolve.read(path)
    assert next(puzzles).id == "a"
    with pytest.raises(PuzzleError, match=r"boards.txt:2: "):
        next(puzzles)
    assert [puzzle.id for puzzle in puzzles] == ["c"]
    results = slidesolve.solve_all(slidesolve.read(path), progress=True)
    assert [(result.id, result.length) for result in results] == [("a", 1), ("b", None), ("c", 1)]
    assert "3 of 3" in capsys.readouterr().err
    with pytest.raises(FileNotFoundError):
        slidesolve.read(tmp_path / "none")


def test_scores_and_analyses_have_the_fields_of_their_records():
    assert slidesolve.score(EASY, "UDDR").excess == 2
    assert slidesolve.score(EASY, "UDDR", shortest=True).fault == "not_shortest"
    assert slidesolve.score(EASY, None).fault == "missing"
    analysis = slidesolve.analyze("A./.. -> ../.A", space=True, list=5)
    assert (analysis.positions, analysis.shortest_answers) == (4, [["A:R", "A:D"], ["A:D", "A:R"]])


def test_results_that_are_due_come_before_the_boards_failure():
    def boards():
        yield from [EASY] * 100
        raise KeyError("the source broke")

    results = []
    with pytest.raises(KeyError):
        results.extend(slidesolve.solve_each(boards()))
    assert len(results) == 100


def test_the_package_has_the_version_of_the_command():
    assert command("--version").stdout.split() == ["slidesolve", slidesolve.__version__]
