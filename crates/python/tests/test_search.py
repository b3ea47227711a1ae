"""A problem of one's own, under every generic algorithm."""

import itertools
import math
import pickle
import random
import traceback
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from unriddle.search import Problem, compare, solve

SHORTEST = ["bfs", "iddfs", "dijkstra", "bidirectional", "astar", "idastar"]
ALGORITHMS = [*SHORTEST, "dfs", "greedy", "weighted-astar", "beam"]
LOADS = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]


def cross(state, load):
    missionaries, cannibals, boat = state
    return missionaries - boat * load[0], cannibals - boat * load[1], -boat


def is_safe(state):
    return state[0] in range(4) and state[1] in range(4) and state[0] in (0, 3, state[1])


RIVER = Problem(
    start=(3, 3, 1),
    moves=lambda state: (load for load in LOADS if is_safe(cross(state, load))),
    apply=cross,
    goals=[(0, 0, -1)],
    heuristic=lambda state: (state[0] + state[1]) / 2,
    reversible=True,
)
ENDLESS = Problem(start=0, moves=lambda n: [n + 1], is_goal=lambda n: False)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_missionaries_cross_in_eleven(algorithm):
    found = solve(RIVER, algorithm=algorithm)
    assert list(itertools.accumulate(found.moves, cross, initial=RIVER.start)) == found.states
    assert found.states[-1] == (0, 0, -1) and all(map(is_safe, found.states))
    assert found.length == found.cost == 11 or algorithm not in SHORTEST
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("seed", range(10))
def test_cheapest_paths_agree_with_floyd_and_warshall(seed):
    generator, vertices = random.Random(seed), range(7)
    pairs = generator.sample(list(itertools.permutations(vertices, 2)), 14)
    costs = {pair: generator.randrange(1, 400) / 100 for pair in pairs}
    least = {(a, b): costs.get((a, b), math.inf) for a in vertices for b in vertices}
    least[6, 6] = 0
    for via, a, b in itertools.product(vertices, repeat=3):
        least[a, b] = min(least[a, b], least[a, via] + least[via, b])
    problem = Problem(
        start=0,
        moves=lambda a: [b for b in vertices if (a, b) in costs],
        predecessors=lambda b: [a for a in vertices if (a, b) in costs],
        cost=lambda a, b: costs[a, b],
        heuristic=lambda a: 0.8 * least[a, 6],
        goals=[6],
    )
    for run in compare(
        problem, algorithms=["dijkstra", "bidirectional", "astar", "idastar:path"]
    ).runs:
        assert (run.cost if run else math.inf) == pytest.approx(least[0, 6])
        assert run.status in ("solved", "unsolvable")


def test_a_comparison_runs_all_with_each_heuristic_and_shows_an_overestimate():
    roads = {"s": {"a": 1, "g": 5}, "a": {"g": 1}, "g": {}}
    problem = Problem(
        start="s",
        moves=roads.get,
        cost=lambda here, there: roads[here][there],
        goals=["g"],
        heuristic={"none": lambda _: 0, "High": lambda here: 9 * (here == "a")},
    )
    comparison = compare(problem)
    excess = {run.algorithm: run.excess for run in comparison.runs}
    assert (len(excess), excess["astar:none"], excess["astar:high"], excess["bfs"]) == (14, 0, 3, 3)
    assert "astar:high" in str(comparison) and "astar:high" in comparison.svg()
    assert {run.algorithm for run in compare(RIVER).runs} == set(ALGORITHMS)


def test_merging_mirror_images_halves_the_work_and_keeps_the_path_real():
    line = Problem(start=0, moves=lambda n: [n - 1, n + 1], goals=[-20, 20], canonical=abs)
    plain, merged = compare(line, algorithms=["bfs", "bfs:symmetry"]).runs
    assert (plain.stats.expanded, merged.stats.expanded) == (38, 20)
    assert all(abs(a - b) == 1 for a, b in itertools.pairwise(merged.states))


class OwnError(Exception):
    pass


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [("moves", it) for it in ALGORITHMS]
    + [(it, "astar:symmetry") for it in ("apply", "cost", "heuristic", "canonical", "label")]
    + [("predecessors", "bidirectional"), ("is_goal", "idastar")],
)
def test_an_exception_comes_back_as_itself_with_its_traceback(name, algorithm):
    error, calls = OwnError(), itertools.count()
    usual = {"cost": lambda *_: 1, "canonical": lambda it: it, "is_goal": lambda _: False}
    usual["predecessors"] = lambda state: [cross(state, it) for it in RIVER.moves(state)]

    def faulty(*arguments):
        if next(calls) == (0 if name == "predecessors" else 2):
            raise error
        return (getattr(RIVER, name) or usual[name])(*arguments)

    changes = {"canonical": usual["canonical"], name: faulty}
    problem = replace(RIVER, goals=None if name == "is_goal" else RIVER.goals, **changes)
    with pytest.raises(OwnError) as raised:
        solve(problem, algorithm=algorithm, trace=True)
    assert raised.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "faulty"


def test_an_exception_in_comparing_states_comes_back_too():
    class Touchy:
        def __hash__(self):
            return 1

        def __eq__(self, other):
            raise OwnError

    with pytest.raises(OwnError):
        solve(replace(ENDLESS, start=Touchy(), moves=lambda _: [Touchy()]), algorithm="bfs")


@pytest.mark.parametrize(
    ("changes", "algorithm", "kind", "message"),
    [
        ({"apply": lambda *it: list(cross(*it))}, "bfs", TypeError, "unhashable"),
        ({"moves": lambda _: None}, "bfs", TypeError, "not iterable"),
        ({"cost": lambda *_: -1}, "astar", ValueError, "`cost` gave -1"),
        ({"heuristic": lambda _: math.nan}, "astar", ValueError, "`heuristic` gave nan"),
        ({"goals": (0, 0, -1)}, "bfs", TypeError, "list of states"),
        ({"heuristic": {"h": sum, "H": sum}}, "astar", ValueError, "only in case"),
        ({"reversible": False}, "bidirectional", ValueError, "predecessors"),
        ({"predecessors": lambda _: [(3, 3, 1)]}, "bidirectional", ValueError, "no move leads"),
        ({}, "bfs:symmetry", ValueError, "canonical"),
        ({}, "best", ValueError, "expected dfs, bfs"),
    ],
)
def test_a_mistake_in_a_problem_is_named(changes, algorithm, kind, message):
    with pytest.raises(kind, match=message):
        solve(replace(RIVER, **changes), algorithm=algorithm)


def test_costs_add_up_whatever_their_type():
    chain = replace(ENDLESS, is_goal=lambda n: n == 3, heuristic=lambda _: 0.3 - 0.1 * 3)
    assert solve(replace(chain, cost=lambda *_: np.uint8(200))).cost == 600


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar", "bidirectional"])
def test_a_path_too_dear_to_count_is_refused(algorithm):
    line = Problem(
        start=0,
        moves=lambda n: [it for it in (n - 1, n + 1) if 0 <= it <= 20_000],
        cost=lambda *_: 1e9,
        goals=[20_000],
        reversible=True,
    )
    with pytest.raises(ValueError, match="scale them down"):
        solve(line, algorithm=algorithm)


def test_a_path_that_cannot_be_played_again_is_withheld():
    verdicts = iter([False, True, False])
    with pytest.raises(ValueError, match="played again"):
        solve(replace(ENDLESS, is_goal=lambda _: next(verdicts)), algorithm="dijkstra")


@pytest.mark.parametrize("algorithm", sorted(set(ALGORITHMS) - {"bidirectional"}))
def test_a_limit_is_never_taken_for_a_proof(algorithm):
    timed = solve(ENDLESS, algorithm=algorithm, time_limit=0.01)
    counted = solve(ENDLESS, algorithm=algorithm, node_limit=50)
    assert (timed.reason, counted.reason) == ("time limit", "node limit")
    assert counted.stats.expanded == 50


def test_the_memory_limit_counts_the_states():
    heavy = replace(ENDLESS, start=bytes(10_000), moves=lambda _: [random.randbytes(10_000)])
    stopped = solve(heavy, algorithm="bfs", memory_limit="32M")
    # The budget is looked at every 1,024 nodes.
    assert stopped.reason == "memory limit" and stopped.stats.peak_states < 3400 + 1024


def test_labels_are_drawn_as_text():
    problem = replace(RIVER, label=lambda state: f"<{state[0]}>")
    assert "&lt;3&gt;" in solve(problem)._repr_html_()
    tree = ElementTree.fromstring(solve(problem, trace=True)._repr_svg_())
    assert "<3>" in "".join(map(str.strip, tree.itertext()))
