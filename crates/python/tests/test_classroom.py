"""Steps, checks of heuristics and counts for a `Problem`, and the built-in puzzles as problems."""

import math
import pickle
import time
from dataclasses import replace

import pytest

from unriddle import frogs, graph, peg, search, tiles

ROADS = {"S": {"A": 1, "B": 4}, "A": {"B": 2, "G": 12}, "B": {"G": 5}, "G": {}}
GUESSES = {"S": 7, "A": 6, "B": 2, "G": 0}
TRIP = search.Problem(
    start="S",
    moves=ROADS.get,
    cost=lambda here, there: ROADS[here][there],
    goals=["G"],
    heuristic=GUESSES.get,
)


def rows(answer):
    return [
        (it.state, it.g, it.h, it.f, [(node.state, node.f) for node in it.frontier])
        for it in answer.steps
    ]


def test_a_problem_and_a_graph_have_the_steps_worked_by_hand():
    expected = [
        ("S", 0, 7, 7, [("B", 6), ("A", 7)]),
        ("B", 4, 2, 6, [("A", 7), ("G", 9)]),
        ("A", 1, 6, 7, [("B", 5), ("G", 9)]),
        ("B", 3, 2, 5, [("G", 8)]),
    ]
    found = search.solve(TRIP, steps=True, trace=True)
    assert rows(found) == expected
    assert rows(graph.route(ROADS, from_="S", to="G", heuristic=GUESSES, steps=True)) == expected
    assert rows(search.solve(TRIP, steps=2, trace=True)) == expected[:2]
    assert "frontier" in str(found) and "frontier" in found._repr_html_()
    assert ">3<" in found.svg() and "4, again" in found.svg() and "duplicate" in found.svg()
    assert search.solve(TRIP).steps is None
    assert pickle.loads(pickle.dumps(found)) == found
    with pytest.raises(ValueError, match="steps"):
        search.solve(TRIP, steps=-1)


def test_steps_hold_the_states_themselves_and_costs_that_are_not_whole():
    halves = search.Problem(
        start=(0,), moves=lambda it: [(it[0] + 1,)], cost=lambda *_: 0.1, goals=[(3,)]
    )
    last = search.solve(halves, algorithm="bfs", steps=True).steps[-1]
    assert (last.state, last.g, last.frontier[0].state, last.frontier[0].g) == (
        (2,),
        0.2,
        (3,),
        0.3,
    )


def test_a_heuristic_is_checked_where_no_search_goes():
    check = search.check_heuristic(TRIP)
    assert (check.admissible, check.consistent, check.checked) == (True, False, 4)
    assert check.mean_ratio == pytest.approx((7 / 8 + 6 / 7 + 2 / 5) / 3, abs=1e-6)
    wrong = replace(TRIP, start="B", moves=lambda it: "GA" if it == "B" else "G", cost=None)
    wrong = replace(wrong, heuristic={"fair": lambda _: 0, "high": lambda it: 900 * (it == "A")})
    assert all(run.excess == 0 for run in search.compare(wrong, algorithms=["astar:high"]).runs)
    assert search.check_heuristic(wrong).admissible
    words = search.check_heuristic(wrong, heuristic="high").admissible_counterexample
    assert words == "the estimate at A is 900, but its true cost is 1"
    with pytest.raises(ValueError, match="heuristic"):
        search.check_heuristic(replace(TRIP, heuristic=None))


def test_rounding_is_no_counterexample():
    diagonal = search.Problem(
        start=50,
        moves=lambda n: [n - 1] * (n > 0),
        cost=lambda *_: math.sqrt(5) / 7,
        goals=[0],
        heuristic=lambda n: n * math.sqrt(5) / 7,
    )
    assert search.check_heuristic(diagonal).consistent
    higher = replace(diagonal, heuristic=lambda n: n * (math.sqrt(5) / 7 + 1e-5))
    assert search.check_heuristic(higher).admissible is False


def test_a_time_limit_leaves_no_false_finding():
    def slow(n):
        time.sleep(0.002)
        return [n - 1, n + 1]

    line = search.Problem(start=9, moves=slow, goals=[0], heuristic=abs, reversible=True)
    check = search.check_heuristic(line, time_limit=0.1)
    assert (check.reason, check.admissible, check.consistent) == ("time limit", None, None)
    census = search.count(line, time_limit=0.1)
    assert not census.complete and census.by_depth == [1] + [2] * (len(census.by_depth) - 1)
    endless = replace(line, goals=[0.5], heuristic=None)
    steps = search.solve(endless, algorithm="bfs", steps=999, time_limit=0.1).steps
    assert all(len(step.frontier) == 2 for step in steps)


def test_an_exception_in_a_check_comes_back():
    with pytest.raises(ZeroDivisionError):
        search.check_heuristic(replace(TRIP, heuristic=lambda it: 1 / (it != "B")))


def test_the_built_in_puzzles_have_the_published_counts():
    counts = [search.count(frogs.problem(n)).positions for n in (1, 2, 3, 4)]
    assert counts == [6, 30, 140, 630]
    assert search.count(frogs.problem(4, forward_only=True)).positions == 195
    assert search.count(peg.problem("triangle5")).positions == 3016
    assert search.count(peg.problem("plus")).positions == 153
    solved = tiles.problem("1 2 3 / 4 5 6 / 7 8 0")
    assert search.count(solved, node_limit=1500).by_depth[12] == 748


@pytest.mark.parametrize(
    ("family", "puzzle", "options"),
    [
        (tiles, "4 1 3 / 7 2 5 / 0 8 6", {}),
        (tiles, [[3], [0], [1], [2]], {"goal": [[3], [1], [2], [0]]}),
        (tiles, "1 3 / 2 5 / 4 0", {"goal": "blank-first"}),
        (peg, "cross", {}),
        (peg, "triangle4", {}),
        (peg, "triangle5", {"goal": "a1"}),
        (peg, "OO_OO_", {"goal": "___O_O"}),
        (frogs, "T T _ T F F", {}),
    ],
)
def test_a_puzzle_as_a_problem_has_the_length_of_its_solver(family, puzzle, options):
    problem = family.problem(puzzle, **options)
    for algorithm in ["astar", "bidirectional"]:
        assert (
            search.solve(problem, algorithm=algorithm).length
            == family.solve(puzzle, **options).length
        )


def test_a_student_tries_her_own_heuristic():
    def with_the_blank(cells):
        return sum(tile != (cell + 1) % 6 for cell, tile in enumerate(cells))

    check = search.check_heuristic(tiles.problem("1 2 3 / 0 4 5", heuristic=with_the_blank))
    assert check.admissible is False and check.checked == 360
    assert check.admissible_counterexample.endswith("is 2, but its true cost is 1")


def test_a_file_of_boards_has_means():
    both = tiles.compare("1 2 3 4 5 6 7 0 8\n1 2 3 4 0 6 7 5 8", algorithms=["astar", "bfs"])
    assert [(it.algorithm, it.length) for it in both.means] == [("astar", 1.5), ("bfs", 1.5)]
    assert [run.board_number for run in both.runs] == [1, 1, 2, 2]
    assert "means over 2 boards" in str(both) and both.svg()
