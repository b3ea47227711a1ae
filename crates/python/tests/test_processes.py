"""Ctrl-C, threads and forks. A search here never ends by itself, so a test that fails runs out."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it takes Unix signals")

OPENING = """
import _thread, os, signal, threading, time
from unriddle import *

def endless():
    return connect4.solve("start", columns=9, rows=9)

def soon(action):
    # This thread runs only if the search has let go of the GIL.
    threading.Timer(0.2, action).start()

def ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)
"""


def run(script):
    words = [sys.executable, "-c", OPENING + textwrap.dedent(script)]
    ran = subprocess.run(words, capture_output=True, text=True, timeout=60, check=False)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout.split()


@pytest.mark.parametrize(
    ("search", "action"),
    [
        ("endless()", "ctrl_c"),
        ("endless()", "_thread.interrupt_main"),
        ("tiles.solve(range(24, -1, -1), optimal=True, tables='small')", "ctrl_c"),
        ("peg.evolve('wiegleb', genome='rules', generations=10**6)", "ctrl_c"),
        ("list(each(connect4.solve, ['start'] * 9, columns=9, rows=9))", "ctrl_c"),
        ("search.solve(search.Problem(start=0, moves=lambda n: [n + 1], goals=[-1]))", "ctrl_c"),
    ],
)
def test_ctrl_c_raises_keyboard_interrupt_and_the_next_search_runs(search, action):
    script = f"""
    soon({action})
    try:
        {search}
    except KeyboardInterrupt:
        print("interrupted", frogs.solve(6, algorithm="bfs").length)
    try:
        ctrl_c(), time.sleep(50)
    except KeyboardInterrupt:
        print("again")
    """
    assert run(script) == ["interrupted", "48", "again"]


def test_a_handler_that_raises_nothing_gets_the_best_so_far():
    script = """
    signal.signal(signal.SIGINT, lambda *_: print("handled"))
    soon(ctrl_c)
    print(endless().reason)
    """
    assert run(script) == ["handled", "interrupted"]


def test_threads_share_the_engine_and_a_fork_in_mid_search_gets_its_own():
    script = """
    import multiprocessing, warnings
    from concurrent.futures import ThreadPoolExecutor
    warnings.simplefilter("ignore", DeprecationWarning)
    threading.Thread(target=endless, daemon=True).start()

    def outcome(columns):
        return connect4.solve("start", columns=columns, rows=4).outcome

    with ThreadPoolExecutor(4) as threads:
        print(*threads.map(outcome, [4, 5, 6, 6]))
    with multiprocessing.get_context("fork").Pool(2) as forks:
        print(*forks.map(outcome, [4, 5, 6, 6]))
    """
    # Tromp's table.
    assert run(script) == ["draw", "draw", "loss", "loss"] * 2
