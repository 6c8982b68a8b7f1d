"""The Python package against the command, in one run: `python benches/python.py`."""

import resource
import subprocess
import time
import timeit

import numpy as np
import slidesolve


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    rows = np.tile(np.arange(9, dtype=np.uint8), (1_000_000, 1))
    np.random.default_rng(1).permuted(rows, axis=1, out=rows)
    before = peak_megabytes()
    seconds = timeit.timeit(lambda: slidesolve.lengths(rows), number=1)
    print(
        f"A million 3x3 rows: {seconds:.2f} s, {peak_megabytes() - before:.0f} MB beyond the array"
    )

    text = "4 1 3/7 0 6/5 2 8"
    for board in (slidesolve.Puzzle(text), text, [4, 1, 3, 7, 0, 6, 5, 2, 8]):
        times = timeit.repeat(
            "solve(board)", number=10_000, globals={"solve": slidesolve.solve, "board": board}
        )
        print(f"A warm 3x3 as {type(board).__name__}: {min(times) * 100:.1f} µs")

    subprocess.run(["slidesolve", "tables", "build", "4x4"], check=True)
    lines = subprocess.check_output("slidesolve generate 4x4 --count 1000 --seed 1".split())
    boards = np.array([line.split() for line in lines.decode().splitlines()], dtype=int)
    ratios = []
    for _ in range(5):
        began = time.perf_counter()
        printed = subprocess.check_output(
            "slidesolve solve -q --format length".split(), input=lines
        )
        middle = time.perf_counter()
        lengths = slidesolve.Solver().lengths(boards)
        ratios.append((middle - began) / (time.perf_counter() - middle))
        assert lengths.tolist() == list(map(int, printed.split()))
    print(f"1,000 15-puzzles: {np.median(ratios):.2f} times as fast as the command")

    lines = subprocess.check_output("slidesolve generate 4x4 --count 10000 --seed 1".split())
    boards = np.array([line.split() for line in lines.decode().splitlines()], dtype=int)
    began = time.perf_counter()
    subprocess.check_output("slidesolve analyze -q".split(), input=lines)
    middle = time.perf_counter()
    slidesolve.Solver().best_moves(boards)
    ratio = (middle - began) / (time.perf_counter() - middle)
    print(f"best_moves of 10,000: {ratio:.2f} times as fast as the command's analyze")


if __name__ == "__main__":
    main()
