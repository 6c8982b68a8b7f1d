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


def test_numpy_is_needed_only_by_lengths():
    script = "import sys, slidesolve; slidesolve.solve([1, 2, 0, 3]); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"False\n"
