"""Signals, threads and other processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import slidesolve

# Far longer than any of this takes: it only keeps a hang from lasting.
PATIENCE = 120


def length_of(puzzle):
    return slidesolve.solve_all([puzzle] * 4, jobs=2)[0].length


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_solve_after_this_one_has(method):
    puzzles = slidesolve.generate("klotski", count=4, length=20, seed=1)
    assert length_of(puzzles[0]) == 20
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(length_of, puzzles).get(PATIENCE) == [20] * 4


def in_forked_child(work):
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(work()), daemon=True)
    child.start()
    return results.get(timeout=PATIENCE)


def test_iterators_go_on_in_a_forked_child_and_in_its_parent(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("1 2 3/4 0 6/7 5 8\n" * 20_000)
    puzzles = slidesolve.read(path)
    results = slidesolve.solve_each(
        slidesolve.generate("klotski", count=40, length=30, seed=1), jobs=2
    )
    next(puzzles), next(results), next(results)

    def count_the_rest():
        return len(list(puzzles)), [result.length for result in results]

    assert in_forked_child(count_the_rest) == count_the_rest() == (19_999, [30] * 38)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_each_new_limit_replaces_the_engine_for_the_last():
    solver = slidesolve.Solver()
    before = len(os.listdir("/proc/self/task"))
    for megabytes in range(100, 130):
        solver.solve("ABBC/ABBC/DEEF/DGHF/I..J", memory=megabytes << 20, jobs=4)
    assert len(solver._engines) == 1
    assert len(os.listdir("/proc/self/task")) < before + 15


def test_threads_share_a_solver():
    puzzles = slidesolve.generate("3x4", count=40, length=22, seed=1)
    with ThreadPoolExecutor(8) as pool:
        assert {result.length for result in pool.map(slidesolve.solve, puzzles)} == {22}


@pytest.mark.parametrize(
    "call",
    [
        "s.solve(s.generate('7x7', seed=1)[0], effort='shortest')",
        "s.solve_all(s.generate('5x5', count=99, seed=1), effort='shortest')",
        "s.generate('rush-hour', length=51, even=True)",
        "s.score('0 ' + ' '.join(map(str, range(1, 256))) + '/', 'R255L255' * 30_000_000)",
        "next(s.read(f'/dev/fd/{os.pipe()[0]}'))",
    ],
)
def test_ctrl_c_ends_a_call_and_leaves_the_solver_working(call, tmp_path):
    # The timer can run only if the call has released the GIL.
    script = f"""
import os, signal, threading, slidesolve as s
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(s.solve('1 2/0 3').length)
"""
    environment = os.environ | {"SLIDESOLVE_CACHE": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=PATIENCE, env=environment
    )
    assert run.stdout == b"1\n", run.stderr


def test_ctrl_c_ends_the_command():
    with subprocess.Popen(
        ["slidesolve", "solve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as solver:
        solver.stdin.write(b"1 2/0 3\n")
        assert solver.stdout.readline() == b"3\n"
        solver.send_signal(signal.SIGINT)
        assert solver.wait(PATIENCE) == -signal.SIGINT


def test_numpy_is_needed_only_for_arrays():
    script = "import sys, slidesolve; slidesolve.solve([1, 2, 0, 3]); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"False\n"
